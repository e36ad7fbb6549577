"""The words that programs and clubs write for a round without an opponent.

Single letters and signs are not here, since their meaning depends on the notation: `U` is a
pairing bye in TRF, and an unplayed round to US Chess.
"""

import re
import unicodedata
from functools import lru_cache

from tiebreak.model.results import Result

_WORDS = {
    Result.PAIRING_BYE: "pab pairing-bye dummy nobody no-one no-opponent no-partner odd-man "
    "odd-player spielfrei freilos frei descansa libre folga isento exempt exe vrij oneven riposo "
    "свободен своб выходной",
    Result.FULL_BYE: "fpb full",
    Result.HALF_BYE: "hpb half",
    Result.ZERO_BYE: "zpb zero not-paired unpaired unpl absent abs withdrawn wd excused "
    "no-emparejado não-emparceirado ausente nicht-ausgelost entschuldigt abwesend non-apparié "
    "niet-ingedeeld afwezig afw без-пары",
}
# What may stand beside the word bye, as in `Half-point bye`, `BYE (½)` and `Bye 2`.
_BESIDE_BYE = {
    Result.PAIRING_BYE: "1 2 3 4 pairing-allocated allocated",
    Result.FULL_BYE: "full",
    Result.HALF_BYE: "half ½ 0.5 draw",
    Result.ZERO_BYE: "zero 0",
}
_FILLING = re.compile("bye|points?|pts?|requested")
# Frei is a common surname, and the others may be somebody's initials or nickname.
_ALSO_NAMES = frozenset(("frei", "своб", "unpl", "abs", "wd", "afw"))
_LONGEST = 80


def _key(text: str) -> str:
    """`text` without case, accents, blanks or punctuation."""
    return re.sub(r"[^\w#+=]+|_", "", unicodedata.normalize("NFKD", text[:_LONGEST]).casefold())


_BY_WORD, _BY_WORD_BESIDE = (
    {_key(word): bye for bye, words in table.items() for word in words.split()}
    for table in (_WORDS, _BESIDE_BYE)
)


@lru_cache(maxsize=1024)
def bye_named(text: str) -> Result | None:
    """The bye that `text` names, such as `spielfrei`, `Half-point bye` or `not paired`."""
    key = _key(text)
    if key in _BY_WORD or "bye" not in key:
        return _BY_WORD.get(key)
    rest = _FILLING.sub("", key)
    return _BY_WORD_BESIDE.get(rest) if rest else Result.PAIRING_BYE


def may_be_a_name(text: str) -> bool:
    """Whether a word for a bye could also be what somebody is called."""
    key = _key(text)
    return key in _ALSO_NAMES or (key == "noone" and key in text.casefold())  # not `no one`
