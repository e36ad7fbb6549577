"""Tells a mistake from a rule that we lack.

Programs agree on a criterion, and disagree on the rows that some feature sets apart. A cell is
called wrong only where other rows have tested the rule for every such feature of its own row.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.candidates import values_opponents
from tiebreak.analysis.audit.findings import Feature
from tiebreak.analysis.audit.judging import FEW_SLIPS
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.search import Outcome
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.cuts import cut
from tiebreak.engine.dependence import Reach
from tiebreak.engine.grid import Grid
from tiebreak.model.results import Result

_RIGHT_FOR_EACH_WRONG = 6  # among like rows, before the rule counts as tested on them
_FEWEST_WITNESSES = 3
_FEWEST_TO_RESEMBLE = 5
_RESEMBLANCE = {False: 0.8, True: 0.4}  # correlations, without a label and with one


class Apart(NamedTuple):
    """The rows that have a feature, and those of them for which the rule is not borne out."""

    feature: Feature
    rows: Mask
    untested: Mask


class Doubts:
    """The cells of one column that an outcome does not give, and what their rows share."""

    def __init__(self, grid: Grid, outcome: Outcome, printed: Printed) -> None:
        self.column = outcome.candidate.column()
        self.grid, self.printed = self.column.reading(grid), printed
        self._cuts = outcome.candidate.modifiers.cut or outcome.candidate.modifiers.median
        self.computed = np.nan_to_num(outcome.values[:, 0])
        self.right = outcome.gives(printed)
        self.wrong = printed.given & ~self.right
        self.features = list(self._features())

    @property
    def set_apart(self) -> Mask:
        """The rows that have any of the features."""
        rows: Mask = np.any([each.rows for each in self.features], axis=0)
        return rows

    def unknown(self) -> Feature | None:
        """The feature whose treatment may account for the cells; None if they are mistakes."""
        wrong, count = self.wrong, int(self.wrong.sum())
        if not count or self._plain_slips() or self._lone_slip():
            return None
        untested = (np.any([each.untested for each in self.features], axis=0) & wrong).sum()
        outside = (wrong & ~self.set_apart).sum()
        if count <= FEW_SLIPS:
            in_doubt = not outside and 2 * untested >= count
        else:  # a rule that we lack is likelier than many slips, and may hide a few
            in_doubt = 10 * outside <= count and 4 * untested >= count
        best = max(self.features, key=lambda each: (each.untested & wrong).sum())
        return best.feature if in_doubt else None

    def resembles(self, labelled: bool = False) -> bool:
        """Whether the column rises and falls with the outcome, at least where no round is missed.

        With a label, less will do. In a round robin, one stand-in can turn Buchholz upside down.
        """
        if self.grid.round_robin:
            return labelled or self._correlation(self.printed.given) >= _RESEMBLANCE[False]
        correlations = map(self._correlation, (self.printed.given, self.plain))
        return max(correlations) >= _RESEMBLANCE[labelled]

    @property
    def plain(self) -> Mask:
        """The cells of those who missed no round."""
        return self.printed.given & ~self._missed().any(axis=0)

    def _correlation(self, rows: Mask) -> float:
        ours, theirs = self.computed[rows], self.printed.values[rows]
        if len(ours) < _FEWEST_TO_RESEMBLE or not (ours.std() and theirs.std()):
            return 0.0
        return float(np.corrcoef(ours, theirs)[0, 1])

    def _plain_slips(self) -> bool:
        """A few cells that no treatment would give: exchanged, out of all range, or left at 0."""
        ours, theirs = self.computed[self.wrong], self.printed.values[self.wrong]
        if len(ours) > FEW_SLIPS:
            return False
        exchanged = len(ours) == 2 and np.allclose(ours, theirs[::-1])
        absent = not (theirs.any() or self.grid.played[:, self.wrong].any())
        beyond = theirs > 2 * np.maximum(self.computed.max(), self.grid.sheet.rounds**2 / 2)
        return bool(exchanged or (absent and len(ours) == 1) or beyond.any())

    def _lone_slip(self) -> bool:
        """One cell that a usual slip gives exactly, where others bear the treatment out."""
        missed, criterion = self._missed(), self.column.criterion
        witnesses = (self.right & missed.any(axis=0)).sum()
        if self.wrong.sum() > 1 or witnesses < _FEWEST_WITNESSES or criterion.code != "BH":
            return False
        row, terms = int(self.wrong.argmax()), self.column.terms(self.grid)
        # A stand-in that is always cut could be worth something else.
        if missed[:, row].any() and not (self.right & (missed & terms.kept[:, :, 0])).any():
            return False
        values, kept = terms.values[:, row, 0], terms.kept[:, row, 0]
        gone = values[terms.counted[:, row, 0] & ~kept]
        another_cut = (gone[:, None] - values[missed[:, row] & kept]).ravel()
        gaps = [self.grid.scale.draw, -self.grid.scale.draw, gone.sum(), *another_cut]
        return (self.printed.values[row] - self.computed[row]) * terms.unit in gaps

    def _missed(self) -> Mask:
        """`[slot, participant]`. A round robin's rest round is not missed."""
        missed = self.grid.forfeited if self.grid.round_robin else self.grid.unplayed
        return (missed & self.grid.held)[:, :, 0]

    def _features(self) -> Iterator[Apart]:
        grid, criterion, missed = self.grid, self.column.criterion, self._missed()
        kinds = range(Result.FORFEIT_WIN, Result.ZERO_BYE + 1)
        counts = np.array([(missed & (grid.kinds[:, :, 0] == kind)).sum(axis=0) for kind in kinds])
        alike = np.unique(counts, axis=1, return_inverse=True)[1].ravel()
        sources = [self._among_like("unplayed", counts.sum(axis=0) > 0, alike)]
        if criterion.rates_opponents:
            unrated = grid.sheet.ratings[:, 0] == 0
            sources.append(self._among_like("unrated", unrated | self._met(unrated)))
            if criterion.type != "D":  # a performance has no agreed value at 0% and 100%
                halves = (grid.halves * grid.played).sum(axis=0)
                extreme = (halves == 0) | (halves == 2 * grid.played.sum(axis=0))
                sources.append(self._among_like("all-or-nothing", extreme[:, 0]))
        yield from sources
        if grid.round_robin and self.wrong.sum() > self.right.sum():
            yield self._among_like("unplayed", (grid.unplayed & grid.held).sum(axis=0)[:, 0] > 0)
        reach = criterion.rises_with.reach
        if criterion.formula and (values_opponents(criterion) or reach >= Reach.OPPONENTS):
            for feature, rows, _ in sources:
                further = self._met(rows) & (reach >= Reach.THEIR_OPPONENTS)
                yield self._through_opponents(feature, rows | further)
        if "C" in criterion.options and (self._cuts or self.wrong.sum() > FEW_SLIPS):
            yield self._by_cut()

    def _met(self, whom: Mask) -> Mask:
        opponents = self.grid.opponents
        met: Mask = (whom[opponents] & (opponents >= 0)).sum(axis=0) > 0
        return met

    def _among_like(self, feature: Feature, rows: Mask, kinds: "Ints | None" = None) -> Apart:
        """The rule is tested for a row by the others of its kind."""
        kinds = np.zeros(len(rows), int) if kinds is None else kinds
        right, wrong = (np.bincount(kinds, rows & each) for each in (self.right, self.wrong))
        return Apart(feature, rows, rows & (right < _RIGHT_FOR_EACH_WRONG * wrong)[kinds])

    def _through_opponents(self, feature: Feature, whom: Mask) -> Apart:
        """What somebody is worth is tested by the other rows that count them."""
        opponents, terms = self.grid.opponents, self.column.terms(self.grid)
        counting = matters = opponents >= 0
        if len(terms.values) == len(opponents):
            counting = counting & (terms.kept & (terms.values != 0))[:, :, 0]
        right = np.bincount(opponents[counting & self.right], minlength=len(whom))
        wrong = np.bincount(opponents[matters & self.wrong], minlength=len(whom))
        return Apart(feature, self._met(whom), self._met(whom & (right <= wrong)))

    def _by_cut(self) -> Apart:
        """The rows for which it matters whether a cut takes the weakest opponent's term or less."""
        terms = self.column.uncut_terms(self.grid)
        rows = np.zeros(self.grid.size, bool)
        if terms.significance is not None:
            usual, least = cut(terms, 1), cut(terms.but(significance=terms.values), 1)
            rows = (least.sum() != (usual if self._cuts else terms).sum())[:, 0]
        return self._among_like("cut", rows)
