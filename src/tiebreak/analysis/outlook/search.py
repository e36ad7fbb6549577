"""Branch and bound: finds outcomes in which a contender finishes so, or proves there are none.

A box is dropped only when bounds rule the goal out in all of it, or when it is a single scenario
that the engine has ranked. Everything else here only chooses what to try first.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import Boxes, everything
from tiebreak.analysis.outlook.duels import Duels, Span
from tiebreak.analysis.outlook.race import Finish, finishes
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.engine.arrays import Floats, Ints, Mask

_FIRST_GUESSES = 48
_MOST_BOXES = 768


class Goal(NamedTuple):
    """Contender `own` finishes as `line` or better; if not `attained`, worse.

    `given` fixes one fixture's result: 0, 1 or 2 as its first side wins, draws or loses.
    """

    own: int
    line: Finish
    attained: bool
    given: tuple[int, int] | None = None

    def met(self, finish: Ints) -> Mask:
        """Whether the contender's finishes are of the kind sought."""
        met: Mask = (finish >= self.line) == self.attained
        return met


class Regions(NamedTuple):
    """Boxes, each narrowed by the best and the worst result allowed to each fixture."""

    boxes: Boxes
    ends: Ints  # [best or worst, fixture, region]

    @classmethod
    def whole(cls, scenarios: Scenarios, copies: int = 1) -> "Regions":
        """Every outcome."""
        ends = np.zeros((2, len(scenarios.fixtures), copies), np.int8)
        ends[1] = 2
        return cls(everything(scenarios, copies), ends)


class Search:
    """Looks for the goal in each of several regions. Call `step` until none is `pending`.

    `found` then has a scenario for each region that holds one; its absence is a proof.
    """

    def __init__(
        self, duels: Duels, goal: Goal, regions: Regions, random: np.random.Generator
    ) -> None:
        self._duels, self._race, self.goal, self._random = duels, duels.race, goal, random
        self._stack, self._ends = [regions.boxes], regions.ends.copy()
        if goal.given:
            self._ends[:, goal.given[0]] = goal.given[1]
        self._bound = bool(self._ends[0].any() or (self._ends[1] < 2).any())
        self._batch = max(1, min(_MOST_BOXES, self._race.batch // 2))
        self._answered = np.zeros(regions.boxes.size, bool)
        self.found: dict[int, Ints] = {}

    @property
    def pending(self) -> set[int]:
        """The regions for which there is no answer yet."""
        roots = np.concatenate([np.zeros(0, np.intp), *(boxes.root for boxes in self._stack)])
        return set(np.unique(roots[~self._answered[roots]]).tolist())

    def step(self) -> None:
        """Bound a batch of boxes, try a scenario in each that is left, and split them."""
        boxes = self._take()
        boxes = boxes.only(np.flatnonzero(~self._astray(boxes).any(axis=0)))
        if not boxes.size:
            return
        spans = self._duels.spans(self.goal.own, boxes)
        alive = np.flatnonzero(self._possible(spans[-1]))
        if not len(alive):
            return
        # While boxes are few, each gets several guesses for the price of one.
        tried = np.tile(alive, max(1, min(_FIRST_GUESSES, self._batch) // len(alive)))
        boxes = boxes.only(tried)
        spans = [Span(*(each.take(tried, 1) for each in span)) for span in spans]
        stakes = self._stakes(spans)
        guess = self._guess(boxes, stakes)
        ahead = self._race.ahead(guess)
        met = self.goal.met(finishes(ahead, self._race.top)[self.goal.own])
        met &= ~self._astray(Boxes(guess, guess, boxes.root)).any(axis=0)
        roots, index = np.unique(boxes.root[met], return_index=True)
        self.found |= zip(roots.tolist(), guess[:, met][:, index].T.copy(), strict=True)
        self._answered[roots] = True
        first = np.flatnonzero(~self._answered[boxes.root[: len(alive)]])
        if not len(first):
            return
        against = self._against(ahead.take(first, 1))
        stakes = [each.take(first, 1) for each in stakes]
        self._split(boxes.only(first), guess.take(first, 1), stakes, against)

    def _take(self) -> Boxes:
        taken, room = [], self._batch
        while self._stack and room:
            boxes = self._stack.pop()
            boxes = boxes.only(~self._answered[boxes.root])
            if boxes.size > room:
                self._stack.append(boxes.only(slice(room, None)))
                boxes = boxes.only(slice(room))
            taken.append(boxes)
            room -= boxes.size
        return Boxes(*(np.hstack(each) for each in zip(*taken, strict=True)))

    def _astray(self, boxes: Boxes) -> Mask:
        """`[fixture, box]`: where the fixture cannot end as the box's region has it."""
        scenarios = self._race.scenarios
        if not self._bound:
            return np.zeros((len(scenarios.fixtures), boxes.size), bool)
        first, last = self._ends.take(boxes.root, 2)
        astray: Mask = (scenarios.results(boxes.first) > last) | (
            scenarios.results(boxes.last) < first
        )
        return astray

    def _possible(self, span: Span) -> Mask:
        """It takes `top` rivals ahead to deny a place; to deny an outright one, level will do."""
        outright = self.goal.line is Finish.OUTRIGHT
        may_block = span.ahead | (span.level & outright)
        may_yield = span.behind | (span.level & (not outright))
        blocking = may_block & ~may_yield if self.goal.attained else may_block
        possible: Mask = (blocking.sum(axis=0) < self._race.top) == self.goal.attained
        return possible

    def _stakes(self, spans: list[Span]) -> list[Floats]:
        """For each column, `[rival, box]`: how much it matters to getting the rival on side."""
        last = spans[-1]
        doubtful = last.ahead.astype(np.int8) + last.level + last.behind > 1
        stakes: list[Floats] = []
        for before, after in pairwise(spans):
            escapes = before.behind if self.goal.attained else before.ahead
            unsure = after.ahead.astype(np.int8) + after.level + after.behind > 1
            weight = np.where(escapes, np.float32(1 / 64), np.float32(1)) / 4 ** len(stakes)
            stakes.append((doubtful & before.level & unsure) * weight)
        return stakes

    def _guess(self, boxes: Boxes, stakes: list[Floats]) -> Ints:
        """A scenario in each box, in which each game goes the way that most duels want."""
        first, last, _ = boxes
        emphasis = self._random.random((len(self._race.rows), boxes.size), np.float32) ** 3
        for_first, for_second = np.zeros((2, *first.shape), np.float32)
        for stake, wish in zip(stakes, self._wishes(), strict=False):
            for_first += _product(np.maximum(wish, 0), stake * emphasis)
            for_second += _product(np.maximum(-wish, 0), stake * emphasis)
        pull = for_first + for_second
        idle = self._random.random(first.shape, np.float32)
        share = np.where(pull > 0, for_second / np.where(pull > 0, pull, 1), idle)
        guess: Ints = np.minimum(first + (share * (last - first + 1)).astype(first.dtype), last)
        if not self._bound:
            return guess
        # A fixture that has to end otherwise is pushed that way.
        owner = self._race.scenarios.owner
        halves = 1 + np.sign(self._ends.take(boxes.root, 2).sum(axis=0, dtype=np.int8) - 2)
        astray = self._astray(Boxes(guess, guess, boxes.root))
        np.copyto(guess, first + (last - first) * halves[owner] // 2, where=astray[owner])
        return guess
        fixture, result = self.goal.given
        parts = self._race.scenarios.parts_of(fixture)
        first, last = boxes.first[parts], boxes.last[parts]
        guess = guess.copy()
        guess[parts] = first + (last - first) * result // 2
        return guess

    def _wishes(self) -> list[Floats]:
        """For each column, `[rival, part]`: positive where the goal wants the first side to win."""
        sign = 1 if self.goal.attained else -1
        return [sign * (links.lean[self.goal.own] - links.lean) for links in self._duels.links]

    def _against(self, ahead: Ints) -> Mask:
        """The rivals who, in the scenarios tried, stand on the wrong side for the goal."""
        own = ahead[self.goal.own]
        blocks = ahead <= own if self.goal.line is Finish.OUTRIGHT else ahead < own
        against: Mask = blocks == self.goal.attained
        return against

    def _split(self, boxes: Boxes, guess: Ints, stakes: list[Floats], against: Mask) -> None:
        """Divide each box on the game that most stands in the way of the scenario tried."""
        first, last, _ = boxes
        score = np.full(first.shape, 1e-9, np.float32)
        for stake, wish, links in zip(stakes, self._wishes(), self._duels.links, strict=False):
            blocked = stake * against
            score += 8 * (guess > first) * _product(np.maximum(wish, 0), blocked)
            score += 8 * (guess < last) * _product(np.maximum(-wish, 0), blocked)
            score += _product(links.touch + links.touch[self.goal.own], blocked + stake / 64)
        scenarios = self._race.scenarios
        score[scenarios.rows[0, scenarios.owner] == self._race.rows[self.goal.own]] += 1e3
        score[scenarios.rows[1, scenarios.owner] == self._race.rows[self.goal.own]] += 1e3
        score += 1e2 * self._astray(Boxes(guess, guess, boxes.root))[scenarios.owner]
        score *= first < last
        order = np.argsort(against.sum(axis=0), kind="stable")
        order = order[
            (first < last)[:, order].any(axis=0)
        ]  # a single scenario has just been ranked
        if len(order):
            self._stack.append(_thirds(boxes.only(order), score.argmax(axis=0)[order]))


def _product(by_part: Floats, by_box: Floats) -> Floats:
    """`[rival, part]` and `[rival, box]`, summed over the rivals."""
    rivals = by_box.any(axis=1)
    product: Floats = np.einsum("rp,rb->pb", by_part[rivals], by_box[rivals])
    return product


def _thirds(boxes: Boxes, parts: Ints) -> Boxes:
    """Each box cut in three along its part, or in two if that has two outcomes left."""
    each = np.repeat(np.arange(boxes.size), 3)
    third, cell = np.tile(np.arange(3), boxes.size), (parts[each], np.arange(len(each)))
    first, last, root = boxes.only(each)
    start, width = first[cell].astype(np.intp), (last[cell] - first[cell]).astype(np.intp) + 1
    first[cell], last[cell] = start + width * third // 3, start + width * (third + 1) // 3 - 1
    return Boxes(first, last, root).only(first[cell] <= last[cell])
