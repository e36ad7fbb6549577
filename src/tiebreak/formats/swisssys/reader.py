"""Turns one section of a SwissSys file into a tournament."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.dates import read_start_date
from tiebreak.formats.sections import pick_section
from tiebreak.formats.source import Source
from tiebreak.formats.swisssys.document import Node, load
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_PARTICIPANTS, check_size
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable
from tiebreak.model.results import STANDARD, Colour, Entry, Result
from tiebreak.model.tournament import Participant, Tournament

_FORFEITS = {"X": Result.FORFEIT_WIN, "F": Result.FORFEIT_LOSS}
_PAIRED = {
    **dict.fromkeys("W+", Result.WIN),
    **dict.fromkeys("D=", Result.DRAW),
    **dict.fromkeys("L-", Result.LOSS),
    **dict.fromkeys(("~", ""), Result.PLAYING),
    **_FORFEITS,
    "Z": Result.FORFEIT_DRAW,
}
_UNPAIRED = {
    **dict.fromkeys(("U", "~", ""), Result.ZERO_BYE),
    **_FORFEITS,
    "B": Result.PAIRING_BYE,
    "H": Result.HALF_BYE,
}
_COLOURS = {"W": Colour.WHITE, "B": Colour.BLACK, "-": None, "": None}
_MOST_COLUMNS = 100


class _Keys(NamedTuple):
    """What each of the two files calls the same thing."""

    sections: str
    section: str
    paired: str
    players: str
    results: str


_OWN = _Keys("Sections", "Section name", "Rounds paired", "Players", "Results")
_WEB = _Keys("sections", "section", "rounds_paired", "players", "results")


def read_swisssys(source: Source) -> Tournament:
    """The section that was asked for, under the rules of US Chess."""
    file = load(source)
    keys = _OWN if isinstance(file.value, dict) and _OWN.sections in file.value else _WEB
    if not isinstance(file.value, dict) or not file[keys.sections]:
        told = "this is JSON, but has none of SwissSys's sections. Export a TRF or a crosstable."
        raise source.refusal("file-is-json", told)
    if len(file[keys.sections]) > MAX_PARTICIPANTS:
        told = "the file is past the limit of {limit:,} sections. Give only one event."
        raise source.refusal("too-many-sections", told, limit=MAX_PARTICIPANTS)
    sections = list(file[keys.sections])
    section = sections[pick_section(source, [each[keys.section].text() for each in sections])]
    players = section[keys.players]
    check_size(len(players), section[keys.paired].whole(), source.name)
    check_size(len(players), max((len(p[keys.results]) for p in players), default=0), source.name)
    event = _own(file["Overview"], section) if keys is _OWN else _web(file, section)
    names = (event.name, section[keys.section].text() if len(sections) > 1 else "")
    missing = _missing(event, section[keys.paired].whole(), section["Number of players"].whole())
    return annotated(event, missing, name=", ".join(filter(None, names)))


def _missing(event: Tournament, rounds: int, players: int) -> Iterator[Note]:
    if short := [who.name for who in event.participants if len(who.entries) < rounds]:
        told = "The file lacks a round of {names}, which was read as not paired. Export it again."
        yield Note("rounds-missing", told, True, names=short)
    if players > len(event.participants):
        told = "The section announces {announced} players, but lists {listed}. Export it again."
        yield Note("players-missing", told, True, announced=players, listed=len(event.participants))


def _own(overview: Node, section: Node) -> Tournament:
    players, final = section["Players"], section["Final round"].whole()
    field = [
        Participant(
            player["Pair number"].whole(),
            _name(player["Name"]),
            tuple(_entry(each, *each.text().split(";")[:4]) for each in player["Results"]),
            player["Rating"].whole() or None,
            player["Title"].text() or None,
            club=player["Team"].text() or player["Club"].text() or None,
        )
        for player in players
    ]
    event = _event(
        field,
        overview["Tournament title"],
        overview["Starting date"],
        system=None if section["Type"].whole() else "swiss",
        planned_rounds=final if final >= max(section["Rounds paired"].whole(), 1) else None,
    )
    return annotated(event, _settings_not_followed(section))


def _settings_not_followed(section: Node) -> Iterator[Note]:
    if section["Rating to use"].whole():
        told = "The section is set to another rating, but each player's first was read."
        remedy = Remedy("{} gives others.", "ratings")
        yield Note("first-rating-read", told, True, affects=Affects.RATINGS, remedy=remedy)
    if section["Use team pairings"].value is True:
        told = "The section is paired by teams, but its players were read as individuals."
        yield Note("teams-missing", told, True)


def _web(file: Node, section: Node) -> Tournament:
    """A player's number is their position in the list."""
    field = []
    for number, player in enumerate(section["players"], 1):
        results = player["results"]
        lists = [player["ops"], *filter(None, [player["colors"]])]
        for each in lists:
            _check_length(each, len(results))
        boards = [player["boards"]] * (len(lists) == 2 and len(player["boards"]) == len(results))
        rounds = zip(results, *lists, *boards, strict=True)
        entries = tuple(_entry(parts[0], *(part.text() for part in parts)) for parts in rounds)
        rating = player["rating"].whole() or None
        field.append(Participant(number, _name(player["name"]), entries, rating))
    labels = tuple(label.text() for label in section["tiebreaks"])[:_MOST_COLUMNS]
    event = _event(field, file["tournament"], file["date"], tiebreak_labels=labels)
    if not section["standings"]:
        return event
    event = replace(event, published=_published(section, event))
    return annotated(event, _checked_by_places(section, event))


def _event(field: list[Participant], name: Node, day: Node, **details: Any) -> Tournament:
    start, notes = read_start_date(day.text(), [])
    return Tournament(
        participants=tuple(field),
        name=name.text(),
        start_date=start,
        rules="us-chess",
        notes=tuple(notes),
        source=name.source.name,
        **details,
    )


def _name(node: Node) -> str:
    if not node.text():
        told = "{path} is missing. Export the file again."
        raise node.source.refusal("json-name-missing", told, path=node.path)
    return node.text()


def _check_length(node: Node, expected: int) -> None:
    if len(node) != expected:
        told = "{path} has {found:# item|# items}, but {expected} are due. Export the file again."
        facts: dict[str, Any] = {"path": node.path, "found": len(node), "expected": expected}
        raise node.source.refusal("json-list-length", told, **facts)


def _entry(at: Node, letter: str, other: str = "0", side: str = "", board: str = "") -> Entry:
    """The opponent is 0 or -1 where there is none."""
    opponent = int(other) if other.isdecimal() and len(other) < 9 else 0
    result = (_PAIRED if opponent else _UNPAIRED).get(letter.upper())
    if result is None or side.upper() not in _COLOURS or not (opponent or other in ("0", "-1", "")):
        told = (
            "{path} has a round that cannot be read: result {letter!r}, opponent {other!r}, colour "
            "{side!r}. Export a TRF or the crosstable instead."
        )
        facts: dict[str, Any] = {"letter": letter[:20], "other": other[:20], "side": side[:20]}
        raise at.source.refusal("swisssys-round-unreadable", told, path=at.path, **facts)
    table = int(board) if opponent and board.isdecimal() and len(board) < 9 else 0
    colour = None if result.is_bye else _COLOURS[side.upper()]
    return Entry(result, STANDARD.points(result), opponent or None, colour, table or None)


def _published(section: Node, event: Tournament) -> PublishedTable:
    """SwissSys shares its places by points alone, so the ranks are taken from its order."""
    order, players = [each.whole() for each in section["standings"]], list(section["players"])
    if len(set(order)) < len(order) or not all(0 < number <= len(players) for number in order):
        told = "{path} names a player twice, or one who is not listed. Export the file again."
        raise section.source.refusal("standings-unreadable", told, path=section["standings"].path)
    rows, rank, above = [], 0, None
    for position, number in enumerate(order, 1):
        who, values = event.participant(number), players[number - 1]["tiebreaks"]
        _check_length(values, len(event.tiebreak_labels))
        figures = tuple(value.figure() for value in values)
        level = (sum(entry.points for entry in who.entries), figures)
        rank, above = rank if level == above else position, level
        rows.append(PublishedRow(who.name, number, rank, values=figures, rating=who.rating))
    columns = tuple(map(PublishedColumn, event.tiebreak_labels))
    return PublishedTable(columns, tuple(rows), event.source)


def _checked_by_places(section: Node, event: Tournament) -> Iterator[Note]:
    """The file states no totals, but its order must go by the points of the rounds played."""
    played = section["rounds_played"].whole() or event.rounds
    field = [event.participant(each.whole()) for each in section["standings"]]
    for rounds in {played, event.rounds, max(len(who.entries) for who in field)}:
        points = [(sum(e.points for e in who.entries[:rounds]), who.name) for who in field]
        wrong = [(high, low) for (a, high), (b, low) in pairwise(points) if a < b]
        if not wrong:
            return
    told = "the file ranks {high} above {low}, but the results give {low} more points."
    remedy = Remedy("Export the file again, or give {}.", Setting("trust", "results"))
    names: dict[str, Any] = {"high": wrong[0][0], "low": wrong[0][1]}
    message = Message("order-differs", told, at=Place(event.source), remedy=remedy, **names)
    if section.source.trust != "results":
        raise InputError(message)
    yield Note("order-ignored", told, True, affects=Affects.NOTHING, **names)
