"""Finds the pairing byes of a team Swiss whose source records games and nothing else."""

from collections.abc import Collection, Mapping

from tiebreak.model.notes import Note
from tiebreak.model.results import Entry, Result
from tiebreak.model.words import counted, listed

TeamRound = tuple[int, int]


def with_guessed_byes(
    entries: dict[TeamRound, Entry], names: Mapping[int, str], bye: Entry, surely_swiss: bool
) -> tuple[dict[TeamRound, Entry], list[Note]]:
    """`entries` with `bye` for each team that alone was left over in a round, and the notes."""
    if not surely_swiss and _all_have_met(entries, names):  # those are rest rounds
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
    return entries | byes, _notes(byes, unclear, names, bye)


def _all_have_met(entries: Mapping[TeamRound, Entry], names: Mapping[int, str]) -> bool:
    pairs = {(team, entry.opponent) for (team, _), entry in entries.items() if entry.opponent}
    return len(pairs) == len(names) * (len(names) - 1)


def _notes(
    byes: Collection[TeamRound], unclear: list[TeamRound], names: Mapping[int, str], bye: Entry
) -> list[Note]:
    def named(keys: Collection[TeamRound]) -> str:
        return listed((f"{names[team]} (round {round})" for team, round in keys), 15)

    advice = "A TRF can state byes, and what they pay, in records 240 and 320."
    notes = []
    if byes:
        games = counted(bye.game_points or 0, "game point")
        pay = f"{counted(bye.points, 'match point')} and {games}"
        told = f"The file records no team byes. A bye worth {pay} is a guess for {named(byes)}."
        notes.append(Note("team-byes-guessed", f"{told} {advice}", warning=True))
    if unclear:
        told = f"No match and no bye is recorded for {named(unclear)}, so they got no points."
        notes.append(Note("teams-idle", f"{told} {advice}", warning=True))
    return notes
