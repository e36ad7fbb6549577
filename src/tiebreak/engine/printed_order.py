"""Notices when a ranking differs from the places that its own file prints."""

import numpy as np

from tiebreak.engine.arrays import Ints
from tiebreak.engine.plan import Plan
from tiebreak.model.notes import Affects, Note
from tiebreak.model.words import ordinal

_OTHER_RESULTS = ("result-set", "provisional", "scores-supplied")


def printed_order(plan: Plan, ranks: Ints, guessed: bool) -> tuple[Note, ...]:
    """A warning if the list or the rules were `guessed`, and otherwise a plain note."""
    event, table = plan.sheet.event, plan.sheet.event.published
    # Without tie-breaks beside it, a column of places is often in no particular order.
    if not (table and table.columns) or plan.sheet.rounds != event.rounds:
        return ()
    if any(note.code in _OTHER_RESULTS for note in plan.notes):
        return ()
    rank_of = dict(zip(plan.sheet.numbers.tolist(), ranks.tolist(), strict=True))
    pairs = sorted(
        (row.rank, rank_of[row.number]) for row in table.rows if row.rank and row.number in rank_of
    )
    if not pairs:
        return ()
    printed, ours = np.array(pairs).T
    # Only a reversal counts: one table may break a tie that the other leaves.
    passed = ours > np.minimum.accumulate(ours[::-1])[::-1]
    passing = ours < np.maximum.accumulate(ours)
    if not passed.any():
        return ()
    note = Note(
        "printed-order-differs",
        "The file prints another order for {teams:?{moved:# team|# teams}|{moved:# player|"
        "# players}}, from {place} place down. "
        "An audit finds the tie-breaks and rules that it used.",
        warning=guessed,
        affects=Affects.NOTHING,
        moved=int((passed | passing).sum()),
        teams=bool(event.teams),
        place=ordinal(int(printed[passed][0])),
    )
    return (note,)
