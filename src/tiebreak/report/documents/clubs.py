"""Club standings as a document and as JSON."""

from tiebreak.analysis.clubs.standings import ClubRow, ClubStandings
from tiebreak.model.words import counted, decimals_to_tell_apart, figure
from tiebreak.report.document import Document, Heading, Paragraph, Table, Value, cell
from tiebreak.report.documents import standings
from tiebreak.report.json_data import Data, notes_data, number


def document(clubs: ClubStandings) -> Document:
    """Each club with its sums, and the players behind them."""
    table = clubs.standings
    columns = [c for c in standings.shown_columns(table) if c.key in clubs.tiebreaks]
    decimals = {
        column.key: decimals_to_tell_apart(row.values[column.key] for row in clubs.rows)
        for column in columns
    }

    def line(row: ClubRow) -> list[Value]:
        values = [
            cell(row.values[key], "decides" if row.decided_by == key else "", digits)
            for key, digits in decimals.items()
        ]
        players = "; ".join(f"{each.name} {figure(each.points)}" for each in row.players)
        return [row.rank, row.name, cell(row.points), *values, players]

    headings = [
        *(Heading("Rank", True), Heading("Club"), Heading("Pts", True, "Points")),
        *(Heading(column.key, True, column.tiebreak.name) for column in columns),
        Heading("Players"),
    ]
    legend = [
        f"Each figure is the sum over the club's best {counted(clubs.best, 'player')}.",
        *(f"{column.key}: {column.tiebreak.name}." for column in columns),
        *["A marked value put that club below the one above."] * bool(columns),
    ]
    facts = dict(standings.facts(table)) | {"Tie-breaks": " ".join(clubs.tiebreaks) or "none"}
    whole = Table(headings, list(map(line, clubs.rows)), main=True)
    blocks = whole, Paragraph(" ".join(legend))
    title = standings.title(table, "club standings")
    return Document(title, list(facts.items()), blocks, clubs.notes, table.event)


def data(clubs: ClubStandings) -> Data:
    """Each club, with the rows of the players who count for it."""
    rows = [
        row._asdict()
        | {
            "points": number(row.points),
            "values": {key: number(value) for key, value in row.values.items()},
            "players": list(map(standings.row_data, row.players)),
        }
        for row in clubs.rows
    ]
    return standings.settings_data(clubs.standings) | {
        "tiebreaks": list(clubs.tiebreaks),
        "notes": notes_data(clubs.notes),
        "best": clubs.best,
        "minimum": clubs.minimum,
        "clubs": rows,
    }
