"""Walks the rows under a list's heading: titles, repeated headings, games and other tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from tiebreak.formats.cells.worksheet import Row, tidy
from tiebreak.formats.game_lists.captions import Captions
from tiebreak.formats.game_lists.layout import Layout, is_result, round_title
from tiebreak.formats.game_lists.results import nobody
from tiebreak.formats.headings import Role, role_of

Title = tuple[int, str] | None  # the round, and what follows it

_BYE_LINE = re.compile(r"[*_]{0,2}([\w -]{3,30}?)[*_]{0,2}:[*_]{0,2} (.+)")
_REASON = re.compile(r"absence|reason|reden|grund|motivo|raison", re.IGNORECASE)


def titled_rows(
    layout: Layout, captions: Captions, apart: list[Row]
) -> Iterator[tuple[Row, Title]]:
    """Each row of the list, with the round title that it stands under.

    The rows of other tables are added to `apart`.
    """
    title = next(filter(None, map(round_title, reversed(layout.above[-3:]))), None)
    for row in layout.above[-3:]:
        captions.see(found[1] if (found := round_title(row)) else row.text, row.line)
    heading = _labels(layout.heading.cells) if layout.heading else {}
    words = {word for word, _ in heading if not word.startswith(" ")}
    tables = {layout.heading.table} if layout.heading else {row.table for row in layout.rows}
    result = layout.columns.single.get("result")
    names = layout.columns.paired.get("name", ())
    players = {row.cell(at) for row in layout.rows for at in names} if title else set()
    moved: list[int | None] = []
    other: Row | None = None  # the heading of the table that is not the list's
    for at, row in enumerate(layout.rows):
        if at in layout.starts:
            title, other = (layout.starts[at], ""), None
        if not (moved or other) and result is not None and is_result(row.cell(result)):
            yield row, title
        elif found := round_title(row):
            title, other = found, None
            captions.see(found[1] if not re.search(r"\d[-./]\d", found[1]) else "", row.line)
        elif 2 * len(words.intersection(map(str.casefold, row.cells))) > len(words) > 1:
            # A later round may have a column more or less than the first.
            again = _labels(row.cells)
            moved = [] if again == heading else [again.get(label) for label in heading]
            tables.add(row.table)
            other = None
            captions.see("", row.line)
        elif _heads_another_table(row):
            other = row
        elif (other and row.table == other.table and (bye := _absence(row, other, layout))) or (
            title and not other and (bye := _bye_line(row, layout, players))
        ):
            yield bye, title
        else:
            own = row._replace(cells=tidy(map(row.cell, moved))) if moved and row.cells[1:] else row
            if (row.table in tables and not other) or is_result(own.cell(result)):
                yield own, title
            else:
                apart.append(row)
                if len(row.cells) == 1:
                    captions.see(row.text, row.line)


def _heads_another_table(row: Row) -> bool:
    """Whether `row` heads the points, or the absences, that a club keeps under its games."""
    if not row.cells or row.cells[0][:1].isdigit() or any(map(is_result, row.cells)):
        return False
    roles = set(map(role_of, row.cells))
    named = bool(roles & {Role.NAME, Role.TEAM})
    return named and (Role.POINTS in roles or bool(_REASON.search(row.cells[-1])))


def _absence(row: Row, heading: Row, layout: Layout) -> Row | None:
    """Sevilla lists who had no game in a round, and why. A known reason becomes a bye's row."""
    names, result = layout.columns.paired.get("name"), layout.columns.single.get("result")
    roles = [role_of(cell) for cell in heading.cells]
    reason = row.cell(len(roles) - 1)
    if not (names and result and Role.NAME in roles and _REASON.search(heading.cells[-1])):
        return None
    if not nobody(reason):
        return None
    cells = {names[0]: row.cell(roles.index(Role.NAME)), result: reason}
    return row.with_cells(cells.get(column, "") for column in range(layout.columns.width))


def _bye_line(row: Row, layout: Layout, players: Collection[str]) -> Row | None:
    """`Bye: Eve` under a round's table becomes a bye's row, if Eve has a game somewhere."""
    found = _BYE_LINE.fullmatch(row.text) if len(row.cells) == 1 else None
    if not (found and found[2] in players and nobody(found[1])):
        return None
    cells = dict(zip(layout.columns.paired["name"], (found[2], found[1]), strict=True))
    return row.with_cells(cells.get(column, "") for column in range(layout.columns.width))


def _labels(headings: Sequence[str]) -> dict[tuple[str, int], int]:
    """A label for each column: its heading (or else the next one), and which of that name it is."""
    labels: dict[tuple[str, int], int] = {}
    seen: Counter[str] = Counter()
    for column, (text, following) in enumerate(pairwise((*headings, ""))):
        word = text.casefold() or f" {following.casefold()}"
        labels[word, seen[word]] = column
        seen[word] += 1
    return labels
