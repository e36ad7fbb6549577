"""The event as it stands, with what is open in it. Refuses what an outlook cannot answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tiebreak.analysis.outlook.findings import Outcome
from tiebreak.analysis.outlook.fixtures import Fixture, open_fixtures
from tiebreak.analysis.outlook.reopening import reopened
from tiebreak.analysis.outlook.schedule import Remainder
from tiebreak.analysis.scenarios import suppose, with_all
from tiebreak.engine.arrays import Ints
from tiebreak.engine.leavers import if_struck
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.standings import Standings
from tiebreak.model.changes import Change
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.results import Result
from tiebreak.model.round_robin import round_robin_of
from tiebreak.model.tournament import Tournament, has_supplied_scores, with_results
from tiebreak.rules.facts import with_facts
from tiebreak.rules.facts.length import length_assumed
from tiebreak.rules.settings import Ranking

MAX_OPEN_GAMES = 20_000  # the boards of a match count singly
_ANSWERED_HERE = ("provisional", "rounds-to-come")


class Position:
    """`now` ranks the event as it stands; `plan` ranks it with every open game drawn."""

    def __init__(
        self, event: Tournament, asked: Ranking, reopen: bool, results: Iterable[Change]
    ) -> None:
        event = with_facts(event, asked)
        # A play-off holds only for the table that led to it.
        play_off, event = event.play_off, replace(event, play_off=())
        asked = replace(asked, play_off=())
        first = make_plan(event, asked)
        _refuse_supplied_scores(first)
        self._asked = asked
        # Finishing the event must not change what was guessed about it.
        guessed = [note for note in first.notes if note.code == "system-guessed"]
        event = replace(event, system=first.sheet.system)
        if reopen:
            event = reopened(event, first.sheet.rounds)
        if changes := list(results):
            event = _with_results_in(event, changes)
        self.unpaired = 0  # rounds of a Swiss
        self.leavers = [event.participant(who).number for who in asked.withdrawn]
        self.event, assumed = self._completed(event, first)
        changed = reopen or changes or self.event is not event
        self.now = make_plan(self.event, asked) if changed else first
        by_board = any("boards" in column.criterion.needs for column in self.now.order)
        _check_count(int(self.now.grid().between(Result.PLAYING).sum()) // 2, event)
        self.fixtures: list[Fixture] = open_fixtures(self.event, self.now.sheet.rounds, by_board)
        if play_off and (self.fixtures or self.unpaired):
            assumed.append(Note("play-off-ignored", "Games are open, so the play-off is left out."))
        elif play_off:
            self.event = replace(self.event, play_off=play_off)
        self._draws = [[part.games for part in each.parts] for each in self.fixtures]
        self._all_drawn, drawn = self._decided(self.event, dict(enumerate(self._draws)))
        self._drawn = tuple(drawn.values())
        self.plan = self._plan(self._all_drawn)
        self.scores: Ints = self.now.grid().scores[:, 0]  # by participant, in the sheet's units
        table = Standings(self.plan)  # refuses whatever `rank` would, though no tie may need it
        assumed += (
            Note.of(note, True, note.affects) for note in if_struck(table.calculation, asked)
        )
        notes = [*self.event.notes, *guessed, *self.plan.notes[len(self.plan.sheet.event.notes) :]]
        self.notes = tuple(
            note for note in dict.fromkeys([*notes, *assumed]) if note.code not in _ANSWERED_HERE
        )

    def ranked(self, chosen: Mapping[int, Sequence[int]]) -> tuple[tuple[Outcome, ...], Standings]:
        """Every fixture's result and the ordinary standings, if all but the `chosen` are drawn."""
        changed = {index: parts for index, parts in chosen.items() if parts != self._draws[index]}
        event, decided = self._decided(self._all_drawn, changed)
        outcomes = tuple(decided.get(index, drawn) for index, drawn in enumerate(self._drawn))
        return outcomes, Standings(self._plan(event))

    def _plan(self, event: Tournament) -> Plan:
        """What is only printed cannot rank open games, even if they end as they once did."""
        plan = make_plan(event, self._asked)
        return plan.from_results() if self.fixtures or self.unpaired else plan

    def _decided(
        self, event: Tournament, chosen: Mapping[int, Sequence[int]]
    ) -> tuple[Tournament, dict[int, Outcome]]:
        """`chosen` gives, by a fixture's position, the outcome of each of its parts."""
        stakes, supposed, outcomes = event.stakes, [], {}
        for index, parts in chosen.items():
            fixture = self.fixtures[index]
            ending = fixture.ending(parts)
            supposed.append(suppose(stakes, fixture.game, ending))
            outcomes[index] = Outcome(*fixture.pairing, stakes.written(ending))
        return with_all(event, supposed), outcomes

    def _completed(self, event: Tournament, plan: Plan) -> tuple[Tournament, list[Note]]:
        """The event with every game that is left, up to the round asked for or else the last."""
        if self._asked.round is not None:
            return event, []
        if event.system == "round-robin" and not round_robin_of(event).partial:
            remainder = Remainder(event, self.leavers)
            if remainder.count_left:
                _check_count(remainder.count_left, event)
                _refuse_without_pairings(plan)
            whole, notes = remainder.entered()
            # The note on pairings that are not listed says itself how often each pair meets.
            return whole, notes if remainder.count_left else [
                *notes,
                *length_assumed(event, "round-robin"),
            ]
        paired, planned = event.rounds, event.planned_rounds
        if planned and paired < planned:
            if not event.has_rounds or event.system != "swiss" or event.of_team_players:
                sentence = (
                    "Only {paired} of this event's {planned} rounds are listed, and an outlook can "
                    "pair only a Swiss whose games have their rounds. Add the rest to the file."
                )
                facts: dict[str, Any] = {"paired": paired, "planned": planned}
                raise UsageError(Message("swiss-not-paired", sentence, **facts))
            self.unpaired = planned - paired
        elif not paired:
            sentence = "No round has been paired yet, and the event's length is not known."
            remedy = Remedy("Give it with {}.", "total_rounds")
            raise UsageError(Message("swiss-not-begun", sentence, remedy=remedy))
        return event, [*length_assumed(event, "swiss")]


def _with_results_in(event: Tournament, changes: list[Change]) -> Tournament:
    """The result of an open game has come in. Only a change to a finished one is a what-if."""
    changed = with_results(event, changes)
    if any(
        old != new and old.result is not Result.PLAYING and (old.opponent or not new.opponent)
        for before, after in zip(event.participants, changed.participants, strict=True)
        for old, new in zip(before.entries, after.entries, strict=False)
    ):
        return changed
    sentence = (
        "Result: {round:?round {round}, |}{name}{opponent:? against {opponent}|}"
        "{board:?, board {board},|} is {result}."
    )
    said = (Note(note.code, sentence, **note.facts) for note in changed.notes[len(event.notes) :])
    return replace(changed, notes=(*event.notes, *said))


def _check_count(fixtures: int, event: Tournament) -> None:
    games = fixtures * (event.teams.boards if event.teams else 1)
    if games > MAX_OPEN_GAMES:
        sentence = "{games:,} games are open, and an outlook takes at most {limit:,}."
        remedy = Remedy("Check {}, or ask again when more have been played.", "system")
        facts: dict[str, Any] = {"games": games, "limit": MAX_OPEN_GAMES}
        raise UsageError(Message("too-many-open-games", sentence, remedy=remedy, **facts))


def _refuse_supplied_scores(plan: Plan) -> None:
    if plan.sheet.system == "keizer":
        sentence = "An outlook cannot work out Keizer scores for games to come."
        remedy = Remedy("To ask about plain game points, use {}.", Setting("system", "swiss"))
        raise UsageError(Message("keizer-outlook", sentence, remedy=remedy))
    if has_supplied_scores(plan.sheet.event):
        sentence = "The scores are supplied, so there is no telling how open games change them."
        remedy = Remedy("Leave out {}, or use {}.", "scores", Setting("trust", "results"))
        raise UsageError(Message("scores-supplied", sentence, remedy=remedy))


def _refuse_without_pairings(plan: Plan) -> None:
    """A game that is not listed has no known round or colours, so nothing may depend on them."""
    sentence = (
        "{key} ({name}) needs the {rounds:?rounds|colours} of the games that are left, and the "
        "file does not list them all. Add them to the file, or take it off the list."
    )
    for column in plan.order:
        rounds = "rounds" in column.criterion.needs or column.tiebreak.modifiers.fore
        if rounds or "colours" in column.criterion.needs:
            facts: dict[str, Any] = {
                "key": column.key,
                "name": column.tiebreak.name,
                "rounds": rounds,
            }
            raise MissingFactError(Message("games-left-not-listed", sentence, **facts))
