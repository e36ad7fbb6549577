"""The audit from start to end: rows, columns, one wrong result, points and order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from tiebreak.analysis.audit.candidates import Catalogue
from tiebreak.analysis.audit.claims import read_claim
from tiebreak.analysis.audit.columns import as_informative, column_finding
from tiebreak.analysis.audit.corrections import find_corrections, remeasured
from tiebreak.analysis.audit.examination import Examination, Subject
from tiebreak.analysis.audit.findings import Audit, ColumnFinding, OrderFinding, PointsFinding
from tiebreak.analysis.audit.keys import as_ranked, keys_of_fits, keys_of_labels
from tiebreak.analysis.audit.order import Key, check_order, idle_columns, lowest_first
from tiebreak.analysis.audit.places import departure, moves_if_corrected
from tiebreak.analysis.audit.points import check_points, implied_settings, wrong_points
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.rows import cells, line_up, refuse_if_empty, with_table_ratings
from tiebreak.engine.plan import make_plan
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.rules.facts import with_facts
from tiebreak.rules.facts.penalties import has_open_penalties, with_penalties_off
from tiebreak.rules.settings import Ranking

MAX_COLUMNS = 100
# In place of the ranking's note, because an audit of an undated event assumes no edition.
_UNDATED = Note(
    "rules-undated",
    "The event has no date, so any of FIDE's editions may apply.",
    affects=Affects.RULES,
    remedy=Remedy("{} names the one due.", "rules"),
)


def audit(
    event: Tournament | None, published: PublishedTable | None = None, **options: Any
) -> Audit:
    """Check a published table against the games: its tie-breaks, its points and its order.

    `published` comes from `read_published`; by default it is the table in the event's own file.
    With `event=None`, only the order is checked. `rules` is the rulebook that should have been
    used; every rulebook is searched whatever it is. The other arguments are those of `rank`.
    """
    own, source = (event.published, event.source) if event else (None, "")
    table = refuse_if_empty(published or own, source)
    if (count := len(table.columns)) > MAX_COLUMNS:
        sentence = "The table has {count} columns. Keep {most} at most."
        raise UsageError(Message("too-many-columns", sentence, count=count, most=MAX_COLUMNS))
    if event is None:
        return _without_games(table)
    asked = replace(Ranking(**options), tiebreaks=(), lots=None)
    event = with_facts(event, asked)
    found = _with_games(event, table, asked)
    if has_open_penalties(event) and not asked.primary and (score := _ranked_on(found, table)):
        return _with_games(with_penalties_off(event, score, for_good=True), table, asked)
    return found


def _ranked_on(found: Audit, table: PublishedTable) -> str | None:
    """A table of teams may print one score as its points, or none, and rank on its first column."""
    first = found.columns[0].basis if found.columns else None
    if not (first and first.code in ("MPTS", "GPTS")):
        return None
    placed = sorted((row for row in table.rows if row.rank), key=lambda row: row.rank or 0)

    def descends(figures: Iterable[Decimal | None]) -> bool:
        printed = [each for each in figures if each is not None]
        return bool(printed) and printed == sorted(printed, reverse=True)

    leads = descends(cells(placed, 0)) and not descends(row.points for row in placed)
    return first.code[:2] if leads else None


def _with_games(event: Tournament, table: PublishedTable, asked: Ranking) -> Audit:
    rows, notes = line_up(event, table)
    event = with_table_ratings(event, rows)
    points = Printed([row and row.points for row in rows])
    plan = make_plan(event, asked)
    if implied := implied_settings(plan.sheet, points, asked):
        asked, why = implied
        plan, notes = make_plan(event, asked), (*notes, why)
    event = with_penalties_off(event, plan.sheet.primary)
    subjects = [
        Subject(heading, Printed(cells(rows, position)), read_claim(heading, bool(event.teams)))
        for position, heading in enumerate(table.columns)
    ]

    examination = Examination(Catalogue(plan.sheet, plan.rules, asked.unrated), subjects)
    in_force = None if any(note.code == _UNDATED.code for note in plan.notes) else plan.rules
    if in_force is None:
        examination.prefer_commonest_edition()
    wrong = wrong_points(plan.sheet, points)
    if not wrong.any():
        examination.combine()
    corrected = find_corrections(examination, points)
    best = corrected.examination if corrected else examination
    if any(column.wrong.any() for column in best.columns) and examination.widen():
        corrected = find_corrections(examination, points)
    (corrected.examination if corrected else examination).own_up()
    columns = remeasured(examination, corrected.examination) if corrected else examination.columns
    if corrected and corrected.more:
        notes += (Note("corrections-more", "Other results may explain the table as well."),)

    as_printed = np.where(wrong, points.values, examination.grid.scores[:, 0] / plan.sheet.unit)
    keys = keys_of_fits(examination, table, rows, columns)
    listed = as_ranked(event, table, rows)
    findings, order = _ordered(
        listed, keys, [column_finding(examination, c) for c in columns], bool(event.teams)
    )
    idle = {position for position, finding in enumerate(findings) if not finding.ranks}
    ranking = [column for position, column in enumerate(columns) if position not in idle]
    faulty = wrong.any() or any(finding.status == "differs" for finding in findings)
    matched = set(map(id, rows))
    assumed = (_UNDATED if note.code == _UNDATED.code else note for note in plan.notes)
    return Audit(
        event,
        table.source,
        findings,
        check_points(examination.grid, points, wrong),
        order,
        rules=in_force.name if in_force else None,
        round=plan.sheet.rounds if event.has_rounds else None,
        strangers=tuple(row.name for row in table.rows if id(row) not in matched),
        corrections=corrected.corrections if corrected else (),
        moves=moves_if_corrected(examination, ranking, as_printed) if faulty else (),
        departure=departure(corrected.examination if corrected else examination, in_force, idle),
        notes=tuple(dict.fromkeys((*assumed, *table.notes, *notes))),
    )


def _ordered(
    rows: Sequence[PublishedRow], keys: Sequence[Key], columns: Sequence[ColumnFinding], teams: bool
) -> tuple[tuple[ColumnFinding, ...], OrderFinding]:
    """The order, held to the columns that rank. The first of `keys` is the points."""
    idle = idle_columns(rows, keys)
    kept = {position: key for position, key in enumerate(keys) if position not in idle}
    order = check_order(rows, [*kept.values()], teams)
    lowest = dict(zip(kept, lowest_first(rows, [*kept.values()]), strict=True))
    found = (
        as_informative(each) if at in idle else each._replace(lowest_first=lowest[at])
        for at, each in enumerate(columns, 1)
    )
    return tuple(found), order._replace(points_after=[*kept][order.points_after])


def _without_games(table: PublishedTable) -> Audit:
    columns = [
        ColumnFinding(*heading, "unchecked", Printed(cells(table.rows, position)).count)
        for position, heading in enumerate(table.columns)
    ]
    found, order = _ordered(table.rows, keys_of_labels(table), columns, teams=False)
    if not order.compared:
        sentence = "{file:?{file}|The table} has neither games nor places: nothing to audit."
        remedy = Remedy("Give the file with the games, and this one with {}.", "published")
        raise UsageError(Message("nothing-to-audit", sentence, remedy=remedy, file=table.source))
    return Audit(None, table.source, found, PointsFinding(), order, notes=table.notes)
