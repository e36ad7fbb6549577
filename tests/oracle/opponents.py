"""Articles 8, 9, 14, 15 and 16, and the older treatments of unplayed rounds."""

from fractions import Fraction
from typing import NamedTuple

from tests.oracle.field import FREE_BYES, REQUESTED_BYES
from tiebreak import Result

ARTICLE_16 = ("fide-2026", "fide-2024", "fide-2023", "forfeit-dummy", "bye-as-draw", "vega")
VIRTUAL = ("fide-2009", "papi", "unplayed-cut", "swiss-manager-2016")
AS_DRAWS = (*VIRTUAL, "unplayed-as-draws", "draw-against-self", "sevilla", "us-chess")


class Element(NamedTuple):
    """One round's contribution, and the score of the opponent or dummy behind it."""

    value: Fraction
    opponent: Fraction
    voluntary: bool = False


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values)) if values else None


def worth(field, p, score):
    """What `p` counts for in other people's tie-breaks."""
    rounds = field.rounds[p]
    if field.round_robin:
        drawn = []
    elif field.rules in ARTICLE_16:  # 16.2.5
        drawn = [
            r
            for r in rounds
            if r.result in REQUESTED_BYES and all(x.voluntary for x in rounds[r.number :])
        ]
        if field.rules == "vega":
            drawn = [r for r in drawn if not any(x.forfeit for x in rounds[r.number :])]
        if field.rules == "bye-as-draw":
            drawn += [r for r in rounds if r.result is Result.PAIRING_BYE]
    elif field.rules in AS_DRAWS:
        drawn = [r for r in rounds if r.unplayed]
    elif field.rules == "olympiad":
        drawn = [r for r in rounds if r.result is Result.ZERO_BYE]
    else:
        drawn = []
    return field.score(p, score) + sum(field.draw(score) - r.points[score] for r in drawn)


def virtual(field, p, r, score):
    """Starts level, takes the other side of the result, and draws from then on."""
    got, draw = r.points[score], field.draw(score)
    win, loss = field.win(score), field.pays(Result.LOSS, score)
    other = draw if got == draw else min(max(win + loss - got, loss), win)
    return field.running(p, score, r.number - 1) + other + draw * (field.n - r.number)


def stand_in(field, p, r, score):
    """The opponent in an unplayed round of one's own. None where the round is no element."""
    own = field.score(p, score)
    scheduled = None if r.opponent is None else worth(field, r.opponent, score)
    if field.rules == "chesspairing":
        return own
    if field.round_robin:  # 15.2
        return own if field.rules == "forfeit-dummy" and r.forfeit else scheduled
    match field.rules:
        case "fide-2026":
            return min(own, field.draw(score) * field.n if scheduled is None else scheduled)
        case "fide-2024" | "fide-2023" | "forfeit-dummy" | "bye-as-draw" | "vega":
            return own
        case "fide-2009" | "papi" | "unplayed-cut" | "swiss-manager-2016":
            return virtual(field, p, r, score)
        case "real-points" | "unplayed-as-draws" | "olympiad":
            return scheduled or Fraction(0)
        case "draw-against-self" | "sevilla":
            return worth(field, p, score)
        case "us-chess":
            return Fraction(0)
        case "lichess":
            if r.forfeit:
                return scheduled or Fraction(0)
            return virtual(field, p, r, score) if r.result in FREE_BYES else None
    raise AssertionError(f"the oracle does not know {field.rules}")


def elements(field, p, score, weight=None, forfeits=False):
    """One for each round: the opponent's `score`, times one's own points in `weight` if given."""
    found = []
    for r in field.rounds[p]:
        if r.played or (forfeits and r.decided):
            opponent, voluntary = worth(field, r.opponent, score), False
        elif r.pending and field.rules != "chesspairing":
            continue
        else:
            opponent = stand_in(field, p, r, score)
            voluntary = r.voluntary and field.rules in ARTICLE_16 and not field.round_robin
        if opponent is not None:
            taken = r.points[weight] if weight else 1
            as_game = r.played or ((forfeits or field.round_robin) and r.decided)
            if weight and not as_game and field.rules in ("sevilla", "swiss-manager-2016"):
                taken = field.draw(weight)
            by_product = field.rules == "swiss-manager-2016" and not field.round_robin
            value = opponent * taken
            found.append(Element(value, value if by_product else opponent, voluntary))
    return found


def significance(element):
    return element.opponent, element.value


def cut(found, low=0, high=0):
    """Art. 14, with the exception of 16.5."""
    found = list(found)
    for _ in range(min(low, len(found))):
        least = min(found, key=significance)
        missed = min((each for each in found if each.voluntary), default=None)
        found.remove(missed if missed and missed.value >= least.value else least)
    for _ in range(min(high, len(found))):
        found.remove(max(found, key=significance))
    return [each.value for each in found]


def plain(values):
    return [Element(value, value) for value in values]


def buchholz(field, p, score, low=0, high=0, forfeits=False):
    return sum(cut(elements(field, p, score, None, forfeits), low, high))


def sonneborn_berger(field, p, score, weight, low=0, high=0, forfeits=False):
    return sum(cut(elements(field, p, score, weight, forfeits), low, high))


def average_buchholz(field, basis, p, score):
    """Art. 8.2. `basis` is the field itself, or its fore version."""
    return mean(buchholz(basis, r.opponent, score) for r in field.rounds[p] if r.played)


def koya(field, p, score, limit=0, percent=50):
    line = field.win(score) * field.most_games() * Fraction(percent, 100) + Fraction(limit, 2)
    return sum(
        r.points[score]
        for r in field.rounds[p]
        if r.decided and field.score(r.opponent, score) >= line
    )
