"""The standings as a document and as JSON."""

from collections.abc import Sequence
from fractions import Fraction

from tiebreak.engine.column import Column
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.messages import Phrase
from tiebreak.model.words import decimals_to_tell_apart
from tiebreak.report.document import (
    Caution,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    Value,
    cell,
)
from tiebreak.report.json_data import Data, notes_data, number


def facts(table: Standings) -> list[tuple[str, str]]:
    """What anything made for people must state about a ranking."""
    order = table.calculation.order
    of_teams = table.event.of_team_players and table.system == "swiss"
    return [
        ("Rules", table.rules),
        ("System", "Team event" if of_teams else table.system.replace("-", " ").capitalize()),
        ("Tie-breaks", " ".join(column.key for column in order[order[0].is_points :]) or "none"),
        *[("Status", Caution("PROVISIONAL"))] * table.provisional,
    ]


def title(table: Standings, what: str = "standings") -> str:
    """A document's subject: `standings after round 7`."""
    return dated_subject(what, table.round, table.provisional)


def dated_subject(what: str, round: int | None, playing: bool) -> str:
    """A document's subject, with the round if the event has rounds."""
    sentence = "{what}{round:? {playing:?during|after} round {round}|}"
    return Phrase(sentence, what=what, round=round, playing=playing).words()


def shown_columns(table: Standings) -> list[Column]:
    """The columns beside the points. One that only repeats the points is left out."""
    calculation = table.calculation
    return [each for each in calculation.columns if not each.is_ranking_score(calculation.sheet)]


def points_heading(table: Standings) -> Heading:
    """`Pts`, or for teams the score that ranks."""
    if not table.event.teams:
        return Heading("Pts", True, "Points")
    primary = table.calculation.primary
    return Heading(primary, True, "Match points" if primary == "MP" else "Game points")


def standings_table(
    table: Standings, rows: Sequence[Row] | None = None, crosstable: bool = False
) -> Table:
    """Some rows or all, with the value that put each below the one above marked."""
    event, columns = table.event, shown_columns(table)
    rows = list(table) if rows is None else rows
    rated = any(each.rating for each in event.participants)
    headings = [Heading("Rank", True), Heading("No.", True, "Start number"), Heading("Name")]
    cells: list[Sequence[Value]] = [
        [row.rank for row in rows],
        [row.number for row in rows],
        [row.name for row in rows],
    ]
    if rated:
        headings.append(Heading("Rating", True))
        cells.append([event.participant(row.number).rating or "" for row in rows])
    if crosstable:
        from tiebreak.report.documents.crosstable import round_columns

        for heading, column_cells in round_columns(table, rows):
            headings.append(heading)
            cells.append(column_cells)
    late = [column.key for column in table.calculation.order[1:] if column not in columns]
    headings.append(points_heading(table))
    cells.append(_cells([row.points for row in rows], [row.decided_by in late for row in rows]))
    for column in columns:
        headings.append(Heading(column.key, True, column.tiebreak.name))
        decides = [row.decided_by == column.key for row in rows]
        cells.append(_cells([row.values[column.key] for row in rows], decides))
    return Table(headings, list(zip(*cells, strict=True)), main=True)


def _cells(values: list[Fraction | None], decides: list[bool]) -> list[Cell]:
    # Equal values of a column are one object, so go by `id`: hashing a `Fraction` is slow.
    distinct = {id(value): value for value in values}
    inexact = any(value and 10_000 % value.denominator for value in distinct.values())
    decimals = decimals_to_tell_apart(distinct.values()) if inexact else 2
    plain = {key: cell(value, decimals=decimals) for key, value in distinct.items()}
    return [
        Cell(*plain[id(value)][:2], "decides") if marked else plain[id(value)]
        for value, marked in zip(values, decides, strict=True)
    ]


def legend(table: Standings) -> str:
    """Each column's name."""
    names = [
        Phrase(
            "{key}: {name}{place:? (place among those level; 0 if it split nobody"
            "{rules:?; rules {rules}|})|{rules:? (rules {rules})|}}.",
            key=column.key,
            name=column.tiebreak.name,
            place=column.tiebreak.kind == "place",
            rules=other_rules(table, column),
        )
        for column in shown_columns(table)
    ]
    marks = Phrase(
        "A marked value put that {teams:?team|player} below the one above.", teams=table.event.teams
    )
    return " ".join(each.words() for each in (*names, marks)) if names else ""


def other_rules(table: Standings, column: Column) -> str:
    """The name of a column's rulebook, if that is not the table's."""
    return "" if column.rules.name == table.rules else column.rules.name


def outline(table: Standings) -> Document:
    """All that the document states around the table."""
    return Document(title(table), facts(table), (), table.notes, table.event)


def document(table: Standings, crosstable: bool = False) -> Document:
    """The whole table."""
    whole = standings_table(table, crosstable=crosstable)
    return outline(table)._replace(blocks=[whole, Paragraph(legend(table))])


def settings_data(table: Standings) -> Data:
    """How a table was ranked: the fields with which the JSON of every ranking opens."""
    return {
        "name": table.event.name,
        "checksum": table.event.checksum,
        "rules": table.rules,
        "system": table.system,
        "round": table.round,
        "provisional": table.provisional,
        "tiebreaks": list(table.tiebreaks),
        "columns": {
            column.key: {
                "name": column.tiebreak.name,
                "rules": column.rules.name,
                "kind": column.tiebreak.kind,
            }
            for column in table.calculation.columns
        },
        "notes": notes_data(table.notes),
    }


def row_data(row: Row) -> Data:
    """One line of the table."""
    return {
        "rank": row.rank,
        "number": row.number,
        "name": row.name,
        "points": number(row.points),
        "values": {key: number(value) for key, value in row.values.items()},
        "decided_by": row.decided_by,
    }


def data(table: Standings, crosstable: bool = False) -> Data:
    """The whole table."""
    rows = [row_data(row) for row in table]
    if crosstable:
        from tiebreak.report.documents.crosstable import rounds_data

        for row in rows:
            row["rounds"] = rounds_data(table, row["number"])
    return settings_data(table) | {"standings": rows}
