"""Says why no games were found in a table of players, and what to do."""

from tiebreak.formats.crosstables.opponents_by_round import NOTATIONS
from tiebreak.formats.crosstables.round_cells import read_cell
from tiebreak.formats.crosstables.table import Table, unreadable
from tiebreak.model.messages import Message, Remedy

_CHESS_RESULTS_HEADINGS = frozenset("Rk. SNo Bo. FED FideID Rtg RtgI RtgN Pts.".split())


def why_no_games(table: Table) -> Message:
    """The message for a table that was recognised, but in which nobody meets anybody."""
    if causes := out_of_line(table):
        return causes[0]
    cells = [(row.line, text) for row in table.rows for n in table.rounds if (text := row.cell(n))]
    unread = [(line, text) for line, text in cells if read_cell(text) is None]
    if 2 * len(unread) > len(cells):
        line, text = unread[0]
        sentence = "the rounds have cells such as {cell!r}, in no known notation. {advice}"
        return table.fault(line, "notation-unknown", sentence, **unreadable(text, NOTATIONS))
    return table.fault(
        table.heading.line,
        "no-games",
        "the table does not say who played whom, and tie-breaks need that. {chess_results:?On "
        'chess-results.com, save the page "Starting rank crosstable" (art=5 in the address), or '
        "for teams their crosstable.|Give the crosstable, a list of the games, or a TRF from the "
        "pairing program.}",
        remedy=Remedy(
            "Beside that file, this one can serve as {}, or in an audit as {}.",
            "ratings",
            "published",
        ),
        chess_results=_of_chess_results(table),
    )


def out_of_line(table: Table) -> list[Message]:
    """The likely cause of a failure, if the rows do not match the headings."""
    long = sum(len(row.cells) > len(table.roles) for row in table.rows)
    if table.rounds and 2 * long > len(table.rows):
        sentence = (
            "most rows have more cells than there are headings. Line the columns up under their "
            "headings, or part them with tabs."
        )
        return [table.fault(table.heading.line, "rows-too-long", sentence)]
    width = len(table.heading.cells)
    lines = [row.line for row in table.rows if row.loose and len(row.cells) != width]
    if table.rounds and lines:
        sentence = (
            "the columns are not lined up, and the cells of line {lines:5} could not be matched "
            "with the headings. Fill each empty cell with -, or part the cells with tabs."
        )
        return [table.fault(None, "columns-uneven", sentence, lines=lines)]
    return []


def _of_chess_results(table: Table) -> bool:
    """Whether the table names chess-results.com, or has headings that only that site prints."""
    named = any("chess-results" in row.text.lower() for row in (*table.above, *table.below))
    return named or len(_CHESS_RESULTS_HEADINGS.intersection(table.heading.cells)) > 1
