"""What a proof may assume about one column: its criterion's claims, as far as the event allows."""

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import NO_RESULT, Reach, Traits, Trend
from tiebreak.engine.grid import Grid
from tiebreak.engine.sheet import Sheet


def within(sheet: Sheet, rows: Ints, reach: Reach) -> Mask:
    """By participant: whether their games can change a value of `rows` that reaches so far."""
    near = np.full(sheet.size + 1, reach is Reach.ANYBODY)
    near[rows] = True
    for _ in range(reach):
        near[sheet.opponents[:, near[:-1]]] = True
    return near[:-1]


def traits_of(column: Column, worst: Grid) -> Traits:
    """What holds for one column of one event. In `worst` everybody loses every open game."""
    traits, modifiers = column.criterion.rises_with, column.tiebreak.modifiers
    if column.is_dropped(worst.sheet):
        return NO_RESULT
    grid = column.reading(worst)
    if traits.estimates_ratings and not (grid.sheet.truly_rated.all() or modifiers.unrated):
        return Traits(Reach.ANYBODY, Trend.UNKNOWN)
    if traits.by_article_6 and min(grid.points.min(), grid.scale.loss) < 0:
        return traits._replace(by_article_6=False)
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
    return penalised and any(each.score_of_each_opponent.values.min() < 0 for each in readings)
