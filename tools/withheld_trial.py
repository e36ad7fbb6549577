"""Audit seeded events, each published under a treatment that the audit's search does not hold.

Every table is right, so none may be accused. The values are worked out here, not by the engine.
"""

import random
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import tiebreak
from tiebreak import Result
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable
from tiebreak.model.words import figure
from tools.audit_trial import make_event
from tools.trials import run_trials

HALF = Fraction(1, 2)
ACCUSED = "correct tables accused"
LABELS = {"BH": "Buchholz", "BH/C1": "Buchholz Cut-1", "SB": "Sonneborn-Berger", "ARO": "ARO"}


def points(entries):
    return sum((entry.points for entry in entries), Fraction())


def games(who):
    return [entry for entry in who.entries if entry.result.is_game]


def missed(who):
    return len(who.entries) - len(games(who))


def halves(value):
    return Fraction(round(2 * value), 2)


# What an opponent is worth, and what stands in for one's own unplayed round.
KNOWN_WORTH = (lambda who: points(who.entries), lambda who: points(games(who)) + missed(who) * HALF)
WITHHELD_WORTH = (
    lambda who: points(games(who)),
    lambda who: halves(points(games(who)) * len(who.entries) / max(len(games(who)), 1)),
    lambda who: points(e for e in who.entries if e.result is not Result.FORFEIT_WIN),
)
KNOWN_STAND_INS = (lambda *_: 0, lambda who, *_: points(who.entries))
WITHHELD_STAND_INS = (
    lambda who, _round, _met: len(who.entries) * HALF,
    lambda who, _round, _met: halves(points(who.entries) / 2),
    lambda who, round, _met: points(who.entries[:round]),
    lambda _who, _round, met: halves(sum(met, Fraction()) / max(len(met), 1)),
    lambda _who, _round, met: min(met, default=0),
)
KINDS = (lambda _: True, lambda _: True, lambda r: r.is_forfeit, lambda r: r.is_bye)


def withheld(rng, event):
    """A function that gives a participant's value for a code, by a treatment drawn at random."""
    worth, usual = rng.choice(KNOWN_WORTH), rng.choice(KNOWN_STAND_INS)
    unusual, applies = rng.choice(WITHHELD_STAND_INS), rng.choice(KINDS)
    if rng.random() < 0.35:
        worth, unusual = rng.choice(WITHHELD_WORTH), rng.choice((usual, unusual))

    def value(who, code):
        opponents = [event.participant(entry.opponent) for entry in games(who)]
        if code == "ARO":  # an unrated opponent is as strong as oneself
            ratings = [each.rating or who.rating or 1300 for each in opponents]
            return int(Fraction(sum(ratings), max(len(ratings), 1)) + HALF)
        met, terms = [worth(each) for each in opponents], []
        for round, entry in enumerate(who.entries, 1):
            if entry.result.is_game:
                term = worth(event.participant(entry.opponent))
            else:
                term = (unusual if applies(entry.result) else usual)(who, round, met)
            terms.append(term * (entry.points if code == "SB" else 1))
        return sum(terms) - (min(terms) if code == "BH/C1" else 0)

    return value


def accuses(found):
    """Whether anything in the findings says that the table is wrong."""
    cells = any(each.differences or each.mislabelled for each in found.columns)
    return bool(cells or found.corrections or found.points.differences or found.order.inversions)


def trial(seed):
    """The counts of one event: of players, with unplayed rounds, and labelled half the time."""
    rng = random.Random(seed)
    event = None
    while not event or event.teams or not any(map(missed, event.participants)):
        event, _ = make_event(rng)
    value, codes = withheld(rng, event), rng.sample(list(LABELS), rng.randint(1, 3))
    figures = {
        who.number: (points(who.entries), *(value(who, code) for code in codes))
        for who in event.participants
    }
    rows = []
    for who in event.participants:
        rank = 1 + sum(each > figures[who.number] for each in figures.values())
        total, *values = (Decimal(figure(Fraction(each))) for each in figures[who.number])
        rows.append(PublishedRow(who.name, who.number, rank, total, tuple(values)))
    labelled = rng.random() < 0.5
    labels = [LABELS[code] if labelled else f"TB{n}" for n, code in enumerate(codes, 1)]
    found = tiebreak.audit(event, PublishedTable(tuple(map(PublishedColumn, labels)), tuple(rows)))
    counts = Counter({"events": 1, ACCUSED: int(accuses(found))})
    for code, column in zip(codes, found.columns, strict=True):
        if column.unknown:
            right = column.basis.code.split("/")[0] == code.split("/")[0]
            counts[
                f"columns with an unknown treatment of {'the' if right else 'another'} criterion"
            ] += 1
        else:
            counts[f"columns {column.status}"] += 1
    return counts


def main():
    """Run the command. The status is 1 if a table is accused."""
    totals = run_trials(
        "withheld_trial", __doc__, trial, lambda counts: ["accused"] if counts[ACCUSED] else []
    )
    return int(totals[ACCUSED] > 0)


if __name__ == "__main__":
    sys.exit(main())
