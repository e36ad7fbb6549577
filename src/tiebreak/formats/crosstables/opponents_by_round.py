"""Who met whom, from a column for each round."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tiebreak.formats.crosstables.printed_values import numbering
from tiebreak.formats.crosstables.round_cells import EMPTY, Cell, read_cell
from tiebreak.formats.crosstables.table import NUMBERS, Table, unreadable
from tiebreak.formats.headings import Role
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.notes import Affects

Cells = list[list[Cell]]

PAGE_ROWS = 150  # where chess-results.com stops a list
_MOST_PASSES = 10
_MOST_COLUMNS_TRIED = 12
NOTATIONS = Message(
    "round-notation",
    "Write the opponent, colour and result, as in 12w1, 5b½ or 7w+, or a bye as -1.",
)


class Pairings(NamedTuple):
    """Each row's cells, and for each row the number by which the cells name it."""

    cells: Cells
    labels: list[int]
    has_rounds: bool = True
    swiss: bool = False  # a grid, but not of a round robin


def round_pairings(table: Table) -> Pairings | None:
    """None unless the cells name opponents."""
    if not table.rounds:
        return None
    read = [[read_cell(row.cell(column)) for column in table.rounds] for row in table.rows]
    kinds = {cell for row in read for cell in row if cell and cell.opponent}
    if all(cell.bare_minus for cell in kinds):
        return None
    cells = [[cell or EMPTY for cell in row] for row in read]
    # Beside `+3` and `=7`, `-1` is a loss to no. 1. Beside `3w1` it is a bye.
    signs = sum(not cell.colour and cell.mark in ("+", "=") for cell in kinds)
    if not signs or any(
        cell.colour or cell.score is not None or cell.mark.isalpha() for cell in kinds
    ):
        cells = [list(map(_as_bye, row)) for row in cells]
    pairings = _best_numbering(table, cells)
    _refuse_unreadable(table, read, pairings)
    _refuse_cut_off(table, pairings)
    return pairings


def _as_bye(cell: Cell) -> Cell:
    return Cell(score=Fraction(cell.opponent or 0)) if cell.bare_minus else cell


def numberings(table: Table) -> Iterator[tuple[int | None, list[int]]]:
    """Each way to number the rows, the likeliest first: by a column, or with None by position."""
    rows = list(range(1, len(table.rows) + 1))
    columns = [(n, numbers) for n in table.columns(*NUMBERS) if (numbers := numbering(table, n))]
    # Start numbers under a heading that is not known.
    before_rounds = table.roles[: min(table.rounds, default=0)]
    unknown = [
        (column, [int(text) for text in texts])
        for column, role in enumerate(before_rounds[:_MOST_COLUMNS_TRIED])
        if role is None and set(texts := table.texts(column)) == set(map(str, rows))
    ]
    seen = []
    for column, numbers in (*columns, (None, rows), *unknown):
        if numbers not in seen:
            seen.append(numbers)
            yield (None if numbers == rows else column), numbers


def _best_numbering(table: Table, cells: Cells) -> Pairings:
    """The numbering under which the most games are told by both sides."""
    readings = []
    for column, labels in numberings(table):
        pairings = Pairings(_placed(table, cells, labels), labels)
        readings.append((_agreement(pairings), column, pairings))
    readings.sort(key=lambda reading: -reading[0])
    (agreement, column, best), *others = readings
    if others and others[0][0] == agreement:
        table.note(
            "opponent-numbers",
            "Opponents were read as {chosen}, but {other} fit as well. If those are meant, remove "
            "the other column of numbers.",
            warning=True,
            affects=Affects.TIEBREAKS,
            chosen=_numbers_in(table, column),
            other=_numbers_in(table, others[0][1]),
        )
    elif others and (Role.START_NUMBER in table.roles or best.labels != sorted(best.labels)):
        sentence = "Opponents were read as {chosen}, because both sides of the games then agree."
        table.note("opponent-numbers", sentence, chosen=_numbers_in(table, column))
    if table.unplaced:
        _note_missing_rounds(table, best)
    return best


def _numbers_in(table: Table, column: int | None) -> Phrase:
    if column is None:
        return Phrase("the rows of the table")
    heading = table.heading.cell(column)
    return Phrase("the numbers {heading:?under {heading!r}|with no heading}", heading=heading)


def _note_missing_rounds(table: Table, pairings: Pairings) -> None:
    short = {pairings.labels[index] for index in table.unplaced}
    unsure = any(
        cell != EMPTY and (not cell.opponent or cell.opponent in short)
        for index in table.unplaced
        for cell in pairings.cells[index]
    )
    table.note(
        "round-missing",
        "A round is missing on line {lines}. The opponents' rows were used to tell which"
        "{unsure:?, but some rounds are a guess. Write -0 for each round not played|}.",
        warning=unsure,
        affects=Affects.TIEBREAKS if unsure else Affects.NOTHING,
        lines=[table.rows[index].line for index in sorted(table.unplaced)],
        unsure=unsure,
    )


def _agreement(pairings: Pairings) -> int:
    """How many games both sides record. Opposite colours and results count extra."""
    rows = dict(zip(pairings.labels, pairings.cells, strict=True))
    return sum(
        1 + (cell.colour != reply.colour) + ((cell.mark, cell.score) != (reply.mark, reply.score))
        for label, row in rows.items()
        for round, cell in enumerate(row)
        if cell.opponent in rows
        and cell.opponent != label
        and (reply := rows[cell.opponent or 0][round]).opponent == label
    )


def _placed(table: Table, cells: Cells, labels: list[int]) -> Cells:
    """Moves the games of a row that lost its empty cells to the rounds its opponents give."""
    # Two such rows may have met, so one move can call for another.
    for _ in range(_MOST_PASSES if table.unplaced else 0):
        before, cells = cells, list(cells)
        rows = dict(zip(labels, before, strict=True))
        for index in table.unplaced:
            cells[index] = _moved(before[index], labels[index], rows)
        if cells == before:
            break
    return cells


def _moved(cells: list[Cell], label: int, rows: dict[int, list[Cell]]) -> list[Cell]:
    """Each cell in the earliest round in which its opponent names this row."""
    own = [cell for cell in cells if cell != EMPTY]
    row: list[Cell] = []
    for done, cell in enumerate(own):
        theirs = rows.get(cell.opponent or 0)
        free = range(len(row), len(cells) - len(own) + done + 1)
        round = next((n for n in free if theirs and theirs[n].opponent == label), len(row))
        row += [EMPTY] * (round - len(row)) + [cell]
    return row + [EMPTY] * (len(cells) - len(row))


def _refuse_unreadable(table: Table, read: list[list[Cell | None]], pairings: Pairings) -> None:
    """Refuse unreadable cells. A mere word, in a round in which nobody met them, is no game."""
    unread = [(n, r) for n, row in enumerate(read) for r, cell in enumerate(row) if cell is None]
    if not unread:
        return
    named = {(cell.opponent, r) for row in pairings.cells for r, cell in enumerate(row)}
    problems, words = [], []
    for index, round in unread:
        row = table.rows[index]
        text = row.cell(table.rounds[round])
        if (pairings.labels[index], round) in named or any(c in "123456789½#" for c in text):
            sentence = "{cell!r} is not a result, for {name} in round {round}. {advice}"
            facts = {"name": table.names[index], "round": round + 1, **unreadable(text, NOTATIONS)}
            problems.append(table.fault(row.line, "result-unreadable", sentence, **facts))
        words.append(text[:20])
    if problems:
        raise InputError(problems)
    table.note(
        "cell-unknown",
        "{cells:# cell|# cells} with {words} counted as not paired, on line {lines:5}. For a bye "
        "with points, write them, as in -1 or -½.",
        warning=True,
        cells=len(words),
        lines=sorted({table.rows[index].line for index, _ in unread}),
        words=[Phrase("{word!r}", word=word) for word in dict.fromkeys(words)],
    )


def _refuse_cut_off(table: Table, pairings: Pairings) -> None:
    named = {cell.opponent for row in pairings.cells for cell in row if cell.opponent}
    missing = named - set(pairings.labels)
    count = len(table.rows)
    if len(missing) > 2 or (missing and count == PAGE_ROWS):
        sentence = (
            "the table is cut off: it has {rows:# row|# rows}, but names opponents up to no. "
            "{highest}. Save or copy the whole table. On chess-results.com, first choose "
            '"Show complete list" (&zeilen=99999 in the address).'
        )
        fault = table.fault(None, "opponents-cut-off", sentence, rows=count, highest=max(missing))
        raise NoGamesError(fault)
