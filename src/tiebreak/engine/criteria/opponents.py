"""Criteria that look at the opponents' scores (Art. 8 and 9)."""

from fractions import Fraction
from functools import partial
from math import ceil

from tiebreak.engine.arrays import Mask, first_scenario
from tiebreak.engine.criterion import Formula
from tiebreak.engine.dependence import (
    OPPONENTS_RESULTS,
    OPPONENTS_SCORES,
    OWN_TIMES_OPPONENTS_RESULTS,
    THEIR_OPPONENTS_RESULTS,
    scores_times_points,
)
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Terms
from tiebreak.model.words import figure

buchholz_family = partial(define, swiss_only=True, options="CMPS")


@buchholz_family(
    "BH",
    "Buchholz",
    article="8.1",
    type="C",
    usual_cuts=("C1", "C2", "M1", "M2"),
    rises_with=OPPONENTS_SCORES,
)
@also_called("buchholz", "solkoff", "SK")
def buchholz(grid: Grid) -> Terms:
    """The scores of the opponents, added up.

    Rewards a hard schedule. Usual in a Swiss, and a fair guide to strength, but other people's
    last games often turn it. /C1 forgives one weak opponent.
    """
    return grid.score_of_each_opponent.added_up()


@buchholz_family(
    "AOB",
    "Average of opponents' Buchholz",
    article="8.2",
    type="CC",
    options="FS",
    rises_with=THEIR_OPPONENTS_RESULTS,
)
@also_called("avg-opponent-buchholz")
def average_buchholz(grid: Grid) -> Terms:
    """The average Buchholz of the opponents met over the board.

    Rewards opponents who had a hard schedule themselves. It splits most ties in a Swiss, but in a
    short one says little of strength, so put it late.
    """
    why = f"their {'Fore ' * grid.modifiers.fore}Buchholz: what their own opponents scored"
    return opponents_own(grid, schedule, grid.played, why).averaged()


def opponents_own(grid: Grid, tiebreak: Formula, rounds: Mask, why: str) -> Terms:
    """For each of `rounds`, the opponent's own value of a tie-break that is a sum of points."""
    values = grid.of_opponents(lambda opponents: tiebreak(opponents).sum())
    return Terms(values, unit=grid.unit, counted=rounds, why=why)


@buchholz_family(
    "FB", "Fore Buchholz", article="8.3", type="D", needs=("rounds",), rises_with=OPPONENTS_RESULTS
)
@also_called("fore-buchholz")
def fore_buchholz(grid: Grid) -> Terms:
    """Buchholz as if every game of the last round were drawn.

    Known before the last round is played, so no distant game can decide a prize. In a Swiss it
    finds the stronger player as often as Buchholz.
    """
    sheet = grid.sheet
    last_round_is_paired = sheet.rounds >= max(sheet.event.planned_rounds or 0, sheet.event.rounds)
    if not last_round_is_paired:
        return buchholz(grid)
    terms = buchholz(grid.over(sheet.with_last_round_drawn(sheet.opponents[-1] >= 0)))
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
    usual_cuts=("C1",),
    rises_with=scores_times_points(),
)
@also_called("sonneborn-berger", "neustadtl")
def sonneborn_berger(grid: Grid) -> Terms:
    """Each opponent's score times the points taken from them, added up.

    Rewards results against those who did well. In a round robin it leaves few ties, but finds
    the stronger player no more often than lots. In a Swiss it does as well as Buchholz.
    """
    return grid.score_of_each_opponent.times(grid.points_taken).added_up()


@define(
    "KS", "Koya", article="9.2", type="BC", options="LS", rises_with=OWN_TIMES_OPPONENTS_RESULTS
)
@also_called("koya")
def koya(grid: Grid) -> Terms:
    """Points taken from those who reached half the highest possible score.

    Rewards results against the top half. For round robins, late in the list: other people's games
    often turn it. /L+1 raises the line by ½.
    """
    percent = 50 if grid.modifiers.percent is None else grid.modifiers.percent
    highest_possible = Fraction(games_each(grid) * grid.scale.win, grid.unit)
    line = highest_possible * percent / 100 + Fraction(grid.modifiers.limit, 2)
    their_score = grid.of_opponents(lambda opponents: opponents.scores)
    reached_the_line = their_score >= ceil(line * grid.unit)

    def why(*cell: int) -> str:
        side = "at least" if first_scenario(reached_the_line, *cell) else "below"
        scored = grid.written(their_score, *cell)
        return f"this opponent scored {scored}, {side} the {figure(line)} needed to count"

    return Terms(grid.points * reached_the_line, unit=grid.unit, counted=grid.decided, why=why)


def games_each(grid: Grid) -> int:
    """How many rounds a participant can score in. A round robin's rest round is not one."""
    if grid.round_robin:
        return int((grid.sheet.opponents >= 0).sum(axis=0).max())
    return grid.sheet.rounds
