"""The list of a board or a category as a document and as JSON."""

from collections.abc import Sequence

from tiebreak.analysis.boards import BoardList, games_played, usual_boards
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.words import counted
from tiebreak.report.document import Block, Document, Heading, Paragraph, Table
from tiebreak.report.documents import standings
from tiebreak.report.json_data import Data, notes_data


def _details(table: Standings, row: Row) -> Data:
    who = table.event.participant(row.number)
    games = {"games": games_played(who, table.round)}
    if not table.event.of_team_players:
        return games
    return {"team": who.club, "board": min(usual_boards(who, table.round), default=None)} | games


def document(
    found: BoardList, crosstable: bool = False, show: Sequence[str] = (), flat: bool = False
) -> Document:
    """The standings, with each player's team, board and games after the name."""
    table = found.standings
    plain = standings.standings_table(table, found.rows, crosstable, show)
    keys: tuple[str, ...] = (
        ("team", "board", "games") if table.event.of_team_players else ("games",)
    )
    if found.category and not (found.min_games or table.event.of_team_players):
        keys = ()
    at = [heading.text for heading in plain.headings].index("Name") + 1
    added = [Heading(key.capitalize(), key != "team") for key in keys]
    rows = [
        [*cells[:at], *("" if facts[key] is None else facts[key] for key in keys), *cells[at:]]
        for row, cells in zip(found.rows, plain.rows, strict=True)
        for facts in [_details(table, row)]
    ]
    what = f"board {found.board}" if found.board else f"{table.event.noun}s"
    if found.category:
        what = f"{what}, {found.category}," if found.board else f"{found.category},"
    if found.min_games:
        what = what.rstrip(",") + f", at least {counted(found.min_games, 'game')},"
    legend = standings.legend(table)
    if legend and len(found.rows) < len(table):
        legend += " The values are computed on the whole field."
    headings = [*plain.headings[:at], *added, *plain.headings[at:]]
    whole = Table(headings, rows, main=True)
    blocks: list[Block] = [
        standings.flat_table(table, whole, unranked=False) if flat else whole,
        Paragraph(legend),
    ]
    if not (flat or found.board or found.category):
        blocks += standings.unranked_blocks(table)
    title = standings.title(table, what).rstrip(",")
    return Document(title, standings.facts(table), blocks, found.notes, table.event)


def data(found: BoardList, crosstable: bool = False) -> Data:
    """The JSON of the standings, for these rows."""
    table = found.standings
    whole = standings.data(table, crosstable)
    rows = {row["number"]: row for row in whole.pop("standings")}
    return whole | {
        "notes": notes_data(found.notes),
        "board": found.board,
        "min_games": found.min_games,
        "category": found.category or None,
        "standings": [
            rows[row.number]
            | {"rank": row.rank, "decided_by": row.decided_by}
            | _details(table, row)
            for row in found.rows
        ],
    }
