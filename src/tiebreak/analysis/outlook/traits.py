"""What a proof may assume about each built-in criterion. Of any other it assumes nothing.

These are claims about the formulas, never copies of them, and the tests try to refute each one.
"""

from collections.abc import Callable, Mapping
from enum import Enum, IntEnum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.criteria import (
    boards,
    chesspairing,
    encounter,
    lichess,
    opponents,
    papi,
    ratings,
    results,
    team_scores,
    us_chess,
)
from tiebreak.engine.grid import Grid
from tiebreak.engine.sheet import Sheet


class Reach(IntEnum):
    """Whose open games can change a participant's value."""

    NOBODY = -1
    OWN = 0
    OPPONENTS = 1
    THEIR_OPPONENTS = 2
    ANYBODY = 3


def within(sheet: Sheet, rows: Ints, reach: Reach) -> Mask:
    """By participant: whether their games can change a value of `rows` that reaches so far."""
    near = np.full(sheet.size + 1, reach is Reach.ANYBODY)
    near[rows] = True
    for _ in range(reach):
        near[sheet.opponents[:, near[:-1]]] = True
    return near[:-1]


class Trend(Enum):
    """How a value moves when anybody within reach gets a better result, all else being equal."""

    RISES = auto()  # or stays
    RISES_GIVEN_OWN = auto()  # so, once the participant's own results are known
    TERMS_RISE = auto()  # each term does, but which one is cut may change
    UNKNOWN = auto()


class Traits(NamedTuple):
    """For a sum of opponents' scores, `weights` gives their grid and that of any multiplier."""

    reach: Reach
    trend: Trend = Trend.RISES
    weights: Callable[[Grid], tuple[Grid, Grid | None]] | None = None
    product: bool = False  # it rises only while no score is negative
    mutual: bool = False  # of their own games, only those among the group that is level count
    by_article_6: bool = False  # of two who did not meet, one leads only if out of reach (6.3)
    built_in: bool = True


def _each(traits: Traits, *functions: Any) -> dict[Any, Traits]:
    return dict.fromkeys(functions, traits)


def _weighted(scores: Any, taken: Any) -> Traits:
    return Traits(Reach.OPPONENTS, Trend.RISES, lambda g: (g.on(scores), g.on(taken)), True)


_BUCHHOLZ = Traits(Reach.OPPONENTS, weights=lambda grid: (grid, None))
_KNOWN: Mapping[Any, Traits] = MappingProxyType(
    _each(
        Traits(Reach.NOBODY),
        *(results.games_with_black, results.rounds_elected, results.pairing_number),
        *(results.games_played, ratings.average_rating, ratings.rating, us_chess.average_rating),
        *(chesspairing.games_with_black, chesspairing.games_played, chesspairing.rounds_played),
        *(chesspairing.pairing_number, chesspairing.rating, chesspairing.average_rating),
        ratings.average_rating_cutting_unplayed,
    )
    | _each(
        Traits(Reach.OWN),
        *(results.points, results.wins, results.games_won, results.wins_with_black),
        *(results.progressive, results.standard_points, ratings.performance),
        *(ratings.perfect_performance, team_scores.match_points, team_scores.game_points),
        *(team_scores.secondary_score, boards.board_count, boards.berlin, us_chess.cumulative),
        *(us_chess.kashdan, papi.kashdan, papi.performance, lichess.performance),
        *(chesspairing.wins, chesspairing.progressive, results.percentage),
    )
    | _each(
        Traits(Reach.OWN, Trend.UNKNOWN),
        *(chesspairing.standard_points, chesspairing.performance, chesspairing.perfect_performance),
        *(boards.top_board_results, boards.bottom_board_elimination),
    )
    | _each(
        Traits(Reach.OWN, Trend.UNKNOWN, mutual=True),
        *(encounter.direct_encounter, us_chess.result_between, team_scores.extended_encounter),
        boards.encounter_top,
        *(boards.encounter_bottom, boards.encounter_count_top, boards.encounter_count_bottom),
    )
    | _each(
        _BUCHHOLZ,
        *(opponents.buchholz, us_chess.solkoff, us_chess.median, papi.brazilian, papi.harkness),
        chesspairing.buchholz,
    )
    | _each(
        Traits(Reach.OPPONENTS),
        *(opponents.fore_buchholz, ratings.average_performance, team_scores.score_and_schedule),
        *(ratings.average_perfect_performance, us_chess.cumulative_of_opposition),
        *(us_chess.opposition_performance, chesspairing.fore_buchholz, chesspairing.koya),
    )
    | _each(
        Traits(Reach.OPPONENTS, product=True),
        *(opponents.koya, us_chess.amateur_team, chesspairing.sonneborn_berger),
    )
    | _each(
        Traits(Reach.OPPONENTS, Trend.UNKNOWN),
        *(chesspairing.direct_encounter, chesspairing.average_performance),
        chesspairing.average_perfect_performance,
    )
    | _each(
        Traits(Reach.THEIR_OPPONENTS),
        *(opponents.average_buchholz, papi.sum_of_buchholz, chesspairing.average_buchholz),
    )
    | {
        us_chess.modified_median: _BUCHHOLZ._replace(trend=Trend.RISES_GIVEN_OWN),
        opponents.sonneborn_berger: Traits(Reach.OPPONENTS, Trend.RISES, lambda g: (g, g), True),
        team_scores.match_by_match: _weighted("MP", "MP"),
        team_scores.match_by_game: _weighted("MP", "GP"),
        team_scores.game_by_match: _weighted("GP", "MP"),
        team_scores.game_by_game: _weighted("GP", "GP"),
    }
)


def traits_of(column: Column, worst: Grid) -> Traits:
    """What holds for one column of one event. In `worst` everybody loses every open game."""
    criterion, modifiers = column.criterion, column.tiebreak.modifiers
    function = criterion.formula or criterion.splitter
    if column.is_dropped(worst.sheet) or (criterion.splitter and criterion.code == "LOTS"):
        return Traits(Reach.NOBODY)
    traits = _KNOWN.get(function)
    if traits is None:
        return Traits(Reach.ANYBODY, Trend.UNKNOWN, built_in=False)
    grid = column.reading(worst)
    if function is papi.performance and not grid.ratings.all():
        return Traits(Reach.ANYBODY, Trend.UNKNOWN)  # the unrated are rated by the whole field
    if function is encounter.direct_encounter:
        return traits._replace(by_article_6=bool(min(grid.points.min(), grid.scale.loss) >= 0))
    if traits.product and (_has_negatives(grid) or modifiers.median or modifiers.cut > 1):
        return Traits(traits.reach, Trend.UNKNOWN)
    if traits.product and modifiers.cut:
        return Traits(traits.reach, Trend.TERMS_RISE)
    return traits


def _has_negatives(grid: Grid) -> bool:
    readings = [grid.on("MP"), grid.on("GP")] if grid.sheet.event.teams else [grid]
    if any(min(each.points.min(), each.scores.min()) < 0 for each in readings):
        return True
    # A stand-in or an adjusted score can fall below a real one only by way of a penalty.
    penalised = any(extra.min() < 0 for extra in grid.sheet.extras.values())
    return penalised and any(each.opposition.values.min() < 0 for each in readings)
