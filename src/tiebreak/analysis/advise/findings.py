"""What each list did, with margins, and which one that speaks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.advise.model import Model
from tiebreak.engine.arrays import Floats, Ints
from tiebreak.model.messages import Phrase
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament

_FEW = 20  # events, whose own scatter cannot be trusted


class Rate(NamedTuple):
    """A share from 0 to 1, and half the width of its 95% interval. None if no case arose."""

    share: float | None
    margin: float


def sums(by_event: "Floats | Ints") -> list[float]:
    """All that a `rate` needs of each event's hits and cases. Those of batches add up."""
    hits, cases = by_event
    return [float(np.sum(x)) for x in (hits, cases, hits**2, hits * cases, cases**2, cases > 0)]


def rate(totals: Floats) -> Rate:
    """The pairs of one event hang together, so the margin goes by how the events differ."""
    hits, cases, hits_squared, products, cases_squared, events = totals.tolist()
    if not cases:
        return Rate(None, 1.0)
    share = hits / cases
    scatter = max(hits_squared - 2 * share * products + share**2 * cases_squared, 0)
    margin = 1.96 * sqrt(scatter) / cases
    if share in (0, 1) or events < _FEW:  # what n events never showed may yet happen in 3 of n
        margin = max(margin, 3 / events)
    return Rate(share, min(margin, 1.0))


class Trial(NamedTuple):
    """How one list fared."""

    tiebreaks: tuple[str, ...]
    still_tied: Rate
    stronger_first: Rate
    turns_on_others: Rate
    turns_on_unplayed: Rate

    @property
    def name(self) -> str:
        """The list as it is typed."""
        return " ".join(self.tiebreaks)


_WHY = {
    "still_tied": "Choose {name}, which leaves the top places tied less often: {share:.1%}.",
    "turns_on_others": (
        "Choose {name}, whose order turns less often on other people's games: {share:.1%}."
    ),
    "turns_on_unplayed": (
        "Choose {name}, whose order turns less often on walkovers and withdrawals: {share:.1%}."
    ),
}


def as_good_as_any(trials: Sequence[Trial], measure: str) -> list[Trial]:
    """Those whose margins overlap that of the best, in the order given."""
    sign = -1 if measure == "stronger_first" else 1
    rates = [getattr(trial, measure) for trial in trials]
    if any(each.share is None for each in rates):
        return list(trials)
    best, margin = min((sign * each.share, each.margin) for each in rates)
    return [
        trial
        for trial, each in zip(trials, rates, strict=True)
        if sign * each.share - each.margin <= best + margin
    ]


def recommend(trials: Sequence[Trial]) -> tuple[Trial | None, tuple[Phrase, Phrase]]:
    """The stronger player counts first, and each later measure parts the lists still level."""
    if len(trials) == 1:
        return None, (Phrase("One list was tried."), Phrase("Give several to have one chosen."))
    left = as_good_as_any(trials, "stronger_first")
    if len(left) == 1:
        best = left[0]
        return best, (
            Phrase(
                "Choose {name}: it puts the stronger player first more often than any other list "
                "tried, in {share:.0%} of ties.",
                name=best.name,
                share=best.stronger_first.share,
            ),
            Phrase(
                "It leaves the top places tied in {tied:.1%} of events"
                "{known:?, and {turns:.0%} of ties among the leaders turn on other people's "
                "games|}.",
                tied=best.still_tied.share,
                known=best.turns_on_others.share is not None,
                turns=best.turns_on_others.share,
            ),
        )
    level = Phrase(
        "In putting the stronger player first there is no real difference between "
        "{every:?these lists|the best, {names:and}}.",
        every=len(left) == len(trials),
        names=[f'"{trial.name}"' for trial in left],
    )
    decided = None
    for measure in _WHY:
        better = as_good_as_any(left, measure)
        if len(better) < len(left):
            left, decided = better, measure
    if decided is None:
        return None, (level, Phrase("Nor is there in the rest, so take the easiest to explain."))
    share, best = min(((getattr(t, decided).share, t) for t in left), key=lambda pair: pair[0])
    return best, (level, Phrase(_WHY[decided], name=best.name, share=share))


@dataclass(frozen=True)
class Advice:
    """What `advise` found. `tied_on_points` is how often the top places need a tie-break."""

    model: Model
    rules: str
    top: int
    events: int
    seed: int
    tied_on_points: Rate
    lists: tuple[Trial, ...]
    notes: tuple[Note, ...]
    event: Tournament | None = None

    @property
    def recommended(self) -> tuple[str, ...] | None:
        """The list to choose. None if there is no real difference."""
        best, _ = recommend(self.lists)
        return best.tiebreaks if best else None

    @property
    def recommendation(self) -> str:
        """The same in two sentences, with the reason."""
        return " ".join(sentence.words() for sentence in recommend(self.lists)[1])

    def _repr_html_(self) -> str:
        return in_notebook(self)
