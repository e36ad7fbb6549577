"""The results in the cells of a round-robin grid, one or several to a cell."""

import re
from collections import Counter
from fractions import Fraction

from tiebreak.formats.crosstables.round_cells import LONGEST_CELL, Cell
from tiebreak.formats.crosstables.table import Table, unreadable
from tiebreak.formats.figures import plain_dashes, read_figure
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message
from tiebreak.model.results import HALF, ONE, ZERO

_ONE_GAME = r"1/2|0?[.,]50?|[0-3](?:[.,]0+)?|[-+=½wdlr]"
_GAMES = re.compile(_ONE_GAME)
_SEVERAL_GAMES = re.compile(rf"(?:(?>{_ONE_GAME})[ /;,]{{0,3}}){{1,12}}")
_MATCH = re.compile(r"([0-9.,½]+) ?[-:] ?[0-9.,½]+")
_HALF_AS_DATE = re.compile(r"\d{4}-(?:01-02|02-01)|0?2[-. ]+jan\.?|0?1[-. ]+feb\.?")
_OTHER_SIDE = dict(zip("+-wl", "-+lw", strict=True))
_NOT_PLAYED = ("", ".", "?", "*")
_NOTATION = Message("grid-notation", "Write 1, ½, 0, + or -.")


def plain_cell(text: str) -> str:
    """In lower case, with plain dashes."""
    return plain_dashes(text[: LONGEST_CELL * 2]).lower().removeprefix("'")


def grid_games(
    table: Table, texts: list[list[list[str]]], labels: list[int]
) -> dict[tuple[int, int], list[Cell]]:
    """The games of each participant against each opponent, keyed by their two numbers."""
    games: dict[tuple[int, int], list[Cell]] = {}
    problems, dates = [], False
    for row, name, label, own in zip(table.rows, table.names, labels, texts, strict=True):
        for other, parts in enumerate(own, 1):
            if other == label:
                continue
            games[label, other] = []
            for text in parts:
                plain = plain_cell(text)
                if _HALF_AS_DATE.fullmatch(plain):
                    games[label, other].append(Cell(other, score=HALF))
                    dates = True
                elif (results := cell_results(plain, table.of_teams)) is not None:
                    games[label, other] += [cell._replace(opponent=other) for cell in results]
                else:
                    sentence = "{cell!r} is not a result, for {name} against no. {other}. {advice}"
                    facts = {"name": name, "other": other, **unreadable(text, _NOTATION)}
                    fault = table.fault(row.line, "grid-result-unreadable", sentence, **facts)
                    problems.append(fault)
    if problems:
        raise InputError(problems)
    if dates:
        sentence = "2 January and 1 February were read as draws: a spreadsheet makes them of 1/2."
        table.note("dates-as-draws", sentence)
    _pair_up(games)
    if not table.of_teams and _mirror(games):
        sentence = "Only half of the grid is filled in, so each result was taken for both players."
        table.note("grid-mirrored", sentence)
    return games


def cell_results(text: str, of_teams: bool) -> list[Cell] | None:
    """The games in one cell, or None if it holds no results."""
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
    if text in ("1.5", "1,5"):  # the sum of two games
        return [Cell(score=ONE), Cell(score=HALF)]
    return list(map(_result, _GAMES.findall(text))) if _SEVERAL_GAMES.fullmatch(text) else None


def _result(text: str) -> Cell:
    if text == "r":  # remise
        return Cell(score=HALF)
    score = read_figure(text)
    return Cell(mark=text) if score is None else Cell(score=Fraction(score))


def _mirror(games: dict[tuple[int, int], list[Cell]]) -> bool:
    """Fill in the other half, if every result stands on one side of the diagonal."""
    filled = {pair: cells for pair, cells in games.items() if any(map(has_result, cells))}
    if len({own < other for own, other in filled}) != 1 or len(filled) < 3:
        return False
    if any(cell.score and cell.score > 1 for cells in filled.values() for cell in cells):
        return False
    for (own, other), cells in filled.items():
        games[other, own] = [
            Cell(own, mark=_OTHER_SIDE.get(cell.mark, cell.mark))
            if cell.score is None
            else Cell(own, score=ONE - cell.score)
            for cell in cells
        ]
    return True


def has_result(cell: Cell) -> bool:
    """Whether the game is over."""
    return bool(cell.mark) or cell.score is not None


def _pair_up(games: dict[tuple[int, int], list[Cell]]) -> None:
    """Put both sides' two games in one order. Some grids list each side's White game first."""
    pairs = [
        (cells, games[other, own])
        for (own, other), cells in games.items()
        if own < other and len(cells) == len(games[other, own]) == 2
    ]
    totals = Counter(sum(map(worth, (*cells, *replies))) / 2 for cells, replies in pairs)
    for usual, _ in totals.most_common(1):
        for cells, replies in pairs:
            if _sums(cells, replies[::-1]) == {usual} != _sums(cells, replies):
                replies.reverse()


def _sums(cells: list[Cell], replies: list[Cell]) -> set[Fraction]:
    """The points that each game gave out in all. If the two sides agree, these are equal."""
    return {worth(own) + worth(reply) for own, reply in zip(cells, replies, strict=True)}


def worth(cell: Cell) -> Fraction:
    """What the cell pays, with 1 for a win."""
    marks = {"+": ONE, "w": ONE, "=": HALF, "d": HALF}
    return cell.score if cell.score is not None else marks.get(cell.mark, ZERO)
