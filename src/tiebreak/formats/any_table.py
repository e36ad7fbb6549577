"""Reads a crosstable or a list of games, from a workbook, a page or text."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tiebreak.formats.annotation import annotated
from tiebreak.formats.cells.worksheet import Worksheet
from tiebreak.formats.crosstables import printed_values
from tiebreak.formats.crosstables.crosstable import read_crosstable
from tiebreak.formats.crosstables.headed_tables import find_tables
from tiebreak.formats.crosstables.no_games import out_of_line, why_no_games
from tiebreak.formats.crosstables.opponents_by_round import PAGE_ROWS
from tiebreak.formats.crosstables.repair import repair
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.crosstables.unheaded_tables import (
    find_rounds,
    table_of_figures,
    table_of_games,
)
from tiebreak.formats.headings import Role
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.limits import check_size
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

_MOST_TABLES = 1_000


def read_table(source: Source, container: str) -> Tournament:
    """The event in the first sheet that holds games."""
    sheets = read_sheets(source, container)
    without_games: Table | None = None
    for index, sheet in enumerate(sheets):
        tables = _tables(sheet, source)
        for table in tables:
            if event := _read(table, source):
                later = (each for other in sheets[index + 1 :] for each in _tables(other, source))
                more = any(_holds_games(each) for rest in (tables, later) for each in rest)
                return annotated(event, [_first_only(table, sheet)] if more else [])
            without_games = without_games or table
        from tiebreak.formats.game_lists.reader import read_list

        if event := read_list(sheet, source, sheets[index + 1 :]):
            return event
    for sheet in sheets:
        if unheaded := table_of_games(sheet, source.name):
            find_rounds(unheaded)
            if event := read_crosstable(unheaded, source.trust):
                return event
    if without_games:
        raise NoGamesError(why_no_games(without_games))
    from tiebreak.formats.game_lists.unread import why_no_list

    for sheet in sheets:
        if why := why_no_list(sheet, source.name):
            raise InputError(why)
    raise source.refusal(
        "no-table",
        "no table of results was found. A crosstable needs headings such as Name, 1, 2, 3, "
        "and a list of games Round, White, Black, Result.",
    )


def read_published_table(source: Source, container: str) -> PublishedTable:
    """The names, ratings, ranks and values of the first table, with or without games."""
    sheets = read_sheets(source, container)
    found = [(table, sheet) for sheet in sheets for table in _tables(sheet, source)]
    found = found or [(t, sheet) for sheet in sheets if (t := table_of_figures(sheet, source.name))]
    if not found:
        with suppress(InputError):
            return _published_in(read_table(source, container))
        raise source.refusal(
            "no-players",
            "no list of players was found. It needs a row of headings, such as Name and "
            "Rating, or Rank, Name and Points.",
        )
    table, sheet = max(found, key=lambda each: bool(printed_values.tiebreak_columns(each[0])))
    published = _printed(table)
    if sum(other.roles == table.roles for other, _ in found) > 1:
        table.notes.append(_first_only(table, sheet))
    if len(table.rows) == PAGE_ROWS:
        table.note(
            "table-cut-off",
            "The table has exactly {rows} rows, which is where chess-results.com cuts a list off. "
            'If there are more, choose "Show complete list" there, and save that page.',
            rows=PAGE_ROWS,
        )
    return published._replace(notes=tuple(dict.fromkeys(table.notes)))


def read_sheets(source: Source, container: str) -> list[Worksheet]:
    """The file as rows of text. Only the library that this container needs is loaded."""
    if container == "xlsx":
        from tiebreak.formats.cells.workbook import workbook_sheets

        return workbook_sheets(source.data, source.name)
    if container == "html":
        from tiebreak.formats.cells.page import page_sheets

        return page_sheets(source.text, source.name)

    from tiebreak.formats.cells.text import text_sheet

    return [text_sheet(source.text, source.name)]


def _tables(sheet: Worksheet, source: Source) -> Iterator[Table]:
    for table in islice(find_tables(sheet, source.name), _MOST_TABLES):
        repair(table)
        find_rounds(table)
        yield table


def _read(table: Table, source: Source) -> Tournament | None:
    try:
        return read_crosstable(table, source.trust)
    except InputError as error:
        raise type(error)([*out_of_line(table), *error.messages]) from None


def _holds_games(table: Table) -> bool:
    try:
        return read_crosstable(table, "results") is not None
    except InputError:
        return True


def _first_only(table: Table, sheet: Worksheet) -> Note:
    return Note(
        "several-tables",
        "The file holds several tables, and only the one at {sheet:?sheet {sheet!r}, row|line} "
        "{line} was read. Save another as a file of its own to read that.",
        warning=True,
        sheet=sheet.name,
        line=table.heading.line,
    )


def _published_in(event: Tournament) -> PublishedTable:
    """What the event's own file printed, for matching with another file."""
    everybody = (
        PublishedRow(who.name, who.number, rating=who.rating) for who in event.participants
    )
    published = event.published or PublishedTable((), tuple(everybody))
    if event.has_start_numbers:
        return published
    return published._replace(rows=tuple(row._replace(number=None) for row in published.rows))


def _printed(table: Table) -> PublishedTable:
    check_size(len(table.rows), 0, table.source)
    columns = printed_values.tiebreak_columns(table)
    column = printed_values.points_column(table, columns)
    if column is None or table.of_teams or table.rounds:
        # The games, if there are any, tell which column is the points, and where a grid ends.
        notes = list(table.notes)
        with suppress(InputError):
            if event := read_crosstable(table, "results"):
                return _published_in(event)
        table.notes = notes
    if column is None and not table.rounds:
        column = table.column(Role.RESULT)
    points = printed_values.figures(table, column, strict=True)
    numbers = printed_values.start_numbers(table, points)
    return printed_values.published_table(table, columns, points, numbers)
