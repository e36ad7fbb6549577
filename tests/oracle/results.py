"""Article 7: a participant's own results."""

from fractions import Fraction

from tiebreak import Result

HALF = Fraction(1, 2)


def compared(own, other):
    return 1 if own > other else HALF if own == other else 0


def wins(field, p):
    return sum(r.points["MP"] >= field.win("MP") for r in field.rounds[p])


def games(field, p, forfeits=False):
    return [r for r in field.rounds[p] if r.played or (forfeits and r.forfeit)]


def won(rounds):
    return sum(r.result in (Result.WIN, Result.FORFEIT_WIN) for r in rounds)


def percentage(field, rounds, score):
    most = len(rounds) * field.win(score)
    return 100 * Fraction(sum(r.points[score] for r in rounds)) / most if rounds else None


def with_black(rounds):
    return [r for r in rounds if r.black]


def progressive(field, p, score, low=0):
    return sum(field.running(p, score, r.number) for r in field.rounds[p][low:])


def elected(field, p):
    return sum(not r.voluntary for r in field.rounds[p])


def standard(field, p, score):
    return sum(standard_round(field, r, score) for r in field.rounds[p] if not r.pending)


def standard_round(field, r, score):
    """Each side of a game goes by its own result, so 0-0 gives nothing."""
    if r.played:
        return {Result.WIN: 1, Result.DRAW: HALF, Result.LOSS: 0}[r.result]
    return compared(r.points[score], field.draw(score))
