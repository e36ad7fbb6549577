"""Criteria that look at the opponents' scores (Art. 8 and 9)."""

from fractions import Fraction

import numpy as np

from tiebreak.engine.arrays import first_scenario
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import define
from tiebreak.engine.terms import Terms
from tiebreak.model.words import figure


@define(
    "BH",
    "Buchholz",
    article="8.1",
    type="C",
    options="CMPS",
    aliases=("buchholz", "solkoff", "SK"),
    swiss_only=True,
    usual_cuts=("C1", "C2", "M1", "M2"),
)
def buchholz(grid: Grid) -> Terms:
    """The scores of the opponents, added up.

    Rewards a hard schedule. The usual first choice in a Swiss; /C1 forgives one weak opponent.
    """
    return grid.opposition


@define(
    "AOB",
    "Average of opponents' Buchholz",
    article="8.2",
    type="CC",
    options="FS",
    aliases=("avg-opponent-buchholz",),
    swiss_only=True,
)
def average_buchholz(grid: Grid) -> Terms:
    """The average Buchholz of the opponents met over the board.

    Rewards opponents who had a hard schedule themselves. It splits nearly every tie in a Swiss.
    """
    return Terms(
        grid.of_opponents(lambda others: schedule(others).sum()),
        unit=grid.unit,
        counted=grid.played,
        reduce="mean",
        why="their Fore Buchholz" if grid.modifiers.fore else "their Buchholz",
    )


@define(
    "FB",
    "Fore Buchholz",
    article="8.3",
    type="D",
    options="CMPS",
    needs=("rounds",),
    aliases=("fore-buchholz",),
    swiss_only=True,
)
def fore_buchholz(grid: Grid) -> Terms:
    """Buchholz as if every game of the last round were drawn.

    Known before the last round is played, so no distant game can decide a prize.
    """
    sheet = grid.sheet
    if sheet.rounds < max(sheet.event.planned_rounds or 0, sheet.event.rounds):
        return grid.opposition
    last_round = np.zeros(sheet.opponents.shape, bool)
    last_round[-1] = sheet.opponents[-1] >= 0
    terms = grid.over(sheet.with_draws(last_round)).opposition
    return terms.but(why=lambda *cell: f"{terms.why(*cell)}, if the last round were all draws")


def schedule(grid: Grid) -> Terms:
    """Buchholz, or with `/F` Fore Buchholz."""
    return fore_buchholz(grid) if grid.modifiers.fore else buchholz(grid)


@define(
    "SB",
    "Sonneborn-Berger",
    article="9.1",
    type="BC",
    options="CMPS",
    aliases=("sonneborn-berger", "neustadtl"),
    usual_cuts=("C1",),
)
def sonneborn_berger(grid: Grid) -> Terms:
    """Each opponent's score times the points taken from them, added up.

    Rewards results against those who did well. The usual first choice in a round robin.
    """
    return weighted(grid, grid)


def weighted(opponents: Grid, taken: Grid) -> Terms:
    """The opponents' scores in one grid, times the points taken in the other."""
    scores = opponents.opposition
    return scores.but(
        values=scores.values * taken.points,
        unit=opponents.unit**2,
        significance=scores.values,
        why=lambda *cell: (
            f"{taken.written(taken.points, *cell)} × {opponents.written(scores.values, *cell)} "
            f"({scores.why(*cell)})"
        ),
    )


@define("KS", "Koya", article="9.2", type="BC", options="LS", aliases=("koya",))
def koya(grid: Grid) -> Terms:
    """Points taken from those who reached half the highest possible score.

    Rewards results against the top half. Meant for round robins; /L+1 raises the line by ½.
    """
    percent = 50 if grid.modifiers.percent is None else grid.modifiers.percent
    highest = Fraction(games_each(grid) * grid.scale.win, grid.unit)
    return above_line(grid, highest * percent / 100 + Fraction(grid.modifiers.limit, 2))


def games_each(grid: Grid) -> int:
    """How many rounds a participant can score in. A round robin's rest round is not one."""
    if grid.round_robin:
        return int((grid.sheet.opponents >= 0).sum(axis=0).max())
    return grid.sheet.rounds


def above_line(grid: Grid, line: Fraction) -> Terms:
    """The points taken from opponents whose real score is at least `line`."""
    scores = grid.of_opponents(lambda others: others.scores)
    reached = scores >= -(-line * grid.unit // 1)
    return Terms(
        grid.points * reached,
        unit=grid.unit,
        counted=grid.decided,
        why=lambda *cell: (
            f"they have {grid.written(scores, *cell)}, "
            f"{'at least' if first_scenario(reached, *cell) else 'below'} {figure(line)}"
        ),
    )
