"""What a table's letters and signs mean, settled from all of its cells together."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from tiebreak.formats.crosstables.round_cells import BYE, Cell
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, Colour, Entry, Result, Scoring

_GAMES = {"w": Result.WIN, "d": Result.DRAW, "=": Result.DRAW, "l": Result.LOSS}
_SIGNS_AS_GAMES = {"+": Result.WIN, "-": Result.LOSS}
_FORFEITS = {
    **dict.fromkeys("+>x", Result.FORFEIT_WIN),
    **dict.fromkeys("-<f", Result.FORFEIT_LOSS),
    **dict.fromkeys("z=", Result.FORFEIT_DRAW),
}
_UNPAIRED = {
    **dict.fromkeys(("+", "w", "b", BYE), Result.PAIRING_BYE),
    **dict.fromkeys("=dh", Result.HALF_BYE),
    **dict.fromkeys(">x", Result.FORFEIT_WIN),
    **dict.fromkeys("<f", Result.FORFEIT_LOSS),
}


class Notation:
    """Turns cells into entries."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        kinds: Counter[Cell] = Counter()
        for cell, count in Counter(cells).items():
            kinds[cell._replace(opponent=cell.opponent and 1)] += count
        paired = [cell for cell in kinds if cell.opponent]
        self.notes: list[Note] = []
        self.letter_first = any(cell.letter_first for cell in paired)
        self.scores = {cell.score for cell in paired if cell.score is not None}
        self.scoring = self._scoring()
        letters = {cell.colour for cell in paired} - {""}
        has_words = any(cell.mark in ("w", "d", "l") for cell in paired)
        # Beside `5L`, `12W` is a win, and not a game with White that has no result yet.
        self.w_wins = has_words and letters == {"w"} and not self.letter_first
        self.colours = {} if self.w_wins else self._colours(letters)
        self.marks = {**_FORFEITS, **_GAMES}
        # With no 1 or 0 anywhere, + and - are games. But if most games have no result yet, round
        # 1 is in play, and the signs are its forfeits.
        signs = sum(kinds[cell] for cell in paired if cell.mark in ("+", "-", "="))
        waiting = sum(kinds[cell] for cell in paired if not cell.mark and cell.colour)
        if not self.scores and not has_words and signs > waiting:
            self.marks |= _SIGNS_AS_GAMES
            sentence = "+ and - were read as games won and lost, since the table has no 1 or 0."
            self.notes.append(Note("signs-as-games", sentence))
        if any(not cell.opponent and self.result(cell) is Result.PAIRING_BYE for cell in kinds):
            sentence = "The table does not say who asked for a bye: a full point is a pairing bye."
            self.notes.append(Note("bye-kind", sentence))

    def _scoring(self) -> Scoring:
        """Cells of 3, 1 and 0, or of 2, 1 and 0, give the scale themselves."""
        for win in (3, 2):
            if win in self.scores and self.scores <= {win, 1, 0}:
                sentence = "The cells were read as {win} for a win, 1 for a draw and 0 for a loss."
                self.notes.append(Note("scoring-from-cells", sentence, win=win))
                return Scoring(win, 1, 0)
        return STANDARD

    def _colours(self, letters: set[str]) -> dict[str, Colour]:
        """`b` is Black beside `w`, but White (blancs, blancas, brancas) beside `n` or `p`."""
        colours = dict.fromkeys("wб", Colour.WHITE) | dict.fromkeys("bsznpч", Colour.BLACK)
        if "b" in letters and "w" not in letters and (others := sorted(letters - {"b", "", "б"})):
            colours["b"] = Colour.WHITE
            sentence = "B was read as White, because the other side has {letter}."
            self.notes.append(Note("colour-letters", sentence, letter=others[0].upper()))
        return colours

    def result(self, cell: Cell) -> Result | None:
        """None for a score that no game or bye pays."""
        if cell.score is not None:
            return self._scored(cell, cell.score)
        if cell.opponent:
            if cell.mark:
                return (_FORFEITS if cell.forfeit else self.marks)[cell.mark]
            return Result.WIN if self.w_wins and cell.colour else Result.PLAYING
        return _UNPAIRED.get(cell.mark, Result.ZERO_BYE)

    def _scored(self, cell: Cell, score: Fraction) -> Result | None:
        scale = (self.scoring.win, self.scoring.draw, self.scoring.loss)
        if score not in scale:
            return None
        if cell.forfeit:
            results = (Result.FORFEIT_WIN, Result.FORFEIT_DRAW, Result.FORFEIT_LOSS)
        elif cell.opponent:
            results = (Result.WIN, Result.DRAW, Result.LOSS)
        else:
            results = (Result.PAIRING_BYE, Result.HALF_BYE, Result.ZERO_BYE)
        return results[scale.index(score)]

    def entry(self, cell: Cell) -> Entry | None:
        """The entry, with the opponent as the cell names them."""
        result = self.result(cell)
        if result is None:
            return None
        return Entry(
            result, self.scoring.points(result), cell.opponent, self.colours.get(cell.colour)
        )
