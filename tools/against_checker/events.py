"""The seeded events of the comparison, and the lists that each is ranked on."""

import random
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tests.oracle.events import odd_event, renumbered
from tiebreak import Entry, Result
from tiebreak.formats.writing import write
from tools.make_team_trf import Format, make_team_trf
from tools.make_trf import make_trf

STARTS = (date(2026, 6, 1), date(2025, 6, 1))
BY_OPPONENTS = """BH BH/C1 BH/C2 BH/M1 BH/M2 BH/P BH/C1/P SB SB/C1 SB/C2 SB/P AOB AOB/F FB FB/C1
FB/C2 FB/M1 FB/M2 FB/P KS KS/L+1 KS/L-1 WIN WON BPG BWG PS PS/C1 PS/C2 REP STD TPN TPN/R""".split()
INDIVIDUAL = "DE DE/P ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO RTNG RTNG/R".split()
TEAM = """MPvGP EMMSB EMGSB EGMSB EGGSB EMMSB/C1 EMGSB/C1 EGMSB/C1 EGGSB/C1 EMMSB/C2 EGGSB/C2
EMGSB/C1/P SSSC SSSC/F SSSC/K4 SSSC/P BH:MP BH:GP BH:MP/C1 BH:GP/C1 BH:GP/M1 FB:MP FB:GP AOB:MP
AOB:GP KS:MP KS:GP PS:MP PS:GP SB WIN WON BPG BWG REP STD TPN BC TBR BBE DE DE/P EDE EDE/P
EDEBT EDEBB EDET EDEB""".split()


class Case(NamedTuple):
    """One event as TRF. Each list begins with the score that ranks."""

    seed: int
    text: str
    swiss: bool
    round: int | None
    lists: list[list[str]]


def _shape(rng: random.Random, most: int) -> tuple[str, int, int]:
    system = rng.choice(("swiss",) * 6 + ("rr", "rr", "rr", "drr"))
    if system == "swiss":
        rounds = rng.randint(4, 9)
        return system, rng.randint(2 * rounds, max(most, 2 * rounds)), rounds
    count = rng.randint(4, 10 if system == "rr" else 7)
    return system, count, (count - 1 + count % 2) * (1 if system == "rr" else 2)


def case(seed: int, teams: bool = False) -> Case:
    """Every criterion alone, and five lists of several. One event in four stops at a round."""
    rng = random.Random(seed)
    system, count, rounds = _shape(rng, 18 if teams else 30)
    facts = (count, rounds, seed, system, rng.choice((0.1, 0.2, 0.4)), STARTS[seed % 2])
    if teams:
        format = Format(
            boards=rng.choice((2, 3, 4, 4, 4, 6)),
            match_win=rng.choice((2, 2, 3)),
            primary=rng.choice(("MP", "MP", "GP")),
            bye_is_a_draw=rng.random() < 0.5,
        )
        text, points, codes = make_team_trf(*facts, format), f"{format.primary}TS", TEAM
    elif seed % 5 == 4:
        text, system, rounds = _odd(rng, STARTS[seed % 2])
        points, codes = "PTS", BY_OPPONENTS + INDIVIDUAL
    else:
        text, points, codes = make_trf(*facts) + f"142 {rounds}\n", "PTS", BY_OPPONENTS + INDIVIDUAL
        if rng.random() < 0.2:
            text = _three_for_a_win(text)
    encounter = "EDE" if teams else "DE"
    lists = [[code] for code in codes]
    lists += [[rng.choice(codes), encounter, *rng.sample(codes, 3), encounter] for _ in range(3)]
    lists.append(["MPvGP", "BC", "EDEBT"] if teams else ["BH/C1", "BH", "SB", "DE"])
    lists.append(["FB", "BH/C1", "SB/C1"])
    round = rng.randint(2, rounds) if rng.random() < 0.25 else None
    return Case(seed, text, system == "swiss", round, [[points, *each] for each in lists])


def _odd(rng: random.Random, start: date) -> tuple[str, str, int]:
    """One of the oracle's events, with rematches, 0-0 and rare scales, that plain TRF can hold."""
    while True:
        event = odd_event(rng.randrange(10**6))
        entries = [entry for each in event.participants for entry in each.entries]
        if event.rounds > 2 and all(map(_is_plain, entries)):
            break
    event = renumbered(event, {each.number: n for n, each in enumerate(event.participants, 1)})
    field = tuple(replace(each, adjustments=()) for each in event.participants)
    event = replace(event, participants=field, start_date=start, planned_rounds=event.rounds)
    return write(event, "trf26")[0], str(event.system), event.rounds


def _is_plain(entry: Entry) -> bool:
    rare = entry.result in (Result.PLAYING, Result.FORFEIT_DRAW)
    return not rare and (entry.result.is_bye or entry.opponent is not None)


def _three_for_a_win(text: str) -> str:
    def rescored(line: str) -> str:
        points = sum(3 if result in "1+UF" else result in "=H" for result in line[98::10])
        return f"{line[:80]}{points:>4.1f}{line[84:]}"

    lines = [rescored(line) if line.startswith("001") else line for line in text.splitlines()]
    return "\n".join([*lines, "162  W 3.0    D 1.0    P 3.0", ""])
