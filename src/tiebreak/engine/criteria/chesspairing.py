"""Where the Go package `chesspairing` departs from FIDE. Its other IDs need no code here.

It scores every result 1-½-0, rates the unrated 0, and gives 0 where there is nothing to average.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NoReturn

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, divide_half_up
from tiebreak.engine.criteria import ratings, results
from tiebreak.engine.criteria.opponents import opponents_own
from tiebreak.engine.criteria.results import single, tally
from tiebreak.engine.dependence import (
    NO_RESULT,
    OPPONENTS_RESULTS,
    OPPONENTS_SCORES,
    OWN_RESULTS,
    OWN_TIMES_OPPONENTS_RESULTS,
    THEIR_OPPONENTS_RESULTS,
)
from tiebreak.engine.grid import Grid
from tiebreak.engine.registry import define
from tiebreak.engine.terms import MEAN, ROUNDED_MEAN, Reduction, Terms, Values, either, written_mean
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Message

departure = partial(define, rules="chesspairing")


def _zero_if_undefined(reduction: Reduction) -> Reduction:
    def apply(terms: Terms) -> Values:
        top, bottom = reduction.apply(terms)
        return Values(top * (np.asarray(bottom) > 0), np.maximum(bottom, 1))

    return reduction._replace(apply=apply)


def _entered(grid: Grid) -> Mask:
    """The rounds between joining and leaving, where the caller states them."""
    everybody, end = grid.sheet.event.participants, grid.sheet.slots
    stays = [(each.first_round or 1, each.last_round or end) for each in everybody]
    first, last = grid.own(np.array(stays)).T
    rounds = np.arange(1, grid.sheet.slots + 1)[:, None]
    entered: Mask = ((first <= rounds) & (rounds <= last))[:, :, None] & grid.held
    return entered


def _games(grid: Grid) -> Mask:
    """A forfeit is no game, even in a round robin, unless the code has `/P`."""
    return grid.decided if grid.modifiers.forfeits else grid.played


def _their_scores(grid: Grid) -> Ints:
    return grid.of_opponents(lambda others: others.scores)


@departure("BH", rises_with=OPPONENTS_SCORES)
def buchholz(grid: Grid) -> Terms:
    """The opponents' real scores, and one's own score for each round missed while entered."""
    games = _games(grid)
    why = either(games, "their score", "no game, so own score")
    scores = np.where(games, _their_scores(grid), grid.scores)
    return Terms(scores, unit=grid.unit, counted=games | _entered(grid), why=why)


@departure("FB", rises_with=OPPONENTS_RESULTS)
def fore_buchholz(grid: Grid) -> Terms:
    """Buchholz with the unfinished games of the latest round as draws."""
    unfinished = grid.of(None).playing[-1, :, 0]
    return buchholz(grid.over(grid.sheet.with_last_round_drawn(unfinished)))


@departure("AOB", rises_with=THEIR_OPPONENTS_RESULTS)
def average_buchholz(grid: Grid) -> Terms:
    """The average Buchholz of the opponents met over the board."""
    formula = fore_buchholz if grid.modifiers.fore else buchholz
    theirs = opponents_own(grid, formula, grid.played, "their Buchholz")
    return theirs.but(reduction=_zero_if_undefined(MEAN))


@departure("SB", rises_with=OWN_TIMES_OPPONENTS_RESULTS)
def sonneborn_berger(grid: Grid) -> Terms:
    """The real score of each opponent beaten over the board, and half of each one drawn with."""
    scores = _their_scores(grid)
    why = "their score for a win, half of it for a draw"
    terms = Terms(scores * grid.halves, unit=2 * grid.unit, counted=_games(grid), why=why)
    return terms.but(significance=scores)


def _taken_from(grid: Grid, opponents: Mask, why: str) -> Terms:
    return Terms(grid.halves, unit=2, counted=_games(grid) & opponents, why=why)


@departure("DE", rises_with=OPPONENTS_RESULTS.or_falls())
def direct_encounter(grid: Grid) -> Terms:
    """The points from games against everybody on the same score."""
    return _taken_from(grid, _their_scores(grid) == grid.scores, "they have the same score")


@departure("KS", rises_with=OPPONENTS_RESULTS)
def koya(grid: Grid) -> Terms:
    """The points from games against those who have at least half a point a round."""
    percent = 50 if grid.modifiers.percent is None else grid.modifiers.percent
    line = (grid.sheet.rounds * percent + 50 * grid.modifiers.limit) * grid.unit
    reached = _their_scores(grid) >= -(-line // 100)
    return _taken_from(grid, reached, "they reached the line")


@departure("WIN", rises_with=OWN_RESULTS)
def wins(grid: Grid) -> Terms:
    """Games won, forfeits won and pairing byes, whatever they paid."""
    return tally(grid, grid.halves == 2, "counts as a win", "not a win")


@departure("BPG", rises_with=NO_RESULT)
def games_with_black(grid: Grid) -> Terms:
    """Pairings with Black that were not forfeited, unfinished ones included."""
    return tally(grid, (_games(grid) | grid.playing) & grid.black, "with Black", "not with Black")


@departure("GAMES", rises_with=NO_RESULT)
def games_played(grid: Grid) -> Terms:
    """Pairings that were not forfeited, unfinished ones included."""
    return tally(grid, grid.played | grid.playing, "a game", "no game")


@departure("REP", "Rounds played", rises_with=NO_RESULT)
def rounds_played(grid: Grid) -> Terms:
    """Rounds less forfeit losses, and less the requested byes and absences while entered."""
    return tally(grid, ~(grid.voluntary & _entered(grid)), "not deducted", "not there to play")


@departure("PS", rises_with=OWN_RESULTS)
def progressive(grid: Grid) -> Terms:
    """The running score after each round, counted 1-½-0, added up."""
    return results.running(grid.halves, 2)


@departure("STD", rises_with=OWN_RESULTS.or_falls())
def standard_points(grid: Grid) -> Terms:
    """1 for outscoring the opponent and ½ for equalling them; a bye is set against a draw."""
    slots = np.arange(grid.sheet.slots)[:, None]
    theirs = np.where(grid.paired, grid.of(None).halves[slots, grid.opponents], 1)
    counted = grid.held & ~grid.playing
    why = "1 for more than the other side, ½ for as much"
    return Terms(1 + np.sign(grid.halves - theirs), unit=2, counted=counted, why=why)


@departure("TPN", lower_first=False, rises_with=NO_RESULT)
def pairing_number(grid: Grid) -> Terms:
    """Minus the position in the list of players."""
    return single(-grid.own(np.arange(1, grid.sheet.size + 1))[:, None], "Position, negated")


@departure("RTNG", needs=(), rises_with=NO_RESULT)
def rating(grid: Grid) -> Terms:
    """The player's own rating, and 0 for the unrated."""
    return ratings.rating(grid)


@departure("ARO", needs=(), rises_with=NO_RESULT)
def average_rating(grid: Grid) -> Terms:
    """The average rating of the opponents met over the board, not rounded."""
    return ratings.opponent_ratings(grid, grid.played, _zero_if_undefined(MEAN))


def _whole_score(grid: Grid, method: str, apply: Callable[[Terms], Ints], how: str) -> Terms:
    """A performance on the total score, byes and forfeits included. It knows no cuts."""

    def refuse_cut(_: Mask) -> NoReturn:
        sentence = "A performance takes no cut under chesspairing. Leave the cut out."
        raise MissingFactError(Message("cut-not-taken", sentence))

    def words(row: int, terms: Sequence[Fraction]) -> str:
        scored = f"{grid.written(grid.scores, row)} out of {len(terms)}"
        return how.format(mean=written_mean(terms), scored=scored) if terms else "no games"

    reduction = Reduction(method, lambda t: Values(apply(t) * (t.count() > 0)), words, refuse_cut)
    return ratings.opponent_ratings(grid, grid.played, reduction)


@departure("TPR", needs=(), rises_with=OWN_RESULTS.or_falls())
def performance(grid: Grid) -> Terms:
    """The opponents' average rating, plus the bonus for the total score over the games played."""

    def apply(terms: Terms) -> Ints:
        out_of = np.maximum(terms.count(), 1) * grid.unit
        bonus = ratings.interpolated_difference(grid.scores, out_of)
        return divide_half_up(terms.sum() * grid.unit + bonus, out_of)

    return _whole_score(grid, "performance", apply, "{mean} plus the bonus for {scored}, rounded")


@departure("PTP", needs=(), rises_with=OWN_RESULTS.or_falls())
def perfect_performance(grid: Grid) -> Terms:
    """The rating that expects the total score, found to within half a point."""

    def apply(terms: Terms) -> Ints:
        floor, ceiling = ratings.rating_range(terms)
        low, high, score = floor.astype(float), ceiling.astype(float), grid.scores / grid.unit
        while (searching := high - low > 0.5).any():
            middle = (low + high) / 2
            expected = np.interp(middle - terms.values, ratings.DIFFERENCE, np.arange(101) / 100)
            short = (expected * terms.kept).sum(axis=0) < score
            low = np.where(searching & short, middle, low)
            high = np.where(searching & ~short, middle, high)
        found = np.floor((low + high) / 2 + 0.5).astype(np.int64)
        return np.where(score <= 0, floor, np.where(score >= terms.count(), ceiling, found))

    return _whole_score(grid, "perfect-performance", apply, "the rating that expects {scored}")


def _of_each_opponent(grid: Grid, formula: Callable[[Grid], Terms], why: str) -> Terms:
    terms = ratings.of_each_opponent(grid, grid.played, formula, why)
    return terms.but(reduction=_zero_if_undefined(ROUNDED_MEAN))


@departure("APRO", needs=(), rises_with=OPPONENTS_RESULTS.or_falls())
def average_performance(grid: Grid) -> Terms:
    """The rounded average of the opponents' performance ratings."""
    return _of_each_opponent(grid, performance, "their performance rating")


@departure("APPO", needs=(), rises_with=OPPONENTS_RESULTS.or_falls())
def average_perfect_performance(grid: Grid) -> Terms:
    """The rounded average of the opponents' perfect performances."""
    return _of_each_opponent(grid, perfect_performance, "their perfect performance")
