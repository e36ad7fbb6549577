"""Sound, made-up files of every kind that we parse ourselves."""

import json
import random
import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from tests.formats.club_night import BOARD_PAIRINGS, BOARDS, HOME_AND_AWAY, MATCHES, ROWS
from tests.formats.crosstables import layouts
from tests.formats.crosstables.saving import EVERY_CONTAINER, split
from tests.support import FAULTS, generated, generated_trf, read_text
from tiebreak import Tournament
from tiebreak.formats.writing import write
from tools.make_pgn import pgn
from tools.make_team_trf import Format, make_team_trf

SAMPLES_OF_A_KIND = 120

# Records that the generators do not write.
_TRF_EXTRAS = (
    "142 9\n162  W 1.0    D 0.5    L 0.0\n192 FIDE_DUTCH\n202 BH/C1,SB,DE\n",
    "XXR 9\nXXS WW=1 BW=1 WD=0.5 PAB=1\n212 PTS,WIN,BH,AOB\n240 H 009    1    2\n",
    "172 FRA NIDOF\nFRA    1"
    + " " * 40
    + "1500\n162  X 0.5\n202 OTHER_MM\n### Tie-breaks in full: MM\n",
    "BBW  1.0\nBBU  1.0\n299           -0.5 001    3\n",
)
PAIRINGS = """Round 1 on 2026/05/02 at 10:00
Bo.;No.;;White;Rtg;Pts.;Result;Pts.;;Black;Rtg;No.
1;1;FM;Lee, Ann;2300;0;1 - 0;0;;Roy, Bob;1900;3
2;2;;Day, Eve;2000;0;1;;;bye;;
Round 2 on 2026/05/03 at 10:00
Bo.;No.;;White;Rtg;Pts.;Result;Pts.;;Black;Rtg;No.
1;2;;Day, Eve;2000;1;½ - ½;1;FM;Lee, Ann;2300;1
2;3;;Roy, Bob;1900;0;0;;;not paired;;"""
BY_PLAYER = """Round;Player;Opponent;Colour;Result
1;Ann;Bob;W;1
1;Bob;Ann;B;0
2;Ann;Bob;B;0.5
2;Bob;Ann;W;0.5"""
TYPED = "Round 1\nAnn - Bob 1-0\nCid bye\nRound 2\nCid - Ann ½-½\nBob half"
TEAM_TABLES = (
    "Rk.;Team;1.Rd;2.Rd;TB1;TB2\n1;Rooks;2w3;3b2½;4;5,5\n2;Pawns;1b1;4w2;1;3\n"
    "3;Kings;4w2;1w1½;1;3,5\n4;Bishops;3b2;2b2;2;4",
    "Rk.;Team;1;2;3;MP;GP\n1;Rooks;*;3;2½;4;5,5\n2;Pawns;1;*;2;1;3\n3;Kings;1½;2;*;1;3,5",
)
_ABOVE = ("Made-up event", "Date : 2026/05/02", "Number of rounds : 7")
_BELOW = ("Annotation:", "Tie Break1: Buchholz Tie-Break Variable (2023) (Gamepoints, Cut1)")


class Table(NamedTuple):
    """Cells that are yet to be saved, so that damage can reach them inside a workbook."""

    rows: list[list[str]]
    container: str
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()


def _shape(rng: random.Random) -> tuple[int, int, int, str]:
    """Participants, rounds, seed and system."""
    count, system = rng.choice([(5, "rr"), (4, "drr"), (8, "swiss"), (11, "swiss")])
    return count, {"rr": 5, "drr": 6, "swiss": 4}[system], rng.randrange(1000), system


def _team_trf(rng: random.Random) -> str:
    format = Format(rng.randint(2, 4), rng.choice([2, 3]), rng.choice(["MP", "GP"]))
    return make_team_trf(*_shape(rng), 0.3, date(2026, 6, 1), format)


def _event(rng: random.Random) -> Tournament:
    teams = rng.random() < 0.3
    return read_text(_team_trf(rng)) if teams else generated(*_shape(rng), unplayed=0.3)


def trf(rng: random.Random) -> bytes:
    text = generated_trf(*_shape(rng), unplayed=0.3)
    if rng.random() < 0.3:
        return write(read_text(text), "trf26")[0].encode()
    if extras := rng.choice(("", *_TRF_EXTRAS)):
        text = re.sub(r"(?m)^(092|142|192|XXR) .*\n", "", text)  # or they would be contradicted
    return (text + extras).encode()


def team_trf(rng: random.Random) -> bytes:
    text = _team_trf(rng)
    if rng.random() < 0.5:
        return text.encode()
    if rng.random() < 0.5:
        return write(read_text(text), "trf26")[0].encode()
    # The old form: lists of players, and nothing of matches or byes.
    lines = [line for line in text.splitlines() if line[:3] in ("012", "042", "001", "310")]
    old = (f"013 {s[8:40]}{s[73:]}" if s[:3] == "310" else s for s in lines)
    return "\n".join(old).encode()


def crosstable(rng: random.Random) -> Table:
    container = rng.choice(EVERY_CONTAINER)
    if rng.random() < 0.15:
        return Table(split(rng.choice(TEAM_TABLES)), container, _ABOVE)
    layout = rng.choice([*layouts.SWISS.values(), *layouts.GRIDS.values()])
    shape = (
        (9, 4, "swiss") if layout.diagonal is None else rng.choice([(5, 5, "rr"), (4, 6, "drr")])
    )
    event = layouts.made_up(*shape[:2], rng.randrange(1000), shape[2])
    return Table(layouts.printed(event, layout), container, _ABOVE, _BELOW)


def game_list(rng: random.Random) -> Table | bytes:
    if rng.random() < 0.25:
        return write(_event(rng), "csv")[0].encode()
    if rng.random() < 0.25:
        return Table(
            split(rng.choice([BOARD_PAIRINGS, TYPED])), rng.choice(["csv", "html", "xlsx"])
        )
    texts = (MATCHES, BOARDS, HOME_AND_AWAY, PAIRINGS, BY_PLAYER)
    rows = rng.choice([ROWS, ROWS[1:], *map(split, texts)])
    return Table(rows, rng.choice(EVERY_CONTAINER), rng.choice([(), _ABOVE]))


def games_pgn(rng: random.Random) -> bytes:
    return pgn(_event(rng), moves=rng.randint(0, 2)).encode()


def sjson(event: Tournament) -> str:
    """As SwissSys saves an event."""
    players = [
        {
            "Pair number": who.number,
            "Name": who.name,
            "Rating": who.rating or 0,
            "Results": [
                f"{'+=-XZFBBHU~'[e.result]};{e.opponent or -1};{(e.colour or '-')[0].upper()};0"
                for e in who.entries
            ],
        }
        for who in event.participants
    ]
    section = {"Number of players": len(players), "Rounds paired": event.rounds, "Players": players}
    return json.dumps(
        {"Overview": {"Starting date": "2026-06-01"}, "Sections": [section]}, indent=1
    )


def swisssys(rng: random.Random) -> bytes:
    if rng.random() < 0.4:
        return (FAULTS / "swisssys-web.json").read_bytes()
    return sjson(generated(*_shape(rng), unplayed=0.3)).encode()


KINDS: dict[str, Callable[[random.Random], Table | bytes]] = {
    "trf": trf,
    "team-trf": team_trf,
    "crosstable": crosstable,
    "list": game_list,
    "pgn": games_pgn,
    "swisssys": swisssys,
}


@lru_cache(maxsize=len(KINDS) * SAMPLES_OF_A_KIND)
def sample(kind: str, number: int) -> Table | bytes:
    """The same file for the same arguments."""
    return KINDS[kind](random.Random(f"{kind} {number}"))
