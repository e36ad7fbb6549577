"""Results as people write them: `1-0`, `½-½`, `+/-`, `bye`."""

import re
from functools import lru_cache

from tiebreak.model.bye_words import bye_named
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.results import Result

Results = tuple[Result, Result]  # White's and Black's

_GAMES = {"1": Result.WIN, "=": Result.DRAW, "0": Result.LOSS}
_FORFEITS = {"1": Result.FORFEIT_WIN, "=": Result.FORFEIT_DRAW, "0": Result.FORFEIT_LOSS}
_SIGNS = {"+": Result.FORFEIT_WIN, "-": Result.FORFEIT_LOSS}
_HALF = re.compile(r"1/2|0?[.,]50?|0?½")
_WHOLE = re.compile(r"(?<=[01])[.,]0+")
_FORFEIT_MARK = re.compile(r"\(?(?:forfeit|default|walkover|kampflos|w/?o|ff?|k)\)?")
_DASHES = str.maketrans("–—−‑", "----")
_BYE_SIGNS = {
    Result.PAIRING_BYE: "u 1 + 1-0 +- 1:0",
    Result.FULL_BYE: "f",
    Result.HALF_BYE: "h = =-= =-0 =:=",
    Result.ZERO_BYE: "z 0 - 0-0 0-1 0:0",
}
_BYE_BY_SIGN = {sign: bye for bye, signs in _BYE_SIGNS.items() for sign in signs.split()}
_WRITTEN = dict(zip(Result, "1 1/2 0 + 1/2F - bye full half zero *".split(), strict=True))

GAME_RESULTS = ("1-0", "1/2-1/2", "0-1")


def _plain(text: str) -> str:
    squeezed = "".join(text.translate(_DASHES).lower().split())
    return _WHOLE.sub("", _HALF.sub("=", squeezed))


@lru_cache(maxsize=256)
def read_game_result(text: str) -> Results | None:
    """White's and Black's results, or None if `text` is no result. `1-1` is read as written."""
    plain = _plain(text)
    if plain in ("*", ""):
        return Result.PLAYING, Result.PLAYING
    if plain in ("=", "draw"):
        return Result.DRAW, Result.DRAW
    unmarked, marks = _FORFEIT_MARK.subn("", plain)
    if signs := re.fullmatch(r"([+-])[-:/]?([+-])", unmarked):
        return _SIGNS[signs[1]], _SIGNS[signs[2]]
    if digits := re.fullmatch(r"([10=])[-:/x]([10=])", unmarked):
        sides = _FORFEITS if marks else _GAMES
        return sides[digits[1]], sides[digits[2]]
    return None


def is_more_than_a_game(own: Result, other: Result) -> bool:
    """Whether a result as read gives out too much, as `1-1` and `1-½` do."""
    return own is not Result.PLAYING and own % 3 + other % 3 < 2


@lru_cache(maxsize=256)
def read_bye(text: str) -> Result | None:
    """The result of somebody with no opponent, or None if `text` is no bye."""
    return _BYE_BY_SIGN.get(re.sub(r"(?<=[a-z])-", "", _plain(text))) or bye_named(text)


def write_result(own: Result, other: Result | None = None) -> str:
    """The spelling that `read_game_result`, or with one side `read_bye`, reads back."""
    if other is None or own is Result.PLAYING:
        return _WRITTEN[own]
    if Result.FORFEIT_DRAW in (own, other):
        return "-".join("1/2F" if side is Result.FORFEIT_DRAW else "0F" for side in (own, other))
    return f"{_WRITTEN[own]}{'/' if own.is_forfeit else '-'}{_WRITTEN[other]}"


def not_a_result(text: str, game: Phrase | None = None) -> Message:
    """The error for what `read_game_result` cannot read."""
    told = (
        "{text!r} is not a result{game:?, for {game}|}. Write 1-0, 1/2-1/2, 0-1, +/- or -/+ "
        "(forfeits), -/- (both absent), 0-0, or * (playing)."
    )
    return Message("not-a-result", told, text=text, game=game)


def not_a_bye(text: str, name: object = None) -> Message:
    """The error for what `read_bye` cannot read. `name` is who has no opponent."""
    told = (
        "{name} has no opponent, and {text!r} is not a bye. "
        "Name the opponent, or write bye, full, half or zero."
        if name
        else "{text!r} is not a bye. Write bye, full, half or zero."
    )
    return Message("not-a-bye", told, text=text, name=name)


def more_than_a_game(text: str, game: Phrase | None = None) -> Message:
    """The error for a result such as `1-1`."""
    told = "{text!r} gives out more than one game{game:?, for {game}|}. Correct it."
    return Message("more-than-a-game", told, text=text, game=game)
