"""Stores once whatever a report's data would repeat."""

from typing import Any

from tiebreak.report.renderers.printable import printable


class Shelf(dict[Any, int]):
    """Gives each different thing a number, in order."""

    def __missing__(self, thing: Any) -> int:
        self[thing] = number = len(self)
        return number

    def text(self, said: str) -> int:
        """The number of words that may hold a user's."""
        return self[printable(said)]
