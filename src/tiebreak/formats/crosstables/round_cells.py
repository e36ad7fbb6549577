"""One round of one participant, in any program's notation."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tiebreak.formats.figures import plain_dashes, read_figure
from tiebreak.model.bye_words import bye_named
from tiebreak.model.results import Result

LONGEST_CELL = 30


class Cell(NamedTuple):
    """A cell taken apart. What its letters and signs mean is for the whole table to settle."""

    opponent: int | None = None
    colour: str = ""  # the letter, in lower case
    mark: str = ""  # one of `+-=><wdlxfzbhu`, BYE, or empty if there is a score or no result
    score: Fraction | None = None
    forfeit: bool = False  # a result marked as one: `1F`, `+F8`
    letter_first: bool = False  # `W12`, as US Chess writes
    bare_minus: bool = False  # `-1`: a loss to no. 1, or a bye with a point


BYE = "bye"
EMPTY = Cell()

_OPPONENT = r"(?P<opponent>[0-9]{1,5})"
_COLOUR = r"(?P<colour>[wbsznpбч])"
_SCORE = r"(?P<score>1/2|[0-9]{0,3}½|[0-9]{0,3}[.,][0-9]{1,2}|[0-9]{1,3})"
_RESULT = rf"(?:{_SCORE}(?P<forfeit> ?(?:ff?|k))?|(?P<mark>[-+=><]))"
_GAP = "[ /:]?"
_WORD = r"(?<![a-z])(?P<word>[^\W\d½](?:[^\d½()]*[^\W\d½])?)\.?"
_LETTER_FIRST = rf"(?P<mark>[wdlxfz])[ -]{{0,4}}{_OPPONENT}(?: ?\(?(?P<colour>[wb])\)?)?"
_NOTATIONS = (
    r"(?P<mark>[bhu])[ -]{0,4}0+",  # B 0: a bye, and not Black against nobody
    r": ?(?P<mark>[-+=wdl])?",  # :W
    rf"{_OPPONENT} ?: ?(?:{_SCORE}|(?P<mark>[-+=><wdl]))?",  # 3:W
    rf"{_OPPONENT}{_GAP}\(?{_COLOUR}\)?{_GAP}(?:{_RESULT}|\*)?",  # 12w1
    _LETTER_FIRST,
    rf"(?P<mark>[-+=><]) ?{_OPPONENT} ?{_COLOUR}?",  # + 14B
    rf"(?P<mark>[-+=])(?P<forfeit>f){_OPPONENT}",  # +F8
    rf"{_RESULT} {_OPPONENT} ?{_COLOUR}",  # 1 6w
    rf"{_SCORE} {_OPPONENT} (?P<forfeit>f)",  # 1 6 f, from Vega's page
    rf"{_RESULT} ?{_COLOUR} ?{_OPPONENT}",  # +W12
    rf"{_RESULT} ?\({_COLOUR} ?{_OPPONENT}\)",  # 1 (W12)
    rf"{_RESULT} ?\({_OPPONENT} ?{_COLOUR}\)",  # 1 (12w)
    rf"{_COLOUR} ?{_OPPONENT}(?:[ /:]|(?=[-+=½])){_RESULT}",  # w12+
    rf"(?P<colour>b) ?{_OPPONENT}",  # a wall chart's game in play
    rf"[~a]{_OPPONENT}",  # in play; WinTD writes A for adjourned
    rf"{_OPPONENT} ?(?P<mark>[dl])",  # 5L, beside which 12W is a win
    rf"{_OPPONENT} ?(?P<mark>[-+=])",  # 12+
    rf"{_OPPONENT} ?- ?(?P<mark>[-+=])",  # 7 - +
    rf"(?:0+ )?-? ?{_SCORE}",  # -1
    r"-*(?P<mark>[-+=><wdlxfzbhu]) ?(?:-*|0)",  # H---
)
_FORMS = tuple(map(re.compile, _NOTATIONS))
_BYES = (re.compile(rf"{_RESULT}? ?\(?{_WORD}\)?"), re.compile(rf"{_WORD} ?\(?{_RESULT}\)?"))
_AS_IN_TRF = re.compile(r"0+ - ([ufhz])")
_TRF_BYES = dict(zip("ufhz", "bbhu", strict=True))
_BYE_MARKS = {
    Result.PAIRING_BYE: BYE,
    Result.FULL_BYE: "b",
    Result.HALF_BYE: "h",
    Result.ZERO_BYE: "u",
}


@lru_cache(maxsize=65_536)
def read_cell(text: str) -> Cell | None:
    """None if `text` is in no known notation. `-1` comes back as a loss to no. 1."""
    if not text:
        return EMPTY
    if len(text) > LONGEST_CELL:
        return None
    plain = plain_dashes(text).lower().removeprefix("'")
    if unpaired := _AS_IN_TRF.fullmatch(plain):
        return Cell(mark=_TRF_BYES[unpaired[1]])
    for form in _FORMS:
        if found := form.fullmatch(plain):
            cell = _cell(found.groupdict(), form.pattern == _LETTER_FIRST)
            bare = plain[0] == "-" and plain[1:].strip().isdecimal() and cell.opponent
            return cell._replace(bare_minus=True) if bare else cell
    for form in _BYES:
        if (found := form.fullmatch(plain)) and (bye := bye_named(found["word"])):
            cell = _cell(found.groupdict(), False)
            # `wd 1` may mean withdrawn in round 1, whereas Sevilla's `abs½` is a paid absence.
            if bye is Result.ZERO_BYE and (cell.score or 0) >= 1:
                return None
            return Cell(mark=_BYE_MARKS[bye]) if cell == EMPTY else cell
    return Cell(mark="u") if plain == "-n-" else None


def read_pairing(text: str) -> Cell | None:
    """The cell, if it plainly names an opponent."""
    cell = read_cell(text)
    return cell if cell and cell.opponent else None


def _cell(parts: dict[str, str | None], letter_first: bool) -> Cell:
    opponent = int(parts.get("opponent") or 0) or None
    score = read_figure(parts.get("score") or "")
    mark = parts.get("mark") or ""
    if opponent is None and parts.get("opponent") and score is None and not mark:
        mark = "u"
    return Cell(
        opponent,
        (parts.get("colour") or "") if opponent else "",
        mark,
        None if score is None else Fraction(score),
        bool(parts.get("forfeit")),
        letter_first,
    )
