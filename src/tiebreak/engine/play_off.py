"""A play-off is the first tie-break, and puts those in it ahead of the others on their score."""

from collections import Counter
from fractions import Fraction

import numpy as np

from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Criterion
from tiebreak.engine.given import of_figures
from tiebreak.engine.grid import Grid
from tiebreak.model.messages import Phrase, Remedy
from tiebreak.model.notes import Affects, Note

NOT_LEVEL = "play-off-not-level"
_ABOUT = Criterion(
    "PLAY-OFF",
    "Play-off",
    "The finishing order of the play-off. Those in it go ahead of the others on their score.",
    lower_first=True,
)


def play_off(grid: Grid) -> tuple[list[Column], list[Note]]:
    """The event's play-off, if it counts. Several, on different scores, are named as one."""
    sheet, event = grid.sheet, grid.sheet.event
    if not event.play_off or sheet.rounds < event.rounds:
        return [], []
    rows, scores = np.searchsorted(sheet.numbers, event.play_off).tolist(), grid.scores[:, 0]
    finish: list[int | None] = [None] * sheet.size
    level: Counter[int] = Counter()
    for row in rows:
        level[scores[row]] += 1
        finish[row] = level[scores[row]]
    names = [event.participants[row].name for row in rows]
    if 1 in level.values():
        sides = [
            Phrase("{name} has {score}", name=name, score=Fraction(int(scores[row]), grid.unit))
            for name, row in zip(names, rows, strict=True)
        ]
        sentence = "The play-off cannot count, since its sides are not level: {sides}."
        remedy = Remedy("Check the names given with {}.", "play_off")
        return [], [
            Note(NOT_LEVEL, sentence, True, affects=Affects.NOTHING, remedy=remedy, sides=sides)
        ]
    scope = np.where(np.isin(scores, list(level)), scores - scores.min(), -1)
    note = Note("play-off", "The play-off finished in the order {names}.", names=names)
    return [of_figures("play-off", _ABOUT, finish, grid.rules, scope)], [note]
