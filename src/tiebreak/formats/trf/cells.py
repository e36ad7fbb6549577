"""One round of a player's line: opponent, colour and result, in ten columns."""

import re
from collections.abc import Mapping
from fractions import Fraction

from tiebreak.model.results import ZERO, Colour, Entry, Result

WIDTH = 10
Pay = Mapping[tuple[Result, Colour | None], Fraction]

LETTERS = dict(zip(Result, "1=0+?-UFHZ ", strict=True))
UNRATED_LETTERS = {Result.WIN: "W", Result.DRAW: "D", Result.LOSS: "L"}
_RESULTS = {
    **{letter: result for result, letter in (*LETTERS.items(), *UNRATED_LETTERS.items())},
    **dict.fromkeys("*?", Result.PLAYING),
    "½": Result.DRAW,
}
# TRF06 has no letters for byes, and gives the points alone.
_OLD_BYES = {
    **dict.fromkeys("+1W", Result.PAIRING_BYE),
    **dict.fromkeys("=½D", Result.HALF_BYE),
    **dict.fromkeys("-0L ", Result.ZERO_BYE),
}
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK, "-": None, " ": None}
_HALVES = re.compile("(......)(....)")


class Cells:
    """Reads cells. Opponents (six columns) and endings (four) recur, so each is parsed once."""

    def __init__(self, pay: Pay, from_lichess: bool = False) -> None:
        self.pay = pay
        self._in_play = " *Z" if from_lichess else " *"  # beside an opponent
        self._games: dict[str, Entry] = {}
        self._opponents: dict[str, int] = {}

    def row(self, text: str) -> list[Entry | None]:
        """The rounds in `text`, which starts two columns before the first. None is a bad cell."""
        games, opponents, new = self._games, self._opponents, tuple.__new__
        # Nearly every cell is a known opponent with a known ending, so that is worth a short cut.
        return [
            new(Entry, (game[0], game[1], opponent, game[3], None, game[5], None, ()))
            if (game := games.get(ending)) and (opponent := opponents.get(digits))
            else self._cell(digits + ending)
            for digits, ending in _HALVES.findall(text + " " * (-len(text) % WIDTH))
        ]

    def _cell(self, cell: str) -> Entry | None:
        digits, side, letter = cell[:6].lstrip(" 0"), cell[7].upper(), cell[9].upper()
        if side not in _COLOURS or letter not in _RESULTS or cell[6] != " " or cell[8] != " ":
            return None
        colour, result = _COLOURS[side], _RESULTS[letter]
        if digits.isdecimal():
            rated = letter not in UNRATED_LETTERS.values()
            entry = Entry(result, self.pay[result, colour], int(digits), colour, rated=rated)
            if letter in self._in_play:  # only `?` has the points of an unknown result
                entry = entry._replace(result=Result.PLAYING, points=ZERO)
            self._games[cell[6:]], self._opponents[cell[:6]] = entry, int(digits)
            return entry
        if digits.strip("-"):
            return None
        if colour is None or letter == " ":
            result = _OLD_BYES.get(letter, result)
        return Entry(result, self.pay[result, None], None, None if result.is_bye else colour)


def result_letter(text: str, round: int) -> str:
    """What stands in the result column of `round`."""
    return text[round * WIDTH - 1 : round * WIDTH].strip()
