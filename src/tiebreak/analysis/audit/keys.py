"""What a table's order is checked on: its points and columns, and which way each one ranks."""

import re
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
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking

_POINTS = "points"
_NUMBERED = re.compile(r"^\D{0,12}\d{1,2}$|tie.?break", re.IGNORECASE)  # TB1, Wtg2, Des 3
_RATING = re.compile(r"rtg|rating|elo|dwz", re.IGNORECASE)
_MANY = 3


def keys_of_labels(table: PublishedTable) -> list[Key]:
    """Without games, only a label can tell which way a column ranks."""
    keys = [Key(_POINTS, [row.points for row in table.rows])]
    for position, heading in enumerate(table.columns):
        claim, printed = read_claim(heading, False), cells(table.rows, position)
        idle_from = _idle_from(heading, claim, printed, fitted=bool(claim.tiebreaks))
        keys.append(Key(heading.label, printed, _by_label(claim), idle_from=idle_from))
    return keys


def _idle_from(
    heading: PublishedColumn, claim: Claim, printed: Sequence[Decimal | None], fitted: bool
) -> int | None:
    """How readily a column is taken for mere information. Ratings are often printed as that."""
    if claim.manual or heading.legend or _NUMBERED.search(heading.label):
        return None
    if claim.tiebreaks:
        by_rating = "U" in claim.tiebreaks[0].criterion.options
        return (_MANY if fitted else 1) if by_rating else None
    if _RATING.search(heading.label):
        return int(fitted)
    given = [cell for cell in printed if cell is not None]
    is_balance = given and min(given) < 0 and max(map(abs, given)) <= _MANY
    return 0 if is_balance and not fitted else _MANY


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
        printed = cells(table.rows, position)
        idle_from = _idle_from(heading, claim, printed, bool(column.judgement.fits))
        keys.append(Key(heading.label, printed, direction, exact, idle_from))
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


def as_ranked(event: Tournament, table: PublishedTable, rows: Rows) -> list[PublishedRow]:
    """The rows, less the ranks of those whom the organiser's facts put out of the usual order."""
    apart = {*event.play_off, *(each.number for each in event.unranked)}
    out = {
        id(row) for who, row in zip(event.participants, rows, strict=True) if who.number in apart
    }
    return [row._replace(rank=None) if id(row) in out else row for row in table.rows]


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
