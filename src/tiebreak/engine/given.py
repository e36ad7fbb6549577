"""Columns whose figures are given and not computed: a play-off, a printed column or order."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Literal

import numpy as np

from tiebreak.engine.arrays import Ints
from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Criterion, Tiebreak
from tiebreak.engine.dependence import NO_RESULT
from tiebreak.engine.grid import Grid
from tiebreak.engine.terms import MEAN, Reduction, Terms, Values
from tiebreak.rules.codes import Modifiers
from tiebreak.rules.rulebooks import Rulebook

Source = Literal["results", "printed", "order", "play-off", "lots"]
_UNIT = 10**6  # further decimals are a program's floating-point dust
_WORDS = {  # a term's label, and how the value comes about
    "printed": ("Printed", "as printed"),
    "order": ("Place", "as published"),
    "play-off": ("Place", "in the play-off"),
}


class Given(Column):
    """A column in which something is given from outside the results.

    computed: the tie-break behind it, if there is one.
    printed: the figures that rank, in place of its values.
    shown: the figures that a table shows, in place of its values.
    recast: those figures are scores, where the tie-break gives places.
    scope: by row; it orders only a group whose members all have the same number from 0 up.
    wrong: by row, the printed figures that the results do not give.
    """

    computed: Column | None = None
    printed: Values | None = None
    shown: Values | None = None
    recast = False
    scope: "Ints | None" = None
    wrong: Mapping[int, Fraction] = MappingProxyType({})
    source: Source = "results"

    def __init__(self, column: Column) -> None:
        self.computed = column
        vars(self).update(vars(column))


def source_of(column: Column) -> Source:
    """Where a column's values come from."""
    if isinstance(column, Given):
        return column.source
    return "lots" if column.criterion.is_lots else "results"


def computed(column: Column) -> Column | None:
    """The plain tie-break behind a column. None if no list could name it."""
    if isinstance(column, Given):
        return column.computed
    return None if column.criterion.is_lots else column


def wrong_in(column: Column) -> Mapping[int, Fraction]:
    """By row, the printed figures of a column that the results do not give."""
    return column.wrong if isinstance(column, Given) else {}


def as_values(figures: Sequence[Fraction | int | None]) -> Values:
    """One figure a row, or None."""
    top = np.array([round((each or 0) * _UNIT) for each in figures], np.int64)
    return Values(top[:, None], np.array([each is not None for each in figures])[:, None] * _UNIT)


def of_figures(
    source: Source,
    about: Criterion,
    figures: Sequence[Fraction | int | None],
    rules: Rulebook,
    scope: "Ints | None" = None,
) -> Given:
    """A column that no result changes, with one figure a row. Those without one come last."""
    (top, bottom), (label, words) = as_values(figures), _WORDS[source]
    known = np.asarray(bottom) > 0
    reduction = Reduction("given", MEAN.apply, lambda _, kept: words if kept else "there is none")

    def formula(grid: Grid) -> Terms:
        values, counted = grid.own(top)[None], grid.own(known)[None]
        return Terms(values, unit=_UNIT, counted=counted, reduce=reduction).but(label=label)

    criterion = about._replace(formula=formula, rises_with=NO_RESULT)
    # A printed heading may be a code to which the rulebook gives a meaning of its own.
    column = Given(Column(Tiebreak(criterion._replace(code=""), Modifiers(), None), rules))
    column.key, column.source, column.scope, column.computed = about.code, source, scope, None
    return column
