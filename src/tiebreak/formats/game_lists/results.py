"""Results and absent opponents, in the words that clubs use for them."""

import re
from fractions import Fraction
from functools import lru_cache

from tiebreak.formats.headings import Role, heading_key, role_of
from tiebreak.model.bye_words import bye_named, may_be_a_name
from tiebreak.model.errors import InputError
from tiebreak.model.notation import Results, read_bye, read_game_result
from tiebreak.model.results import Result, exact

WHITE_WINS, BLACK_WINS = (Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN)
WHITE_ABSENT = (Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
BLACK_ABSENT = (Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
_DRAWN, _PLAYING = (Result.DRAW, Result.DRAW), (Result.PLAYING, Result.PLAYING)
_OUTCOMES = {
    heading_key(word): results
    for results, words in {
        WHITE_WINS: "w win won whitewins whitewon whitewin",
        BLACK_WINS: "l loss lost blackwins blackwon blackwin",
        _DRAWN: "d draw drawn drew tie tied stalemate tablas empate remis remise rem nulle nul "
        "patta ничья",
        _PLAYING: "pending playing ongoing postponed adjourned tbd tbc tba pendiente",
    }.items()
    for word in words.split()
}
_LONE = {
    "1": WHITE_WINS,
    "0": BLACK_WINS,
    "+": BLACK_ABSENT,
    "?": _PLAYING,
    "...": _PLAYING,
    "…": _PLAYING,
}
_BY_COLOUR: dict[Role | None, Results] = {Role.WHITE: WHITE_WINS, Role.BLACK: BLACK_WINS}
_NO_VALUE = ("N/A", "n/a", "NA", "NaN", "None", "NULL", "null")  # as programs write an empty cell
_FORFEITED = re.compile(
    r"(.+?) ?[(,]?(?:by |on )?(?:forf[ae]it|def(?:ault)?|ff|kl|inc|w[./]?o|(?<=[01])r|regl)\.?\)?",
    re.IGNORECASE,
)
YES = frozenset("yes y x 1 true si sí sim ja oui да".split())
NO = frozenset(["", *"no n 0 - false none n/a nan played não nein non nee нет".split()])
_LETTERS = {
    **dict.fromkeys(("1x-0f", "x-f", "1-f", "w/o-def"), BLACK_ABSENT),
    **dict.fromkeys(("0f-1x", "f-x", "f-1", "def-w/o"), WHITE_ABSENT),
    **dict.fromkeys(
        ("f-f", "doubleforfeit", "doubledefault"), (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)
    ),
}
_APART = re.compile(r"(1(?= 0)|0(?= 1)|½(?= ½)) (.)")  # not `1 ½`, which is two games
_LONGEST_RESULT = 40
_AS_BYE = (Result.PAIRING_BYE, Result.HALF_BYE, Result.ZERO_BYE)  # for a win, a draw, a loss
_SCORE = r"(\d{1,4}(?:[.,]\d{1,4})?½?|½|[.,]\d{1,4})"
_MATCH = re.compile(rf"{_SCORE} ?[-–—−:x] ?{_SCORE}")
_MONTH = r"(?:jan|feb|mar|apr|ma[iy]|ene|fev|fév|mrz|mär|янв|фев|мар)\w*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-./])\d\d?\1\d\d(?:\d\d)?(?:[ T][\d:]+)?|\d\d?[-./ ]*{_MONTH}(?:[-./ ]*\d+)?"
    rf"|{_MONTH}[-./ ]*\d+|\d\d?:\d\d(?::\d\d)?(?: [ap]m)?|[34]\d{{4}}",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def nobody(name: str) -> Result | None:
    """The kind of bye, if `name` stands in for an opponent who does not exist."""
    if name in _NO_VALUE:
        return Result.PAIRING_BYE
    # The words are written small, and the surnames Frei and Noone are not.
    return None if name not in ("frei", "noone") and may_be_a_name(name) else bye_named(name)


def _both_sides(text: str) -> Results | None:
    return read_game_result(text) or _LETTERS.get(text.lower().replace(" ", ""))


@lru_cache(maxsize=256)
def game_result(text: str) -> Results | None:
    """The result of a game, or None. A lone score or word is the first side's."""
    text = text.removeprefix("'").strip()
    if results := _both_sides(text):
        return results
    if apart := _APART.fullmatch(text):
        return read_game_result(f"{apart[1]}-{apart[2]}")
    if len(text) < _LONGEST_RESULT and (marked := _FORFEITED.fullmatch(text)):
        results = game_result(marked[1])
        return results and as_forfeit(results)
    lone = _LONE.get(re.sub(r"[.,]0+$", "", text))
    return lone or _BY_COLOUR.get(role_of(text)) or _OUTCOMES.get(heading_key(text))


def bye_result(text: str, opponent: Result | None, *, second: bool = False) -> Result | None:
    """The bye or forfeit of somebody whose `opponent` is empty, or is what `nobody` gives.

    `second` says that they stand in the second column, so that their `1` is in `0-1`.
    """
    text = text.removeprefix("'").strip()
    if results := _both_sides(text):
        own = results[second]
        if own is Result.PLAYING:
            return opponent
        bye: Result | None = own if own.is_forfeit and not opponent else _AS_BYE[own % 3]
    else:
        bye = nobody(text) or read_bye(text)
        if not bye and (results := game_result(text)) and results[0].is_game:
            bye = _AS_BYE[results[0]]
        elif not bye and results == _PLAYING:
            return opponent
    asked_for = opponent in (Result.ZERO_BYE, Result.FULL_BYE)
    return Result.FULL_BYE if asked_for and bye is Result.PAIRING_BYE else bye


@lru_cache(maxsize=256)
def match_score(text: str) -> tuple[Fraction, Fraction] | None:
    """The game points of `2½:1½`, or None."""
    found = _MATCH.fullmatch(re.sub(r" ?1/2", "½", text.removeprefix("'")))
    try:
        return (exact(found[1]), exact(found[2])) if found else None
    except InputError:
        return None


@lru_cache(maxsize=256)
def spoiled(text: str) -> bool:
    """Whether a spreadsheet has made a date, a time or an error such as `#NAME?` of a result."""
    return len(text) > 3 and bool(text.startswith(("#", "Err:")) or _DATE.fullmatch(text))


def as_forfeit(results: Results) -> Results | None:
    """`+/-` for `1-0`. None unless `results` are those of a finished game."""
    if not results[0].is_game:
        return None
    return Result(results[0] + Result.FORFEIT_WIN), Result(results[1] + Result.FORFEIT_WIN)
