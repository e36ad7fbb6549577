"""What a contender needs after a win, a draw and a loss. Samples suggest; the search proves."""

from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import everything
from tiebreak.analysis.outlook.clauses import Clause, Clauses, boxes_of, clauses_of, fits, shortest
from tiebreak.analysis.outlook.conditions import condition
from tiebreak.analysis.outlook.findings import OWN_RESULTS, Case, OwnResult
from tiebreak.analysis.outlook.prover import Given, Prover, Verdict
from tiebreak.analysis.outlook.race import Finish
from tiebreak.analysis.outlook.search import Goal
from tiebreak.engine.arrays import Ints

_SAMPLES, _BLENDS, _CANDIDATES, _MOST_SINGLES = 2048, 1024, 24, 8
_WORTH_SAYING = 0.03  # of the scenarios in which they succeed


class Effort(NamedTuple):
    """Limits by count rather than by time, so that the same question gets the same answer."""

    longest: int  # conditions in a set
    alternatives: int
    rounds: int  # of proposing and proving
    steps: int  # of each search


BRIEF, THOROUGH = Effort(3, 1, 4, 10), Effort(7, 4, 16, 24)


def own_results(prover: Prover, own: int) -> list[tuple[OwnResult | None, Given]]:
    """The ways that the contender's next fixture can end."""
    race = prover.race
    fixture = int(race.next_fixtures[own])
    if fixture < 0:
        return [(None, None)]
    results = range(3) if race.scenarios.rows[0, fixture] == race.rows[own] else range(2, -1, -1)
    return [
        (name, (fixture, result))
        for name, result in zip(OWN_RESULTS, results, strict=True)
        if prover.model.given(prover.random, fixture, result, 1).size
    ]


def case(prover: Prover, own: int, result: OwnResult | None, given: Given, effort: Effort) -> Case:
    """One result's status, chances and conditions, as far as the prover has settled them."""
    verdict = prover.verdict(own, given)
    chances: tuple[float | None, float | None]
    chances = prover.tally.chances(own, given[1] if given else None) or (None, None)
    if verdict.status == "impossible" or verdict.outright:
        chances = (float(verdict.outright),) * 2
    elif verdict.status == "certain":
        chances = (1.0, chances[1])
    found = Case(result, verdict.status, verdict.outright, *chances)
    if verdict.status != "possible" or prover.clock.expired:
        return found
    needs = _Needs(prover, Goal(own, Finish.SHARES, True, given), verdict, effort)
    requires = needs.required()
    return found._replace(
        requires=tuple(condition(prover.race, clause) for clause in requires),
        enough=tuple(tuple(condition(prover.race, c) for c in each) for each in needs.enough()),
    )


class _Needs:
    def __init__(self, prover: Prover, reach: Goal, verdict: Verdict, effort: Effort) -> None:
        assert verdict.reaches and verdict.misses
        self.prover, self.effort, self.scenarios = prover, effort, prover.race.scenarios
        self.reach, self.miss = reach, reach._replace(attained=False)
        self.samples = prover.model.sample(prover.random, min(_SAMPLES, prover.race.batch))
        parts = np.ones(len(self.samples), bool)
        self._own_parts = slice(0)
        if reach.given:
            self._own_parts = self.scenarios.parts_of(reach.given[0])
            own = prover.model.given(prover.random, *reach.given, self.samples.shape[1])
            self.samples[self._own_parts] = own
            parts[self._own_parts] = bool(self.scenarios.sheet.event.teams)  # the margin can matter
        matches = self.scenarios.by_board != (reach.given[0] if reach.given else -1)
        self.clauses = clauses_of(self.scenarios, np.flatnonzero([*parts, *matches]).tolist())
        self.good = self.scenarios.with_ends(verdict.reaches.scenario[:, None])
        self.bad = self.scenarios.with_ends(verdict.misses.scenario[:, None])
        self._add(self.samples)
        # The search's own guesses show the best and the worst that can happen, however unlikely.
        usual = self.good
        self._blend(prover.search(reach, everything(self.scenarios, 8), 1)[0])
        # Conditions are chosen to cover what is likely, if enough of that has been seen.
        self.likely = usual if usual.shape[1] >= _CANDIDATES else self.good
        self._blend(prover.search(self.miss, everything(self.scenarios, 8), 1)[0])

    def _add(self, outcomes: Ints) -> None:
        reached = self.reach.met(self.prover.race.finishes(outcomes)[self.reach.own])
        outcomes = self.scenarios.with_ends(outcomes)
        self.good = np.hstack([self.good, outcomes.compress(reached, 1)])
        self.bad = np.hstack([self.bad, outcomes.compress(~reached, 1)])

    def _blend(self, found: dict[int, Ints]) -> None:
        """Add these scenarios, and mixtures of them with ordinary ones."""
        if not found:
            return
        random, extremes = self.prover.random, np.stack(list(found.values()), axis=1)
        ordinary = self.samples[:, :_BLENDS]
        count = ordinary.shape[1]
        taken = random.random(ordinary.shape, np.float32) ** 2 < random.random(count, np.float32)
        taken[self._own_parts] = taken[self._own_parts][:1]  # whole, to keep the result given
        mixed = np.where(taken, extremes.take(np.arange(count) % len(found), 1), ordinary)
        self._add(np.hstack([extremes, mixed]))

    def required(self) -> list[Clause]:
        """For each game, the narrowest clause outside which the contender is proved to miss."""
        held = fits(self.clauses, self.good).all(axis=1) & ~fits(self.clauses, self.bad).all(axis=1)
        candidates = [self.clauses[index] for index in np.flatnonzero(held)]
        outside = [(clause, each) for clause in candidates for each in self._outside(clause)]
        if not outside:
            return []
        boxes = boxes_of(self.scenarios, [(each,) for _, each in outside])
        found, pending = self.prover.search(self.reach, boxes, self.effort.steps)
        unproved = {outside[box][0] for box in (*found, *pending)}
        proved = [clause for clause in candidates if clause not in unproved]
        narrowest: dict[int, Clause] = {}
        for part, first, last in proved:  # "at least" and "at most" about one match are one clause
            other = narrowest.get(part, Clause(part, first, last))
            narrowest[part] = Clause(part, max(first, other.first), min(last, other.last))
        return list(narrowest.values())

    def _outside(self, clause: Clause) -> list[Clause]:
        part, first, last = clause
        worst = int(self.scenarios.last_with_ends[part, 0])
        rest = Clause(part, 0, first - 1), Clause(part, last + 1, worst)
        return [each for each in rest if each.first <= each.last]

    def enough(self) -> list[Clauses]:
        """Sets of clauses under each of which the contender is proved to reach the places."""
        chosen: list[Clauses] = []
        tried: set[Clauses] = set()
        left, least = self.likely, _WORTH_SAYING * self.likely.shape[1]
        for _ in range(self.effort.rounds):
            if not (left.size and self.clauses) or self.prover.clock.expired:
                break
            longest = self.effort.longest if len(chosen) < self.effort.alternatives else 1
            sets = shortest(self.clauses, left, self.bad, longest, tried)[:_CANDIDATES]
            if not sets:
                break
            tried.update(sets)
            boxes = boxes_of(self.scenarios, sets)
            found, pending = self.prover.search(self.miss, boxes, self.effort.steps)
            self._blend(found)
            for box in sorted(set(range(len(sets))) - pending - found.keys()):
                covered, single = fits(sets[box], left).all(axis=0), len(sets[box]) == 1
                room = _MOST_SINGLES if single else self.effort.alternatives
                if len(chosen) < room and covered.sum() > least * (bool(chosen) and not single):
                    chosen.append(sets[box])
                    left = left.compress(~covered, 1)
        chosen = _merged(chosen)
        return sorted((c for c in chosen if not _redundant(c, chosen)), key=len)


def _merged(sets: list[Clauses]) -> list[Clauses]:
    """Single clauses on one game that each suffice, and that adjoin, suffice as one."""
    singles: list[Clause] = []
    for clause in sorted(each[0] for each in sets if len(each) == 1):
        if singles and singles[-1].part == clause.part and clause.first <= singles[-1].last + 1:
            singles[-1] = singles[-1]._replace(last=max(singles[-1].last, clause.last))
        else:
            singles.append(clause)
    return [*((each,) for each in singles), *(each for each in sets if len(each) > 1)]


def _implies(narrow: Clause, wide: Clause) -> bool:
    return narrow.part == wide.part and wide.first <= narrow.first and narrow.last <= wide.last


def _redundant(clauses: Clauses, among: list[Clauses]) -> bool:
    """Whether another set holds wherever this one does."""
    return any(
        other != clauses and all(any(_implies(own, each) for own in clauses) for each in other)
        for other in among
    )
