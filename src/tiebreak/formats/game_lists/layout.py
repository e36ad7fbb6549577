"""Finds where a list of games begins, and which round each of its rows belongs to."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.game_lists.columns import Columns, find_columns
from tiebreak.formats.game_lists.results import match_score, nobody
from tiebreak.formats.game_lists.typed_lines import LONGEST_LINE, VERSUS, as_game, as_games
from tiebreak.formats.headings import Role, role_of, round_of
from tiebreak.formats.list_headings import meaning
from tiebreak.model.notation import read_game_result

MOST_ROWS_ABOVE = 300
_MOST_HEADINGS_TRIED = 3_000
_MOST_COLUMNS_TRIED = 20
_NAMES = frozenset(("name", "last name", "side", "team"))
_SCORE = re.compile(r"\d{1,2}(?:[.,][05]|½)?|½")
_PAIRINGS_OF = re.compile(
    r"^(?:pairings?|results|paarung\w+|ergebnis\w+|appariements|r[ée]sulta\w+|emparejamientos"
    r"|uitslagen)\W{1,3}(?:(?:for|of|der|de la|van) )?",
    re.IGNORECASE,
)
_ROUND_FIRST = re.compile(r"[\W_]*([^\W\d]+)\W{0,3}(\d{1,9})\b(.*)")
_NUMBER_FIRST = re.compile(r"[\W_]*(\d{1,9})(?:st|nd|rd|th|e|ère|ème|ª|a|-?й)?\W{0,3}(\w+)\b(.*)")


class Layout(NamedTuple):
    """A list's columns, the rows above it, and its own."""

    columns: Columns
    above: Sequence[Row]
    heading: Row | None  # None where the columns had to be guessed
    rows: Sequence[Row]
    round_guessed: bool = False
    # The round that begins at some of `rows`, by index, where a worksheet stands for a round.
    starts: Mapping[int, int] = MappingProxyType({})
    others: Sequence[Row] = ()  # among the list's rows, but none of them


def find_layout(rows: Sequence[Row]) -> Layout | None:
    """The list that `rows` hold, if they hold one."""
    tried = 0
    for at, row in enumerate(rows[:MOST_ROWS_ABOVE]):
        if len(row.cells) < 2 or any(cell[:1].isdigit() for cell in row.cells):
            continue
        if (tried := tried + len(row.cells)) > _MOST_HEADINGS_TRIED:
            break
        if columns := find_columns(row.cells):
            layout = Layout(columns, rows[:at], row, rows[at + 1 :])
            layout = layout if columns.has_results else _with_results_found(layout, row)
            named = columns.paired.keys() & _NAMES
            return _with_rounds_found(layout, row) if named else _with_pairings_split(layout)
    return _without_heading(rows) or _from_lines(rows)


def _with_results_found(layout: Layout, heading: Row) -> Layout:
    """Between the two names, a result or two scores may stand under no heading."""
    columns = layout.columns
    names = sorted(columns.paired.get("name") or columns.paired.get("side") or (0, 0))
    rows = [row for row in layout.rows[:MOST_ROWS_ABOVE] if row.cell(names[1])]
    free = [n for n in range(*names)[:_MOST_COLUMNS_TRIED] if not heading.cell(n)]

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [n for n in free if 2 * sum(bool(test(row.cell(n))) for row in rows) > len(rows)]

    if len(found := mostly(lambda text: is_result(text) or match_score(text))) == 1:
        columns = columns._replace(single={**columns.single, "result": found[0]})
    elif len(found := mostly(_SCORE.fullmatch)) == 2:
        first, second = found if tuple(names) in columns.paired.values() else found[::-1]
        columns = columns._replace(paired={**columns.paired, "score": (first, second)})
    return layout._replace(columns=columns)


def _with_rounds_found(layout: Layout, heading: Row) -> Layout:
    """Under an unknown heading, numbers that count up, with nobody twice in one, are the rounds."""
    columns = layout.columns
    if "round" in columns.single or "name" not in columns.paired:
        return layout
    rows = [row for row in layout.rows if len(row.cells) > 2]
    for column, text in enumerate(heading.cells[:_MOST_COLUMNS_TRIED]):
        if any(meaning(text)) or not rows or rows[0].cell(column) != "1":
            continue
        rounds = [round_number(row.cell(column)) or 0 for row in rows]
        seats = [
            (round, name)
            for round, row in zip(rounds, rows, strict=True)
            for name in map(row.cell, columns.paired["name"])
            if name.strip("-") and not nobody(name)
        ]
        counts_up = all(after - before in (0, 1) for before, after in pairwise(rounds))
        if counts_up and 1 < rounds[-1] <= len(rows) // 2 and len(set(seats)) == len(seats):
            found = columns._replace(single={**columns.single, "round": column})
            return layout._replace(columns=found, round_guessed=True)
    return layout


def _with_pairings_split(layout: Layout) -> Layout | None:
    """`Ann - Bob` in one cell becomes two more cells."""
    columns, width = layout.columns, layout.columns.width
    rows = []
    for row in layout.rows:
        names = VERSUS.split(row.cell(columns.single["pairing"]), maxsplit=1)
        if len(row.cells) > 1 and layout.heading and row.cells != layout.heading.cells:
            row = row._replace(cells=(*map(row.cell, range(width)), *names))
        rows.append(row)
    if not any(len(row.cells) == width + 2 for row in rows):
        return None
    paired = {**columns.paired, "side": (width, width + 1)}
    return layout._replace(
        columns=columns._replace(paired=paired, width=width + 2, coloured=True), rows=rows
    )


def is_result(text: str) -> bool:
    """Whether `text` can be nothing but a game's result."""
    return len(text) > 2 and read_game_result(text) is not None


def _without_heading(rows: Sequence[Row]) -> Layout | None:
    """`1, Ann, Bob, 1-0`, with or without the number, and the result last or in the middle."""
    table = [row for row in rows if len(row.cells) > 2]
    first = next((row for row in table[:5] if any(map(is_result, row.cells))), None)
    if first is None or len(first.cells) > 4:
        return None
    result = next(at for at, cell in enumerate(first.cells) if is_result(cell))
    *number, white, black = (at for at in range(len(first.cells)) if at != result)
    if number and not round_number(first.cell(number[0])):
        return None
    if 2 * sum(is_result(row.cell(result)) for row in table) <= len(table):
        return None
    single = {"result": result}
    if number and any(round_title(row) for row in rows):
        single["board"] = number[0]
    elif number and len({row.cell(number[0]) for row in table}) < max(len(table), 2):
        single["round"] = number[0]
    start = rows.index(table[0])
    is_game = re.search(r"[\d½+*]", table[0].text) or is_result(table[0].cell(result))
    if not (number or is_game) and meaning(table[0].cell(result))[1] == "result":
        return None  # headings, of which one is missing
    if number and not is_game:
        start += 1  # headings that are not known
    columns = Columns(single, {"name": (white, black)}, True, len(first.cells))
    return Layout(columns, rows[:start], None, rows[start:])


def _from_lines(rows: Sequence[Row]) -> Layout | None:
    """`Ann - Bob 1-0`, a line each."""
    if not any(map(as_game, rows[:MOST_ROWS_ABOVE])):
        return None
    lines = as_games(rows)
    start = next((at for at, row in enumerate(lines) if len(row.cells) > 1), len(lines))
    lines = lines[start:]
    others = sum(len(row.cells) == 1 and not round_title(row) for row in lines)
    if 2 * others >= len(lines) or not any(row.cell(1) for row in lines):
        return None
    columns = Columns({"result": 2, "remark": 3}, {"name": (0, 1)}, True, 4)
    return Layout(columns, rows[:start], None, lines)


@lru_cache(maxsize=1024)
def round_number(text: str) -> int | None:
    """3 for `3`, `R3`, `3. Runde`, or `3.12` (round and board)."""
    found = re.fullmatch(r"(\d{1,9})(?:[.,]\d{0,4})?", text)
    return int(found[1]) if found else round_of(text)


def round_title(row: Row) -> tuple[int, str] | None:
    """The number and what follows it, for a row such as `Round 3 on 2026/05/02`."""
    if len(row.cells) - row.cells.count("") > 2:
        return None
    filled = [cell for cell in row.cells if cell]
    if any(map(is_result, filled)):
        return None
    # A date may stand in a second cell, but a name there makes it a game cut short.
    if len(filled) == 2 and not re.search(r"\d", filled[1]):
        return None
    text = _PAIRINGS_OF.sub("", " ".join(filled)[:LONGEST_LINE])
    for pattern, word, number in ((_ROUND_FIRST, 1, 2), (_NUMBER_FIRST, 2, 1)):
        found = pattern.match(text)
        if found and role_of(found[word]) is Role.ROUND:
            return int(found[number]), found[3]
    return None
