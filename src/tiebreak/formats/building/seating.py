"""Who sat for which team in each round, and which teams met."""

from collections.abc import Sequence

from tiebreak.formats.building.board_order import Seat
from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.results import Result
from tiebreak.model.tournament import Participant

TeamList = tuple[int, str, Sequence[int]]  # the team's number, its name, and its players
Seats = dict[TeamRound, list[Seat]]


def seating(
    players: Sequence[Participant], rosters: Sequence[TeamList], source: str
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
            told = (
                "{team} must meet one other team in round {round}, but {games}. "
                "Correct the game, or the teams' lists of players."
            )
            at, name = Place(source, list(others.values())[-1].line), names[team]
            met = [
                Phrase("{name} met {team}", name=who.name, team=names[n])
                for n, who in others.items()
            ]
            fault = Message("team-meets-several", told, at=at, team=name, round=round, games=met)
            problems.append(fault)
    if problems:
        raise InputError(problems)
    for seated in seats.values():
        seated.sort(key=lambda seat: seat.position)
    return seats, {key: next(iter(others)) for key, others in faced.items()}


def _members(
    players: Sequence[Participant], rosters: Sequence[TeamList], source: str
) -> tuple[dict[int, tuple[int, int]], list[Message]]:
    """Each player's team and place in its list."""
    by_number = {who.number: who for who in players}
    names = {number: name for number, name, _ in rosters}
    member: dict[int, tuple[int, int]] = {}
    problems = []
    for team, name, roster in rosters:
        for position, number in enumerate(roster):
            if number not in by_number:
                told = (
                    "{team} has player {number}, who is not listed. "
                    "Correct the number, or check that the file is not cut short."
                )
                at = Place(source)
                problems.append(Message("member-unknown", told, at=at, team=name, number=number))
            elif member.setdefault(number, (team, position))[0] != team:
                who, both = by_number[number], (names[member[number][0]], name)
                told = "{name} is in both {teams}. Keep them in one."
                at = Place(source, who.line)
                problems.append(Message("in-two-teams", told, at=at, name=who.name, teams=both))
    told = (
        "{name} has games but is in no team. "
        "Add them to one, or check that the file is not cut short."
    )
    problems += [
        Message("in-no-team", told, at=Place(source, who.line), name=who.name)
        for who in players
        if who.number not in member and any(entry.opponent for entry in who.entries)
    ]
    return member, problems
