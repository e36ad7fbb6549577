"""Says why no games were found in a table of players, and what to do."""

from tiebreak.formats.crosstables.pairings import NOTATIONS
from tiebreak.formats.crosstables.printed import remedy
from tiebreak.formats.crosstables.round_cells import read_cell
from tiebreak.formats.crosstables.table import Table
from tiebreak.model.errors import place
from tiebreak.model.words import listed

_ON_CHESS_RESULTS = (
    'On chess-results.com, save the page "Starting rank crosstable" (art=5 in the address), '
    "or for teams their crosstable."
)
_ITS_HEADINGS = frozenset("Rk. SNo Bo. FED FideID Rtg RtgI RtgN Pts.".split())
_ELSEWHERE = "Give the crosstable, a list of the games, or a TRF from the pairing program."


def why_no_games(table: Table) -> str:
    """The message for a table that was recognised, but in which nobody meets anybody."""
    if causes := out_of_line(table) or _unknown_notation(table):
        return causes[0]
    return (
        f"{place(table.source, table.heading.line)}the table does not say who played whom, and "
        f"tie-breaks need that. {_ON_CHESS_RESULTS if _of_chess_results(table) else _ELSEWHERE} "
        "Beside that file, this one can serve as --ratings, or in an audit as --published."
    )


def out_of_line(table: Table) -> list[str]:
    """The likely cause of a failure, if the rows do not match the headings."""
    long = sum(len(row.cells) > len(table.roles) for row in table.rows)
    if not table.rounds or 2 * long <= len(table.rows):
        return _pasted_unevenly(table)
    return [
        f"{place(table.source, table.heading.line)}most rows have more cells than there are "
        "headings. Line the columns up under their headings, or part them with tabs."
    ]


def _pasted_unevenly(table: Table) -> list[str]:
    width = len(table.heading.cells)
    lines = [row.line for row in table.rows if row.loose and len(row.cells) != width]
    if not (lines and table.rounds):
        return []
    return [
        f"{place(table.source)}the columns are not lined up, and the cells of line "
        f"{listed(lines, most=5)} could not be matched with the headings. Fill each empty cell "
        "with -, or part the cells with tabs."
    ]


def _unknown_notation(table: Table) -> list[str]:
    cells = [(row.line, text) for row in table.rows for n in table.rounds if (text := row.cell(n))]
    unread = [(line, text) for line, text in cells if read_cell(text) is None]
    if 2 * len(unread) <= len(cells):
        return []
    line, text = unread[0]
    return [
        f"{place(table.source, line)}the rounds have cells such as {text[:40]!r}, which is no "
        f"known way to write a game. {remedy(text, NOTATIONS)}"
    ]


def _of_chess_results(table: Table) -> bool:
    """By its name, or by the headings that only that site prints."""
    named = any("chess-results" in row.text.lower() for row in (*table.above, *table.below))
    return named or len(_ITS_HEADINGS.intersection(table.heading.cells)) > 1
