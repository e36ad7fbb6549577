"""What one server will take on, and how it says no."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.model.messages import Message, Setting

MAX_TEXT = 2_000  # letters in any one option
MAX_NUMBER = 10**9
_MOST = {"scenarios": 2_000_000, "budget": 30, "events": 10_000, "players": 500, "rounds": 30}


class Limits(NamedTuple):
    """Past any of these a request is refused. The command has none of them."""

    upload_bytes: int = 20_000_000  # all the files of one request
    seconds: float = 60  # to send the files, and again to work on them
    requests: int = 40  # being received, waiting or at work
    quick_jobs: int = 3  # the others wait
    long_jobs: int = 2  # the others are refused
    fetch: bool = False  # whether to fetch links although other computers can connect


class RefusalError(TiebreakError):
    """A request that will not be answered, with its HTTP status."""

    def __init__(self, status: int, problem: Message) -> None:
        super().__init__(problem)
        self.status = status


def most(name: str) -> int:
    """The largest value of a numeric option."""
    return _MOST.get(name, MAX_NUMBER)


def check_options(pairs: Iterable[tuple[str, str]], values: Mapping[str, Any]) -> None:
    """Refuse an option that is past its limit."""
    past = [(name, MAX_TEXT) for name, text in pairs if len(text) > MAX_TEXT]
    numbers = {name: value for name, value in values.items() if isinstance(value, int | float)}
    past += [(name, most(name)) for name, value in numbers.items() if abs(value) > most(name)]
    if past:
        sentence = "The server's limit for {it} is {limit:,}. Give less."
        raise UsageError(Message("past-limit", sentence, it=Setting(n), limit=m) for n, m in past)
