"""US Chess rule 34, and the criteria that Papi and Lichess define for themselves."""

from fractions import Fraction
from math import floor

from tests.oracle.encounter import by_key
from tests.oracle.opponents import buchholz, mean
from tests.oracle.ratings import HUNDREDTHS, dp, half_up
from tests.oracle.results import games, progressive, standard, standard_round
from tiebreak import Result

KASHDAN = {Result.WIN: 4, Result.DRAW: 2, Result.LOSS: 1}


def margin(r):
    """1, 0 or -1."""
    return HUNDREDTHS[r.result] // 50 - 1


def median(field, p, modified=False):
    drop = 2 if field.most_games() >= 9 else 1
    even = (field.win(field.primary) + field.pays(Result.LOSS, field.primary)) / 2
    lead = field.score(p) - field.most_games() * even if modified else 0
    return buchholz(field, p, field.primary, drop * (lead >= 0), drop * (lead <= 0))


def cumulative(field, p, score):
    unearned = sum(r.points[score] for r in field.rounds[p] if r.unplayed)
    return progressive(field, p, score) - unearned


def opposition_cumulative(field, p):
    return sum(cumulative(field, r.opponent, field.primary) for r in games(field, p))


def kashdan(field, p):
    return sum(KASHDAN[r.result] for r in games(field, p))


def between_the_tied(field, group):
    def plus_score(p):
        return sum(margin(r) for r in games(field, p, field.round_robin) if r.opponent in group)

    return by_key(group, plus_score)


def linear_performance(field, p, step, forfeits=False):
    rounds = [r for r in games(field, p, forfeits) if r.opponent]
    return half_up(mean(field.rating(r.opponent) + step * margin(r) for r in rounds))


def opposition_performance(field, p):
    return mean(linear_performance(field, r.opponent, 400) for r in games(field, p))


def swisssys_performance(field, p):
    def performance(q):
        games_worth = (field.rating(r.opponent) + 400 * margin(r) for r in games(field, q))
        return max(floor(mean(games_worth)), 0)

    return half_up(mean(performance(r.opponent) for r in games(field, p)))


def by_colour(rounds, edge):
    """A draw is worth `edge` more with Black, and as much less with White."""
    draws = sum(1 if r.black else -1 for r in rounds if r.result is Result.DRAW)
    return sum(Fraction(HUNDREDTHS[r.result], 100) for r in rounds) + edge * draws


def amateur_team(field, p):
    return sum(
        r.points["GP"] * standard(field, r.opponent, "MP") for r in field.rounds[p] if r.decided
    )


def papi_cuts(field):
    return 0 if field.round_robin else 1 if field.n <= 7 else 2 if field.n <= 12 else 3


def buchholz_sum(field, p):
    return sum(buchholz(field, r.opponent, field.primary) for r in field.rounds[p] if r.decided)


def papi_kashdan(field, p):
    pays = {1: 4, Fraction(1, 2): 2, 0: 1}
    return sum(pays[standard_round(field, r, "MP")] for r in field.rounds[p] if not r.pending)


def papi_performance(field, p):
    own, played = field.rating(p), games(field, p)
    if not played:
        return None
    average = mean(min(max(field.rating(r.opponent), own - 400), own + 400) for r in played)
    percent = min(max(mean(HUNDREDTHS[r.result] for r in played), 1), 99)
    row, part = divmod(Fraction(percent), 1)
    if row < 50 and part:  # as in a grid that Papi printed
        part = 1 - part
    return half_up(average + dp(row) + (dp(row + 1) - dp(row)) * part)
