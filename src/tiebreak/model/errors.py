"""The errors a user can cause. Each message names the place, the cause and the way out."""

from collections.abc import Iterable

MOST_PROBLEMS_SHOWN = 200


class TiebreakError(Exception):
    """Bad input or usage. `problems` holds every fault found, one sentence or two each."""

    def __init__(self, problems: str | Iterable[str]) -> None:
        self.problems = (problems,) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        """The problems, as many as anybody would read."""
        lines = list(self.problems[:MOST_PROBLEMS_SHOWN])
        if len(self.problems) > len(lines):
            lines.append(f"... and {len(self.problems) - len(lines)} more problems.")
        return lines


class InputError(TiebreakError):
    """A file or a tournament cannot be read, or contradicts itself."""


class NoGamesError(InputError):
    """The file holds a table, but not the games behind it."""


class UsageError(TiebreakError):
    """An option is unknown, or does not suit this tournament."""


class MissingFactError(UsageError):
    """A criterion needs something that the source did not record."""


def place(source: str, line: int | None = None) -> str:
    """The start of a message: `open.trf, line 14: `, or as much of it as is known."""
    parts = [part for part in (source, f"line {line}" if line else "") if part]
    return ", ".join(parts) + ": " if parts else ""
