"""The event as it stands, with what is open in it. Refuses what an outlook cannot answer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tiebreak.analysis.outlook.findings import Outcome
from tiebreak.analysis.outlook.fixtures import Fixture, open_fixtures
from tiebreak.analysis.outlook.reopening import reopened
from tiebreak.analysis.outlook.schedule import Remainder
from tiebreak.engine.plan import Options, Plan, Tiebreaks, make_plan
from tiebreak.engine.standings import Standings
from tiebreak.model.changes import Change, with_results
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.notes import Note
from tiebreak.model.results import Result
from tiebreak.model.tournament import Tournament, has_supplied_scores

MAX_OPEN_GAMES = 20_000  # the boards of a match count singly
_ANSWERED_HERE = ("provisional", "rounds-to-come")


class Position:
    """`now` ranks the event as it stands; `plan` ranks it with every open game drawn."""

    def __init__(
        self,
        event: Tournament,
        tiebreaks: Tiebreaks,
        options: Options,
        reopen: bool,
        results: Iterable[Change],
    ) -> None:
        self._tiebreaks = tiebreaks if isinstance(tiebreaks, str | None) else tuple(tiebreaks)
        first = make_plan(event, self._tiebreaks, **options)
        _refuse_supplied_scores(first)
        self._options = options
        # Finishing the event must not change what was guessed about it.
        guessed = [note for note in first.notes if note.code == "system-guessed"]
        event = replace(event, system=first.sheet.system)
        if reopen:
            event = reopened(event, first.sheet.rounds)
        if changes := list(results):
            event = with_results(event, changes)
        self.event, assumed = self._completed(event, first)
        self.now = first
        if reopen or changes or self.event is not event:
            self.now = make_plan(self.event, self._tiebreaks, **self._options)
        by_board = any("boards" in column.criterion.needs for column in self.now.order)
        _check_count(int(self.now.grid().between(Result.PLAYING).sum()) // 2, event)
        self.fixtures: list[Fixture] = open_fixtures(self.event, self.now.sheet.rounds, by_board)
        drawn = [
            each.outcome([part.games for part in each.parts], event.teams) for each in self.fixtures
        ]
        self.drawn: tuple[Outcome, ...] = tuple(drawn)
        self._all_drawn = with_results(self.event, drawn)
        self.plan = make_plan(self._all_drawn, self._tiebreaks, **self._options)
        Standings(self.plan)  # refuses now whatever `rank` would, though no tie may come to need it
        notes = [*self.event.notes, *guessed, *self.plan.notes[len(self.plan.sheet.event.notes) :]]
        self.notes = tuple(
            note for note in dict.fromkeys([*notes, *assumed]) if note.code not in _ANSWERED_HERE
        )

    def ranked(self, outcomes: Sequence[Outcome]) -> Standings:
        """The ordinary standings after these results, one for each fixture."""
        changes = [new for new, old in zip(outcomes, self.drawn, strict=True) if new != old]
        event = with_results(self._all_drawn, changes, check=False)
        return Standings(make_plan(event, self._tiebreaks, **self._options))

    def _completed(self, event: Tournament, plan: Plan) -> tuple[Tournament, list[Note]]:
        """The event with every game that is left, up to the round asked for or else the last."""
        if self._options.get("round") is not None:
            return event, []
        if event.system == "round-robin":
            remainder = Remainder(event)
            if remainder.count:
                _check_count(remainder.count, event)
                _refuse_without_pairings(plan)
            return remainder.entered()
        paired, planned = event.rounds, event.planned_rounds
        if not paired:
            raise UsageError("No round has been paired yet, and an outlook cannot pair a Swiss.")
        if event.has_rounds and planned and paired < planned:
            raise UsageError(
                f"Only {paired} of this Swiss's {planned} rounds are paired, and an outlook cannot "
                f"foresee pairings. Wait for round {planned}, or ask with --round {paired} who can "
                "lead after this one."
            )
        if planned:
            return event, []
        last = f"round {paired} is" if event.has_rounds else "the games listed are"
        text = (
            f"The file does not say how long the event is, so {last} taken as the last. "
            "Swiss rounds that are not yet paired cannot be foreseen."
        )
        return event, [Note("last-round-assumed", text, True)]


def _check_count(fixtures: int, event: Tournament) -> None:
    games = fixtures * (event.teams.boards if event.teams else 1)
    if games > MAX_OPEN_GAMES:
        raise UsageError(
            f"{games:,} games are open, and an outlook takes at most {MAX_OPEN_GAMES:,}. "
            "Check --system, or ask again when more have been played."
        )


def _refuse_supplied_scores(plan: Plan) -> None:
    if plan.sheet.system == "keizer":
        raise UsageError(
            "An outlook cannot work out Keizer scores for games to come. "
            "To ask about plain game points, use --system swiss."
        )
    if has_supplied_scores(plan.sheet.event):
        raise UsageError(
            "The scores are supplied, not added up from the results, so an outlook cannot tell how "
            "the open games would change them. Leave out --scores, or use --trust results."
        )


def _refuse_without_pairings(plan: Plan) -> None:
    """A game that is not listed has no known round or colours, so nothing may depend on them."""
    for column in plan.order:
        lacking = [fact for fact in column.criterion.needs if fact in ("rounds", "colours")]
        if column.tiebreak.modifiers.fore:
            lacking.append("rounds")
        if lacking:
            raise MissingFactError(
                f"{column.key} ({column.tiebreak.name}) needs the {lacking[0]} of the games that "
                "are left, and the file does not list them all. Add them to the file, or take it "
                "off the list."
            )
