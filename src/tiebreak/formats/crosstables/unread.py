"""Finds the lines beside a crosstable that look like results, and that it does not hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tiebreak.formats.cells.worksheet import Row, Worksheet
from tiebreak.formats.crosstables.round_cells import read_pairing
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.figures import plain_dashes
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.participant import Participant
from tiebreak.model.results import Result
from tiebreak.model.tournament import Tournament

_RESULT = re.compile(
    r"(?<![\w/.:-])(?:1 ?[-:] ?0|0 ?[-:] ?1|(½|1/2|0[.,]5) ?[-:] ?\1|beats?|drew)(?![\w/:-])"
)
_NUMBERED = re.compile(r"[0-9]{1,5}\b")
_SPACED_GAME = re.compile(r"\b([0-9]+) ([wbs]) (?=[-+=01½])")
_LONGEST_LINE = 500


def unread_lines(table: Table, field: Sequence[Participant]) -> list[Note]:
    """A row that fell out of the table, or a game between two of its players that it lacks."""
    around = [*table.above, *table.below]
    lines = {row.line for row in table.below if _is_stray_row(row, table)}
    if games := list(filter(_has_result, around)):
        holders = Counter(word for who in field for word in set(name_key(who.name).split()))
        by_word = {
            word: who
            for who in field
            for word in name_key(who.name).split()
            if holders[word] == 1 and len(word) > 1 and word.isalpha()
        }
        for row in games:
            named = [by_word.get(word) for word in name_key(row.text[:_LONGEST_LINE]).split()]
            strangers = not any(named) and _is_beside(row, table) and row.text[0].isalpha()
            if strangers or _have_not_met(named):
                lines.add(row.line)
    return [_unread(sorted(lines))] if lines else []


def cut_rows(table: Table, points: int | None) -> list[Note]:
    """Rows that end with neither a game nor the total that most rows have. Nothing checks them."""
    last = max(table.rounds, default=0)
    if points is None or points < last:
        return []
    short = [row for row in table.rows if len(row.cells) <= points]
    lines = [row.line for row in short if not read_pairing(row.cell(last))]
    if not lines or 2 * len(short) > len(table.rows):
        return []
    sentence = (
        "Line {lines} ends early, with no total, so its last rounds may be lost or misread. "
        "Give the total."
    )
    return [Note("row-cut-short", sentence, warning=True, lines=lines)]


def unread_sheets(event: Tournament, others: Iterable[Worksheet]) -> Iterator[Note]:
    """Games on other sheets that the table lacks. There, only whole names tell its players."""
    for sheet in others:
        by_name = {name_key(who.name): who for who in event.participants}
        if lines := [
            row.line
            for row in filter(_has_result, sheet.rows)
            if _have_not_met(by_name.get(name_key(text)) for text in row.cells)
        ]:
            yield _unread(lines, sheet.name)


def _unread(lines: list[int], sheet: str = "") -> Note:
    sentence = (
        "{sheet:?On sheet {sheet!r}, row|Line} {lines} looks like results that the crosstable "
        "lacks, and was not read. Enter them in the crosstable, or remove them."
    )
    return Note("unread-lines", sentence, warning=True, lines=lines, sheet=sheet)


def _has_result(row: Row) -> bool:
    return bool(_RESULT.search(plain_dashes(row.text[:_LONGEST_LINE])))


def _is_beside(row: Row, table: Table) -> bool:
    """Whether the line stands among the rows, or straight after them."""
    if row.table != table.heading.table or row.line < table.heading.line:
        return False
    return row.line <= table.rows[-1].line + 2


def _is_stray_row(row: Row, table: Table) -> bool:
    """Whether the line has games or byes, but is not parted like the rows."""
    text = _SPACED_GAME.sub(r"\1\2", row.text[:_LONGEST_LINE])
    numbered = row.table == table.heading.table and _NUMBERED.match(text)
    if not (numbered or (_is_beside(row, table) and ":" not in text and " = " not in text)):
        return False
    words = re.split(r"[\s;|,]+", text)[1:]
    cells = [cell for word in words if (cell := read_pairing(word))]
    return sum(bool(cell.colour or cell.letter_first or cell.bare_minus) for cell in cells) > 1


def _have_not_met(players: Iterable[Participant | None]) -> bool:
    named = {who.number: who for who in players if who}
    return len(named) > 1 and not any(
        entry.opponent in named and entry.result is not Result.PLAYING
        for who in named.values()
        for entry in who.entries
    )
