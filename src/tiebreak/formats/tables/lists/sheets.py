"""Joins the worksheets of a workbook that keeps each round on a sheet of its own."""

from collections.abc import Sequence

from tiebreak.formats.tables.lists.layout import Layout, find_layout, round_number, round_title
from tiebreak.formats.tables.sheet import Row, Sheet
from tiebreak.model.notes import Note
from tiebreak.model.words import listed


def joined(layout: Layout, sheet: Sheet, later: Sequence[Sheet]) -> tuple[Layout, list[Note]]:
    """`layout`, which is that of `sheet`, with the later rounds; and what was read or left."""
    others = [(each, found) for each in later if (found := find_layout(each.rows))]
    others = [(each, found) for each, found in others if found.columns.has_results and found.rows]
    if not others:
        return layout, []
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


def _titled(sheet: Sheet, layout: Layout) -> list[Row]:
    """The sheet's own rows, under the round that a title above them or the sheet's name gives."""
    titles = [row for row in layout.above if round_title(row)][-1:]
    if not titles and (number := round_number(sheet.name)):
        titles = [Row((f"Round {number}",), 1)]
    return [*titles, *layout.rows]


def _rounds(sheet: Sheet, layout: Layout) -> set[int]:
    column = layout.columns.single.get("round")
    written = {number for row in layout.rows if (number := round_number(row.cell(column)))}
    return written or {title[0] for row in _titled(sheet, layout) if (title := round_title(row))}
