"""Who sat for which team in each round, and which teams met."""

from collections.abc import Sequence

from tiebreak.formats.building.board_order import Seat
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.model.errors import InputError, place
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant
from tiebreak.model.words import listed

Roster = tuple[int, str, Sequence[int]]
Seats = dict[TeamRound, list[Seat]]


def seating(
    players: Sequence[Participant], rosters: Sequence[Roster], source: str
) -> tuple[Seats, dict[TeamRound, int]]:
    """Who sat for each team in each round, and which team they faced."""
    names = {number: name for number, name, _ in rosters}
    member, problems = _members(players, rosters, source)
    seats: Seats = {}
    faced: dict[TeamRound, dict[int, Participant]] = {}
    for who in players:
        for round, entry in enumerate(who.entries, 1):
            if who.number in member and entry.result is not Result.ZERO_BYE:
                team, position = member[who.number]
                seats.setdefault((team, round), []).append(Seat(who.number, position, entry))
                if entry.opponent in member:
                    faced.setdefault((team, round), {}).setdefault(member[entry.opponent][0], who)
    for (team, round), others in faced.items():
        if team in others or len(others) > 1:
            games = listed(f"{who.name} met {names[other]}" for other, who in others.items())
            problems.append(
                f"{place(source, list(others.values())[-1].line)}{names[team]} must meet "
                f"one other team in round {round}, but {games}. Correct the game, or the teams' "
                "lists of players."
            )
    if problems:
        raise InputError(problems)
    for seated in seats.values():
        seated.sort(key=lambda seat: seat.position)
    return seats, {key: next(iter(others)) for key, others in faced.items()}


def _members(
    players: Sequence[Participant], rosters: Sequence[Roster], source: str
) -> tuple[dict[int, tuple[int, int]], list[str]]:
    """Each player's team and place in its list."""
    by_number = {who.number: who for who in players}
    names = {number: name for number, name, _ in rosters}
    member: dict[int, tuple[int, int]] = {}
    problems = []
    for team, name, roster in rosters:
        for position, number in enumerate(roster):
            if number not in by_number:
                problems.append(
                    f"{place(source)}{name} has player {number}, who is not listed. "
                    "Correct the number, or check that the file is not cut short."
                )
            elif member.setdefault(number, (team, position))[0] != team:
                problems.append(
                    f"{place(source, by_number[number].line)}{by_number[number].name} is "
                    f"in both {names[member[number][0]]} and {name}. Keep them in one."
                )
    problems += [
        f"{place(source, who.line)}{who.name} has games but is in no team. "
        "Add them to one, or check that the file is not cut short."
        for who in players
        if who.number not in member and any(entry.opponent for entry in who.entries)
    ]
    return member, problems
