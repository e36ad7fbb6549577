"""Keeps of each game the few tags that a table needs, as text in the right encoding."""

import re
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from pathlib import PurePath
from typing import NamedTuple

from tiebreak.formats.pgn.tags import tagged_games
from tiebreak.formats.source import Source
from tiebreak.model.decoding import decode
from tiebreak.model.limits import MAX_ENTRIES
from tiebreak.model.messages import Message, Place

MAX_GAMES = MAX_ENTRIES // 2

_OF_GAME = (
    "round result board termination date utcdate event section eventdate eventtype broadcastname"
).split()
_OF_PLAYER = ("", "elo", "title", "fideid", "team", "country", "fed")
_NO_TAGS = dict.fromkeys((*_OF_GAME, *(s + t for s in ("white", "black") for t in _OF_PLAYER)), "")
_UNDECODED = re.compile("[\ud800-\udfff]")


class Person(NamedTuple):
    """One player's tags in one game."""

    name: str
    rating: str
    title: str
    fide_id: str
    team: str
    country: str
    federation: str


class Record(NamedTuple):
    """One game's tags. One that is missing is empty."""

    line: int
    moves: str  # their `excerpt`
    white: Person
    black: Person
    round: str
    result: str
    board: str
    termination: str
    date: str
    utc_date: str
    event: str
    section: str
    event_date: str
    event_type: str
    broadcast: str


class FileLine(int):
    """A line of one file in a folder. Messages show both."""

    file = ""

    def __format__(self, form: str) -> str:
        return f"{int(self)} of {self.file}"


def read_records(source: Source, problems: list[Message]) -> list[Record]:
    """The games that have both names and a result. The others are added to `problems`."""
    records: list[Record] = []
    for file in source.files():
        own = _records(file, problems, MAX_GAMES - len(records))
        if file is not source:
            name = PurePath(file.name).name
            own = [record._replace(line=_line_of(name, record.line)) for record in own]
        records += own
    return records


def _line_of(file: str, number: int) -> FileLine:
    line = FileLine(number)
    line.file = file
    return line


def _records(source: Source, problems: list[Message], most: int) -> list[Record]:
    texts: dict[str, str] = {}  # each text once, however many games repeat it
    people: dict[tuple[str, ...], Person] = {}
    of_white, of_black = (itemgetter(*(s + tag for tag in _OF_PLAYER)) for s in ("white", "black"))
    of_game = itemgetter(*_OF_GAME)
    records: list[Record] = []

    def person(own: tuple[str, ...]) -> Person:
        return people.get(own) or people.setdefault(own, Person(*map(texts.setdefault, own, own)))

    for line, tags, moves in tagged_games(source, problems):
        if len(records) + len(problems) >= most:
            told = "the file is past the limit of {most:,} games. Check that it holds one event."
            raise source.refusal("too-many-games", told, most=MAX_GAMES)
        if "white" in tags and "black" in tags and "result" in tags:
            tags = _NO_TAGS | tags
            own = of_game(tags)
            white, black = person(of_white(tags)), person(of_black(tags))
            records.append(Record(line, moves, white, black, *map(texts.setdefault, own, own)))
        elif moves or "white" in tags or "black" in tags or tags.get("result") != "*":
            # What is left is a broadcast's empty chapter.
            missing = next(tag for tag in ("white", "black", "result") if tag not in tags)
            told = "the game has no {tag} tag. Add it, or check that the file is not cut short."
            at = Place(source.name, line)
            problems.append(Message("tag-missing", told, at=at, tag=missing.title()))
    undecoded = [text for text in texts if _UNDECODED.search(text)]
    return _decoded(records, undecoded, source) if undecoded else records


def _decoded(records: list[Record], texts: list[str], source: Source) -> list[Record]:
    """The records with `texts` decoded, all in one call.

    Files are often joined from several, in UTF-8 and in a code page. To decode every name alike
    would make two players of one.
    """
    data = "\n".join(texts).encode(errors="replace" if source.encoding else "surrogateescape")
    decoded, notes = decode(data.replace(b"\0", b""))
    source.notes.extend(notes)
    mended = dict(zip(texts, decoded.split("\n"), strict=True))

    def mend(texts: Iterable[str]) -> list[str]:
        return [mended.get(text, text) for text in texts]

    person = cache(lambda old: Person(*mend(old)))
    return [
        Record(line, moves, person(white), person(black), *mend(rest))
        for line, moves, white, black, *rest in records
    ]
