"""Made-up events for the tests of prizes."""

from datetime import date
from fractions import Fraction

import tiebreak
from tiebreak import Participant, Tournament

STATED = {"system": "swiss", "start_date": date(2026, 6, 1)}


def field(*players, **details):
    """Players as points, or as (points, facts), called A, B, C... The start number breaks ties."""
    people = []
    for number, player in enumerate(players, 1):
        points, facts = player if isinstance(player, tuple) else (player, {})
        people.append(Participant(number, chr(64 + number), score=Fraction(points), **facts))
    games = [(1, n, n + 1, "1/2-1/2") for n in range(1, len(people), 2)]
    games += [(1, len(people), None, "half")] * (len(people) % 2)
    known = STATED | {"tiebreaks": ("TPN",), "planned_rounds": 1}
    return Tournament.from_games(games, people, **known | details)


def named(name, prizes, members, **more):
    """A category for the players with these letters."""
    return {"name": name, "prizes": prizes, "include": list(members), **more}


def paid(event, fund, method, **options):
    """Each winner's amount as text, without a needless `.00`."""
    result = tiebreak.prizes(event, fund, method=method, **options)
    return {award.name: str(award.amount).removesuffix(".00") for award in result.awards}
