"""Article 10, with the two tables of FIDE's rating regulations (B.02, 8.1)."""

from fractions import Fraction
from functools import cache
from math import floor

from tests.oracle.opponents import cut, mean, plain
from tiebreak import Result

DP = """0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110 117 125 133 141 149 158 166 175 184 193
202 211 220 230 240 251 262 273 284 296 309 322 336 351 366 383 401 422 444 470 501 538 589 677
800"""
GAPS = """3 10 17 25 32 39 46 53 61 68 76 83 91 98 106 113 121 129 137 145 153 162 170 179 188 197
206 215 225 235 245 256 267 278 290 302 315 328 344 357 374 391 411 432 456 484 517 559 619 735"""
EDITIONS_THAT_RATE_FORFEITS = ("fide-2024", "fide-2023", "vega")
HUNDREDTHS = {
    **dict.fromkeys((Result.WIN, Result.FORFEIT_WIN), 100),
    **dict.fromkeys((Result.DRAW, Result.FORFEIT_DRAW), 50),
    **dict.fromkeys((Result.LOSS, Result.FORFEIT_LOSS), 0),
}


def half_up(value):
    return None if value is None else floor(value + Fraction(1, 2))


def dp(percent):
    return int(DP.split()[percent - 50]) if percent >= 50 else -dp(100 - percent)


@cache
def expected(gap):
    """In hundredths."""
    return 50 + sum(gap > int(most) for most in GAPS.split()) if gap >= 0 else 100 - expected(-gap)


def rated_games(field, p):
    forfeits = field.round_robin and field.rules in EDITIONS_THAT_RATE_FORFEITS
    return [r for r in field.rounds[p] if r.played or (forfeits and r.decided)]


def opposition(field, p):
    return [field.rating(r.opponent) for r in rated_games(field, p)]


def aro(field, p, low=0, high=0):
    if field.rules == "unplayed-cut" and not field.round_robin:
        low = max(low - sum(r.unplayed for r in field.rounds[p]), 0)
    return half_up(mean(cut(plain(opposition(field, p)), low, high)))


def tpr(field, p, low=0, high=0):
    """A cut takes the game with the opponent, and of equal opponents the earlier."""
    games = sorted(rated_games(field, p), key=lambda r: field.rating(r.opponent))[low:]
    games = sorted(games, key=lambda r: -field.rating(r.opponent))[high:]
    if not games:
        return None
    percent = half_up(mean(HUNDREDTHS[r.result] for r in games))
    return half_up(mean(field.rating(r.opponent) for r in games)) + dp(percent)


def ptp(field, p):
    ratings = tuple(opposition(field, p))
    score = sum(HUNDREDTHS[r.result] for r in rated_games(field, p))
    return least_rating(ratings, score) if ratings else None


@cache
def least_rating(ratings, score):
    """Walks up in strides of 50, then of 1."""
    rating = min(ratings) - 800
    for stride in (50, 1):
        while sum(expected(rating + stride - each) for each in ratings) < score:
            rating += stride
    return rating + (score > 0)


def of_opponents(field, p, performance):
    return half_up(mean(performance(field, r.opponent) for r in rated_games(field, p)))
