"""The errors a user can cause. Each message names the place, the cause and the way out."""

from collections.abc import Iterable

from tiebreak.model.messages import Message, in_python

MOST_PROBLEMS_SHOWN = 200


class TiebreakError(Exception):
    """Bad input or usage. `messages` holds every fault found. Other programs may give texts."""

    def __init__(self, problems: Message | str | Iterable[Message | str]) -> None:
        given = (problems,) if isinstance(problems, Message | str) else problems
        self.messages = tuple(Message("", p) if isinstance(p, str) else p for p in given)
        super().__init__(self.messages)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    @property
    def problems(self) -> tuple[str, ...]:
        """Every fault, worded for Python."""
        return tuple(message.words(in_python) for message in self.messages)

    def lines(self) -> list[str]:
        """As many problems as anybody would read."""
        return [message.words(in_python) for message in self.shown()]

    def shown(self) -> list[Message]:
        """As many messages as anybody would read."""
        more = len(self.messages) - MOST_PROBLEMS_SHOWN
        rest = Message("more-problems", "... and {more} more problems.", more=more)
        return [*self.messages[:MOST_PROBLEMS_SHOWN], *[rest] * (more > 0)]


class InputError(TiebreakError):
    """A file or a tournament cannot be read, or contradicts itself."""


class NoGamesError(InputError):
    """The file holds a table, but not the games behind it."""


class UsageError(TiebreakError):
    """An option is unknown, or does not suit this tournament."""


class MissingFactError(UsageError):
    """A criterion needs something that the source did not record."""
