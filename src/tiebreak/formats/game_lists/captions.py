"""Which section each row of a list stands in, by a column or by the lines above it."""

import re

from tiebreak.formats.building.sections import PLAY_OFF

_SECTION = re.compile(
    r"\b(?:section|group|division|class|pool|secci[oó]n|grupo|gruppe|klasse|groupe|poule|groep"
    r"|girone|группа)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 6


class Captions:
    """Follows a list from top to bottom. Whether two labels are two events, their players show."""

    def __init__(self) -> None:
        self.stated: set[str] = set()  # the labels that call themselves a section
        self.lines: set[int] = set()  # those that became a label
        self._label = ""
        self._round: int | None = None
        self._break: tuple[str, int] | None = None  # since the last game: its caption and line
        self._started = False

    def see(self, text: str, line: int) -> None:
        """A line between the games. A heading or a round's title has no `text` of its own."""
        text = text.strip(" #*-–:,()")
        words = len(text.split())
        if words <= _MOST_WORDS and (
            _SECTION.search(text) or (words < 4 and PLAY_OFF.search(text))
        ):
            if ":" not in text or _SECTION.search(text):  # `Tie-breaks: Buchholz` starts nothing
                self._label, self._break = self.column(text), None
                self.lines.add(line)
                self._started = False
        elif self._started and (text or not self._break):
            self._break = text if words <= _MOST_WORDS else "", line

    def column(self, text: str) -> str:
        """A label that is stated. It holds for the rows below it."""
        self.stated.add(text)
        self._label = text
        return text

    def label(self, round: int | None) -> str:
        """The next game's. Where the rounds start again after a break, another event may."""
        if self._break and (
            round is None or self._round is None or round < self._round or round == 1
        ):
            self._label = self._break[0] or f"line {self._break[1]}"
        self._break, self._round, self._started = None, round, True
        return self._label
