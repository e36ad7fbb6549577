"""An individual event whose file also lists teams, which are then the players' clubs."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.trf.players import PlayerLines
from tiebreak.formats.trf.records import Records
from tiebreak.formats.trf.scoring import game_scoring
from tiebreak.formats.trf.team_records import read_team_lines
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament


def clubs_of_individuals(records: Records) -> dict[int, str]:
    """Each player's club, if players were paired one by one. Nothing, if teams played matches."""
    kind = records.value("192", "092").lower()
    if "team" in kind and "individual" not in kind:
        return {}
    trial = copy(records)  # the real reading reports the faults
    trial.faults, trial.notes = [], []
    teams = read_team_lines(trial)
    team_of = {player: row for row, team in enumerate(teams) for player in team.players}
    faced: dict[TeamRound, Counter[int | None]] = {}
    for who in PlayerLines(trial, game_scoring(trial, ())[1]).players:
        for round, entry in enumerate(who.entries, 1):
            if entry.opponent and who.number in team_of:
                key = (team_of[who.number], round)
                faced.setdefault(key, Counter())[team_of.get(entry.opponent)] += 1
    # In a match a team meets one other team. A typing slip breaks that once or twice, but pairing
    # by player breaks it in most rounds.
    spoilt = [len(met) > 1 or team in met for (team, _), met in faced.items() if met.total() > 1]
    if 2 * sum(spoilt) <= len(spoilt):
        return {}
    return {player: teams[row].name for player, row in team_of.items()}


def with_clubs(event: Tournament, clubs: Mapping[int, str]) -> Tournament:
    """`event` with each player's club."""
    note = Note(
        "teams-as-clubs",
        "The file lists teams, but its games do not form matches, so it was read as an individual "
        "event with the teams as clubs.",
    )
    players = tuple(replace(who, club=clubs.get(who.number)) for who in event.participants)
    return annotated(replace(event, participants=players), [note])
