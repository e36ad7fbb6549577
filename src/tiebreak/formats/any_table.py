"""Reads a crosstable or a list of games, from a workbook, a page or text."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from tiebreak.formats.annotation import annotated
from tiebreak.formats.cells.worksheet import Worksheet
from tiebreak.formats.crosstables import printed_values
from tiebreak.formats.crosstables.crosstable import read_crosstable
from tiebreak.formats.crosstables.headed_tables import find_tables
from tiebreak.formats.crosstables.name_cells import part_names, part_ratings
from tiebreak.formats.crosstables.no_games import why_no_games
from tiebreak.formats.crosstables.opponents_by_round import PAGE_ROWS
from tiebreak.formats.crosstables.player_cards import table_of_cards
from tiebreak.formats.crosstables.repair import repair
from tiebreak.formats.crosstables.stacked import Found, pick, read_section
from tiebreak.formats.crosstables.table import NAMES, Table
from tiebreak.formats.crosstables.unheaded_tables import (
    find_rounds,
    table_of_figures,
    table_of_games,
)
from tiebreak.formats.crosstables.unread import unread_sheets
from tiebreak.formats.figures import read_place
from tiebreak.formats.headings import Role
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.limits import check_size
from tiebreak.model.messages import Phrase, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

if TYPE_CHECKING:
    from tiebreak.formats.spellings import Spellings

_MOST_TABLES = 1_000


def read_table(source: Source, container: str, same: "Spellings | None" = None) -> Tournament:
    """The event in the first sheet that holds games, or in the section that was asked for."""
    sheets = read_sheets(source, container, hidden=True)
    shown = [sheet for sheet in sheets if not sheet.hidden]
    hidden = [sheet for sheet in sheets if sheet.hidden and sheet.rows]
    names = [repr(sheet.name) for sheet in hidden]
    if event := _event_in(shown, source, same):
        told = "The hidden {sheets:sheet|sheets} {sheets} {sheets:was|were} not read."
        return annotated(event, [Note("hidden-sheets", told, sheets=names)] if hidden else [])
    if event := _event_in(hidden, source, same):
        told = "Only a hidden sheet holds games, so that was read. Check that it is no old draft."
        return annotated(event, [Note("hidden-sheet-read", told, warning=True)])
    raise _why_no_event(shown, source)


def _event_in(
    sheets: list[Worksheet], source: Source, same: "Spellings | None"
) -> Tournament | None:
    """The games, checked against whatever ranking the sheets hold beside them."""
    found = [Found(table, sheet) for sheet in sheets for table in _tables(sheet, source)]
    event = None
    for index, sheet in enumerate(sheets):
        if event := read_section(found, sheet, source):
            if not source.has_sections:
                event = annotated(
                    event, unread_sheets(event, (s for s in sheets if s is not sheet))
                )
            break
        from tiebreak.formats.game_lists.reader import read_list

        if event := read_list(sheet, source, sheets[index + 1 :], same):
            break
    for sheet in () if event else sheets:
        if unheaded := table_of_games(sheet, source.name):
            part_ratings(unheaded)
            find_rounds(unheaded)
            if event := read_crosstable(unheaded, source.trust):
                return event
    if event and (rankings := list(_rankings(found, sheets, source))):
        from tiebreak.formats.crosstables.rankings import checked

        return checked(event, rankings, source.trust, source.has_sections)
    return event


def _rankings(
    found: list[Found], sheets: list[Worksheet], source: Source
) -> Iterator[tuple[PublishedTable, Phrase]]:
    """Each table of players and points that has no games, and where it stands."""
    headed = {id(each.sheet) for each in found}
    bare = [
        Found(table, sheet)
        for sheet in (sheets if len(sheets) > 1 else ())
        if id(sheet) not in headed and sheet.rows and read_place(sheet.rows[0].cells[0]) == 1
        if (table := table_of_figures(sheet, source.name))
    ]
    for each in (*found, *bare):
        table = each.table
        named = table.column(*NAMES) is not None and not table.of_teams
        if named and Role.POINTS in table.roles and not each.holds_games:
            with suppress(InputError):  # what cannot be read as a ranking is none
                published = _printed(table)
                if any(row.points for row in published.rows):
                    yield published, each.where


def _why_no_event(sheets: list[Worksheet], source: Source) -> InputError:
    for sheet in sheets:
        for table in _tables(sheet, source):
            return NoGamesError(why_no_games(table))
    from tiebreak.formats.game_lists.unread import why_no_list

    for sheet in sheets:
        if why := why_no_list(sheet, source.name):
            return InputError(why)
    return source.refusal(
        "no-table",
        "no table of results was found. A crosstable needs headings such as Name, 1, 2, 3, "
        "and a list of games Round, White, Black, Result.",
    )


def read_published_table(source: Source, container: str) -> PublishedTable:
    """The names, ratings, ranks and values of the first table, with or without games."""
    sheets = read_sheets(source, container)
    found = [Found(table, sheet) for sheet in sheets for table in _tables(sheet, source)]
    found = found or [Found(t, s) for s in sheets if (t := table_of_figures(s, source.name))]
    if not found:
        with suppress(InputError):
            return _published_in(read_table(source, container))
        raise source.refusal(
            "no-players",
            "no list of players was found. It needs a row of headings, such as Name and "
            "Rating, or Rank, Name and Points.",
        )
    best = max((each.table for each in found), key=_printed_detail)
    sections = [each for each in found if _printed_detail(each.table) == _printed_detail(best)]
    if source.section is None:  # a table with other columns may be another list of the same event
        sections = [each for each in sections if each.table.roles == best.roles]
    chosen, notes = pick(sections, source)
    table = chosen.table
    published = _printed(table)
    table.notes += notes
    if {"Username", "Tie Break", "Performance"} <= set(table.heading.cells):
        remedy = Remedy("Its tie-breaks follow {}.", Setting("rules", "lichess"))
        table.note("table-of-lichess", "The table has the headings of Lichess.", remedy=remedy)
    if len(table.rows) == PAGE_ROWS:
        table.note(
            "table-cut-off",
            "The table has exactly {rows} rows, which is where chess-results.com cuts a list off. "
            'If there are more, choose "Show complete list" there, and save that page.',
            rows=PAGE_ROWS,
        )
    return published._replace(notes=tuple(dict.fromkeys(table.notes)))


def _printed_detail(table: Table) -> tuple[bool, bool]:
    return bool(printed_values.tiebreak_columns(table)), Role.POINTS in table.roles


def read_sheets(source: Source, container: str, hidden: bool = False) -> list[Worksheet]:
    """The file as rows of text. Only the library that this container needs is loaded."""
    if container == "xlsx":
        from tiebreak.formats.cells.workbook import workbook_sheets

        sheets = workbook_sheets(source.data, source.name)
        return [sheet for sheet in sheets if hidden or not sheet.hidden]
    if container == "html":
        from tiebreak.formats.cells.page import page_sheets

        return page_sheets(source.text, source.name)

    from tiebreak.formats.cells.text import text_sheet

    return [text_sheet(source.text, source.name)]


def _tables(sheet: Worksheet, source: Source) -> Iterator[Table]:
    if cards := table_of_cards(sheet, source.name):
        part_names(cards)
        yield cards
        return
    for table in islice(find_tables(sheet, source.name), _MOST_TABLES):
        try:
            repair(table)
            find_rounds(table)
        except InputError as error:  # which must not spoil another section
            table.faults = error.messages
        yield table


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
    if table.faults:
        raise InputError(table.faults)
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
