"""One contest on one table, which can be ranked again to see what a prize turns on."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.guesses import Guess, guesses
from tiebreak.analysis.prizes.ladder import Ladder
from tiebreak.engine.plan import Options, Tiebreaks, make_plan
from tiebreak.engine.standings import Standings
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament

EVERY_CATEGORY = -1  # every bit is set


class Inquiry(NamedTuple):
    """A contest, its table, how that was ranked, and the codes of the guesses the user accepts."""

    contest: Contest
    table: Standings  # perhaps with the open games finished, where every ending gives the same
    shown: Standings  # as the results stand
    tiebreaks: Tiebreaks
    options: Options
    accepted: Collection[str]

    @property
    def notes(self) -> tuple[Note, ...]:
        """Those of the table as the results stand, and of the shortlist."""
        return (*self.shown.notes, *self.contest.shortlist.notes)

    def again(self, event: Tournament, changes: Options) -> "Inquiry":
        """The same inquiry, about other results or under other options."""
        options = self.options | changes
        codes = self.tiebreaks
        if "rules" in changes:  # columns for which the file names the rules keep them
            order = self.table.calculation.order
            codes = [each.tiebreak.code for each in order if not each.criterion.is_lots]
        table = Standings(make_plan(event, codes, **options))
        return self._replace(table=table, options=options)

    def ladders(self) -> list[Ladder]:
        """The field, and again with whoever lacks a fact let into each category."""
        admitted = [0, *[EVERY_CATEGORY] * any(self.contest.eligibility.missing)]
        return [self.contest.ladder(self.table, each) for each in admitted]

    def guesses(self) -> list[Guess]:
        """Those that the user has not accepted. A guess at a setting cannot be accepted."""
        found = guesses(self.table, self.options, self.contest.conditions)
        return [each for each in found if each.setting or each.note.code not in self.accepted]

    def names(self, numbers: Iterable[int]) -> list[str]:
        """The names of these participants."""
        return [self.table.event.participant(number).name for number in numbers]
