"""Finds the pairing byes of a team Swiss whose source records games and nothing else."""

from collections.abc import Collection, Mapping
from typing import Any

from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Entry, Result

TeamRound = tuple[int, int]


def with_guessed_byes(
    entries: dict[TeamRound, Entry], names: Mapping[int, str], bye: Entry, surely_swiss: bool
) -> tuple[dict[TeamRound, Entry], list[Note]]:
    """`entries` with `bye` for each team that alone was left over in a round, and the notes."""
    if not surely_swiss and _all_have_met(entries, names):  # a round robin's rest rounds
        return entries, []
    rounds = max((round for (_, round), entry in entries.items() if entry.opponent), default=0)
    known = [key for key, entry in entries.items() if entry.result is Result.PAIRING_BYE]
    had_bye, settled = {team for team, _ in known}, {round for _, round in known}
    active = {team for team, _ in entries}
    byes: dict[TeamRound, Entry] = {}
    unclear = []
    for round in sorted(set(range(1, rounds + 1)) - settled):
        # Nobody has two pairing byes, and a team that misses rounds in a row is away.
        idle = [
            team
            for team in sorted(active - had_bye)
            if (team, round) not in entries
            and all((team, n) in entries for n in (round - 1, round + 1) if 1 <= n <= rounds)
        ]
        if len(idle) == 1:
            byes[idle[0], round] = bye
            had_bye.add(idle[0])
        else:
            unclear += [(team, round) for team in idle]
    notes = []
    if byes:
        told = (
            "The file records no team byes. A bye worth {points:# match point|# match points} and "
            "{games:# game point|# game points} is a guess for {teams:15}. {advice}"
        )
        pay = {"points": bye.points, "games": bye.game_points or 0}
        notes.append(_note("team-byes-guessed", told, byes, names, **pay))
    if unclear:
        told = "No match and no bye is recorded for {teams:15}, so they got no points. {advice}"
        notes.append(_note("teams-idle", told, unclear, names))
    return entries | byes, notes


def _all_have_met(entries: Mapping[TeamRound, Entry], names: Mapping[int, str]) -> bool:
    pairs = {(team, entry.opponent) for (team, _), entry in entries.items() if entry.opponent}
    return len(pairs) == len(names) * (len(names) - 1)


def _note(
    code: str, sentence: str, keys: Collection[TeamRound], names: Mapping[int, str], **facts: Any
) -> Note:
    teams = [Phrase("{team} (round {round})", team=names[team], round=n) for team, n in keys]
    advice = Phrase("A TRF can state byes, and what they pay, in records 240 and 320.")
    facts |= {"teams": teams, "advice": advice}
    return Note(code, sentence, warning=True, affects=Affects.TEAM_POINTS, **facts)
