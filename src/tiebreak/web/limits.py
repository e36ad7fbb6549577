"""What one server will take on, and how it says no."""

from typing import NamedTuple

from tiebreak.model.errors import TiebreakError

MAX_SCENARIOS = 2_000_000
MAX_BUDGET = 30  # seconds, for an outlook
MAX_TEXT = 2_000  # letters in any one option


class Limits(NamedTuple):
    """Past any of these a request is refused. The command has none of them."""

    upload_bytes: int = 20_000_000  # all the files of one request
    seconds: float = 60  # to send the files, and again to work on them
    requests: int = 40  # being received, waiting or at work
    quick_jobs: int = 3  # the others wait
    long_jobs: int = 2  # the others are refused


class RefusalError(TiebreakError):
    """A request that will not be answered, with its HTTP status."""

    def __init__(self, status: int, problem: str) -> None:
        super().__init__(problem)
        self.status = status
