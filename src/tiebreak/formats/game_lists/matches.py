"""Turns the rows of a list into matches between teams."""

from fractions import Fraction

from tiebreak.formats.building.matches import Match
from tiebreak.formats.game_lists.games import pairing_of, result_text
from tiebreak.formats.game_lists.results import bye_result, game_result, match_score
from tiebreak.formats.game_lists.rows import Line, Lines
from tiebreak.formats.game_lists.sides import whole_number
from tiebreak.model.errors import InputError
from tiebreak.model.matches import Boards
from tiebreak.model.notation import read_bye, read_game_result
from tiebreak.model.results import exact

MATCH_SPELLINGS = "the game points (2.5-1.5), +/- or -/+ (forfeits), or * (playing)"


def lists_matches(lines: Lines) -> bool:
    """Teams are named, or `Home` and `Away` have scores that no one game gives."""
    columns = lines.columns
    if columns.paired.keys() & {"name", "last name"}:
        return False
    if "side" not in columns.paired or "boards" in columns.single:
        return True
    results = [at for at in (columns.single.get("result"),) if at is not None]
    texts = (
        "-".join(filter(None, map(line.row.cell, at)))
        for line in lines.all
        for at in (results, columns.paired.get("score", ()))
    )
    totals = [sum(score) for text in texts if (score := match_score(text))]
    return 2 * sum(total > 1 for total in totals) > len(totals)


def team_numbers(lines: Lines) -> dict[str, int]:
    """The start number of each team that a list of boards gives one."""
    columns = list(
        zip(lines.team_columns, lines.columns.paired.get("team number", ()), strict=False)
    )
    cells = {(line.row.cell(a), line.row.cell(b)) for line in lines.all for a, b in columns}
    return {team: number for team, text in sorted(cells) if (number := whole_number(text))}


def read_matches(lines: Lines) -> list[Match]:
    """One match for each row that has no fault of its own."""
    matches = []
    for line in lines.all:
        if result_text(lines, line) is not None:
            try:
                matches.append(_match(lines, line))
            except InputError as error:
                lines.refuse(line.row, f"for {line.about}, {error.problems[0]}")
    return matches


def _match(lines: Lines, line: Line) -> Match:
    columns, row = lines.columns, line.row
    text = row.cell(columns.single.get("result"))
    cells = [row.cell(column) for column in columns.paired.get("score", ())] or ["", ""]
    if not text and set(cells) <= {"+", "-"}:
        text, cells = "/".join(cells), ["", ""]
    own, theirs = (_points(cell) if cell else None for cell in cells)
    if score := match_score(text):
        if (own, theirs) not in ((None, None), score):
            raise InputError(f"the result {text!r} is not what the scores say. Correct one.")
        text, (own, theirs) = "", score
    if not (line.first and line.second):
        return _alone(lines, line, text, own if line.first else theirs)
    sides = read_game_result(game_result(text))
    if sides is None or sides[0].is_game:
        raise InputError(f"{text!r} is not the result of a match. Write {MATCH_SPELLINGS}.")
    if (own is None) != (theirs is None):
        raise InputError("only one team has a score. Add the other.")
    first, second = [_boards(row.cell(at)) for at in columns.paired.get("boards", ())] or [(), ()]
    for boards, total in ((first, own), (second, theirs)):
        if boards and None not in boards and sum(filter(None, boards)) != total:
            raise InputError("the boards do not add up to the score. Correct one of the two.")
    return Match(pairing_of(lines, line, game_result(text)), (own, theirs), (first, second))


def _alone(lines: Lines, line: Line, text: str, score: Fraction | None) -> Match:
    result = bye_result(text, line.stand_in, second=line.first is None)
    if not text and score is not None:
        result = "zero" if not score else "bye"
    elif score is None and text[:1].isdigit() and text != "1" and not read_bye(result):
        result, score = "bye", _points(text)
    return Match(pairing_of(lines, line, result), (score, None))


def _points(text: str) -> Fraction:
    points = exact(text.replace("1/2", "½").replace(" ", ""))
    if points < 0:
        raise InputError(f"{text!r} is not a score. Write game points from 0 up.")
    return points


def _boards(text: str) -> Boards:
    """`1 0.5 * 0`: one team's points on each board, `*` for a game in play."""
    return tuple(None if part == "*" else _points(part) for part in text.split())
