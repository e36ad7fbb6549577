"""Ranks one seeded event with the engine and with the oracle, and lists what differs."""

import random
from dataclasses import replace
from fractions import Fraction

import tiebreak
from tests.oracle.events import odd_event
from tests.oracle.field import Field
from tests.oracle.ranking import own_divisor, standings

RULEBOOKS = """fide-2026 fide-2024 fide-2023 fide-2009 real-points unplayed-as-draws
draw-against-self forfeit-dummy bye-as-draw unplayed-cut us-chess papi lichess
vega sevilla swiss-manager-2016 olympiad""".split()
BY_OPPONENTS = """BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P SB SB/C1 SB/C2 SB/M1 SB/P SB/C1/P
FB FB/C1 FB/C2 FB/M1 FB/M2 FB/P AOB AOB/F""".split()
INDIVIDUAL = """WIN WON WON/P BPG BPG/P BWG BWG/P PS REP STD GAMES KS KS/L+1 KS/L-2 KS/L40% ARO
TPR PTP APRO APPO RTNG RTNG/R TPN TPN/R BH/R BH/C1@fide-2024 SB@fide-2009 PS/C1@fide-2026
PS/C2@fide-2024 ARO/C1@fide-2026 ARO/C2@fide-2024 ARO/M1@fide-2026 ARO/M2@fide-2024
ARO/C1@unplayed-cut ARO/M2@unplayed-cut BH/C1@bye-as-draw PCT PCT/P
BH@chesspairing BH/M1@chesspairing MM MEDIAN KASHDAN OPPCUM OPPPERF BRAZIL SBH SSPERF
SRO SRO/C1 ARZ PBC TPR/M1@fide-2026 TPR/C2@fide-2024""".split()
TEAM = """MPvGP EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 EGMSB/C1 EGGSB/C1 EMGSB/C2
EGMSB/C2 EMGSB/C1/P SSSC SSSC/F SSSC/K4 SSSC/P BC BERLIN USAT BH:MP BH:GP BH:GP/C1 BH:MP/M1
FB:GP FB:MP/C1 AOB:GP SB:GP SB:MP/C1 KS:MP KS:GP PS:MP PS:GP WIN WIN:MP WON WON:MP REP STD
STD:GP BPG TPN""".split()
INDIVIDUAL_PLACES = ("DE", "DE", "DE/P@fide-2026")
TEAM_PLACES = """DE@fide-2026 DE:GP@fide-2026 DE:MP/P@fide-2026 EDE EDE/P EDEBT EDEBB EDET EDEB
EDEBT/P TBR BBE BC""".split()


def _each(event, **facts):
    field = tuple(
        replace(each, **{name: make(each) for name, make in facts.items()})
        for each in event.participants
    )
    return replace(event, participants=field)


def trial(seed, teams):
    """An event, the options, and lists: one of every value, then short ones that keep ties."""
    rng = random.Random(-seed)
    event = odd_event(seed, teams)
    options = {
        "rules": rng.choice(("fide-2026", "fide-2024", *[rng.choice(RULEBOOKS)] * 3)),
        "round": rng.choice((None, rng.randint(1, event.rounds))),
    }
    if seed % 7 == 3:
        options["unrated"] = 1400
        event = _each(event, rating=lambda each: each.rating if rng.random() < 0.7 else None)
    if seed % 11 == 5 and options["round"] is None:
        event = _each(event, score=lambda _: Fraction(rng.randint(0, 3 * event.rounds), 3))
    values = [*BY_OPPONENTS, *(TEAM if teams else INDIVIDUAL)]
    if teams and not own_divisor(Field(event, **options)):
        values = [code for code in values if code not in ("SSSC", "SSSC/F", "SSSC/P")]
    places = TEAM_PLACES if teams else INDIVIDUAL_PLACES
    lists = [values, [rng.choice(values), rng.choice(places), rng.choice(values), places[0]]]
    lists += [[code, rng.choice(values)] for code in rng.sample(places, 3)]
    return event, options, lists


def differences(seed, teams=False):
    event, options, lists = trial(seed, teams)
    for codes in lists:
        table = tiebreak.rank(event, codes, **options)
        ranks, columns = standings(event, codes, **options)
        wrong = [
            f"seed {seed}, {options}: {key} of no. {row.number} is {got}, not {column[row.number]}"
            for key, column in zip(table.tiebreaks, columns, strict=True)
            for row in table
            if (got := row.values[key]) != column[row.number]
        ]
        if not wrong and {row.number: row.rank for row in table} != ranks:
            wrong.append(f"seed {seed}, {options}: ranks on {codes[:4]} differ")
        yield from wrong
