"""Joins the worksheets of a workbook that keeps each round on a sheet of its own."""

from collections.abc import Sequence

from tiebreak.formats.cells.worksheet import Row, Worksheet
from tiebreak.formats.game_lists.layout import Layout, find_layout, round_number, round_title
from tiebreak.formats.game_lists.results import nobody
from tiebreak.model.notes import Note
from tiebreak.model.words import listed


def joined(
    layout: Layout, sheet: Worksheet, later: Sequence[Worksheet]
) -> tuple[Layout, list[Note]]:
    """`layout`, which is that of `sheet`, with the later rounds; and what was read or left."""
    others = [(each, found) for each in later if (found := find_layout(each.rows))]
    others = [(each, found) for each, found in others if found.columns.has_results and found.rows]
    if not others:
        return layout, []
    if _one_round_each([(sheet, layout), *others]):
        found_rows = [layout.rows, *(found.rows for _, found in others)]
        titled = ((Row((f"Round {n}",), 1), *own) for n, own in enumerate(found_rows, 1))
        names = listed(repr(each.name) for each in (sheet, *(each for each, _ in others)))
        told = (
            f"The sheets {names} name no round, and are read as the rounds of one event, in that "
            "order. If that is wrong, give each a name such as Round 2."
        )
        whole = layout._replace(rows=[row for own in titled for row in own])
        return whole, [Note("sheets-joined", told, warning=True)]
    rounds, rows = _rounds(sheet, layout), _titled(sheet, layout)
    read, left = [sheet.name], []
    for each, found in others:
        own = _rounds(each, found)
        if found.columns == layout.columns and rounds and own and rounds.isdisjoint(own):
            rounds |= own
            rows += _titled(each, found)
            read.append(each.name)
        else:
            left.append(each.name)
    notes = []
    if len(read) > 1:
        layout = layout._replace(rows=rows)
        told = f"The sheets {listed(map(repr, read))} are read as the rounds of one event."
        notes.append(Note("sheets-joined", told))
    if left:
        told = (
            f"The games on sheet {listed(map(repr, left))} were not read. If they are of the same "
            "event, give each sheet the same headings and a name such as Round 2."
        )
        notes.append(Note("several-tables", told, warning=True))
    return layout, notes


def _one_round_each(sheets: Sequence[tuple[Worksheet, Layout]]) -> bool:
    """Whether sheets with no rounds pair much the same people, once each and differently."""
    columns = sheets[0][1].columns
    names = columns.paired.get("name") or columns.paired.get("side") or columns.paired.get("team")
    if not names or any(own.columns != columns or _rounds(each, own) for each, own in sheets):
        return False
    seen: set[str] = set()
    pairings = set()
    for _, own in sheets:
        pairs = [tuple(map(row.cell, names)) for row in own.rows]
        seats = [name for pair in pairs for name in pair if name.strip("-") and not nobody(name)]
        if len(set(seats)) < len(seats) or 2 * len(seen.intersection(seats)) < len(seats) * bool(
            seen
        ):
            return False
        seen.update(seats)
        pairings.add(frozenset(pairs))
    return len(pairings) == len(sheets)  # else one is a copy


def _titled(sheet: Worksheet, layout: Layout) -> list[Row]:
    """The sheet's own rows, under the round that a title above them or the sheet's name gives."""
    titles = [row for row in layout.above if round_title(row)][-1:]
    if not titles and (number := round_number(sheet.name)):
        titles = [Row((f"Round {number}",), 1)]
    return [*titles, *layout.rows]


def _rounds(sheet: Worksheet, layout: Layout) -> set[int]:
    column = layout.columns.single.get("round")
    written = {number for row in layout.rows if (number := round_number(row.cell(column)))}
    return written or {title[0] for row in _titled(sheet, layout) if (title := round_title(row))}
