"""A quick model of FIDE's Dutch system, for playing events out. It is not fit to pair a real one.

It keeps score groups, halves, colours, floats, no repeats and one bye. A small group is searched in
the order of the rules; a large one is paired in one pass. Players are rows, strongest first.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache
from itertools import combinations, groupby, permutations

Pair = tuple[int, int]
_SEARCHED = 7  # the largest group whose every pairing is tried
_MILD, _STRONG, _ABSOLUTE = 1, 2, 3
# What the rules try to avoid, the worst first. Each weight exceeds any sum of those after it.
_FLOAT, _FLOAT_AGAIN, _STRANDED, _COLOUR, _STRONG_COLOUR, _REPEATED_FLOAT = (
    1 << bits for bits in range(36, 12, -4)
)


class Pairer:
    """What the pairing rules need to know of the rounds so far. Scores are whole numbers."""

    def __init__(self, players: int) -> None:
        self.scores = [0] * players
        self._met = [0] * players  # a bit for each opponent met over the board
        self._balance, self._run = [0] * players, [0] * players  # White counts 1, and Black -1
        self._wants = [0] * players  # the colour due, times how badly
        self._floats = [0] * players  # two bits a round, the latest highest: down, then up
        self._had_bye = [False] * players

    def copy(self) -> "Pairer":
        """One whose further rounds leave this one as it is."""
        twin = copy(self)
        vars(twin).update({name: each.copy() for name, each in vars(self).items()})
        return twin

    def game(self, white: int, black: int, white_points: int, black_points: int) -> None:
        """Enter a game over the board."""
        gap = self.scores[white] - self.scores[black]
        for one, other, colour, points in (
            (white, black, 1, white_points),
            (black, white, -1, black_points),
        ):
            self.scores[one] += points
            self._met[one] |= 1 << other
            self._floats[one] = self._floats[one] >> 2 | (gap and (8 if gap * colour > 0 else 4))
            balance = self._balance[one] = self._balance[one] + colour
            run = self._run[one] = colour * (2 if self._run[one] * colour > 0 else 1)
            if abs(balance) > 1:
                self._wants[one] = -_ABSOLUTE if balance > 0 else _ABSOLUTE
            elif run != colour:
                self._wants[one] = -colour * _ABSOLUTE
            else:
                self._wants[one] = -balance * _STRONG or -colour * _MILD

    def unplayed(self, player: int, points: int, bars_bye: bool = False) -> None:
        """Enter a bye, an absence or one side of a forfeit. A win of that kind `bars_bye`."""
        self.scores[player] += points
        self._floats[player] = self._floats[player] >> 2 | (8 if points > 0 else 0)
        self._had_bye[player] |= bars_bye

    def pair(self, present: Iterable[int]) -> tuple[list[Pair], int | None]:
        """The next round's games as White and Black, and who has the bye.

        Two meet again only where it finds no other way, as in a field with too few players.
        """
        score = self.scores.__getitem__
        order = sorted(sorted(present), key=score, reverse=True)
        groups = [list(group) for _, group in groupby(order, key=score)]
        pairs: list[Pair] = []
        left: list[int] = []
        for at, group in enumerate(groups):
            below = groups[at + 1] if at + 1 < len(groups) else None
            bracket = left + group
            if len(bracket) <= _SEARCHED:
                made, left = self._searched(bracket, len(left), below)
            else:
                made, left = self._in_one_pass(left, group, below)
            pairs += made
        bye = self._give_bye(pairs, left) if len(left) % 2 else None
        for strictly in (True, False):
            left = self._mended(pairs, left, strictly)
        pairs += zip(left[::2], left[1::2], strict=True)
        return [self._coloured(*pair) for pair in pairs], bye

    def _may_meet(self, one: int, other: int, strictly: bool = True) -> bool:
        clash = strictly and self._wants[one] * self._wants[other] == _ABSOLUTE**2
        return not (clash or self._met[one] >> other & 1)

    def _cost_of_floating(self, player: int, below: Sequence[int] | None) -> int:
        if below is None:
            return _FLOAT + _STRANDED * self._had_bye[player]
        stranded = not any(self._may_meet(player, other) for other in below)
        return _FLOAT + _STRANDED * stranded + self._cost_of_repeat(player, 0b1010)

    def _cost_of_repeat(self, player: int, direction: int) -> int:
        floats = self._floats[player] & direction
        return _REPEATED_FLOAT * (floats >> 2) // 2 + 16 * (floats & 3)

    def _searched(
        self, bracket: list[int], moved_down: int, below: Sequence[int] | None
    ) -> tuple[list[Pair], list[int]]:
        """The first pairing, in the order of the rules, that no other betters."""
        size, wants = len(bracket), self._wants
        costs: dict[Pair, int] = {}
        for (at, one), (to, other) in combinations(enumerate(bracket), 2):
            if to >= moved_down and self._may_meet(one, other):
                clash = wants[one] * wants[other] > 0
                strong = clash and min(abs(wants[one]), abs(wants[other])) >= _STRONG
                lifted = self._cost_of_repeat(other, 0b0101) if at < moved_down else 0
                costs[at, to] = _COLOUR * clash + _STRONG_COLOUR * strong + lifted
        floating = [
            self._cost_of_floating(one, below) + _FLOAT_AGAIN * max(moved_down - at, 0)
            for at, one in enumerate(bracket)
        ]
        best: tuple[int, Sequence[Pair], Sequence[int]] = (sum(floating), (), range(size))
        for pairs, floaters in _candidates(size, moved_down):
            if len(floaters) > len(best[2]):
                break
            cost = 0
            for pair in pairs:
                if pair not in costs:
                    break
                cost += costs[pair]
            else:
                cost += sum(floating[at] for at in floaters)
                if cost < best[0]:
                    best = cost, pairs, floaters
                    if cost == _FLOAT * len(floaters):
                        break
        return [(bracket[a], bracket[b]) for a, b in best[1]], [bracket[at] for at in best[2]]

    def _in_one_pass(
        self, moved_down: list[int], group: list[int], below: Sequence[int] | None
    ) -> tuple[list[Pair], list[int]]:
        """Each takes the first opponent that leaves the colours of the rest as good as can be."""
        wants, pairs, left = self._wants, [], []
        lean = sum((wants[one] > 0) - (wants[one] < 0) for one in (*moved_down, *group))
        easy = sum(not wants[one] for one in (*moved_down, *group))
        easy += (len(moved_down) + len(group)) % 2  # the one who floats needs no colour here

        def take(one: int, choices: list[int], lifts: bool = False) -> int | None:
            nonlocal lean, easy
            mine, best = (wants[one] > 0) - (wants[one] < 0), None
            for other in choices:
                if self._may_meet(one, other):
                    theirs = (wants[other] > 0) - (wants[other] < 0)
                    after = lean - mine - theirs, easy - (not mine) - (not theirs)
                    clashes = max(abs(after[0]) - after[1], 0) + 2 * (mine * theirs > 0)
                    cost = _COLOUR * (clashes - max(abs(lean) - easy, 0))
                    cost += _STRONG_COLOUR * (wants[one] * wants[other] >= _STRONG**2)
                    cost += lifts and self._cost_of_repeat(other, 0b0101)
                    if best is None or cost < best[0]:
                        best = cost, other, after
                    if cost <= 0:
                        break
            if best is None:
                left.append(one)
                return None
            lean, easy = best[2]
            pairs.append((one, best[1]))
            return best[1]

        rest = list(group)
        for one in moved_down:
            if (other := take(one, rest, lifts=True)) is not None:
                rest.remove(other)
        floater = []
        if len(rest) % 2:
            floater = [self._floater(rest, below, lean if abs(lean) >= easy else 0)]
            rest.remove(floater[0])
            colour = (wants[floater[0]] > 0) - (wants[floater[0]] < 0)
            lean, easy = lean - colour, easy - 1 - (not colour)
        # The lower half in order, and then, if need be, the upper half from its foot.
        half = len(rest) // 2
        waiting = rest[half:] + rest[:half][::-1]
        while waiting:
            one = waiting.pop() if half else waiting.pop(0)
            half -= bool(half)
            if (other := take(one, waiting)) is not None:
                half -= waiting.index(other) >= len(waiting) - half
                waiting.remove(other)
        left = self._mended(pairs, left, True) + floater
        return pairs, sorted(sorted(left), key=self.scores.__getitem__, reverse=True)

    def _floater(self, players: list[int], below: Sequence[int] | None, lean: int) -> int:
        """The lowest who may go down, of the colour that too many are due."""
        best = (2 * _FLOAT, players[-1])
        for one in reversed(players):
            cost = self._cost_of_floating(one, below) + _COLOUR * (self._wants[one] * lean < 0)
            if cost == _FLOAT:
                return one
            best = (cost, one) if cost < best[0] else best
        return best[1]

    def _give_bye(self, pairs: list[Pair], left: list[int]) -> int:
        """The lowest who has had none, even if that breaks up a pair."""
        for one in reversed(left):
            if not self._had_bye[one]:
                left.remove(one)
                return one
        for pair in reversed(pairs):
            for one, other in (pair[::-1], pair):
                if not self._had_bye[one]:
                    pairs.remove(pair)
                    left.append(other)
                    return one
        return left.pop()

    def _mended(self, pairs: list[Pair], left: list[int], strictly: bool) -> list[int]:
        """Pair those `left` with each other, or across the lowest pair that allows it."""
        for one, other in combinations(left, 2):
            if one in left and other in left and self._joined(pairs, one, other, strictly):
                left = [each for each in left if each not in (one, other)]
        return left

    def _joined(self, pairs: list[Pair], one: int, other: int, strictly: bool) -> bool:
        if self._may_meet(one, other, strictly):
            pairs.append((one, other))
            return True
        for at in reversed(range(len(pairs))):
            for first, second in (pairs[at], pairs[at][::-1]):
                if self._may_meet(first, one, strictly) and self._may_meet(second, other, strictly):
                    pairs[at : at + 1] = (first, one), (second, other)
                    return True
        return False

    def _coloured(self, one: int, other: int) -> Pair:
        """The stronger claim is met, or else the higher player's. Round 1 alternates."""
        if (-self.scores[one], one) > (-self.scores[other], other):
            one, other = other, one
        own, theirs = self._wants[one], self._wants[other]
        due = (own if abs(own) >= abs(theirs) else -theirs) or 1 - 2 * (one % 2)
        return (one, other) if due > 0 else (other, one)


@cache
def _candidates(size: int, moved_down: int) -> list[tuple[tuple[Pair, ...], tuple[int, ...]]]:
    """Every pairing of a bracket with its floaters: most pairs first, then in the rules' order."""
    found: dict[frozenset[Pair], tuple[Pair, ...]] = {}
    residents = range(moved_down, size)
    for count in range(moved_down, -1, -1):
        for moved in combinations(range(moved_down), count):
            for theirs in permutations(residents, count):
                for rest in _by_halves([each for each in residents if each not in theirs]):
                    pairs = (*zip(moved, theirs, strict=True), *rest)
                    found.setdefault(frozenset(pairs), pairs)
    return [
        (pairs, tuple(at for at in range(size) if not any(at in pair for pair in pairs)))
        for pairs in sorted(found.values(), key=len, reverse=True)
    ]


def _by_halves(players: list[int]) -> Iterator[list[Pair]]:
    """Each order of the lower half, and then the same after each exchange between the halves."""
    for count in range(len(players) // 2, -1, -1):
        top = set(players[:count])
        for upper in sorted(
            combinations(players, count),
            key=lambda upper: (len(top - {*upper}), sum(upper), -max(top - {*upper}, default=0)),
        ):
            for lower in permutations([each for each in players if each not in upper], count):
                yield [(min(pair), max(pair)) for pair in zip(upper, lower, strict=True)]
