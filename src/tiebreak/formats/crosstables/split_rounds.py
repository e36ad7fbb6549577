"""Joins a round that is spread over columns for the opponent, the colour and the result."""

import re
from itertools import pairwise

from tiebreak.formats.crosstables.round_cells import BYE, EMPTY, read_cell
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.figures import plain_dashes
from tiebreak.formats.headings import Role, round_of, round_part
from tiebreak.model.names import name_key

_MOST_PARTS = 4
_OPPONENT = re.compile(r"([1-9][0-9]{0,4}) ?([wbsznpбч]?)", re.IGNORECASE)
_COLOUR = re.compile(r"[wbsznpбч]|white|black|wei(?:ss|ß)|schwarz|wit|zwart|", re.IGNORECASE)
_SCORES = {"w": "1", "d": "½", "l": "0", "win": "1", "draw": "½", "loss": "0", "x": "+", "f": "-"}


def join_split_rounds(table: Table) -> None:
    """Write each round into its first column, as `12w1`, and empty the others."""
    groups = _groups(table)
    if not groups:
        return
    # By part, round and row.
    held = [list(map(table.texts, columns)) for columns in zip(*groups, strict=True)]
    rows = _rows_by_name(table)
    opponent = next((n for n, part in enumerate(held) if _holds_opponents(part, rows)), None)
    if opponent is None:
        return
    kinds = [{text for texts in part for text in texts} for part in held]
    others = [n for n in range(len(held)) if n != opponent and any(kinds[n])]
    colour = next((n for n in others if all(_COLOUR.fullmatch(t.strip("-")) for t in kinds[n])), -1)
    results = [n for n in others if n != colour]
    if not results:
        return
    # A running total may stand beside the result, and has more kinds of value.
    result = min(results, key=lambda n: len(kinds[n]))
    for index, row in enumerate(table.rows):
        cells = [*row.cells, *[""] * (groups[-1][-1] + 1 - len(row.cells))]
        for group in groups:
            texts = [cells[column] for column in group]
            who = _opponent(texts[opponent], rows)
            if who is None:
                sentence = "{opponent!r} is not one row of the table. Give the opponent's number."
                name = texts[opponent][:40]
                raise table.refusal(row.line, "opponent-unknown", sentence, opponent=name)
            for column in group:
                cells[column] = ""
            cells[group[0]] = _joined(who, texts[colour] if colour >= 0 else "", texts[result])
        table.rows[index] = row.with_cells(cells)
    table.rounds = [group[0] for group in groups]
    table.roles += [None] * (groups[-1][-1] + 1 - len(table.roles))
    for column in (column for group in groups for column in group):
        table.roles[column] = Role.OTHER


def _groups(table: Table) -> list[list[int]]:
    """Each round's columns: those whose headings name it, or those up to the next round's."""
    named: dict[int, list[int]] = {}
    for column, heading in enumerate(table.heading.cells):
        if round := round_part(heading) or round_of(heading):
            named.setdefault(round, []).append(column)
    groups = [named.get(round, []) for round in range(1, len(named) + 1)]
    if groups and all(len(group) == 1 for group in groups):
        steps = {after[0] - before[0] for before, after in pairwise(groups)}
        groups = [list(range(first, first + step)) for (first,) in groups for step in steps]
        groups = groups if len(steps) == 1 else []
    sizes = set(map(len, groups))
    return groups if len(sizes) == 1 and 1 < min(sizes) <= _MOST_PARTS else []


def _rows_by_name(table: Table) -> dict[str, int]:
    """Each name's row, counted from 1. A name that two rows share is left out."""
    rows: dict[str, int] = {}
    for row, name in enumerate(map(name_key, table.names), 1):
        rows[name] = 0 if name in rows else row
    return {name: row for name, row in rows.items() if row and name}


def _holds_opponents(part: list[list[str]], rows: dict[str, int]) -> bool:
    """Whether these columns hold opponents: within a round those differ, and results repeat."""
    distinct = filled = 0
    for texts in part:
        named = [_opponent(text, rows) for text in texts]
        distinct += len({who for who in named if who and who != BYE})
        filled += sum(who not in ("", BYE) for who in named)
    return 10 * distinct >= 9 * filled and 2 * distinct > len(part) * len(part[0]) // 2 > 2


def _opponent(text: str, rows: dict[str, int]) -> str | None:
    """The number, with any colour; BYE or nothing for no opponent; None if `text` is neither."""
    if _OPPONENT.fullmatch(text):
        return text
    if not plain_dashes(text).strip("-0 "):
        return ""
    if row := rows.get(name_key(text)):
        return str(row)
    cell = read_cell(text) or EMPTY
    return BYE if cell.mark == BYE else "" if len(text) > 1 and cell.mark.isalpha() else None


def _joined(opponent: str, colour: str, result: str) -> str:
    if opponent in ("", BYE):
        return result or opponent
    colour = colour.strip("-")[:1]
    gap = "" if opponent[-1].isalpha() else colour or ":"
    return opponent + gap + _SCORES.get(result.lower(), result)
