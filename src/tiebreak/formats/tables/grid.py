"""Who met whom, from a round-robin grid: a column for each opponent, and no rounds."""

import re
from collections.abc import Sequence
from fractions import Fraction
from string import ascii_lowercase

from tiebreak.formats.tables.cells import Cell
from tiebreak.formats.tables.figures import plain_dashes, read_figure
from tiebreak.formats.tables.headings import heading_key, round_of
from tiebreak.formats.tables.pairings import Pairings, numberings
from tiebreak.formats.tables.printed import remedy
from tiebreak.formats.tables.sheet import Row
from tiebreak.formats.tables.table import Table
from tiebreak.model.errors import InputError, place
from tiebreak.model.limits import check_size
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.results import HALF, ONE, ZERO

_ONE_GAME = r"1/2|0?[.,]50?|[0-3](?:[.,]0+)?|[-+=½wdlr]"
_GAMES = re.compile(_ONE_GAME)
_SEVERAL_GAMES = re.compile(rf"(?:(?>{_ONE_GAME})[ /;,]{{0,3}}){{1,12}}")
_MATCH = re.compile(r"([0-9.,½]+) ?[-:] ?[0-9.,½]+")
_HALF_AS_DATE = re.compile(r"\d{4}-(?:01-02|02-01)|0?2[-. ]+jan\.?|0?1[-. ]+feb\.?")
_NOT_PLAYED = ("", ".", "?", "*")


def opponent_columns(table: Table) -> list[list[int]]:
    """For each opponent, their column, or columns in a double round robin."""
    headings, firsts = table.heading.cells, table.rounds or _named_columns(table)
    if len(firsts) < 2:
        return []
    columns = [[first] for first in firsts]
    for column in range(firsts[0], len(headings)):
        number = round_of(headings[column]) or 0
        if 0 < number <= len(firsts) and column > firsts[number - 1]:
            columns[number - 1].append(column)
    step = firsts[1] - firsts[0]
    if len(columns[0]) == 1 and not any(headings[firsts[0] + 1 : firsts[1]]):
        return [list(range(first, first + step)) for first in firsts]
    return columns


def _named_columns(table: Table) -> list[int]:
    """Columns headed A, B, C, or by the rows' own names or initials."""
    columns: list[int] = []
    for column, heading in enumerate(table.heading.cells):
        if column > table.name_column and heading and len(columns) < len(table.rows):
            words = name_key(table.names[len(columns)]).split()
            key = heading_key(heading)
            if (
                key == ascii_lowercase[len(columns) % 26]
                or sorted(key) == [word[0] for word in words]
                or all(any(w.startswith(part) for w in words) for part in name_key(heading).split())
            ):
                columns.append(column)
    return columns if len(columns) == len(table.rows) else []


def grid_pairings(table: Table) -> Pairings | None:
    """None unless the table is square, with nothing on its diagonal."""
    columns = opponent_columns(table)
    lines = _lines(table, len(columns))
    if not columns or len(lines) != len(columns):
        return None
    whole, table.rows = table.rows, [rows[0] for rows in lines]
    texts = [
        [[row.cell(column) for row in rows for column in each] for each in columns]
        for rows in lines
    ]
    labels = next((n for _, n in numberings(table) if _has_diagonal(texts, n)), None)
    if labels is None:
        table.rows = whole
        return None
    vars(table).pop("names", None)
    table.rounds = sorted(column for each in columns for column in each)
    games = _games(table, texts, labels)
    cycles = max(map(len, games.values()))
    check_size(len(labels), cycles * (len(labels) - 1), table.source)
    if not any(cell.mark or cell.score is not None for own in games.values() for cell in own):
        return None
    cells = [
        [
            own[cycle] if cycle < len(own := games[label, other]) else Cell(other)
            for cycle in range(cycles)
            for other in range(1, len(labels) + 1)
            if other != label
        ]
        for label in labels
    ]
    return Pairings(cells, labels, has_rounds=False)


def _lines(table: Table, opponents: int) -> list[list[Row]]:
    """Each participant's rows: a second cycle may stand on a row with no name."""
    lines: list[list[Row]] = []
    for row in table.rows:
        if lines and len(table.rows) > opponents and not row.cell(table.name_column):
            lines[-1].append(row)
        else:
            lines.append([row])
    return lines


def _has_diagonal(texts: list[list[list[str]]], labels: Sequence[int]) -> bool:
    if max(labels) > len(labels):
        return False
    diagonal = {"".join(row[label - 1]) for row, label in zip(texts, labels, strict=True)}
    return diagonal <= {"0", ""} or not any(re.search(r"[\d½+=]", text) for text in diagonal)


def _games(
    table: Table, texts: list[list[list[str]]], labels: list[int]
) -> dict[tuple[int, int], list[Cell]]:
    games: dict[tuple[int, int], list[Cell]] = {}
    problems, dates = [], False
    for row, name, label, own in zip(table.rows, table.names, labels, texts, strict=True):
        for other, parts in enumerate(own, 1):
            if other == label:
                continue
            games[label, other] = []
            for text in parts:
                plain = plain_dashes(text).lower().removeprefix("'")
                if _HALF_AS_DATE.fullmatch(plain):
                    plain, dates = "½", True
                results = _results(plain, table.of_teams)
                if results is None:
                    problems.append(
                        f"{place(table.source, row.line)}{text[:40]!r} is not a result, for {name} "
                        f"against no. {other}. {remedy(text, 'Write 1, ½, 0, + or -.')}"
                    )
                games[label, other] += [cell._replace(opponent=other) for cell in results or ()]
    if problems:
        raise InputError(problems)
    if dates:
        told = (
            "Dates of 2 January or 1 February were read as draws: a spreadsheet makes them of 1/2."
        )
        table.notes.append(Note("dates-as-draws", told))
    _pair_up(games)
    return games


def _results(text: str, of_teams: bool) -> list[Cell] | None:
    if text in _NOT_PLAYED:
        return [Cell()]
    if of_teams:
        parts = [match[1]] if (match := _MATCH.fullmatch(text)) else re.split(" / |/| ", text)
        cells = [_result(part) for part in parts[:12]]
        return cells if all(cell.score is not None or cell.mark in "+-" for cell in cells) else None
    if forfeit := re.fullmatch(r"([10]) ?(?:ff?|k)", text):
        return [Cell(mark="+" if forfeit[1] == "1" else "-")]
    if match := re.fullmatch(r"(1(?= ?[-:] ?0)|0(?= ?[-:] ?1)|½(?= ?[-:] ?½)) ?[-:] ?.", text):
        return [_result(match[1])]
    if text in ("1.5", "1,5"):
        text = "1½"
    return list(map(_result, _GAMES.findall(text))) if _SEVERAL_GAMES.fullmatch(text) else None


def _result(text: str) -> Cell:
    if text == "r":  # remise
        return Cell(score=HALF)
    score = read_figure(text)
    return Cell(mark=text) if score is None else Cell(score=Fraction(score))


def _pair_up(games: dict[tuple[int, int], list[Cell]]) -> None:
    """Some grids put each side's game with White first, so the two orders are opposite."""
    for (own, other), cells in games.items():
        replies = games[other, own]
        double = own < other and len(cells) == len(replies) == 2
        if double and _sums(cells, replies[::-1]) == 1 < _sums(cells, replies):
            replies.reverse()


def _sums(cells: list[Cell], replies: list[Cell]) -> int:
    """How many different totals the games have. Sides that agree give one."""
    return len({_worth(own) + _worth(reply) for own, reply in zip(cells, replies, strict=True)})


def _worth(cell: Cell) -> Fraction:
    marks = {"+": ONE, "w": ONE, "=": HALF, "d": HALF}
    return cell.score if cell.score is not None else marks.get(cell.mark, ZERO)
