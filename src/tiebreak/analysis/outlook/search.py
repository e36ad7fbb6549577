"""Branch and bound: finds outcomes in which a contender finishes so, or proves there are none.

A box is dropped only when bounds rule the goal out in all of it, or when it is a single scenario
that the engine has ranked. Everything else here only chooses what to try first.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.outlook.bounds import Boxes, holding, tightened
from tiebreak.analysis.outlook.duels import Duels, Span
from tiebreak.analysis.outlook.race import Finish, finishes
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


class Search:
    """Looks for the goal in each of several boxes. Call `step` until none is `pending`.

    `found` then has a scenario for each box that holds one; its absence is a proof.
    """

    def __init__(self, duels: Duels, goal: Goal, roots: Boxes, random: np.random.Generator) -> None:
        self._duels, self._race, self.goal, self._random = duels, duels.race, goal, random
        self._scenarios = scenarios = duels.race.scenarios
        self._stack = [holding(scenarios, roots, *goal.given) if goal.given else roots]
        self._batch = max(1, min(_MOST_BOXES, self._race.batch // 2))
        self._answered = np.zeros(roots.size, bool)
        self.found: dict[int, Ints] = {}

    @property
    def pending(self) -> set[int]:
        """The boxes for which there is no answer yet."""
        roots = np.concatenate([np.zeros(0, np.intp), *(boxes.root for boxes in self._stack)])
        return set(np.unique(roots[~self._answered[roots]]).tolist())

    def step(self) -> None:
        """Bound a batch of boxes, try a scenario in each that is left, and split them."""
        boxes = tightened(self._scenarios, self._take())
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
        met &= ~_outside(guess, boxes).any(axis=0)
        roots, index = np.unique(boxes.root[met], return_index=True)
        examples = guess[: len(self._scenarios.parts), met][:, index].T.copy()
        self.found |= zip(roots.tolist(), examples, strict=True)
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
        scenarios = self._scenarios
        parts = len(scenarios.parts)
        first, last = boxes.first[:parts], boxes.last[:parts]
        emphasis = self._random.random((len(self._race.rows), boxes.size), np.float32) ** 3
        for_first, for_second = np.zeros((2, *first.shape), np.float32)
        for stake, wish in zip(stakes, self._wishes(), strict=False):
            for_first += _product(np.maximum(wish, 0), stake * emphasis)
            for_second += _product(np.maximum(-wish, 0), stake * emphasis)
        pull = for_first + for_second
        idle = self._random.random(first.shape, np.float32)
        share = np.where(pull > 0, for_second / np.where(pull > 0, pull, 1), idle)
        guess: Ints = np.minimum(first + (share * (last - first + 1)).astype(first.dtype), last)
        astray = _outside(scenarios.with_ends(guess), boxes)
        for row in np.flatnonzero(astray.any(axis=1)).tolist():
            # A match that has to end otherwise is pushed that way.
            boards = scenarios.parts_of(scenarios.owner_with_ends[row])
            halves = 1 + np.sign(boxes.first[row] + boxes.last[row] - 2)
            pushed = first[boards] + (last[boards] - first[boards]) * halves // 2
            np.copyto(guess[boards], pushed, where=astray[row])
        return scenarios.with_ends(guess)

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
        scenarios, (first, last, _) = self._scenarios, boxes
        parts = len(scenarios.parts)
        can_rise, can_fall = (guess > first)[:parts], (guess < last)[:parts]
        score = np.full(can_rise.shape, 1e-9, np.float32)
        for stake, wish, links in zip(stakes, self._wishes(), self._duels.links, strict=False):
            blocked = stake * against
            score += 8 * can_rise * _product(np.maximum(wish, 0), blocked)
            score += 8 * can_fall * _product(np.maximum(-wish, 0), blocked)
            score += _product(links.touch + links.touch[self.goal.own], blocked + stake / 64)
        if len(scenarios.by_board):
            # Who wins a match matters far more than on which boards.
            ends = np.maximum.reduceat(score, scenarios.starts)[scenarios.by_board]
            score = np.vstack([score / 64, ends])
        # The contender's own results come first of all.
        own = (scenarios.rows == self._race.rows[self.goal.own]).any(axis=0)
        own = own[scenarios.owner_with_ends]
        own[:parts] &= ~np.isin(scenarios.owner, scenarios.by_board)
        score[own] += 1e3
        score *= first < last
        order = np.argsort(against.sum(axis=0), kind="stable")
        order = order[(first < last)[:, order].any(axis=0)]  # single scenarios are done with
        if len(order):
            self._stack.append(_thirds(boxes.only(order), score.argmax(axis=0)[order]))


def _outside(outcomes: Ints, boxes: Boxes) -> Mask:
    outside: Mask = (outcomes < boxes.first) | (outcomes > boxes.last)
    return outside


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
