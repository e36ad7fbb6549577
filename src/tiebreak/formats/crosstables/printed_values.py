"""What a table prints beside the games: ranks, points, tie-breaks and the lines that name them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise

from tiebreak.formats.columns import read_ratings, read_scores
from tiebreak.formats.crosstables.table import NAMES, Table, unreadable
from tiebreak.formats.figures import read_figure, read_place
from tiebreak.formats.headings import Role, heading_key, round_of, tiebreak_number
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable

Figures = list[Decimal | None]

_SCORES = (Role.TIEBREAK, Role.MATCH_POINTS, Role.GAME_POINTS)
_MEND = Message("correct-it", "Correct it.")
_POINTS_LEGEND = re.compile(
    r"(?:game ?|match ?)?(?:points|punkte|punten|puntos|pontos)\b", re.IGNORECASE
)
# A paragraph that explains several codes, as under our own tables, is not one column's legend.
_RUN_ON = re.compile(r"\. (?:[A-Z][\w/:@#+%-]*:(?: |$)|A(?: marked|$))|\(reversed\)")
_ANY_WORD = re.compile(r"(\D{1,30}?) ?([1-9])")
_STARTING_ORDER = re.compile(
    r"starting rank|startrang|ranking inicial|rang initial|startranglijst|стартов", re.IGNORECASE
)


def tiebreak_columns(table: Table) -> dict[int, PublishedColumn]:
    """The tie-break columns, by their position."""
    headings = table.heading.cells
    numbered = any(tiebreak_number(heading.partition(":")[0]) for heading in headings)
    score = table.column(Role.POINTS, Role.MATCH_POINTS, Role.GAME_POINTS, Role.TIEBREAK, *NAMES)
    results_end = max([score or 0, *table.rounds])
    legends = _legends(table)
    columns = {}
    for column, heading in enumerate(headings):
        role = table.roles[column]
        repeated = role is not None and table.roles.index(role) < column
        unknown = bool(heading) and (
            role is None or (repeated and role not in (Role.OTHER, Role.GRADE))
        )
        if role in _SCORES or (
            unknown and not numbered and column > results_end and _holds_figures(table, column)
        ):
            label, _, legend = heading.partition(":")
            if not tiebreak_number(label):
                label, legend = heading, ""
            columns[column] = PublishedColumn(label, legend.strip() or legends.get(_key(label), ""))
    return columns


def _holds_figures(table: Table, column: int) -> bool:
    texts = [text for text in table.texts(column) if text.strip("-–")]
    return 2 * sum(read_figure(text) is not None for text in texts) > len(texts)


def _key(label: str) -> str | int:
    return tiebreak_number(label) or heading_key(label)


def _legends(table: Table) -> dict[str | int, str]:
    """`Tie Break1: Buchholz`, by what stands before the colon."""
    legends: dict[str | int, str] = {}
    by_word: dict[str, dict[int, str]] = {}
    for row in (*table.below, *table.above):
        # A legend with commas in it, in a file that commas separate.
        text = re.sub(r"^([^:,]*):,", r"\1:", ", ".join(filter(None, row.cells)))
        found = re.fullmatch(r"[#*\- ]{0,4}([^:=]{1,30})[:=],? ?(.{1,300})", text)
        if found and not _RUN_ON.search(found[2]):
            label = found[1].strip(" ,")
            legends.setdefault(_key(label), found[2])
            if (word := _ANY_WORD.fullmatch(label)) and not round_of(label):
                by_word.setdefault(word[1], {}).setdefault(int(word[2]), found[2])
    return _translated(table, by_word.values()) | legends


def _translated(table: Table, series: Iterable[dict[int, str]]) -> dict[str | int, str]:
    """Legends in any language: lines counted 1, 2, 3 belong to as many headings so counted."""
    headings = [
        (heading, int(found[2]))
        for column, heading in enumerate(table.heading.cells)
        if column not in table.rounds and (found := _ANY_WORD.fullmatch(heading))
    ]
    lines = next((each for each in series if list(each) == [n for _, n in headings]), {})
    return {_key(heading): lines[n] for heading, n in headings if lines}


def figures(table: Table, column: int | None, strict: bool = False) -> Figures:
    """A column of numbers. A cell that is none is an error if `strict`, and otherwise noted."""
    texts = table.texts(column)
    values = read_scores(table.cells(column)) if strict else list(map(read_figure, texts))
    wrong = [
        (row.line, text)
        for row, text, value in zip(table.rows, texts, values, strict=True)
        if value is None and text.strip("-–—?") and text != "undefined"
    ]
    heading = table.heading.cell(column)
    if wrong and strict:
        sentence = "{cell!r} under {heading!r} is not a number. {advice}"
        raise InputError(
            table.fault(line, "not-a-number", sentence, heading=heading, **unreadable(text, _MEND))
            for line, text in wrong
        )
    if wrong:
        lines, advice = [line for line, _ in wrong], unreadable(wrong[0][1], None)["advice"]
        sentence = "Under {heading!r}, line {lines} holds no number.{advice:? {advice}|}"
        table.note("value-unreadable", sentence, heading=heading, lines=lines, advice=advice)
    return values


def points_column(table: Table, columns: dict[int, PublishedColumn]) -> int | None:
    """The column that is headed as the points, or is the first and named so in the legend."""
    headed = table.column(Role.POINTS, Role.MATCH_POINTS)
    if headed is None and columns:
        first = min(columns)
        return first if _POINTS_LEGEND.match(columns[first].legend) else None
    return headed


def ratings(table: Table) -> list[int | None]:
    """International ratings where the table has any, and otherwise national ones."""
    for column in (*table.columns(Role.RATING), *table.columns(Role.NATIONAL_RATING)):
        if any(found := read_ratings(table.cells(column))):
            return found
    return [None] * len(table.rows)


def numbering(table: Table, column: int | None) -> list[int] | None:
    """A column that gives every row a number of its own."""
    numbers = [number for text in table.texts(column) if (number := read_place(text))]
    return numbers if len(set(numbers)) == len(table.rows) == len(numbers) else None


def start_numbers(table: Table, points: Figures) -> list[int] | None:
    """The start numbers. None if the only numbers count the rows down the final order."""
    if numbers := numbering(table, table.column(Role.START_NUMBER)):
        return numbers
    numbers = numbering(table, table.column(Role.NUMBER))
    if numbers is None or numbers != sorted(numbers):
        return numbers
    if any(_STARTING_ORDER.search(row.text) for row in table.above[-2:]):
        return numbers
    return None if _descends(points) else numbers


def _descends(points: Figures) -> bool:
    stated = [each for each in points if each is not None]
    return bool(stated) and all(above >= below for above, below in pairwise(stated))


def _ranks(table: Table, points: Figures, has_tiebreaks: bool) -> list[int | None]:
    column = table.column(Role.RANK)
    # With no tie-breaks, rows counted down by score say nothing of the order within a score.
    if column is None and has_tiebreaks and _descends(points):
        column = table.column(Role.NUMBER) if start_numbers(table, points) is None else None
    in_order = _descends(points) or not any(points)
    ranks: list[int | None] = []
    for text in table.texts(column):
        shares = ranks and text in ("", "=", '"') and (in_order or column == 0)
        ranks.append(ranks[-1] if shares else read_place(text))
    return ranks


def published_table(
    table: Table, columns: dict[int, PublishedColumn], points: Figures, numbers: list[int] | None
) -> PublishedTable:
    """The table as it was printed."""
    values = [figures(table, column) for column in columns]
    ranks = _ranks(table, points, bool(columns))
    rows = (
        PublishedRow(
            name,
            numbers[index] if numbers else None,
            ranks[index],
            points[index],
            tuple(column[index] for column in values),
            rating,
        )
        for index, (name, rating) in enumerate(zip(table.names, ratings(table), strict=True))
    )
    return PublishedTable(tuple(columns.values()), tuple(rows), table.source)


def tiebreak_labels(columns: dict[int, PublishedColumn]) -> tuple[str, ...]:
    """Each column's name, unless all are as bare as `TB1`."""
    labels = tuple(column.legend or column.label for column in columns.values())
    return () if all(map(tiebreak_number, labels)) else labels
