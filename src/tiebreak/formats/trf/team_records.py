"""The records that only a team event has: 013, 300, 310, 320, 330, 352 and 802."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tiebreak.formats.building.team_byes import TeamRound
from tiebreak.formats.trf.byes import requested_byes
from tiebreak.formats.trf.columns import composed, paddings
from tiebreak.formats.trf.records import Line, Records, points_in, whole_number, whole_numbers
from tiebreak.model.limits import MAX_ROUNDS
from tiebreak.model.results import Colour, Result

_TEAM_COLUMNS = {
    "310": {"name_from": 9, "name_to": 40, "players_from": 74},
    "013": {"name_from": 5, "name_to": 36, "players_from": 37},
}
_PLAYERS = r"((?: [ \d]{3}\d| {5})*)"
_AFTER_NAME_013 = re.compile(_PLAYERS)
_AFTER_NAME_310 = re.compile(r" .{5} [ \d]{6} ([ \d.,-]{6}) ([ \d.,-]{6}) ([ \d]{3}) " + _PLAYERS)
_SPILT = re.compile(r"\S  +\S+\s*$")
_SUMMARY_ROUND = re.compile(r"(?:(\d{1,3})\s+([WB-])|([PFHZ])(?:AB|PB))\s+(\d[\d.,]*)(F?)")
_BYES = {"P": Result.PAIRING_BYE, "F": Result.FULL_BYE, "H": Result.HALF_BYE, "Z": Result.ZERO_BYE}
_SIGNS = {"+": Result.FORFEIT_WIN, "=": Result.FORFEIT_DRAW, "-": Result.FORFEIT_LOSS}
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK}


class Team(NamedTuple):
    """A 310 or 013 record."""

    line: Line
    number: int
    name: str
    players: list[int]
    match_points: Fraction | None = None
    game_points: Fraction | None = None
    rank: int | None = None


class Unplayed(NamedTuple):
    """A team's bye or forfeited match, as a record states it."""

    line: Line
    team: int
    round: int
    result: Result
    opponent: int | None = None
    colour: Colour | None = None
    game_points: Fraction | None = None


class Summary(NamedTuple):
    """One round of an 802 record. `bye` is None for a match."""

    opponent: int | None
    colour: Colour | None
    bye: Result | None
    game_points: Fraction
    forfeit: bool
    line: int


def read_team_lines(records: Records) -> list[Team]:
    """From 310, or else from 013, whose teams are numbered in the order of their lines."""
    lines = records.lines("310") or records.lines("013")
    teams: dict[int, Team] = {}
    for row, line in enumerate(lines, 1):
        team = _team(line) if line.text.startswith("310") else _old_team(line, row)
        if team is None:
            told = (
                "the team cannot be read. Write its name in columns {name_from} to {name_to}, and "
                "the players' numbers from {players_from}."
            )
            records.fault(line, "team-unreadable", told, **_TEAM_COLUMNS[line.text[:3]])
        elif teams.setdefault(team.number, team) is not team:
            told = "team {team} is listed twice, as on line {line}. Remove one of the two."
            earlier = teams[team.number].line.number
            records.fault(line, "team-listed-twice", told, team=team.number, line=earlier)
    return list(teams.values())


def _cuts(text: str, name_end: int) -> Iterator[tuple[str, str]]:
    for size in (8, 4) if "\t" in text else (8,):
        cuts = list(paddings(text.expandtabs(size), name_end))
        # Padding by bytes leaves the next field inside what would be the name.
        yield from (cut for cut in cuts if cut[0].isascii() or not _SPILT.search(cut[0][8:]))
        yield from cuts


def _shifted_cuts(text: str) -> Iterator[tuple[str, str]]:
    """Cuts for a name that was edited out of its columns, found from where the totals stand."""
    for found in re.finditer(r"\d[.,]\d [ \d-]{3}\d[.,]\d", text[:200]):
        name_end = found.start() - 17
        yield text[: max(name_end, 0)], text[name_end:]


def _team(line: Line) -> Team | None:
    for start, rest in chain(_cuts(line.text, 40), _shifted_cuts(line.text)):
        found, number = _AFTER_NAME_310.fullmatch(rest.ljust(32)), whole_number(start[3:8])
        if found and number:
            match, game, rank, players = found.groups()
            if any(text.strip(" -") and points_in(text) is None for text in (match, game)):
                continue
            roster = [player for player in whole_numbers(players) or () if player]
            name = composed(start[8:].strip()) or f"Team {number}"
            totals = points_in(match), points_in(game)
            return Team(line, number, name, roster, *totals, whole_number(rank) or None)
    return None


def _old_team(line: Line, row: int) -> Team | None:
    cuts = [cut for cut in _cuts(line.text, 36) if _AFTER_NAME_013.fullmatch(f" {cut[1]}".rstrip())]
    if apart := re.search(r"(?<=\S)(?:\t|  )", line.text[4:]):
        cuts.append((line.text[: 4 + apart.start()], line.text[4 + apart.start() :]))
    for start, rest in cuts:
        if (players := whole_numbers(rest)) is not None:
            name = composed(start[4:].strip()) or f"Team {row}"
            return Team(line, row, name, [n for n in players if n])
    return None


def board_count(records: Records) -> int | None:
    """The length of the colour pattern in 352."""
    return len(records.value("352").replace(" ", "")) or None


def lineups(records: Records) -> Iterator[tuple[Line, int, int, list[int]]]:
    """Each 300 record's line, round and team, and the player on each board (0 for none)."""
    for line in records.lines("300"):
        numbers = whole_numbers(line.value)
        if numbers is None or len(numbers) < 3:
            records.malformed(line, "300   1   5  17   14 0000   29   39")
            continue
        # An empty board may also be left blank, which only the columns show.
        text = line.text[15:]
        if _AFTER_NAME_013.fullmatch(text) and len(line.text[3:15].split()) == 3:
            numbers[3:] = [whole_number(text[n : n + 5]) or 0 for n in range(0, len(text), 5)]
        yield line, numbers[0], numbers[1], numbers[3:]


def bye_pay(records: Records) -> tuple[Fraction | None, Fraction | None]:
    """The match points and game points of the allocated bye."""
    for line in records.lines("320"):
        return points_in(line.text[3:8]), points_in(line.text[8:13])
    return None, None


def unplayed(records: Records, teams: int) -> Iterator[Unplayed]:
    """The byes of 240 and 320, and both sides of the forfeits of 330."""
    for line, bye, round, team in requested_byes(records, teams):
        yield Unplayed(line, team, round, bye)
    for line in records.lines("320"):
        cells = [line.text[n : n + 4] for n in range(13, len(line.text), 4)]
        pay = [points_in(text) for text in (line.text[3:8], line.text[8:13]) if text.strip()]
        if None in pay or not all(re.fullmatch(r" [ \d]{2}\d| {4}", cell) for cell in cells):
            records.malformed(line, "320  1.0  2.0 000 012 007")
            continue
        games = bye_pay(records)[1]
        for round, cell in enumerate(cells, 1):
            if team := whole_number(cell) or 0:
                yield Unplayed(line, team, round, Result.PAIRING_BYE, game_points=games)
    for line in records.lines("330"):
        signs, numbers = line.value[:2], whole_numbers(line.value[2:]) or []
        has_round = len(numbers) == 3 and 0 < numbers[0] <= MAX_ROUNDS
        if signs not in ("+-", "-+", "--", "==") or not has_round:
            records.malformed(line, "330 +-   4  23  33")
            continue
        round, white, black = numbers
        yield Unplayed(line, white, round, _SIGNS[signs[0]], black or None, Colour.WHITE)
        if black:
            yield Unplayed(line, black, round, _SIGNS[signs[1]], white, Colour.BLACK)


def summaries(records: Records) -> dict[TeamRound, Summary]:
    """What the 802 records say of each round. Writers do not keep to their columns."""
    rounds = {}
    for line in records.lines("802"):
        team = whole_number(line.value.split()[0])
        text = line.text.upper().expandtabs()
        cells = list(_SUMMARY_ROUND.finditer(text, 20))
        # Rounds are told by counting cells, which holds only if none is blank or unreadable.
        ends = [cell.end(4) for cell in cells]
        if not team or any(b - a > 16 for a, b in zip([28, *ends], ends, strict=False)):
            continue
        for round, cell in enumerate(cells, 1):
            opponent, colour, bye, points, forfeit = cell.groups("")
            rounds[team, round] = Summary(
                whole_number(opponent) or None,
                _COLOURS.get(colour),
                _BYES.get(bye),
                points_in(points) or Fraction(0),
                bool(forfeit),
                line.number,
            )
    return rounds
