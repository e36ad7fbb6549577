"""Joins the worksheets of a workbook that keeps each round on a sheet of its own."""

from collections.abc import Sequence

from tiebreak.formats.cells.worksheet import Row, Worksheet
from tiebreak.formats.game_lists.layout import Layout, find_layout, round_number, round_title
from tiebreak.formats.game_lists.results import nobody
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Note

_Part = tuple[int | None, Sequence[Row]]  # a sheet's rows, and the round that it stands for


def joined(
    layout: Layout, sheet: Worksheet, later: Sequence[Worksheet]
) -> tuple[Layout, list[Note], list[Worksheet]]:
    """`layout`, which is that of `sheet`, with the later rounds; and the sheets of other games."""
    others = [(each, found) for each in later if (found := find_layout(each.rows))]
    others = [(each, found) for each, found in others if found.columns.has_results and found.rows]
    if not others:
        return layout, [], []
    sheets = [(sheet, layout), *others]
    if _one_round_each(sheets):
        told = (
            "The sheets {sheets} name no round, and are read as the rounds of one event, in that "
            "order. If that is wrong, give each a name such as Round 2."
        )
        numbered = [(n, own.rows) for n, (_, own) in enumerate(sheets, 1)]
        names = [repr(each.name) for each, _ in sheets]
        return _end_to_end(layout, numbered), [Note("sheets-joined", told, True, sheets=names)], []
    rounds, parts = _rounds(sheet, layout), [_titled(sheet, layout)]
    read, left = [repr(sheet.name)], []
    for each, found in others:
        own = _rounds(each, found)
        if found.columns == layout.columns and rounds and own and rounds.isdisjoint(own):
            rounds |= own
            parts.append(_titled(each, found))
            read.append(repr(each.name))
        else:
            left.append(each)
    notes = []
    if len(read) > 1:
        layout = _end_to_end(layout, parts)
        told = "The sheets {sheets} are read as the rounds of one event."
        notes.append(Note("sheets-joined", told, sheets=read))
    return layout, notes, left


def sheets_left(read: Worksheet, left: Sequence[Worksheet]) -> Note:
    """The warning of sheets that are other sections, or rounds that could not be joined."""
    told = (
        "The games on sheet {sheets} were not read. If they are of the same "
        "event, give each sheet the same headings and a name such as Round 2."
    )
    return Note(
        "several-tables",
        told,
        warning=True,
        remedy=Remedy("If they are sections, choose one, as in {}.", Setting("section", read.name)),
        sheets=[repr(each.name) for each in left],
        sections=[each.name for each in (read, *left)],
    )


def _end_to_end(layout: Layout, parts: Sequence[_Part]) -> Layout:
    rows: list[Row] = []
    starts = {}
    for round, own in parts:
        if round:
            starts[len(rows)] = round
        rows += own
    return layout._replace(rows=rows, starts=starts)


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
        strangers = seen and 2 * len(seen.intersection(seats)) < len(seats)
        if strangers or len(set(seats)) < len(seats):
            return False
        seen.update(seats)
        pairings.add(frozenset(pairs))
    return len(pairings) == len(sheets)  # else one is a copy


def _titled(sheet: Worksheet, layout: Layout) -> _Part:
    """The sheet's own rows, under the round that a title above them or the sheet's name gives."""
    titles = [row for row in layout.above if round_title(row)][-1:]
    return None if titles else round_number(sheet.name), [*titles, *layout.rows]


def _rounds(sheet: Worksheet, layout: Layout) -> set[int]:
    column = layout.columns.single.get("round")
    written = {number for row in layout.rows if (number := round_number(row.cell(column)))}
    named, rows = _titled(sheet, layout)
    titled = {title[0] for row in rows if (title := round_title(row))}
    return written or titled | ({named} if named else set())
