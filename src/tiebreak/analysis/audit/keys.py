"""What a table's order is checked on: its points and columns, and which way each one ranks."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from tiebreak.analysis.audit.claims import Claim, read_claim
from tiebreak.analysis.audit.examination import Examination, Examined
from tiebreak.analysis.audit.order import Direction, Key
from tiebreak.analysis.audit.rows import Rows, cells
from tiebreak.engine.arrays import Ints
from tiebreak.engine.standings import ranked
from tiebreak.model.errors import TiebreakError
from tiebreak.model.published import PublishedTable
from tiebreak.rules.settings import Ranking

_POINTS = "points"


def keys_of_labels(table: PublishedTable) -> list[Key]:
    """Without games, only a label can tell which way a column ranks."""
    return [Key(_POINTS, [row.points for row in table.rows])] + [
        Key(heading.label, cells(table.rows, position), _by_label(read_claim(heading, False)))
        for position, heading in enumerate(table.columns)
    ]


def keys_of_fits(
    examination: Examination, table: PublishedTable, rows: Rows, columns: Sequence[Examined]
) -> list[Key]:
    """With games, the fits tell the direction, and the results stand in for missing points."""
    sheet = examination.sheet
    row_of = {id(row): position for position, row in enumerate(rows)}
    positions = [row_of.get(id(row)) for row in table.rows]

    def as_listed(numbers: "Ints | Sequence[int]", unit: int = 1) -> list[Decimal | None]:
        return [None if at is None else Decimal(int(numbers[at])) / unit for at in positions]

    points = [row.points for row in table.rows]
    if all(cell is None for cell in points):
        points = as_listed(examination.grid.scores[:, 0], sheet.unit)
    keys = [Key(_POINTS, points)]
    for position, column in enumerate(columns):
        heading, _, claim = column.subject
        known = column.judgement.fits and not column.wrong.any()
        exact = as_listed(-column.after[:, 0]) if known else None
        direction = _by_fits(column) or _by_label(claim)
        keys.append(Key(heading.label, cells(table.rows, position), direction, exact))
    if not columns and sheet.event.tiebreaks:
        with suppress(TiebreakError):  # `standings` reports a list that cannot be computed
            event, rules = sheet.event, examination.grid.rules.name
            round = sheet.rounds if event.has_rounds else None
            asked = Ranking(
                tiebreaks=event.tiebreaks, rules=rules, system=sheet.system, round=round
            )
            places = ranked(event, asked).calculation.ranks.tolist()
            keys.append(Key("the place by the file's own list", as_listed(places), "lower"))
    return keys


def _by_label(claim: Claim) -> Direction:
    if claim.manual:
        return "either"
    if not claim.tiebreaks:
        return "higher-unless-all"
    named = claim.tiebreaks[0]
    if named.kind == "place" or named.criterion.often_reversed:
        return "either"  # direct encounter is printed as a place, or as points
    return "lower" if named.lower_first else "higher"


def _by_fits(column: Examined) -> Direction | None:
    directions: set[Direction] = set()
    for candidate in (each.candidate for each in column.judgement.fits):
        if candidate.criterion.often_reversed or candidate.shown == "deciding-sum":
            directions |= {"lower", "higher"}
        ranking = candidate.column(reverse=column.subject.claim.reverse).tiebreak
        lower_first = candidate.shown == "place" or ranking.lower_first
        directions.add("lower" if lower_first else "higher")
    return "either" if len(directions) > 1 else next(iter(directions), None)
