"""Turns the rows of a list into matches between teams."""

from fractions import Fraction

from tiebreak.formats.building.matches import Match, results_by_score
from tiebreak.formats.game_lists.games import listed_game, result_text
from tiebreak.formats.game_lists.results import bye_result, game_result, match_score
from tiebreak.formats.game_lists.rows import Line, Lines
from tiebreak.formats.game_lists.sides import whole_number
from tiebreak.model.errors import InputError
from tiebreak.model.matches import Boards
from tiebreak.model.messages import Message
from tiebreak.model.notation import not_a_bye
from tiebreak.model.results import Result, exact


def lists_matches(lines: Lines) -> bool:
    """Teams are named, or `Home` and `Away` have scores that no one game gives."""
    columns = lines.columns
    if columns.paired.keys() & {"name", "last name"}:
        return False
    if "side" not in columns.paired or "boards" in columns.single:
        return True
    rows, scores = [line.row for line in lines.all], columns.paired.get("score", ())
    texts = [lines.cell(row, "result") for row in rows]
    texts += ["-".join(filter(None, map(row.cell, scores))) for row in rows]
    totals = [sum(score) for text in texts if (score := match_score(text))]
    return 2 * sum(total > 1 for total in totals) > len(totals)


def team_numbers(lines: Lines) -> dict[str, int]:
    """The start number of each team that a list of boards gives one."""
    numbers = lines.columns.paired.get("team number", ())
    columns = list(zip(lines.team_columns, numbers, strict=False))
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
                told, fault = "for {game}: {fault}", error.messages[0]
                lines.refuse(line.row, fault.code, told, game=line.about, fault=fault)
    return matches


def _match(lines: Lines, line: Line) -> Match:
    columns, row = lines.columns, line.row
    text = lines.cell(row, "result")
    cells = [row.cell(column) for column in columns.paired.get("score", ())] or ["", ""]
    if not text and set(cells) <= {"+", "-"}:
        text, cells = "/".join(cells), ["", ""]
    own, theirs = (_points(cell) if cell else None for cell in cells)
    if score := match_score(text):
        if (own, theirs) not in ((None, None), score):
            told = "The result {text!r} is not what the scores say. Correct one."
            raise InputError(Message("scores-differ", told, text=text))
        text, (own, theirs) = "", score
    if not (line.first and line.second):
        return _alone(lines, line, text, own if line.first else theirs)
    results = game_result(text)
    if results is None or results[0].is_game:
        told = (
            "{text!r} is not the result of a match. Write the game points (2.5-1.5), +/- or -/+ "
            "(forfeits), or * (playing)."
        )
        raise InputError(Message("not-a-match-result", told, text=text))
    if (own is None) != (theirs is None):
        raise InputError(Message("score-missing", "Only one team has a score. Add the other."))
    first, second = [_boards(row.cell(at)) for at in columns.paired.get("boards", ())] or [(), ()]
    for boards, total in ((first, own), (second, theirs)):
        if boards and None not in boards and sum(filter(None, boards)) != total:
            told = "The boards do not add up to the score. Correct one of the two."
            raise InputError(Message("boards-differ", told))
    if by_score := not text.removeprefix("'"):
        results = results_by_score(own, theirs, first)
    return Match(listed_game(lines, line, results), (own, theirs), (first, second), by_score)


def _alone(lines: Lines, line: Line, text: str, score: Fraction | None) -> Match:
    bye = bye_result(text, line.stand_in, second=line.first is None)
    if not text and score is not None:
        bye = Result.PAIRING_BYE if score else Result.ZERO_BYE
    elif score is None and text[:1].isdigit() and text != "1" and not (bye and bye.is_bye):
        bye, score = Result.PAIRING_BYE, _points(text)
    if not bye:
        raise InputError(not_a_bye(text))
    return Match(listed_game(lines, line, (bye, bye)), (score, None))


def _points(text: str) -> Fraction:
    points = exact(text.replace("1/2", "½").replace(" ", ""))
    if points < 0:
        told = "{text!r} is not a score. Write game points from 0 up."
        raise InputError(Message("not-a-score", told, text=text))
    return points


def _boards(text: str) -> Boards:
    """`1 0.5 * 0`: one team's points on each board, `*` for a game in play."""
    return tuple(None if part == "*" else _points(part) for part in text.split())
