"""Turns the rows of a list into games between players."""

import re
from collections import Counter

from tiebreak.formats.building.players import NO_COLOURS, Pairing
from tiebreak.formats.building.roster import spelling
from tiebreak.formats.game_lists.columns import meaning
from tiebreak.formats.game_lists.results import NO, as_forfeit, bye_result, game_result, spoiled
from tiebreak.formats.game_lists.rows import Line, Lines
from tiebreak.formats.game_lists.sides import from_text, whole_number
from tiebreak.model.notation import read_game_result, write_result
from tiebreak.model.notes import Note
from tiebreak.model.words import listed

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type


_SCORES = tuple("01½+-")
_THREE_FOR_A_WIN = {"3-0": "1-0", "1-1": "1/2-1/2", "0-3": "0-1"}
_BYES_OF_THREE = {"3": "bye", "1": "half"}
_MINUS = (
    "Write -/+ if the second player won by forfeit, -/- if neither came, or * if it is to come."
)
# For each guess: what is said, with the games in place of the braces, and whether it is a warning.
_GUESSES = {
    "byes-inferred": (
        "These byes have no result, and count as a win: {}. Write bye, half or zero there.",
        True,
    ),
    "opponents-missing": (
        "These have a game's result but no opponent, and count as byes: {}. "
        "Name the opponent, or write bye, half or zero.",
        True,
    ),
    "rests-inferred": (
        "Everybody has a bye in turn, which is read as the rest of a round robin, with no points. "
        "To score them, write bye as the result.",
        False,
    ),
    "byes-lost": (
        "The bye stands first here and is given the win, so these score nothing: {}. "
        "For a point, write 0-1 or bye as the result.",
        True,
    ),
    "lone-minus": (
        "Beside results of +, a lone - is taken as a forfeit that the second player won: {}. "
        "If neither came, write -/-.",
        True,
    ),
    "forfeits-inferred": ("By what is noted beside them, these are forfeits: {}.", False),
    "lone-scores": ("A result of one figure, 1 or 0, is taken as White's or the first's.", False),
    "black-first": (
        "Black's column stands before White's, and 1-0 is taken as a win for White. "
        "If it is Black's, swap the two headings or the results.",
        True,
    ),
}


def scores_three_for_a_win(lines: Lines) -> bool:
    """Whether the games that were played end `3-0`, `1-1` and `0-3`, and in no other way."""
    texts = {_squeezed(text) for text in _written_games(lines) if text[:1].isdigit()}
    return "1-1" in texts and len(texts) > 1 and texts <= _THREE_FOR_A_WIN.keys()


def _written_games(lines: Lines) -> set[str]:
    column, scores = lines.columns.single.get("result"), lines.columns.paired.get("score", ())
    rows = (line.row for line in lines.all if line.first and line.second)
    return {row.cell(column) or "-".join(filter(None, map(row.cell, scores))) for row in rows}


def _squeezed(text: str) -> str:
    return re.sub(" ?[-–:] ?", "-", text)


def _rests(lines: Lines) -> bool:
    """Whether all have a bye in turn, with nothing written beside it, as in a round robin."""
    alone = [line for line in lines.all if not (line.first and line.second)]
    outcome = (lines.columns.single.get("result"), *lines.columns.paired.get("score", ()))
    if not alone or any(
        line.stand_in != "bye" or any(map(line.row.cell, outcome)) for line in alone
    ):
        return False
    everybody = {side.name for line in lines.all for side in (line.first, line.second) if side}
    byes = Counter(side.name for line in alone for side in (line.first, line.second) if side)
    return byes.keys() == everybody and len(set(byes.values())) == 1 and len(byes) > 2


def read_games(lines: Lines, three: bool = False) -> list[Pairing]:
    """One pairing for each row that has no fault of its own. With `three`, a win may be `3-0`."""
    pairings = []
    guesses: dict[str, list[Line]] = {}
    three = three and scores_three_for_a_win(lines)
    signs, rests = "+" in _written_games(lines), _rests(lines)
    for line in lines.all:
        if (text := result_text(lines, line)) is not None:
            text = _THREE_FOR_A_WIN.get(_squeezed(text), text) if three else text
            if not (line.first and line.second):
                text = _BYES_OF_THREE.get(text, text) if three else text
                result, guess = ("zero", "rests-inferred") if rests else _bye(lines, line, text)
            elif text not in ("-", "–"):
                result, guess = _game(lines, line, text)
            elif signs and not line.row.loose:  # there it may be a piece of `- - +`
                result, guess = "-/+", "lone-minus"
            else:
                lines.refuse(line.row, f"'-' could mean several things, for {line.about}. {_MINUS}")
                continue
            pairings.append(_coloured(lines, line, pairing_of(lines, line, result)))
            guesses.setdefault(guess, []).append(line)
    for code, (told, warning) in _GUESSES.items():
        if code in guesses:
            games = listed(f"{line.about} (line {line.row.line})" for line in guesses[code])
            lines.notes.append(Note(code, told.format(games), warning))
    return _each_once(pairings) if lines.columns.by_player else pairings


def _game(lines: Lines, line: Line, text: str) -> tuple[str, str]:
    """The result, and the code of any guess that it took."""
    columns, row = lines.columns, line.row
    result = game_result(re.sub(r"^[bB]\b", "0-1", text) if columns.coloured else text)
    marked = row.cell(columns.single.get("forfeit")).lower() not in NO
    if forfeit := as_forfeit(
        result, "forfeit" if marked else row.cell(columns.single.get("remark"))
    ):
        return forfeit, "forfeits-inferred"
    white, black = columns.paired.get("name", (0, 1))
    if columns.coloured and black < white and "score" not in columns.paired and text[:1].isdigit():
        return result, "black-first"
    return result, "lone-scores" if text in ("1", "0") and not columns.by_player else ""


def _bye(lines: Lines, line: Line, text: str) -> tuple[str, str]:
    result = bye_result(text, line.stand_in, second=line.first is None)
    if line.stand_in == "bye" and not text:
        return result, "byes-inferred"
    if line.stand_in == "bye" and not line.first and game_result(text).startswith(("1-0", "+/-")):
        return result, "byes-lost"
    return result, "opponents-missing" if not line.stand_in and _is_a_game(text) else ""


def pairing_of(lines: Lines, line: Line, result: str) -> Pairing:
    """The row as a pairing. Somebody who is alone comes first, whichever column they are in."""
    single, row = lines.columns.single, line.row
    first, *others = (side for side in (line.first, line.second) if side)
    board = row.cell(single.get("board"))
    return Pairing(
        line.round,
        first,
        others[0] if others else None,
        result,
        whole_number(re.split(r"[./]", board)[-1] or board) if board else None,
        row.line,
        None if lines.columns.coloured else NO_COLOURS,
        row.cell(single.get("section", single.get("event"))),
    )


def result_text(lines: Lines, line: Line) -> str | None:
    """The result from whichever columns hold it; None, with a fault, if it cannot be used."""
    columns, row = lines.columns, line.row
    text = _plain(row.cell(columns.single.get("result")))
    at = columns.single.get("result")
    if at is not None and row.cell(at + 1) in ("-", "–", ":") and row.cell(at + 2)[:1] in _SCORES:
        text = "".join(row.cells[at : at + 3])  # spread over three cells
    scores = [_plain(row.cell(column)) for column in columns.paired.get("score", ())]
    for cell in (text, *scores):
        if len(cell) > 3 and (cause := spoiled(cell)):
            lines.refuse(row, f"{cell!r} is not a result, for {line.about}. {cause}")
            return None
    if row.cell(columns.width)[:1].isdigit() and row.cells[columns.width - 1].isdecimal():
        lines.refuse(
            row,
            f"the row of {line.about} has more cells than there are headings. "
            "Put quotes round any cell that holds a comma, or write 1/2 for a half.",
        )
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


def _plain(cell: str) -> str:
    return cell.translate(_FULL_WIDTH).rstrip(".") or cell


def _by_winner(line: Line, winner: str) -> str:
    for side, result in ((line.first, "1-0"), (line.second, "0-1")):
        if side and winner and spelling(winner) in (spelling(side.name), str(side.number)):
            return result
    return winner


def _coloured(lines: Lines, line: Line, pairing: Pairing) -> Pairing:
    """Follow a column that gives the first player's colour. Black is `B`, where `W` is White."""
    column = lines.columns.single.get("colour")
    if column is None or lines.columns.coloured or not pairing.black:
        return pairing
    text = line.row.cell(column).lower()
    colour = {"w": "white", "b": "black", "s": "black", "z": "black"}.get(text) or meaning(text)[0]
    if text and colour not in ("white", "black"):
        lines.refuse(line.row, f"{text!r} is not a colour, for {line.about}. Write white or black.")
    if colour == "black":
        return _turned(pairing)._replace(fields=None)
    return pairing._replace(fields=None) if colour else pairing


def _turned(pairing: Pairing) -> Pairing:
    sides = read_game_result(pairing.result)
    return pairing._replace(
        white=pairing.black or pairing.white,
        black=pairing.white,
        result=write_result(sides[1], sides[0]) if sides else pairing.result,
    )


def _each_once(pairings: list[Pairing]) -> list[Pairing]:
    """Drop the second telling of a game that each of its players has a row for."""
    seen: set[object] = set()
    kept = []
    for each in pairings:
        if each.black and each.round:
            names = [(side.number, spelling(side.name)) for side in (each.white, each.black)]
            results = read_game_result(each.result) or (each.line, each.line)
            sides = list(zip(names, results, strict=True))
            telling = (each.round, frozenset(sides) if each.fields else tuple(sides))
            if telling in seen:
                continue
            seen.add(telling)
        kept.append(each)
    return kept
