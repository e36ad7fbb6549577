"""Criteria that look at a team's boards (Art. 12), alone or after direct encounter (13.3.2)."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.criteria.encounter import against_rivals, by_totals
from tiebreak.engine.criteria.team_scores import extended_encounter
from tiebreak.engine.dependence import MUTUAL_RESULTS, OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step, anyone, sizes
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Terms

by_boards = partial(define, type="B", needs=("teams", "boards"))
board_by_board = partial(by_boards, splits=True, rises_with=OWN_RESULTS.or_falls())
after_encounter = partial(
    by_boards, article="13.3.2", type="A", splits=True, options="P", rises_with=MUTUAL_RESULTS
)

# A comparison of boards: its title, the weight of each board, and whether lower is better.
_Comparison = tuple[str, Sequence[int], bool]


def _count(grid: Grid) -> int:
    return grid.sheet.event.teams.boards if grid.sheet.event.teams else 0


def _weighted(grid: Grid, weights: Sequence[int], rounds: Mask) -> Terms:
    used = [
        (weight, grid.sheet.take(f"board {board}", grid.rows))
        for board, weight in enumerate(weights, 1)
        if weight
    ]
    total = sum((weight * layer for weight, layer in used[1:]), used[0][0] * used[0][1])
    plain = max(weights) == 1
    what = (
        "the points on the boards that count: " if plain else "each board's weight × its points: "
    )

    def why(slot: int, row: int) -> str:
        return what + " + ".join(
            f"{weight} × " * (not plain) + grid.written(layer, slot, row) for weight, layer in used
        )

    return Terms(total, unit=grid.unit, counted=rounds, why=why)


def _board_count(boards: int) -> list[_Comparison]:
    return [("board count", range(1, boards + 1), True)]


def _top_boards(boards: int) -> list[_Comparison]:
    return [(f"board {n + 1}", [0] * n + [1], False) for n in range(boards)]


def _without_bottom_boards(boards: int) -> list[_Comparison]:
    return [
        (f"boards 1 to {n}" if n > 1 else "board 1", [1] * n, False)
        for n in range(boards - 1, 0, -1)
    ]


def _compare(
    grid: Grid, comparisons: list[_Comparison], rounds: Mask, ahead: Ints, active: Mask
) -> Iterator[Step]:
    for title, weights, lower_first in comparisons:
        if not active.any():
            return
        step = by_totals(title, _weighted(grid, weights, rounds), ahead, active, lower_first)
        yield step
        ahead, active = step.after, active & (sizes(step.after) > 1)


def _all_matches(grid: Grid) -> Mask:
    return grid.played | grid.unplayed


@by_boards(
    "BC",
    "Board count",
    article="12.1",
    lower_first=True,
    only_if_level_on="GP",
    rises_with=OWN_RESULTS,
)
@also_called("board-count")
def board_count(grid: Grid) -> Terms:
    """Each board's number times the points made on it, lowest first; only on equal game points.

    Rewards points on the top boards. Meant for knock-out matches.
    """
    return _weighted(grid, range(1, _count(grid) + 1), _all_matches(grid))


@board_by_board("TBR", "Top board results", article="12.2")
def top_board_results(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """The points on board 1; if level, on board 2, and so on.

    Rewards the top board above all. Meant for knock-out matches.
    """
    return _compare(grid, _top_boards(_count(grid)), _all_matches(grid), ahead, active)


@board_by_board("BBE", "Bottom board elimination", article="12.3")
def bottom_board_elimination(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """The game points without the last board; if level, without the last two, and so on.

    Discounts the bottom boards. Meant for knock-out matches.
    """
    return _compare(grid, _without_bottom_boards(_count(grid)), _all_matches(grid), ahead, active)


@by_boards("BERLIN", "Berlin", rises_with=OWN_RESULTS)
def berlin(grid: Grid) -> Terms:
    """Each board's points, weighted from the number of boards on board 1 down to 1 on the last.

    Rewards points on the top boards. Used in German and French leagues.
    """
    return _weighted(grid, range(_count(grid), 0, -1), _all_matches(grid))


def _encounter_then(
    grid: Grid, ahead: Ints, active: Mask, *steps: Callable[[int], list[_Comparison]]
) -> Iterator[Step]:
    """Extended direct encounter, then for a pair still level, the boards of their own match."""
    ahead = yield from extended_encounter(grid, ahead, active)
    matches = against_rivals(grid, ahead, active) & grid.met
    pairs = active & (sizes(ahead) == 2) & anyone(ahead, matches.any(axis=0))
    comparisons = [
        (f"{title} in their match", weights, lower_first)
        for step in steps
        for title, weights, lower_first in step(_count(grid))
    ]
    yield from _compare(grid, comparisons, matches, ahead, pairs)


@after_encounter("EDEBT", "Direct encounter, board count, top boards", printed_as=("EDE", "BC"))
def encounter_count_top(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """EDE; then, for two teams still level, board count and top board results in their match.

    Rewards the top boards of a drawn match between rivals. For leagues.
    """
    return _encounter_then(grid, ahead, active, _board_count, _top_boards)


@after_encounter("EDEBB", "Direct encounter, board count, bottom boards", printed_as=("EDE", "BC"))
def encounter_count_bottom(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """EDE; then, for two teams still level, board count and bottom board elimination.

    Rewards the top boards of a drawn match between rivals. For leagues.
    """
    return _encounter_then(grid, ahead, active, _board_count, _without_bottom_boards)


@after_encounter("EDET", "Direct encounter, top boards", printed_as=("EDE",))
def encounter_top(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """EDE; then, for two teams still level, top board results in their match.

    Gives a drawn match between rivals to whoever won the highest decisive board.
    """
    return _encounter_then(grid, ahead, active, _top_boards)


@after_encounter("EDEB", "Direct encounter, bottom boards", printed_as=("EDE",))
def encounter_bottom(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
    """EDE; then, for two teams still level, bottom board elimination in their match.

    Gives a drawn match between rivals to whoever lost the lowest decisive board.
    """
    return _encounter_then(grid, ahead, active, _without_bottom_boards)
