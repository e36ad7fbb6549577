"""The standings as a document and as JSON."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from tiebreak.engine.column import Column
from tiebreak.engine.given import Given, source_of, wrong_in
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.messages import Phrase
from tiebreak.model.participant import Participant
from tiebreak.model.words import decimals_to_tell_apart
from tiebreak.report.document import (
    Block,
    Caution,
    Cell,
    Document,
    Heading,
    Paragraph,
    Section,
    Table,
    Value,
    as_cell,
    cell,
)
from tiebreak.report.json_data import Data, notes_data, number

# What a table can show of a participant, by the name of the field.
DETAILS = {
    "rating": Heading("Rating", True),
    "title": Heading("Title"),
    "federation": Heading("Fed", hint="Federation"),
    "club": Heading("Club"),
    "grade": Heading("Grade"),
    "sex": Heading("Sex"),
    "born": Heading("Born"),
    "fide_id": Heading("FIDE ID", True),
}
_WHY = {"excluded": "excluded; their games count", "struck": "left early; results struck"}


def facts(table: Standings) -> list[tuple[str, str]]:
    """What anything made for people must state about a ranking."""
    if not has_games(table):
        return [("Tie-breaks", _keys(table)), ("Figures", "as published")]
    codes = {note.code for note in table.notes}
    of_teams = table.event.of_team_players and table.system == "swiss"
    return [
        ("Rules", table.rules),
        ("System", "Team event" if of_teams else table.system.replace("-", " ").capitalize()),
        ("Tie-breaks", _keys(table)),
        *[("Order", "as published")]
        * ("as-published" in codes and "published-outdated" not in codes),
        *[("Status", Caution("PROVISIONAL"))] * table.provisional,
        *[("Status", Caution("WHAT-IF"))] * is_what_if(table),
    ]


def _keys(table: Standings) -> str:
    return " ".join(column.key for column in table.calculation.columns) or "none"


def has_games(table: Standings) -> bool:
    """False for a ranking that was read without its games."""
    return not table.event.following or table.event.following.has_games


def is_what_if(table: Standings) -> bool:
    """Whether a result was changed, other than by an official correction."""
    return any(note.code == "result-set" for note in table.notes)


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
    table: Standings,
    rows: Sequence[Row] | None = None,
    crosstable: bool = False,
    show: Sequence[str] = (),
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
    for name in dict.fromkeys(show):
        if name != "rating":  # shown wherever there is one
            headings.append(DETAILS[name])
            cells.append([_detail(event.participant(row.number), name) or "" for row in rows])
    if crosstable:
        from tiebreak.report.documents.crosstable import round_columns

        for heading, column_cells in round_columns(table, rows):
            headings.append(heading)
            cells.append(column_cells)
    late = [column.key for column in table.calculation.order[1:] if column not in columns]
    headings.append(points_heading(table))
    cells.append(_cells([row.points for row in rows], [row.decided_by in late for row in rows]))
    cells[-1] = _beside_printed(table, _score(table), rows, cells[-1])
    for column in columns:
        headings.append(Heading(column.key, True, column.tiebreak.name))
        decides = [row.decided_by == column.key for row in rows]
        cells.append(_cells([row.values[column.key] for row in rows], decides))
        cells[-1] = _beside_printed(table, column, rows, cells[-1])
    return Table(headings, list(zip(*cells, strict=True)), main=True)


def _score(table: Standings) -> Column:
    calculation = table.calculation
    return next(c for c in calculation.order if c.score(calculation.sheet) == calculation.primary)


def _misprints(table: Standings, column: Column) -> dict[int, Fraction]:
    """By start number, the printed figures that the results do not give."""
    return {table.event.participants[row].number: each for row, each in wrong_in(column).items()}


def _beside_printed(
    table: Standings, column: Column, rows: Sequence[Row], cells: Sequence[Value]
) -> Sequence[Value]:
    """A wrong figure stands beside the right one. A place that is given to few has no dashes."""
    if source_of(column) in ("order", "play-off"):
        return [each if each.number or each.mark else "" for each in map(as_cell, cells)]
    if not (wrong := _misprints(table, column)):
        return cells
    shown = list(map(as_cell, cells))
    for at, row in enumerate(rows):
        if row.number in wrong:
            said = Phrase("{right} (printed {cell})", right=shown[at].text, cell=wrong[row.number])
            shown[at] = Cell(said.words(), shown[at].number, shown[at].mark or "wrong")
    return shown


def _detail(who: Participant, name: str) -> str | int | None:
    value: str | int | date | None = getattr(who, name)
    return value.isoformat() if isinstance(value, date) else value


def unranked_blocks(table: Standings) -> list[Block]:
    """Those who get no place, under the table."""
    if not table.unranked:
        return []
    headings = [Heading("No.", True), Heading("Name"), points_heading(table), Heading("Why")]
    rows = [(row.number, row.name, cell(row.points), _WHY[row.why]) for row in table.unranked]
    return [Section("Not ranked"), Table(headings, rows)]


def flat_table(table: Standings, whole: Table, unranked: bool = True) -> Table:
    """For a format that holds one table: what others say around it goes into rows and columns."""
    numbers = [row[1] for row in whole.rows]
    for column in table.calculation.order:
        if wrong := _misprints(table, column):
            heading = Heading(Phrase("{key} as printed", key=column.key).words(), True)
            cells = (cell(wrong.get(as_cell(n).number or 0)) for n in numbers)  # type: ignore[arg-type]
            rows = [(*row, more) for row, more in zip(whole.rows, cells, strict=True)]
            whole = whole._replace(headings=[*whole.headings, heading], rows=rows)
    if unranked and table.unranked:
        at, width = whole.headings.index(points_heading(table)), len(whole.headings)
        rows = [(*row, "") for row in whole.rows]
        for row in table.unranked:
            blanks = [""] * (at - 3), [""] * (width - at - 1)
            rows.append(
                ("", row.number, row.name, *blanks[0], cell(row.points), *blanks[1], row.why)
            )
        whole = whole._replace(headings=[*whole.headings, Heading("Not ranked")], rows=rows)
    return whole


def _cells(values: list[Fraction | None], decides: list[bool]) -> list[Cell]:
    # Equal values of a column are one object, so go by `id`: hashing a `Fraction` is slow.
    distinct = {id(value): value for value in values}
    decimals = decimals_to_tell_apart(distinct.values())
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
            "{rules:?; rules {rules}|})|{rules:? (rules {rules})|}}"
            "{printed:?, as printed|{recast:?, printed as the score among those level|}}.",
            printed=source_of(column) == "printed",
            recast=kind(column) != column.tiebreak.kind,
            key=column.key,
            name=column.tiebreak.name,
            place=kind(column) == "place",
            rules=other_rules(table, column),
        )
        for column in shown_columns(table)
    ]
    marks = Phrase(
        "A marked value put that {teams:?team|player} below the one above.", teams=table.event.teams
    )
    return " ".join(each.words() for each in (*names, marks)) if names else ""


def kind(column: Column) -> str:
    """What a table's figures are. An organiser may print a column of places as scores."""
    return "value" if isinstance(column, Given) and column.recast else column.tiebreak.kind


def other_rules(table: Standings, column: Column) -> str:
    """The name of a column's rulebook, if that is not the table's."""
    return "" if column.rules.name == table.rules else column.rules.name


def document(
    table: Standings, crosstable: bool = False, show: Sequence[str] = (), flat: bool = False
) -> Document:
    """The whole table, with the `DETAILS` in `show`. If `flat`, the format holds nothing else."""
    whole = standings_table(table, crosstable=crosstable, show=show)
    blocks: list[Block] = (
        [flat_table(table, whole)]
        if flat
        else [whole, Paragraph(legend(table)), *unranked_blocks(table)]
    )
    return Document(title(table), facts(table), blocks, table.notes, table.event)


def settings_data(table: Standings) -> Data:
    """How a table was ranked: the fields with which the JSON of every ranking opens."""
    ranking = table.calculation.columns
    return {
        "name": table.event.name,
        "checksum": table.event.checksum,
        "rules": table.rules,
        "system": table.system,
        "round": table.round,
        "provisional": table.provisional,
        "what_if": is_what_if(table),
        "tiebreaks": list(table.tiebreaks),
        "columns": {
            column.key: {
                "name": column.tiebreak.name,
                "rules": column.rules.name,
                "kind": kind(column),
                "source": source_of(column),
                "ranks": column in ranking,
            }
            for column in (*ranking, *(stage.column for stage in table.calculation.beside))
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


def details_data(table: Standings, rows: Sequence[Data]) -> None:
    """Add to each row what is known of the participant, and any figure printed wrongly."""
    who = {each.number: each for each in table.event.participants}
    known = [name for name in DETAILS if any(getattr(each, name) for each in who.values())]
    for name in known:
        for row in rows:
            row[name] = _detail(who[row["number"]], name)
    for column in table.calculation.order:
        wrong = _misprints(table, column)
        for row in (row for row in rows if row["number"] in wrong) if wrong else ():
            row.setdefault("printed", {})[column.key] = number(wrong[row["number"]])


def unranked_data(table: Standings) -> list[Data]:
    """Those who get no place."""
    rows = [row._asdict() | {"points": number(row.points)} for row in table.unranked]
    details_data(table, rows)
    return rows


def data(table: Standings, crosstable: bool = False) -> Data:
    """The whole table."""
    rows = [row_data(row) for row in table]
    details_data(table, rows)
    if crosstable:
        from tiebreak.report.documents.crosstable import rounds_data

        for row in rows:
            row["rounds"] = rounds_data(table, row["number"])
    return settings_data(table) | {"standings": rows, "unranked": unranked_data(table)}
