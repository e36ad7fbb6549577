"""Finds the rules behind a published table, and the figures that no rule gives."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from tiebreak.analysis.audit.candidates import Catalogue
from tiebreak.analysis.audit.claims import read_claim
from tiebreak.analysis.audit.columns import column_finding
from tiebreak.analysis.audit.corrections import find_corrections, remeasured
from tiebreak.analysis.audit.examination import Examination, Examined, Subject
from tiebreak.analysis.audit.findings import Audit, ColumnFinding, OrderFinding, PointsFinding
from tiebreak.analysis.audit.order import Direction, Key, check_order, direction_of
from tiebreak.analysis.audit.places import departure, moves_if_corrected
from tiebreak.analysis.audit.points import check_points, other_reading, wrong_points
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.rows import Rows, line_up, refuse_if_empty, with_table_ratings
from tiebreak.engine.arrays import Ints
from tiebreak.engine.plan import Options, make_plan
from tiebreak.model.errors import UsageError
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

MAX_COLUMNS = 100
_POINTS = "points"


def audit(
    event: Tournament | None,
    published: PublishedTable | None = None,
    *,
    rules: str | None = None,
    round: int | None = None,
    system: str | None = None,
    unrated: int | None = None,
    primary: str | None = None,
) -> Audit:
    """Check a published table against the games: its tie-breaks, its points and its order.

    `published` comes from `read_published`; by default it is the table in the event's own file.
    With `event=None`, only the order is checked. `rules` is the rulebook that should have been
    used; every rulebook is searched whatever it is. The other arguments are those of `rank`.
    """
    own, source = (event.published, event.source) if event else (None, "")
    table = refuse_if_empty(published or own, source)
    if len(table.columns) > MAX_COLUMNS:
        raise UsageError(f"The table has {len(table.columns)} columns. Keep {MAX_COLUMNS} at most.")
    if event is None:
        return _without_games(table)
    options = Options(rules=rules, round=round, system=system, unrated=unrated, primary=primary)
    rows, notes = line_up(event, table)
    event = with_table_ratings(event, rows)
    points = Printed([row and row.points for row in rows])
    plan = make_plan(event, (), **options)
    if reading := other_reading(plan.sheet, points, options):
        plan, notes = make_plan(event, (), **(options | reading[0])), (*notes, reading[1])
    subjects = [
        Subject(heading, Printed(_cells(rows, position)), read_claim(heading, bool(event.teams)))
        for position, heading in enumerate(table.columns)
    ]

    examination = Examination(Catalogue(plan.sheet, plan.rules, unrated), subjects)
    in_force = None if any(note.code == "rules-undated" for note in plan.notes) else plan.rules
    if in_force is None:
        examination.prefer_commonest_edition()
    corrected = find_corrections(examination, points)
    columns = examination.columns
    after: Sequence[Examined | None] = [None] * len(columns)
    if corrected:
        columns = list(remeasured(examination, corrected.examination))
        after = corrected.examination.columns
        if corrected.more:
            notes += (Note("corrections-more", "Other results may explain the table as well."),)

    wrong = wrong_points(plan.sheet, points)
    as_printed = np.where(wrong, points.values, examination.grid.scores[:, 0] / plan.sheet.unit)
    faulty = wrong.any() or any(column.judgement.status == "differs" for column in columns)
    matched = set(map(id, rows))
    return Audit(
        event,
        table.source,
        tuple(column_finding(examination, *both) for both in zip(columns, after, strict=True)),
        check_points(examination.grid, points),
        _order(examination, table, rows, columns),
        rules=in_force.name if in_force else None,
        round=plan.sheet.rounds if event.has_rounds else None,
        strangers=tuple(row.name for row in table.rows if id(row) not in matched),
        corrections=corrected.corrections if corrected else (),
        moves=moves_if_corrected(examination, columns, as_printed) if faulty else (),
        departure=departure(examination, columns, in_force),
        notes=tuple(dict.fromkeys((*map(_reworded, plan.notes), *table.notes, *notes))),
    )


def _cells(rows: Sequence[PublishedRow | None], position: int) -> list[Decimal | None]:
    return [row.values[position] if row and position < len(row.values) else None for row in rows]


def _reworded(note: Note) -> Note:
    """An audit does not rank by the rules that it was given; it only holds the table to them."""
    if note.code != "rules-undated":
        return note
    text = "The event has no date, so any of FIDE's editions may apply. --rules names the one due."
    return note._replace(text=text)


def _without_games(table: PublishedTable) -> Audit:
    keys = [Key(_POINTS, [row.points for row in table.rows])]
    columns = []
    for position, heading in enumerate(table.columns):
        cells = _cells(table.rows, position)
        keys.append(Key(heading.label, cells, direction_of(read_claim(heading, teams=False))))
        given = sum(cell is not None for cell in cells)
        columns.append(ColumnFinding(heading.label, heading.legend, "unchecked", given))
    order = check_order(table.rows, keys, "player")
    if not order.compared:
        raise UsageError(
            f"{table.source or 'The table'} has neither games nor places, so there is nothing to "
            "audit. Give the file with the games, and this one with --published."
        )
    return Audit(None, table.source, tuple(columns), PointsFinding(), order, notes=table.notes)


def _order(
    examination: Examination, table: PublishedTable, rows: Rows, columns: Sequence[Examined]
) -> OrderFinding:
    row_of = {id(row): position for position, row in enumerate(rows)}
    positions = [row_of.get(id(row)) for row in table.rows]

    def exact(ahead: Ints) -> list[int | None]:
        counts = ahead[:, 0].tolist()
        return [None if position is None else -counts[position] for position in positions]

    keys = [Key(_POINTS, [row.points for row in table.rows])]
    if not any(cell is not None for cell in keys[0].cells):
        scores = examination.grid.scores[:, 0].tolist()
        unit = examination.sheet.unit
        keys = [Key(_POINTS, [None if p is None else Decimal(scores[p]) / unit for p in positions])]
    for position, column in enumerate(columns):
        heading, _, claim = column.subject
        known = column.judgement.fits and not column.wrong.any()
        order = exact(column.after) if known else None
        direction = _direction(column) or direction_of(claim)
        keys.append(Key(heading.label, _cells(table.rows, position), direction, order))
    return check_order(table.rows, keys, examination.sheet.event.noun)


def _direction(column: Examined) -> Direction | None:
    """Which way the fits rank, if there are any."""
    directions: set[Direction] = set()
    for candidate in (each.candidate for each in column.judgement.fits):
        if candidate.criterion.code in ("TPN", "RTNG") or candidate.shown == "deciding-sum":
            return "either"
        lower_first = candidate.shown == "place" or candidate.criterion.lower_first
        directions.add("lower" if lower_first else "higher")
    return "either" if len(directions) > 1 else next(iter(directions), None)
