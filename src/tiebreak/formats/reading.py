"""Reads any supported file. Each reader is imported only when a file needs it."""

import os
from collections.abc import Iterable
from io import BytesIO
from typing import TYPE_CHECKING, Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.detection import detect
from tiebreak.formats.sections import check_section_found
from tiebreak.formats.source import Origin, Source, Trust
from tiebreak.links import is_link
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

if TYPE_CHECKING:
    from tiebreak.formats.spellings import Spellings

_CONTAINERS = ("csv", "html", "xlsx", "markdown", "text")
FORMATS = ("trf", *_CONTAINERS, "pgn", "swiss-manager", "papi", "swisssys")


def read(
    source: Origin,
    *,
    format: str | None = None,
    encoding: str | None = None,
    trust: Trust | None = None,
    ratings: Origin | None = None,
    clubs: Origin | None = None,
    entries: Origin | None = None,
    name: str | None = None,
    section: str | int | None = None,
    same: "str | Iterable[str] | Spellings" = (),
) -> Tournament:
    """Read a tournament from a path, a link, a binary file, or a folder of PGN files.

    `format` and `encoding` are detected unless given. `trust` is `results` or `points`, for a
    file whose stated totals differ from its results. `ratings` and `clubs` are further files that
    supply those, and `entries` is a list with whatever else the results lack. `name` is what
    messages call the file. `section` is a name or a position from 1, for a file that holds several.
    `same` merges spellings of a player, team or club: `["Mueller, A=Müller, A"]` keeps the second.
    """
    spellings = _spellings(same) if same else None
    with _opened(
        source, format, name=name, encoding=encoding, trust=trust, section=section
    ) as opened:
        event = _read_event(opened, _format(opened, format), spellings)
        check_section_found(opened)
        event = annotated(event, opened.notes, source=opened.name, checksum=opened.checksum)
    if spellings:
        event = spellings.remembered(event)
    if clubs is not None:
        from tiebreak.formats.entries import with_clubs

        event = with_clubs(event, clubs)
    if ratings is not None:
        from tiebreak.formats.ratings import with_ratings

        event = with_ratings(event, read_published(ratings))
    if entries is not None:
        from tiebreak.formats.entries import with_entries

        event = with_entries(event, entries)
    if is_link(source) and not event.teams and not any(who.rating for who in event.participants):
        event = _with_listed_ratings(event, str(source))
    return spellings.applied(event) if spellings else event


def _spellings(same: "str | Iterable[str] | Spellings") -> "Spellings":
    from tiebreak.formats.spellings import Spellings

    return same if isinstance(same, Spellings) else Spellings(same)


def _with_listed_ratings(event: Tournament, link: str) -> Tournament:
    from tiebreak.formats.ratings import with_ratings
    from tiebreak.links.fetching import entry_list

    if not (page := entry_list(link)):
        return event
    table = read_published(BytesIO(page), name="the tournament's starting rank")
    return with_ratings(event, table) if any(row.rating for row in table.rows) else event


def read_published(
    source: Origin,
    *,
    format: str | None = None,
    encoding: str | None = None,
    name: str | None = None,
    section: str | int | None = None,
) -> PublishedTable:
    """Read the names, ratings, ranks and values that a file prints, with or without games."""
    # The stated totals are wanted as they stand, so a gap is no reason to refuse.
    with _opened(
        source, format, name=name, encoding=encoding, trust="results", section=section
    ) as opened:
        format = _format(opened, format)
        if format in _CONTAINERS:
            from tiebreak.formats.any_table import read_published_table

            table = read_published_table(opened, format)
        else:
            event = _read_event(opened, format)
            table = event.published or _table_of_names(event)
        notes = tuple(dict.fromkeys((*opened.notes, *table.notes)))
        return table._replace(source=opened.name, notes=notes)


def _opened(origin: Origin, format: str | None, **options: Any) -> Source:
    # Not pathlib, which costs several milliseconds to import.
    is_folder = isinstance(origin, str | os.PathLike) and os.path.isdir(origin)  # noqa: PTH112
    if is_folder and (format or "pgn").lower() == "pgn":
        from tiebreak.formats.folder import Folder

        return Folder(str(origin), **options)
    return Source(origin, **options)


def _format(source: Source, given: str | None) -> str:
    if given is None:
        return detect(source)
    if given.lower() not in FORMATS:
        told = "{given!r} is not an input format. Choose {formats:or}."
        raise UsageError(Message("input-format-unknown", told, given=given, formats=FORMATS))
    return given.lower()


def _read_event(source: Source, format: str, same: "Spellings | None" = None) -> Tournament:
    if format == "trf":
        from tiebreak.formats.trf.reader import read_trf

        return read_trf(source)
    if format == "pgn":
        from tiebreak.formats.pgn.reader import read_pgn

        return read_pgn(source, same)
    if format == "swiss-manager":
        from tiebreak.formats.swiss_manager import read_swiss_manager

        return read_swiss_manager(source)
    if format == "papi":
        from tiebreak.formats.papi.reader import read_papi

        return read_papi(source)
    if format == "swisssys":
        from tiebreak.formats.swisssys.reader import read_swisssys

        return read_swisssys(source)

    from tiebreak.formats.any_table import read_table

    return read_table(source, format, same)


def _table_of_names(event: Tournament) -> PublishedTable:
    rows = (
        PublishedRow(who.name, who.number if event.has_start_numbers else None, rating=who.rating)
        for who in event.participants
    )
    return PublishedTable((), tuple(rows))
