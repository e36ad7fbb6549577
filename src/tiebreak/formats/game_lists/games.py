"""Turns the rows of a list into games between players."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from tiebreak.formats.building.players import ListedGame, with_lines
from tiebreak.formats.building.roster import spelling
from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.game_lists.layout import is_result
from tiebreak.formats.game_lists.remarks import denies, says_unplayed, unclear_remarks
from tiebreak.formats.game_lists.results import (
    BLACK_ABSENT,
    NO,
    WHITE_ABSENT,
    WHITE_WINS,
    as_forfeit,
    bye_result,
    game_result,
    spoiled,
)
from tiebreak.formats.game_lists.rows import Line, Lines
from tiebreak.formats.game_lists.sides import from_text, whole_number
from tiebreak.formats.list_headings import meaning
from tiebreak.model.notation import GAME_RESULTS, Results, not_a_bye, not_a_result, read_game_result
from tiebreak.model.notes import Note
from tiebreak.model.results import Result

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
_SCORE = re.compile(r"(?:[01+-]|[01]?[.,][05]|½|1/2) ?[A-Za-z]{0,2}")
_THREE_FOR_A_WIN = {"3-0": "1-0", "1-1": "1/2-1/2", "0-3": "0-1"}
_BYES_OF_THREE = {"3": "bye", "1": "half"}
_GUESSES = {
    "byes-inferred": "These byes have no result, and count as a win: {games}. "
    "Write bye, half or zero there.",
    "opponents-missing": "These have a game's result but no opponent, and count as byes: {games}. "
    "Name the opponent, or write bye, half or zero.",
    "rests-inferred": "Everybody has a bye in turn, which is read as the rest of a round robin, "
    "with no points. To score them, write bye as the result.",
    "byes-lost": "The bye stands first here and is given the win, so these score nothing: {games}. "
    "For a point, write 0-1 or bye as the result.",
    "lone-minus": "Beside results of +, a lone - is taken as a forfeit that the second player won: "
    "{games}. If neither came, write -/-.",
    "forfeits-inferred": "By what is noted beside them, these are forfeits: {games}.",
    "lone-scores": "A result of one figure, 1 or 0, is taken as White's or the first's.",
    "black-first": "Black's column stands before White's, and 1-0 is taken as a win for White. "
    "If it is Black's, swap the two headings or the results.",
}
_SAFE_GUESSES = ("rests-inferred", "forfeits-inferred", "lone-scores")  # the others are warnings
_OF_THE_WHOLE_LIST = ("rests-inferred", "lone-scores", "black-first")  # these name no games


def scores_three_for_a_win(lines: Lines) -> bool:
    """Whether the games that were played end `3-0`, `1-1` and `0-3`, and in no other way."""
    texts = {_squeezed(text) for text in lines.written_results if text[:1].isdigit()}
    return "1-1" in texts and len(texts) > 1 and texts <= _THREE_FOR_A_WIN.keys()


def _squeezed(text: str) -> str:
    return re.sub(" ?[-–:] ?", "-", text)


def _rests(lines: Lines) -> bool:
    """Whether all have a bye in turn, with nothing written beside it, as in a round robin."""
    alone = [line for line in lines.all if not (line.first and line.second)]
    outcome = (lines.columns.single.get("result"), *lines.columns.paired.get("score", ()))
    written = any(line.row.cell(column) for line in alone for column in outcome)
    if written or {line.stand_in for line in alone} != {Result.PAIRING_BYE}:
        return False
    everybody = {side.name for side in lines.everybody()}
    byes = Counter(side.name for line in alone for side in line.sides)
    return byes.keys() == everybody and len(set(byes.values())) == 1 and len(byes) > 2


def read_games(lines: Lines, three: bool = False) -> list[ListedGame]:
    """One game for each row that has no fault of its own. With `three`, a win may be `3-0`."""
    games = []
    guesses: dict[str, list[ListedGame]] = {}
    three = three and scores_three_for_a_win(lines)
    signs, rests = "+" in lines.written_results, _rests(lines)
    plain = _plain_results(lines)
    for at, line in enumerate(lines.all):
        row = line.row
        if line.first and line.second and (results := plain(row)):
            games.append(listed_game(lines, line, results, at))
            continue
        if (text := result_text(lines, line)) is None:
            continue
        if not text and (moved := [side.name for side in line.sides if is_result(side.name)]):
            fault = "the result {text!r} stands where a name belongs. Check the row's cells."
            lines.refuse(row, "result-for-name", fault, text=moved[0])
            continue
        text = _THREE_FOR_A_WIN.get(_squeezed(text), text) if three else text
        if line.first and line.second:
            results, guess = _game(lines, line, text, signs)
        elif rests:
            results, guess = (Result.ZERO_BYE, Result.ZERO_BYE), "rests-inferred"
        else:
            results, guess = _bye(lines, line, _BYES_OF_THREE.get(text, text) if three else text)
        if results:
            game = listed_game(lines, line, results, at)
            games.append(_coloured(lines, line, game))
            guesses.setdefault(guess, []).append(game)
    for code, told in _GUESSES.items():
        if code in guesses:
            named = [] if code in _OF_THE_WHOLE_LIST else with_lines(guesses[code])
            lines.notes.append(Note(code, told, code not in _SAFE_GUESSES, games=named))
    if "remarks-unclear" in guesses:
        lines.notes.append(unclear_remarks(guesses["remarks-unclear"]))
    return _each_once(games) if lines.columns.by_player else games


def _plain_results(lines: Lines) -> Callable[[Row], Results | None]:
    """Reads at once a row whose result is written as we write it, with nothing to qualify it."""
    columns = lines.columns
    white, black = columns.paired.get("name", (0, 1))
    if black < white or "score" in columns.paired or "colour" in columns.single:
        return lambda _: None
    known = {text: read_game_result(text) for text in GAME_RESULTS}
    result, forfeit, remark = map(columns.single.get, ("result", "forfeit", "remark"))

    def read(row: Row) -> Results | None:
        qualified = len(row.cells) > columns.width or row.cell(forfeit) or row.cell(remark)
        return None if qualified else known.get(row.cell(result))

    return read


def _game(lines: Lines, line: Line, text: str, signs: bool) -> tuple[Results | None, str]:
    """The results, and the code of any guess. `signs` says that some result is a lone `+`."""
    columns, row = lines.columns, line.row
    if text in ("-", "–"):
        if signs and not row.loose:  # in a loose row it may be a piece of `- - +`
            return WHITE_ABSENT, "lone-minus"
        told = (
            "'-' could mean several things, for {game}. Write -/+ if the second player won by "
            "forfeit, -/- if neither came, or * if it is to come."
        )
        lines.refuse(row, "minus-unclear", told, game=line.about)
        return None, ""
    black_won = columns.coloured and text[:1] in "bB"
    results = game_result(re.sub(r"^[bB]\b", "0-1", text) if black_won else text)
    if not results:
        lines.report(row, not_a_result(text, line.about))
        return None, ""
    mark = lines.cell(row, "forfeit").lower()
    names = [side.name for side in line.sides]
    unplayed = not (mark in NO or denies(mark)) or says_unplayed(lines.cell(row, "remark"), names)
    if unplayed is not False and (forfeit := as_forfeit(results)):
        return (forfeit, "forfeits-inferred") if unplayed else (results, "remarks-unclear")
    white, black = columns.paired.get("name", (0, 1))
    if columns.coloured and black < white and "score" not in columns.paired and text[:1].isdigit():
        return results, "black-first"
    return results, "lone-scores" if text in ("1", "0") and not columns.by_player else ""


def _bye(lines: Lines, line: Line, text: str) -> tuple[Results | None, str]:
    bye = bye_result(text, line.stand_in, second=line.first is None)
    if not bye:
        lines.report(line.row, not_a_bye(text, line.sides[0].label))
        return None, ""
    if line.stand_in is Result.PAIRING_BYE:
        if not text or game_result(text) == (Result.PLAYING, Result.PLAYING):
            return (bye, bye), "byes-inferred"
        if not line.first and game_result(text) in (WHITE_WINS, BLACK_ABSENT):
            return (bye, bye), "byes-lost"
    return (bye, bye), "opponents-missing" if not line.stand_in and _is_a_game(text) else ""


def listed_game(lines: Lines, line: Line, results: Results, at: int = 0) -> ListedGame:
    """The row as a game. Somebody who is alone comes first, whichever column they are in."""
    row, round, first, second, _, section, _ = line
    first, second = (first, second) if first else (line.sides[0], None)
    board, coloured = _board(row.cell(lines.columns.single.get("board"))), lines.columns.coloured
    return ListedGame(round, first, second, results, board, row.line, coloured, section, None, at)


@lru_cache(maxsize=8192)
def _board(text: str) -> int | None:
    """2 for `2`, and for `7.2`, which is the second board of the seventh match."""
    return whole_number(re.split(r"[./]", text)[-1] or text)


def result_text(lines: Lines, line: Line) -> str | None:
    """The result from whichever columns hold it; None, with a fault, if it cannot be used."""
    columns, row = lines.columns, line.row
    at = columns.single.get("result")
    text = _plain(row.cell(at))
    dash = at is not None and row.cell(at + 1) in ("-", "–", ":")
    if at is not None and dash and _SCORE.fullmatch(text) and _SCORE.fullmatch(row.cell(at + 2)):
        text = "".join(row.cells[at : at + 3])  # spread over three cells
    scores = [_plain(row.cell(column)) for column in columns.paired.get("score", ())]
    for cell in (text, *scores):
        if spoiled(cell):
            told = (
                "{text!r} is not a result, for {game}. A spreadsheet has {formula:?taken it for a "
                "formula|turned it into a date or a time}. Format the column as text, and type "
                "the results again."
            )
            formula = cell.startswith(("#", "Err:"))
            lines.refuse(row, "result-spoiled", told, text=cell, game=line.about, formula=formula)
            return None
    if row.cell(columns.width)[:1].isdigit() and row.cells[columns.width - 1].isdecimal():
        told = (
            "the row of {game} has more cells than there are headings. "
            "Put quotes round any cell that holds a comma, or write 1/2 for a half."
        )
        lines.refuse(row, "row-too-long", told, game=line.about)
        return None
    if text or not (any(scores) or "winner" in columns.single):
        return text
    if not any(scores):
        return _by_winner(line, from_text(row.cell(columns.single["winner"])))
    alone = not (line.first and line.second)
    return scores[line.first is None] if alone else "-".join(scores)


def _is_a_game(text: str) -> bool:
    """`1-0` or `½-½`, which give a second player's score, unlike `1` or `½`."""
    sides = read_game_result(text)
    return sides is not None and sides[0].is_game and bool(re.search("[-–:]", text))


@lru_cache(maxsize=256)
def _plain(cell: str) -> str:
    return cell.translate(_FULL_WIDTH).rstrip(".") or cell


def _by_winner(line: Line, winner: str) -> str:
    for side, result in ((line.first, "1-0"), (line.second, "0-1")):
        if side and winner and spelling(winner) in (spelling(side.name), str(side.number)):
            return result
    return winner


def _coloured(lines: Lines, line: Line, game: ListedGame) -> ListedGame:
    """Follow a column that gives the first player's colour. Black is `B`, where `W` is White."""
    column = lines.columns.single.get("colour")
    if column is None or lines.columns.coloured or not game.black:
        return game
    text = line.row.cell(column).lower()
    colour = {"w": "white", "b": "black", "s": "black", "z": "black"}.get(text) or meaning(text)[0]
    if text and colour not in ("white", "black"):
        told = "{text!r} is not a colour, for {game}. Write white or black."
        lines.refuse(line.row, "not-a-colour", told, text=text, game=line.about)
    if colour == "black":
        game = game._replace(white=game.black, black=game.white, results=game.results[::-1])
    return game._replace(coloured=bool(colour))


def _each_once(games: list[ListedGame]) -> list[ListedGame]:
    """Where both players have a row for one game, and the rows agree, keep the first."""
    seen: set[object] = set()
    kept = []
    for each in games:
        if each.black and each.round:
            names = [(side.number, spelling(side.name)) for side in each.sides]
            sides = tuple(zip(names, each.results, strict=True))
            telling = (each.round, sides if each.coloured else frozenset(sides))
            if telling in seen:
                continue
            seen.add(telling)
        kept.append(each)
    return kept
