"""Settles statuses: by a witness that the ordinary standings confirm, or by a proof."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import Boxes, everything
from tiebreak.analysis.outlook.chances import Tally
from tiebreak.analysis.outlook.clock import Clock
from tiebreak.analysis.outlook.duels import Duels
from tiebreak.analysis.outlook.findings import Outcome, Status
from tiebreak.analysis.outlook.odds import Model
from tiebreak.analysis.outlook.race import Finish, Race, finishes
from tiebreak.analysis.outlook.search import Goal, Search
from tiebreak.engine.arrays import Ints
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message

_FIRST_STEPS, _GROWTH = 12, 4
_MOST_LINKS = 4_000_000  # contenders times open games, past which nothing is searched

Given = tuple[int, int] | None


class Witness(NamedTuple):
    """A result for every open game, and how `rank` has the contenders finish after them."""

    scenario: Ints
    results: Ints  # of the fixtures that bear on the race
    outcomes: tuple[Outcome, ...]
    finishes: Ints


class Verdict(NamedTuple):
    """What is established about one contender."""

    status: Status
    outright: bool
    reaches: Witness | None
    misses: Witness | None


class Prover:
    """Keeps what is established: for each goal its witness, or None if it is ruled out."""

    def __init__(self, race: Race, model: Model, tally: Tally, clock: Clock, seed: int) -> None:
        self.race, self.model, self.tally, self.clock = race, model, tally, clock
        self.seed, self.random = seed, np.random.default_rng([seed, 0, 1])
        self._answers: dict[Goal, Witness | None] = {}
        self._witnesses: list[Witness] = []
        for own in np.flatnonzero(race.safe).tolist():
            self._answers |= dict.fromkeys(_goals(own, None)[1:])
        self._can_search = len(race.rows) * len(race.scenarios.parts) <= _MOST_LINKS

    @cached_property
    def _duels(self) -> Duels:
        return Duels(self.race)

    def verdict(self, own: int, given: Given = None) -> Verdict:
        """As far as is known now."""
        reach, miss, share = _goals(own, given)
        reaches, misses = self._answers.get(reach), self._answers.get(miss)
        if self._ruled_out(reach):
            return Verdict("impossible", False, None, None)
        if self._ruled_out(miss):
            return Verdict("certain", self._ruled_out(share), None, None)
        return Verdict("possible" if reaches and misses else "undecided", False, reaches, misses)

    def _ruled_out(self, goal: Goal) -> bool:
        """By its own proof, or by that of the same goal after any result."""
        return any(self._answers.get(g, goal) is None for g in (goal, goal._replace(given=None)))

    def settle(
        self, questions: Sequence[tuple[int, Given]], passes: int | None = None, quiet: bool = False
    ) -> None:
        """Work on all in turn, longer with each pass, so that a hard one starves no other."""
        for question in questions:  # the cheapest first: those whom the sample has shown both ways
            if all(self._example(goal) is not None for goal in _goals(*question)[:2]):
                self._advance(*question, steps=0)
                if not quiet:
                    self.clock.report("proofs", 0, len(questions))
        steps, left = _FIRST_STEPS, list(questions)
        while left and passes != 0:
            unsettled = []
            for tried, question in enumerate(left, 1):
                if not self._advance(*question, steps):
                    unsettled.append(question)
                if not quiet:
                    done = len(questions) - len(left) + tried - len(unsettled)
                    self.clock.report("proofs", done, len(questions))
            if self.clock.expired or not self._can_search:
                return
            steps, left, passes = steps * _GROWTH, unsettled, passes and passes - 1

    def _advance(self, own: int, given: Given, steps: int) -> bool:
        """Whether nothing is left to establish about this question."""
        reach, miss, share = _goals(own, given)
        # Proofs come first: they make a witness needless, and confirming one takes time.
        seen = {goal: self._example(goal) is not None for goal in (reach, miss)}
        for goal in sorted(seen, key=seen.__getitem__):
            if not (self._ruled_out(reach) or self._ruled_out(miss)):
                self._answer(goal, steps)
        status = self.verdict(own, given).status
        if status == "certain" and self._example(share) is None:
            return self._answer(share, steps)
        return status != "undecided"

    def _answer(self, goal: Goal, steps: int) -> bool:
        if goal in self._answers or self._ruled_out(goal):
            return True
        scenario = self._example(goal)
        if scenario is None and self.tally.exact:
            self._answers[goal] = None
        elif witness := next((w for w in self._witnesses if _shows(w, goal)), None):
            self._answers[goal] = witness
        else:
            if scenario is None:
                found, pending = self.search(goal, everything(self.race.scenarios), steps)
                scenario = found.get(0)
                if scenario is None and not pending:
                    self._answers[goal] = None
            if scenario is not None and not self.clock.expired:
                self._answers[goal] = self._confirmed(scenario, goal)
        return goal in self._answers

    def _example(self, goal: Goal) -> "Ints | None":
        """From the tally; the clearest finish that meets the goal."""
        kinds = [each for each in Finish if (each >= goal.line) == goal.attained]
        result = goal.given[1] if goal.given else None
        found = (self.tally.example(goal.own, result, each) for each in reversed(kinds))
        return next((each for each in found if each is not None), None)

    def search(self, goal: Goal, boxes: Boxes, steps: int) -> tuple[dict[int, Ints], set[int]]:
        """A scenario for each box in which one was found, and those left without an answer."""
        if self.clock.expired or not self._can_search:
            return {}, set(range(boxes.size))
        search = Search(self._duels, goal, boxes, self.random)
        for _ in range(steps):
            search.step()
            if not search.pending or self.clock.expired:
                break
        return search.found, search.pending

    def _confirmed(self, scenario: Ints, goal: Goal) -> Witness:
        """Enter the scenario as results, and let `rank` start afresh from those."""
        race, position = self.race, self.race.position
        parts = scenario.tolist()
        outcomes, table = position.ranked(
            {fixture: parts[race.scenarios.parts_of(n)] for n, fixture in enumerate(race.bearing)}
        )
        ahead = table.calculation.ranks[:, None] - 1
        confirmed = finishes(ahead, race.top)[:, 0]
        expected = np.zeros_like(confirmed)
        expected[race.rows] = race.finishes(scenario[:, None])[:, 0]
        results = race.scenarios.results(scenario[:, None])[:, 0]
        witness = Witness(scenario, results, outcomes, confirmed[race.rows])
        if not (np.array_equal(confirmed, expected) and _shows(witness, goal)):
            raise _disagreement(race)
        self._witnesses.append(witness)
        return witness


def _goals(own: int, given: Given) -> tuple[Goal, Goal, Goal]:
    """To reach the places, to miss them, and to fall short of an outright one."""
    return (
        Goal(own, Finish.SHARES, True, given),
        Goal(own, Finish.SHARES, False, given),
        Goal(own, Finish.OUTRIGHT, False, given),
    )


def _shows(witness: Witness, goal: Goal) -> bool:
    if goal.given and witness.results[goal.given[0]] != goal.given[1]:
        return False
    return bool(goal.met(witness.finishes[goal.own]))


def _disagreement(race: Race) -> Exception:
    pairs = zip(race.order, race.traits, strict=True)
    if own := [column.key for column, traits in pairs if not traits.built_in]:
        sentence = (
            "The standings do not confirm a scenario, so no outlook is given. "
            "Check that {key} keeps the last axis, of scenarios, apart."
        )
        return UsageError(Message("scenario-not-confirmed", sentence, key=own[0]))
    return RuntimeError(
        "The standings do not confirm a scenario, so no outlook is given. "
        "This is a fault in tiebreak; please report it with the file."
    )
