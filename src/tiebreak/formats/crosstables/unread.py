"""Finds the lines beside a crosstable that look like results, and that it does not hold."""

import re
from collections import Counter
from collections.abc import Sequence

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.round_cells import read_pairing
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.figures import plain_dashes
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.participant import Participant
from tiebreak.model.results import Result

_RESULT = re.compile(
    r"(?<![\w/.:-])(?:1 ?[-:] ?0|0 ?[-:] ?1|(½|1/2|0[.,]5) ?[-:] ?\1|beats?|drew)(?![\w/:-])"
)
_NUMBERED = re.compile(r"[0-9]{1,5}\b")
_LONGEST_LINE = 500


def unread_lines(table: Table, field: Sequence[Participant]) -> list[Note]:
    """A row that fell out of the table, or a game between two of its players that it lacks."""
    around = [*table.above, *table.below]
    lines = {row.line for row in table.below if _is_stray_row(row, table)}
    if games := [row for row in around if _RESULT.search(plain_dashes(row.text[:_LONGEST_LINE]))]:
        holders = Counter(word for who in field for word in set(name_key(who.name).split()))
        by_word = {
            word: who
            for who in field
            for word in name_key(who.name).split()
            if holders[word] == 1 and len(word) > 1 and word.isalpha()
        }
        lines |= {row.line for row in games if _is_other_game(row, by_word)}
    if not lines:
        return []
    sentence = (
        "Line {lines} looks like results, but is no part of the table and was not read. Enter "
        "them in the table, or remove the line."
    )
    return [Note("unread-lines", sentence, warning=True, lines=sorted(lines))]


def _is_stray_row(row: Row, table: Table) -> bool:
    """Whether the line is numbered and has games or byes, but is not parted like the rows."""
    text = row.text[:_LONGEST_LINE]
    if row.table != table.heading.table or not _NUMBERED.match(text):
        return False
    words = re.split(r"[\s;|,]+", text)[1:]
    cells = [cell for word in words if (cell := read_pairing(word))]
    return sum(bool(cell.colour or cell.letter_first or cell.bare_minus) for cell in cells) > 1


def _is_other_game(row: Row, by_word: dict[str, Participant]) -> bool:
    words = name_key(row.text[:_LONGEST_LINE]).split()
    named = {by_word[word].number: by_word[word] for word in words if word in by_word}
    return len(named) > 1 and not any(
        entry.opponent in named and entry.result is not Result.PLAYING
        for who in named.values()
        for entry in who.entries
    )
