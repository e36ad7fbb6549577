"""Calls the two peers as their documentation says, with their input made beforehand."""

import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.measuring import Command
from tiebreak import Result, Tournament

# Every FIDE criterion for individuals, with its name in tiebreak-core.
CRITERIA = {
    "DE": "direct_encounter",
    "WIN": "wins",
    "WON": "won",
    "BPG": "games_black",
    "BWG": "wins_black",
    "PS": "progressive",
    "REP": "rounds_elected",
    "STD": "std",
    "BH/C1": "buchholz_cut1",
    "BH": "buchholz",
    "AOB": "aob",
    "FB": "fore_buchholz",
    "SB": "sonneborn_berger",
    "KS": "koya",
    "ARO": "aro",
    "TPR": "tpr",
    "PTP": "ptp",
    "APRO": "apro",
    "APPO": "appo",
    "RTNG": "rtng",
    "TPN": "tpn",
}
_KINDS = {
    Result.FORFEIT_WIN: "forfeit_win",
    Result.FORFEIT_LOSS: "forfeit_loss",
    Result.PAIRING_BYE: "pairing_bye",
    Result.FULL_BYE: "pairing_bye",
    Result.HALF_BYE: "requested_bye",
    Result.ZERO_BYE: "requested_bye",
}


def gacrux_command(path: Path, codes: Sequence[str], table: bool) -> Command:
    """The checker's whole command, printing a table or JSON."""
    options = ["-i", path, "-f", "TRF", "-s", "-r", *["-d", "T"] * table, "-t", "PTS", *codes]
    return [sys.executable, "-m", "gacrux.tiebreakchecker", *options]


def gacrux_ranking(path: Path, codes: Sequence[str], calls: int) -> Callable[[], object]:
    """A call that ranks a parsed event. It changes its input, so each call gets a copy."""
    from gacrux.tiebreak import tiebreak
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(path.read_text(encoding="latin-1"), 0)
    parsed = pickle.dumps(reader.get_tournament(1))
    copies = [pickle.loads(parsed) for _ in range(calls)]

    def rank() -> object:
        event, options = copies.pop(), {"tiebreak": ["PTS", *codes], "swiss": True, "check": False}
        return tiebreak(event, -1, options).compute_tiebreaks(event, options)

    return rank


def core_ranking(event: Tournament, codes: Sequence[str]) -> Callable[[], object]:
    """A call that ranks the same event with tiebreak-core."""
    from tiebreak_core import GameRecord, PlayerTiebreakData, rank_standings_strict

    ratings = {who.number: who.rating for who in event.participants}
    players = {}
    for who in event.participants:
        entries = [who.entry(round) for round in range(1, event.rounds + 1)]
        games = [
            GameRecord(
                entry.opponent or -1,
                ratings.get(entry.opponent, 0),
                float(entry.points),
                str(entry.colour or "white"),
                round,
                kind=_KINDS.get(entry.result, "played"),
            )
            for round, entry in enumerate(entries, 1)
        ]
        points = float(sum(entry.points for entry in entries))
        players[who.number] = PlayerTiebreakData(who.number, who.rating, points, games)
    names = [CRITERIA[code] for code in codes]
    numbers = {number: number for number in players}
    return lambda: rank_standings_strict(
        players, names, event.rounds, ruleset="fide-2026", mode="swiss", pairing_numbers=numbers
    )
