"""Every single result that, entered differently, would change the top schools or clubs."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import nlargest

import numpy as np

from tiebreak.analysis.clubs.standings import ClubStandings, club_of, club_standings
from tiebreak.analysis.compare.sensitive import SensitiveResult, Shift, Trial, trials
from tiebreak.analysis.outlook.traits import traits_of, within
from tiebreak.analysis.scenarios import suppose, with_all
from tiebreak.engine.arrays import Mask
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings


def sensitive_for_clubs(
    table: Standings, top: int, best: int, minimum: int = 1
) -> tuple[SensitiveResult, ...]:
    """The clubs are ranked afresh for each result that their points alone cannot rule out."""
    now, calculation = club_standings(table, best, minimum=minimum), table.calculation
    before, points = {club.name: club.rank for club in now.rows}, _Points(now, top)
    found = []
    for trial in trials(table, np.ones(calculation.sheet.size, bool)):
        if calculation.on_points and points.rule_out(trial):
            continue
        event = with_all(table.event, [suppose(table.event.stakes, trial.pairing, trial.ending)])
        sheet = Sheet(event, calculation.rounds, calculation.sheet.system)
        then = club_standings(
            Standings(calculation.plan._replace(sheet=sheet)), best, minimum=minimum
        )
        if shifts := [
            Shift(None, club.name, before[club.name], club.rank if club.rank <= top else None)
            for club in then.rows
            if min(club.rank, top + 1) != min(before[club.name], top + 1)
        ]:
            found.append(trial.found(table.event, shifts, len(shifts)))
    return tuple(sorted(found, key=lambda each: each[:3]))


class _Points:
    """The clubs' points, which are quick to add up again."""

    def __init__(self, now: ClubStandings, top: int) -> None:
        table, self._best, self._top = now.standings, now.best, top
        self._totals = {club.name: club.points for club in now.rows}
        self._clubs = list(map(club_of, table.event.participants))
        self._members: dict[str, dict[int, Fraction]] = {club: {} for club in self._totals}
        for line in table:
            row = table.calculation.row_of(line.number)
            self._members.get(self._clubs[row], {})[row] = line.points
        self._leaders = self._in_order(self._totals)
        self._level = self._are_level(self._leaders)
        self._near = self._bear_on_tiebreaks(table)

    def _in_order(self, totals: Mapping[str, Fraction]) -> list[tuple[str, Fraction]]:
        """The top clubs and the next one, and any that are level with the last of the top."""
        ordered = sorted(totals.items(), key=lambda each: -each[1])
        line = ordered[: self._top][-1][1] if ordered else 0
        return [each for n, each in enumerate(ordered) if n <= self._top or each[1] == line]

    @staticmethod
    def _are_level(leaders: list[tuple[str, Fraction]]) -> bool:
        return len({points for _, points in leaders}) < len(leaders)

    def _bear_on_tiebreaks(self, table: Standings) -> Mask:
        """Those whose games can change the leading clubs' tie-breaks."""
        now = table.calculation
        kinds = [column.tiebreak.kind for column in now.order]
        if kinds != sorted(kinds, reverse=True):
            # A place within a group then picks the players who count, and anybody may join it.
            return np.ones(now.sheet.size, bool)
        rows = np.array([row for club, _ in self._leaders for row in self._members[club]], int)
        return within(now.sheet, rows, max(traits_of(c, now.grid).reach for c in now.order))

    def rule_out(self, trial: Trial) -> bool:
        """Whether the top places are sure to stay."""
        rows, scores = trial.supposition.rows, dict[str, dict[int, Fraction]]()
        for row, old, new in zip(
            rows, trial.pairing.entries, trial.supposition.entries, strict=True
        ):
            if (club := self._clubs[row]) in self._members:
                scores.setdefault(club, dict(self._members[club]))[row] += new.points - old.points
        totals = {c: sum(nlargest(self._best, s.values()), Fraction()) for c, s in scores.items()}
        leaders = self._in_order(self._totals | totals)
        if self._level or self._are_level(leaders):
            return leaders == self._leaders and not self._near[list(rows)].any()
        return [c for c, _ in leaders[: self._top]] == [c for c, _ in self._leaders[: self._top]]
