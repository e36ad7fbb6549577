"""Has the audit identify a table's columns, and keeps what a ranking needs in order to follow."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tiebreak.analysis.audit.auditing import audit
from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Difference
from tiebreak.analysis.audit.rows import line_up, with_table_ratings
from tiebreak.analysis.published.printed import (
    TOO_MANY_FOR_PLAY_OFFS,
    Neighbours,
    Rows,
    printed_columns,
    printed_points,
)
from tiebreak.analysis.published.settings import found_code, found_primary, found_rules
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.following import same_results
from tiebreak.engine.registry import lookup
from tiebreak.model.following import Followed, Following
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.rules.defaults import choose_system
from tiebreak.rules.facts import with_facts
from tiebreak.rules.facts.leaving import early_leavers, struck
from tiebreak.rules.facts.penalties import with_penalties_off
from tiebreak.rules.settings import Ranking

_FAULTY = ("differs", "unexplained")


def identified(event: Tournament, table: PublishedTable, asked: Ranking) -> Tournament:
    """The event with its `following`, and with whatever the table shows to have been struck."""
    recorded = event.as_recorded or event
    audits: list[tuple[Audit, Tournament]] = []
    for state in _states(event, asked):
        if not any(same_results(state.participants, seen.participants) for _, seen in audits):
            audits.append((audit(state, table, system=asked.system, unrated=asked.unrated), state))
            if not any(_faults(audits[-1])):
                break
    found, state = min(audits, key=_faults)
    rows, notes = line_up(recorded, table)
    event = with_table_ratings(struck(event, state.struck), rows)
    following = _following(found, state, table, (*table.notes, *notes), table is event.published)
    return replace(event, following=following, published=table)


def _states(event: Tournament, asked: Ranking) -> Iterator[Tournament]:
    """The results for which the table may have been printed: before or after what was changed."""
    recorded = event.as_recorded or event
    official = with_facts(recorded, asked)
    yield from (recorded, official, with_facts(event, asked))
    if choose_system(official, asked.system)[0] == "round-robin":
        yield struck(official, early_leavers(official))


def _faults(audited: tuple[Audit, Tournament]) -> tuple[int, int]:
    """How many of the points, and how many other figures, the results do not give."""
    found, state = audited
    cells = (each.compared - each.matched for each in found.columns if each.status in _FAULTY)
    return len(_right(found.points.differences, state)), sum(cells)


def _right(differences: tuple[Difference, ...], state: Tournament) -> dict[int, Fraction | None]:
    gone = state.struck
    return {each.number: each.computed for each in differences if each.number not in gone}


def _following(
    found: Audit, state: Tournament, table: PublishedTable, notes: tuple[Note, ...], own: bool
) -> Following:
    numbers = (each.number for each in state.participants)
    rows = {n: row for n, row in zip(numbers, line_up(state, table)[0], strict=True) if row}
    unordered = any(note.code == "ranks-are-start-numbers" for note in found.order.remarks)
    places = {n: row.rank for n, row in rows.items() if row.rank and not unordered}
    rules, level = found_rules(found), Neighbours(places)
    listed, primary = _in_order(found, state, table, rows, level)
    columns = []
    for column, finding in listed:
        if column.ranks and finding is None:
            level.apply(column)
        elif finding and column.code:
            column = _identified(column, finding, level)
        elif column.ranks:
            column = level.directed(column)
        columns.append(column)
    departure = found.departure
    moves = departure.moves if departure else ()
    # A file whose own totals are not its results is read only if the user trusts the results.
    overruled = own and bool(_right(found.points.differences, state))
    if state.teams:
        primary = primary or state.teams.primary
        state = with_penalties_off(state, primary)
    return Following(
        tuple(columns),
        places,
        rules if table.columns else None,
        primary,
        found.round,
        () if overruled else state.participants,
        departure.rules if departure else None,
        tuple(move.name for move in moves if move.would_be != places.get(move.number)),
        tuple(note for note in dict.fromkeys(notes) if note not in state.notes),
    )


def _in_order(
    found: Audit, state: Tournament, table: PublishedTable, rows: Rows, level: Neighbours
) -> tuple[list[tuple[Followed, ColumnFinding | None]], str | None]:
    """The columns as they rank, each with its finding but the points; and the teams' score."""
    rules, primary, at = found_rules(found), found_primary(found), found.order.points_after
    printed = printed_columns(table.columns, rows, bool(state.teams))
    listed: list[tuple[Followed, ColumnFinding | None]] = []
    for column, each in zip(printed, found.columns, strict=True):
        code = found_code(each, rules)
        right = _right(each.differences, state) if code else {}
        listed.append((column._replace(code=code, right=right, ranks=each.ranks), each))
    points = printed_points(rows)._replace(right=_right(found.points.differences, state))
    first = listed[0][0] if listed else points
    if state.teams and first.code in ("MPTS", "GPTS") and level.prefers(first, points):
        # A table of teams may print one score as its points, and rank on the other.
        primary, other = first.code[:2], "GPTS" if first.code == "MPTS" else "MPTS"
        if not at:
            return listed, primary
        points = points._replace(code=other)
    elif level.votes(points)[1] and any(each.code == "PTS" and each.ranks for each, _ in listed):
        return listed, primary  # the list places the points itself
    listed.insert(at, (points, None))
    return listed, primary


def _identified(column: Followed, finding: ColumnFinding, level: Neighbours) -> Followed:
    """A tie-break that the table ranks by the other way round is reversed."""
    tiebreak, recast = lookup(column.code or ""), finding.shown_as not in ("value", "place")
    column = column._replace(lower_first=tiebreak.lower_first and not recast, recast=recast)
    if not column.ranks:
        return column
    right, wrong = level.votes(column)
    level.apply(column)
    enough = 1 if tiebreak.criterion.often_reversed else TOO_MANY_FOR_PLAY_OFFS
    if right or wrong < enough or not tiebreak.criterion.formula:
        return column
    other = Tiebreak(tiebreak.criterion, tiebreak.modifiers._replace(reverse=True), tiebreak.rules)
    return column._replace(code=other.code, lower_first=other.lower_first)
