"""The published order against the table's own columns. It needs no games."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise, starmap
from typing import Literal, NamedTuple

from tiebreak.analysis.audit.findings import Inversion, OrderFinding, Placed
from tiebreak.analysis.audit.remarks import remark
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow

Direction = Literal["higher", "lower", "either", "higher-unless-all"]
_Number = Decimal | None
_Pairs = list[tuple[int, int]]
_ENOUGH_TO_REVERSE = 3  # pairs, all the wrong way round


class Key(NamedTuple):
    """A column that orders the rows. `exact` is its order before rounding, where that is known."""

    label: str
    cells: Sequence[_Number]
    direction: Direction = "higher"
    exact: Sequence[_Number] | None = None
    # It is no tie-break if it puts this many neighbours the wrong way round. None if it surely is.
    idle_from: int | None = None


def idle_columns(rows: Sequence[PublishedRow], keys: Sequence[Key]) -> set[int]:
    """Which of `keys` are printed only for information, as a colour balance or a rating is.

    A play-off may go against a tie-break here and there. Such a column goes against it often.
    """
    idle = {position for position, key in enumerate(keys) if key.idle_from == 0}
    for position, key in enumerate(keys):
        if key.idle_from:
            before = [each for at, each in enumerate(keys[: position + 1]) if at not in idle]
            right, wrong = _OrderCheck(rows, before).tallies[-1]
            if wrong >= key.idle_from and 2 * wrong >= right:
                idle.add(position)
    return idle


def lowest_first(rows: Sequence[PublishedRow], keys: Sequence[Key]) -> list[bool]:
    """For each key, whether the table ranks by it from the lowest up."""
    values = _OrderCheck(rows, keys).values
    return [each is not key.cells for each, key in zip(values, keys, strict=True)]


def check_order(rows: Sequence[PublishedRow], keys: Sequence[Key], teams: bool) -> OrderFinding:
    """`keys` hold one cell for each of `rows`, the points first."""
    ranked = [row for row in rows if row.rank]
    if len(ranked) < 2:
        return OrderFinding()
    checks = [_OrderCheck(rows, keys)]
    if checks[0].ignores_points() and all(row.rank == row.number for row in ranked):
        return OrderFinding(remarks=(remark("ranks-are-start-numbers"),))
    if checks[0].inversions:
        checks.append(_OrderCheck(rows, keys, exact=True))
        if any(key.cells == keys[0].cells for key in keys[1:]):  # the list places the points itself
            checks.append(_OrderCheck(rows, keys[1:]))
    best = min(checks, key=lambda check: len(check.inversions))
    points_after = 0
    if any(each.column == keys[0].label for each in best.inversions):
        for count in range(1, len(keys)):
            later = _OrderCheck(rows, [*keys[1 : count + 1], keys[0], *keys[count + 1 :]])
            if not later.inversions:
                best, points_after = later, count
                break
    remarks = list(best.remarks(teams))
    if points_after:
        remarks.append(remark("points-later", columns=[k.label for k in best.keys[:points_after]]))
    unbroken = tuple(best.unbroken())
    return OrderFinding(
        len(ranked), tuple(best.inversions), unbroken, tuple(remarks), points_after=points_after
    )


class _OrderCheck:
    """The ranked rows held to `keys`: as printed or, with `exact`, before rounding."""

    def __init__(
        self, rows: Sequence[PublishedRow], keys: Sequence[Key], exact: bool = False
    ) -> None:
        self.rows, self.keys = rows, keys
        self.ranks = ranks = [row.rank or 0 for row in rows]
        self.order = sorted((at for at, rank in enumerate(ranks) if rank), key=ranks.__getitem__)
        self.values: list[Sequence[_Number]] = []  # of each key, so that higher is better
        self.reversed: list[str] = []
        self.tallies: list[tuple[int, int]] = []  # the pairs that each key puts right, and wrong
        level = self._neighbours()
        for key in keys:
            self.values.append(key.exact if exact and key.exact else self._oriented(key, level))
            self.tallies.append(_counts(self.values[-1], level))
            level = [(a, b) for a, b in level if self.values[-1][a] == self.values[-1][b]]
        # Within a shared place, the worst must still be no worse than the best of the next.
        self.order.sort(key=lambda at: (ranks[at], [-(values[at] or 0) for values in self.values]))
        self.inversions = list(filter(None, starmap(self._inversion, self._neighbours())))

    def _neighbours(self) -> _Pairs:
        return [(a, b) for a, b in pairwise(self.order) if self.ranks[a] != self.ranks[b]]

    def _oriented(self, key: Key, level: _Pairs) -> Sequence[_Number]:
        """A column's cells, negated if the lowest ranks first.

        In a column of places 0 comes last, because it is printed for those who took no part.
        """
        last = max((cell for cell in key.cells if cell is not None), default=Decimal()) + 1
        lower = [None if cell is None else -(cell or last) for cell in key.cells]
        if key.direction == "lower":
            return [None if cell is None else -cell for cell in key.cells]
        against, against_lower = (_counts(values, level)[1] for values in (key.cells, lower))
        if key.direction == "either" and against_lower < against:
            return lower
        all_reversed = not against_lower and against >= _ENOUGH_TO_REVERSE
        if key.direction == "higher-unless-all" and all_reversed:
            self.reversed.append(key.label)
            return lower
        return key.cells

    def _inversion(self, above: int, below: int) -> Inversion | None:
        for key, values in zip(self.keys, self.values, strict=True):
            upper, lower = values[above], values[below]
            if upper == lower:
                continue
            if upper is None or lower is None or upper > lower:
                return None
            sides = (self._placed(row)._replace(value=key.cells[row]) for row in (above, below))
            return Inversion(next(sides), next(sides), key.label)
        return None

    def _placed(self, index: int) -> Placed:
        return Placed(self.ranks[index], self.rows[index].name)

    def ignores_points(self) -> bool:
        """Whether the points are out of order in more places than a play-off could explain."""
        by_points = sum(each.column == self.keys[0].label for each in self.inversions)
        return by_points > max(len(self.order) // 8, 1)

    def unbroken(self) -> Iterator[tuple[Placed, ...]]:
        for cells, members in groupby(self.order, lambda i: [values[i] for values in self.values]):
            group = tuple(map(self._placed, members))
            if group[0].rank != group[-1].rank and any(cell is not None for cell in cells):
                yield group

    def remarks(self, teams: bool) -> Iterator[Note]:
        if self.reversed:
            yield remark("lower-first", columns=self.reversed)
        apart = ((a, b) for a, b in pairwise(self.order) if any(v[a] != v[b] for v in self.values))
        if shared := {self.ranks[a] for a, b in apart if self.ranks[a] == self.ranks[b]}:
            yield remark("places-shared", places=sorted(shared), teams=teams)
        if self.inversions and (labels := self._other_list()):
            yield remark("another-list", first=labels[0], rest=labels[1:])
        elif self.ignores_points():
            yield remark("not-by-points")

    def _other_list(self) -> list[str]:
        """Columns that give the order when taken in another sequence, if there are any."""
        level, labels = self._neighbours(), list[str]()
        unused = dict(enumerate(self.values))
        inverted = {pair for pair in level if self._inversion(*pair)}
        while inverted & set(level):
            counts = {position: _counts(values, level) for position, values in unused.items()}
            usable = (at for at, (right, wrong) in counts.items() if right and not wrong)
            if (position := next(usable, None)) is None:
                return []
            values = unused.pop(position)
            labels.append(self.keys[position].label)
            level = [(a, b) for a, b in level if values[a] == values[b]]
        return labels


def _counts(values: Sequence[_Number], pairs: _Pairs) -> tuple[int, int]:
    """How many of the pairs a column puts in the published order, and how many against it."""
    sides = [(values[a], values[b]) for a, b in pairs]
    known = [(upper, lower) for upper, lower in sides if upper is not None and lower is not None]
    return sum(a > b for a, b in known), sum(a < b for a, b in known)
