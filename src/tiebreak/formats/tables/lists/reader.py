"""Reads a table with one game, or one match, to a row."""

from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.pairings.matches import event_from_matches
from tiebreak.formats.pairings.players import event_from_pairings
from tiebreak.formats.source import Source
from tiebreak.formats.tables.lists.facts import event_name, first_day, read_scoring
from tiebreak.formats.tables.lists.games import read_games
from tiebreak.formats.tables.lists.layout import Layout, find_layout
from tiebreak.formats.tables.lists.rows import Lines
from tiebreak.formats.tables.lists.sides import from_text, whole_number
from tiebreak.formats.tables.lists.teams import lists_matches, read_matches
from tiebreak.formats.tables.sheet import Sheet
from tiebreak.model.errors import InputError, NoGamesError, place
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament


def read_list(sheet: Sheet, source: Source) -> Tournament | None:
    """The event, or None if `sheet` has another layout."""
    layout = find_layout(sheet.rows)
    if layout is None:
        return None
    if layout.heading and not layout.columns.has_results:
        raise NoGamesError(
            f"{place(source.name, layout.heading.line)}the pairings have no results. "
            "Add a column headed Result."
        )
    lines = Lines(layout, source.name)
    details = _details(layout, lines)
    if lists_matches(lines):
        matches = read_matches(lines)
        event = event_from_matches(
            matches, source.name, lines.problems, boards=_boards(lines), **details
        )
    else:
        event = event_from_pairings(read_games(lines), source.name, lines.problems, **details)
    return annotated(event, (*sheet.notes, *lines.notes))


def _details(layout: Layout, lines: Lines) -> dict[str, Any]:
    details, notes = first_day(lines.dates)
    lines.notes += notes
    named = lines.stated("event")
    details["name"] = from_text(named.text) if named else event_name(layout.above)
    if scoring := lines.stated("scoring"):
        try:
            details["scoring"] = read_scoring(scoring.text)
        except InputError as error:
            lines.refuse(scoring, error.problems[0])
    if not layout.heading:
        rounds = ", and the number the round" if "round" in layout.columns.single else ""
        text = (
            f"The list has no headings. The first name is taken to be White{rounds}. "
            "A first row of round, white, black, result overrides that."
        )
        lines.notes.append(Note("headings-guessed", text))
    return details


def _boards(lines: Lines) -> int | None:
    stated = lines.stated("boards")
    boards = whole_number(stated.text) if stated else None
    if stated and not boards:
        lines.refuse(stated, f"{stated.text!r} is not a number of boards. Write a whole number.")
    return boards or None
