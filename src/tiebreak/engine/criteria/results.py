"""Criteria that look at a participant's own results (Art. 7)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.dependence import NO_RESULT, OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Reduction, Terms, Values, either, written_sum
from tiebreak.engine.unplayed import gains
from tiebreak.model.words import figure

own_record = partial(define, type="B")


def tally(grid: Grid, rounds: Mask, yes: str, no: str) -> Terms:
    """1 for each of `rounds`, and 0 for the others."""
    return Terms(rounds, counted=grid.held, why=either(rounds, yes, no))


def single(values: Ints, label: str) -> Terms:
    """One term for each participant, which belongs to no round."""
    return Terms(values[None]).but(label=label)


@define("PTS", "Points", score="primary", rises_with=OWN_RESULTS)
@also_called("points")
def points(grid: Grid) -> Terms:
    """The score itself, penalties included.

    It ranks first unless the list places it somewhere else.
    """

    def words(row: int, terms: Sequence[Fraction]) -> str:
        units = first_scenario(grid.scores, row) - sum(map(grid.sheet.units, terms))
        if not units:
            return written_sum(terms)
        extra = Fraction(units, grid.unit)
        if grid.participant(row).score is not None and grid.score == grid.sheet.primary:
            return "the score as supplied"
        return f"{written_sum([*terms, extra])}, the last a {'bonus' if extra > 0 else 'penalty'}"

    reduction = Reduction("score", lambda _: Values(grid.scores, grid.unit), words)
    return grid.points_taken.but(reduction=reduction)


@own_record("WIN", "Wins", article="7.1", options="S", printed_as=("WON",), rises_with=OWN_RESULTS)
def wins(grid: Grid) -> Terms:
    """Rounds that paid as much as a win, played or not.

    Rewards playing for a win, though forfeits and byes count too. It leaves many ties, and says
    little of strength.
    """
    matches = grid.on("MP")
    paid = grid.unplayed & (matches.awarded >= matches.scale.win)
    return tally(grid, grid.won | paid, "paid as a win", "not a win")


def _games(grid: Grid) -> Mask:
    """Art. 7 asks for games over the board, in a round robin too. `/P` adds the forfeits."""
    return grid.played | grid.forfeited if grid.modifiers.forfeits else grid.played


@own_record(
    "WON", "Games won", article="7.2", options="PS", printed_as=("WIN",), rises_with=OWN_RESULTS
)
@also_called("wins")
def games_won(grid: Grid) -> Terms:
    """Games won over the board.

    Rewards fighting chess over draws. Choose it to keep forfeits and byes out of the count. No
    other game can turn it, but it leaves many ties and says little of strength.
    """
    return tally(grid, _games(grid) & (grid.halves == 2), "a game won", "not a game won")


@own_record(
    "BPG", "Games with Black", article="7.3", options="P", needs=("colours",), rises_with=NO_RESULT
)
@also_called("black-games", "most-blacks")
def games_with_black(grid: Grid) -> Terms:
    """Games played over the board with the black pieces.

    Makes up for the harder colour. Of use with an odd number of games.
    """
    return tally(grid, _games(grid) & grid.black, "a game with Black", "not a game with Black")


@own_record(
    "BWG", "Wins with Black", article="7.4", options="P", needs=("colours",), rises_with=OWN_RESULTS
)
@also_called("black-wins")
def wins_with_black(grid: Grid) -> Terms:
    """Games won over the board with the black pieces.

    Rewards the hardest wins. Choose it late in a list, to encourage play for a win.
    """
    rounds = _games(grid) & grid.black & (grid.halves == 2)
    return tally(grid, rounds, "a win with Black", "not a win with Black")


@own_record(
    "PS",
    "Progressive score",
    article="7.5",
    options="CS",
    needs=("rounds",),
    running_total=True,
    rises_with=OWN_RESULTS,
)
@also_called("progressive", "progress", "cumulative", "progressive-score")
def progressive(grid: Grid) -> Terms:
    """The running score after each round, added up.

    Rewards early wins, which bring harder pairings. In a Swiss it is a better guide to strength
    than Buchholz, no other game can turn it, and it is easy to work out by hand.
    """
    return running(gains(grid), grid.unit)


def running(gained: Ints, unit: int) -> Terms:
    """The running total of `gained`. A cut takes the earliest round."""
    terms = Terms(gained.cumsum(axis=0), unit=unit, why="the score after this round")
    return terms.but(significance=np.arange(len(gained))[:, None, None])


@own_record("REP", "Rounds elected to play", article="7.6", rises_with=NO_RESULT)
@also_called("GE", "rounds-played")
def rounds_elected(grid: Grid) -> Terms:
    """Rounds less requested byes, absences and forfeit losses.

    Rewards turning up. Choose it where half-point byes are allowed.
    """
    return tally(grid, ~grid.voluntary, "ready to play", "not there to play")


@own_record("STD", "Standard points", article="7.7", options="S", rises_with=OWN_RESULTS)
@also_called("standard-points")
def standard_points(grid: Grid) -> Terms:
    """The score recounted as 1 for a win and ½ for a draw.

    Rewards the usual score. Only of use on another scale, such as 3-1-0.
    """
    return Terms(
        halves_as_paid(grid),
        unit=2,
        counted=grid.played | grid.unplayed,
        why=lambda *cell: f"paid {grid.written(grid.points, *cell)}",
    )


def halves_as_paid(grid: Grid) -> Ints:
    """Each round as 2, 1 or 0. One without a game goes by what it paid, set against a draw."""
    return np.where(grid.unplayed, 1 + np.sign(grid.awarded - grid.scale.draw), grid.halves)


@own_record(
    "TPN",
    "Pairing number",
    article="7.8",
    lower_first=True,
    needs=("start numbers",),
    often_reversed=True,
    rises_with=NO_RESULT,
)
@also_called("SNO", "pairing-number")
def pairing_number(grid: Grid) -> Terms:
    """The start number, lowest first.

    Rewards seeding, or with /R the lack of it. It never leaves a tie, so it can end a list.
    """
    return single(grid.own(grid.sheet.numbers)[:, None], "Start number")


@own_record("GAMES", "Games played", rises_with=NO_RESULT)
@also_called("games-played", "NUM")
def games_played(grid: Grid) -> Terms:
    """Games finished over the board.

    Rewards attendance. For Keizer events and club ladders; not one of FIDE's.
    """
    return tally(grid, grid.played, "a game", "no game")


@own_record("PCT", "Percentage", options="PS", rises_with=OWN_RESULTS)
@also_called("percentage", "percent")
def percentage(grid: Grid) -> Terms:
    """The points from games over the board, as a percentage of what winning them all would pay.

    Rewards form, however many games were played. For board prizes; not one of FIDE's.
    """
    win = Fraction(grid.scale.win, grid.unit)
    return Terms(
        grid.points.astype(np.int64) * 100,
        unit=grid.scale.win,
        counted=_games(grid),
        reduce="mean",
        why=lambda *cell: f"{grid.written(grid.points, *cell)} out of {figure(win)}",
    )
