"""Results and absent opponents, in the words that clubs use for them."""

import re
from fractions import Fraction
from functools import lru_cache

from tiebreak.formats.crosstables.headings import Role, heading_key, keyed, role_of
from tiebreak.model.errors import InputError
from tiebreak.model.notation import read_bye, read_game_result, write_result
from tiebreak.model.results import Result, exact

_OUTCOMES = keyed(
    {
        "1-0": "w win won whitewins whitewon whitewin",
        "0-1": "l loss lost blackwins blackwon blackwin",
        "1/2-1/2": "d draw drawn drew tie tied stalemate tablas empate remis remise rem nulle nul "
        "patta ничья",
        "*": "pending playing ongoing postponed adjourned tbd",
    }
)
_NOBODY = keyed(
    {
        "bye": "pab dummy nobody spielfrei freilos descansa libre folga isento exempt exe "
        "vrij oneven riposo свободен выходной noopponent noone nopartner oddman oddplayer",
        "half": "hpb",
        "full": "fpb",
        "zero": "notpaired unpaired absent noemparejado naoemparceirado nichtausgelost "
        "nonapparie nietingedeeld afwezig безпары zpb withdrawn excused entschuldigt abwesend "
        "ausente",
    }
)
# What may stand beside the word bye, as in `Half-point bye`, `BYE (½)` and `Bye 2`.
_BESIDE_BYE = keyed({"half": "half ½ 0.5", "full": "full", "zero": "zero 0", "bye": "1 2 3 4"})
_FILLING = re.compile("bye|points?|pts?|requested")
_NO_VALUE = ("N/A", "n/a", "NA", "NaN", "None", "NULL", "null")  # as programs write an empty cell
_UNPLAYED = re.compile(
    r"forf[ae]it|\bdefault|unplayed|not played|walk.?over|\bw[./]?o\b|\bff\b|no.?show|kampflos"
    r"|incomparec|reglementair|неявк",
    re.IGNORECASE,
)
_FORFEITED = re.compile(
    r"(.+?) ?[(,]?(?:by |on )?(?:forf[ae]it|def(?:ault)?|ff|kl|inc|w[./]?o|(?<=[01])r|regl)\.?\)?",
    re.IGNORECASE,
)
# "Time forfeit" is a game that was played.
_PLAYED = re.compile(r"time|flag|clock|phone|illegal|\bno[nt]?.forf", re.IGNORECASE)
YES = frozenset("yes y x 1 true si sí sim ja oui да".split())
NO = frozenset(["", *"no n 0 - false none n/a nan played não nein non nee нет".split()])
_LETTERS = {
    **dict.fromkeys(("1x-0f", "x-f", "1-f"), "+/-"),
    **dict.fromkeys(("0f-1x", "f-x", "f-1"), "-/+"),
    **dict.fromkeys(("f-f", "doubleforfeit", "doubledefault"), "-/-"),
}
_APART = re.compile(r"(1(?= 0)|0(?= 1)|½(?= ½)) (.)")  # not `1 ½`, which is two games
_LONGEST_RESULT = 40
_AS_BYE = {Result.WIN: "bye", Result.DRAW: "half", Result.LOSS: "zero"}
_SCORE = r"(\d{1,4}(?:[.,]\d{1,4})?½?|½|[.,]\d{1,4})"
_MATCH = re.compile(rf"{_SCORE} ?[-–—−:x] ?{_SCORE}")
_MONTH = r"(?:jan|feb|mar|apr|ma[iy]|ene|fev|fév|mrz|mär|янв|фев|мар)\w*\.?"
_SPOILED = re.compile(
    rf"\d{{1,4}}([-./])\d\d?\1\d\d(?:\d\d)?(?:[ T][\d:]+)?|\d\d?[-./ ]*{_MONTH}(?:[-./ ]*\d+)?"
    rf"|{_MONTH}[-./ ]*\d+|\d\d?:\d\d(?::\d\d)?(?: [ap]m)?|[34]\d{{4}}",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def nobody(name: str) -> str | None:
    """The kind of bye, if `name` stands in for an opponent who does not exist."""
    if name in _NO_VALUE:
        return "bye"
    key = heading_key(name).strip("-")
    if "bye" in key or key in ("half", "full", "zero"):
        rest = _FILLING.sub("", key)
        return _BESIDE_BYE.get(rest) if rest else "bye"
    return _NOBODY.get(key)


@lru_cache(maxsize=256)
def game_result(text: str) -> str:
    """`text` as `read_game_result` knows it. A lone score or word is the first side's."""
    text = text.removeprefix("'").strip()
    if read_game_result(text):
        return text
    if signs := _LETTERS.get(text.lower().replace(" ", "")):
        return signs
    if apart := _APART.fullmatch(text):
        return f"{apart[1]}-{apart[2]}"
    if len(text) < _LONGEST_RESULT and (marked := _FORFEITED.fullmatch(text)):
        return as_forfeit(game_result(marked[1]), "forfeit") or text
    lone = {"1": "1-0", "0": "0-1", "+": "+/-", "?": "*"}.get(re.sub(r"[.,]0+$", "", text))
    by_colour = {Role.WHITE: "1-0", Role.BLACK: "0-1", None: None}.get(role_of(text))
    return lone or by_colour or _OUTCOMES.get(heading_key(text), text)


def bye_result(text: str, opponent: str, *, second: bool = False) -> str:
    """The result of somebody whose `opponent` is empty, or is what `nobody` gives.

    `second` says that they stand in the second column, so that their `1` is in `0-1`.
    """
    text = text.removeprefix("'").strip()
    text = _LETTERS.get(text.lower().replace(" ", ""), text)
    sides = read_game_result(text)
    if sides and sides[0] is Result.PLAYING:
        return opponent or text
    if sides and sides[second].is_forfeit and not opponent:
        return ("+/-", "1/2F-1/2F", "-/+")[sides[second] % 3]
    result = _AS_BYE[Result(sides[second] % 3)] if sides else nobody(text) or text
    if not sides and not read_bye(result) and (game := read_game_result(game_result(text))):
        result = _AS_BYE.get(game[0], text)
    return (
        "full"
        if opponent in ("zero", "full") and read_bye(result) is Result.PAIRING_BYE
        else result
    )


@lru_cache(maxsize=256)
def match_score(text: str) -> tuple[Fraction, Fraction] | None:
    """The game points of `2½:1½`, or None."""
    found = _MATCH.fullmatch(re.sub(r" ?1/2", "½", text.removeprefix("'")))
    try:
        return (exact(found[1]), exact(found[2])) if found else None
    except InputError:
        return None


def spoiled(text: str) -> str:
    """What a spreadsheet did to a result, if it did."""
    if _SPOILED.fullmatch(text):
        done = "has turned it into a date or a time"
    elif text.startswith(("#", "Err:")) and len(text) > 3:
        done = "has taken it for a formula"
    else:
        return ""
    return f"A spreadsheet {done}. Format the column as text, and type the results again."


@lru_cache(maxsize=256)
def as_forfeit(result: str, remark: str) -> str | None:
    """`+/-` for `1-0`, if `remark` says that the game was not played."""
    sides = read_game_result(result)
    if not (sides and sides[0].is_game and _UNPLAYED.search(remark)) or _PLAYED.search(remark):
        return None
    own, other = (Result(side + Result.FORFEIT_WIN) for side in sides)
    return write_result(own, other)
