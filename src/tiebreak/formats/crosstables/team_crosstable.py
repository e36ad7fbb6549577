"""A team crosstable, whose cells hold game points."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tiebreak.formats.crosstables.cell_meanings import Notation
from tiebreak.formats.crosstables.opponents_by_round import Pairings
from tiebreak.formats.crosstables.round_cells import BYE, Cell
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.figures import read_figure
from tiebreak.formats.headings import Role
from tiebreak.model.matches import match_entry
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects
from tiebreak.model.results import ABSENT, STANDARD, STANDARD_MATCH, ZERO, Entry, Result, Scoring
from tiebreak.model.tournament import Score, TeamPlay

_SCALES = (STANDARD_MATCH, Scoring(3, 1, 0), STANDARD, Scoring(3, 2, 1))
_BYES = (Result.PAIRING_BYE, Result.HALF_BYE, Result.ZERO_BYE)


class Matches(NamedTuple):
    """Each team's entries, the scales they are on, and the columns that state its totals."""

    entries: list[list[Entry]]
    scoring: Scoring
    play: TeamPlay
    totals: dict[Score, int]


def holds_matches(table: Table, pairings: Pairings) -> bool:
    """Whether the scores are game points: the rows are teams, or no single game pays them."""
    scores = {cell.score for row in pairings.cells for cell in row if cell.opponent and cell.score}
    if table.of_teams and _holds_match_points(table, pairings):
        table.note(
            "match-points-only",
            "The cells were read as match points. With no game points, the teams are ranked as "
            "players are. If the cells are game points, head their total GP.",
        )
        return False
    if table.of_teams:
        return any(score > 1 for score in scores)
    large = {score for score in scores if score > 1}
    return len(large) > 2 and pairings.has_rounds


def _holds_match_points(table: Table, pairings: Pairings) -> bool:
    """Whether the cells are 2, 1, 0 or 3, 1, 0, and add up to the only score, as in Vega."""
    if Role.POINTS not in table.roles or table.columns(Role.MATCH_POINTS, Role.GAME_POINTS):
        return False
    totals = map(read_figure, table.texts(table.column(Role.POINTS)))
    sums = (sum(cell.score or ZERO for cell in own) for own in pairings.cells)
    agreeing = sum(total == earned for total, earned in zip(totals, sums, strict=True))
    scoring = Notation(cell for row in pairings.cells for cell in row).scoring
    return scoring != STANDARD and 2 * agreeing > len(table.rows)


def read_matches(table: Table, pairings: Pairings, columns: list[int]) -> Matches:
    """`columns` are those that may hold the match points and the game points."""
    sides = _sides(pairings)
    boards = _boards(table, sides)
    colours = Notation(cell for row in pairings.cells for cell in row).colours
    stated = {n: [read_figure(text) for text in table.texts(n)] for n in columns}

    def entries(scoring: Scoring, bye: Result | None) -> list[list[Entry]]:
        return [
            [
                _entry(cell, reply, scoring, boards, bye)._replace(colour=colours.get(cell.colour))
                for cell, reply in own
            ]
            for own in sides
        ]

    def best_column(totals: list[Fraction], role: Role, taken: int = -1) -> tuple[int, int]:
        """How many of the totals the best column states, and which it is; -1 for none."""
        free = [n for n in columns if table.roles[n] is role] or [n for n in columns if n != taken]
        fits = [(sum(a == b for a, b in zip(stated[n], totals, strict=True)), -n) for n in free]
        count, column = max(fits, default=(0, 0))
        return (count, -column) if 2 * count > len(totals) or role in table.roles else (0, -1)

    has_byes = any(_bye_points(cell, boards) for own in sides for cell, _ in own)
    first = entries(STANDARD_MATCH, None)
    games = [sum((entry.game_points or ZERO for entry in own), ZERO) for own in first]
    _, game_column = best_column(games, Role.GAME_POINTS)
    readings = []
    for scoring in _SCALES if columns else _SCALES[:1]:
        for bye in (None, *_BYES) if has_byes else (None,):
            read = entries(scoring, bye)
            totals = [sum((entry.points for entry in own), ZERO) for own in read]
            readings.append((*best_column(totals, Role.MATCH_POINTS, game_column), scoring, read))
    _, match_column, scoring, read = max(readings, key=lambda reading: reading[0])
    found: dict[Score, int] = {"MP": match_column, "GP": game_column}
    found = {score: column for score, column in found.items() if column >= 0}
    primary = _primary(table, found)
    _note_scoring(table, boards, scoring, "MP" in found, has_byes)
    if primary == "GP":
        remedy = Remedy("Give {} for match points.", Setting("primary", "MP"))
        table.note("primary-from-table", "Game points rank first, as in the table.", remedy=remedy)
    return Matches(read, scoring, TeamPlay(boards, primary=primary), found)


def _sides(pairings: Pairings) -> list[list[tuple[Cell, Cell | None]]]:
    """Each cell with the opponent's cell for the same match."""

    def keyed(row: list[Cell]) -> Iterator[tuple[int, Cell]]:
        seen: Counter[int | None] = Counter()
        for round, cell in enumerate(row):
            seen[cell.opponent] += 1
            yield round if pairings.has_rounds else seen[cell.opponent], cell

    rows = list(zip(pairings.labels, pairings.cells, strict=True))
    cells = {(label, cell.opponent, n): cell for label, row in rows for n, cell in keyed(row)}
    return [
        [(cell, cells.get((cell.opponent or 0, label, n))) for n, cell in keyed(row)]
        for label, row in rows
    ]


def _boards(table: Table, sides: list[list[tuple[Cell, Cell | None]]]) -> int:
    """The usual total of a match. A smaller total means empty boards, and a larger a mistake."""
    sums = [
        (cell.score + reply.score, row.line)
        for row, own in zip(table.rows, sides, strict=True)
        for cell, reply in own
        if reply and cell.score is not None and reply.score is not None
    ]
    counts = Counter(total for total, _ in sums if total)
    usual = max(counts, key=lambda total: (counts[total], total), default=Fraction(1))
    if lines := sorted({line for total, line in sums if total > usual}):
        sentence = "a match has {usual} game points, but lines {lines} give out more. Correct them."
        raise table.refusal(None, "match-overpaid", sentence, usual=usual, lines=lines)
    return ceil(usual)


def _bye_points(cell: Cell, boards: int) -> Fraction:
    if cell.opponent:
        return ZERO
    return cell.score or Fraction(boards if cell.mark in ("+", BYE) else 0)


def _entry(
    cell: Cell, reply: Cell | None, scoring: Scoring, boards: int, bye: Result | None
) -> Entry:
    """`bye` is what a bye counts as; None to judge it by its game points."""
    if not cell.opponent:
        points = _bye_points(cell, boards)
        if not points:
            return ABSENT._replace(game_points=ZERO)
        if bye is None:
            bye = Result.PAIRING_BYE if 2 * points > boards else Result.HALF_BYE
        return Entry(Result.PAIRING_BYE, scoring.points(bye), game_points=points)
    theirs = reply.score if reply else None
    if cell.mark == "+" or (cell.score and (cell.forfeit or (reply and reply.mark == "-"))):
        result, points = Result.FORFEIT_WIN, cell.score or Fraction(boards)
    elif cell.mark == "-" or (cell.score == 0 and (cell.forfeit or not theirs) and reply):
        result, points = Result.FORFEIT_LOSS, ZERO
    elif cell.score is None:
        result, points = Result.PLAYING, ZERO
    else:
        theirs = boards - cell.score if theirs is None else theirs
        return match_entry(scoring, cell.opponent, cell.score, theirs)
    return Entry(result, scoring.points(result), cell.opponent, game_points=points)


def _primary(table: Table, found: dict[Score, int]) -> Score:
    """Match points, unless game points are printed first and the table is in their order."""
    if "GP" not in found or found.get("MP", len(table.roles)) < found["GP"]:
        return "MP"
    points = [read_figure(text) or 0 for text in table.texts(found["GP"])]
    ranks = [read_figure(text) or 0 for text in table.texts(table.column(Role.RANK))]
    if all(ranks):
        points = [points[n] for n in sorted(range(len(ranks)), key=ranks.__getitem__)]
    return "GP" if points == sorted(points, reverse=True) else "MP"


def _note_scoring(table: Table, boards: int, scoring: Scoring, stated: bool, byes: bool) -> None:
    table.note(
        "match-scoring",
        "Read as matches on {boards} boards, with match points {win}-{draw}-{loss}{stated:?, as "
        "the table's totals show.|{byes:?, and a bye as a win only with over half the game points|}"
        ". The table states none; add a column headed MP to show another scale.}",
        warning=not stated,
        affects=Affects.NOTHING if stated else Affects.TEAM_POINTS,
        boards=boards,
        win=scoring.win,
        draw=scoring.draw,
        loss=scoring.loss,
        stated=stated,
        byes=byes,
    )
