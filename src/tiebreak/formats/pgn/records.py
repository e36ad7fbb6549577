"""Keeps of each game the few tags that a table needs, as text in the right encoding."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tiebreak.formats.pgn.tags import tagged_games
from tiebreak.formats.source import Source
from tiebreak.model.decoding import decode
from tiebreak.model.limits import MAX_ENTRIES
from tiebreak.model.messages import Message, Place

MAX_GAMES = MAX_ENTRIES // 2

_OF_GAME = "round result board termination date utcdate event section eventdate eventtype".split()
_OF_PLAYER = ("", "elo", "title", "fideid", "team", "country", "fed")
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
    has_moves: bool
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


def read_records(source: Source, problems: list[Message]) -> list[Record]:
    """The games that have both names and a result. The others are added to `problems`."""
    texts: dict[str, str] = {}  # each text once, however many games repeat it
    people: dict[Person, Person] = {}
    names = [[side + tag for tag in _OF_PLAYER] for side in ("white", "black")]
    records: list[Record] = []

    def values(tags: dict[str, str], wanted: list[str]) -> list[str]:
        return [texts.setdefault(text := tags.get(tag, ""), text) for tag in wanted]

    for line, tags, has_moves in tagged_games(source, problems):
        if len(records) + len(problems) >= MAX_GAMES:
            told = "the file is past the limit of {most:,} games. Check that it holds one event."
            raise source.refusal("too-many-games", told, most=MAX_GAMES)
        if missing := [tag for tag in ("white", "black", "result") if tag not in tags]:
            told = "the game has no {tag} tag. Add it, or check that the file is not cut short."
            at = Place(source.name, line)
            problems.append(Message("tag-missing", told, at=at, tag=missing[0].title()))
            continue
        white, black = (people.setdefault(p := Person(*values(tags, n)), p) for n in names)
        records.append(Record(line, has_moves, white, black, *values(tags, _OF_GAME)))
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
        Record(line, has_moves, person(white), person(black), *mend(rest))
        for line, has_moves, white, black, *rest in records
    ]
