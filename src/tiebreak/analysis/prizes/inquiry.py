"""One contest on one table, which can be ranked again to see what a prize turns on."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tiebreak.analysis.prizes.contest import Contest, differences
from tiebreak.analysis.prizes.ladder import Ladder
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.standings import Standings
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking

EVERY_CATEGORY = -1  # every bit is set


class Inquiry(NamedTuple):
    """A contest, its table, how that was ranked, and the codes of the guesses the user accepts."""

    contest: Contest
    table: Standings  # perhaps with the open games finished, where every ending gives the same
    shown: Standings  # as the results stand
    asked: Ranking
    accepted: Collection[str]

    @property
    def notes(self) -> tuple[Note, ...]:
        """Those of the table as the results stand, and of the shortlist or the clubs."""
        return (*self.shown.notes, *self.contest.shortlist.notes, *self.club_notes)

    @property
    def club_notes(self) -> tuple[Note, ...]:
        """On who counts for which club."""
        return self.contest.clubs.notes if self.contest.clubs else ()

    def again(self, event: Tournament, asked: Ranking | Plan | None = None) -> "Inquiry":
        """The same inquiry, about other results or under other settings."""
        if isinstance(asked, Plan):
            return self._replace(table=Standings(asked))
        asked = asked or self.asked
        return self._replace(table=Standings(make_plan(event, asked)), asked=asked)

    def ladders(self) -> list[Ladder]:
        """The field, and again with whoever lacks a fact let into each category."""
        admitted = [0, *[EVERY_CATEGORY] * any(self.contest.eligibility.missing)]
        return [self.contest.ladder(self.table, each) for each in admitted]

    def moved_in(self, other: "Inquiry") -> list[int]:
        """Those who would get something else in the other inquiry."""
        for ladder, rival in zip(self.ladders(), other.ladders(), strict=True):
            if moved := differences(self.contest.outcome(ladder), self.contest.outcome(rival)):
                return moved
        return []

    def moved_after(self, sure: int) -> list[int]:
        """Some whose awards are open if only the first `sure` columns can be trusted."""
        contest, level = self.contest, self.contest.level(self.table, sure)
        for ladder in self.ladders():
            if moved := contest.moved_by_order(ladder, level) if sure else contest.outcome(ladder):
                return list(moved)
        return []

    def names(self, numbers: Iterable[int]) -> list[str]:
        """The names of these competitors."""
        if clubs := self.contest.clubs:
            return [clubs.entrants[number - 1].name for number in numbers]
        return [self.table.event.participant(number).name for number in numbers]
