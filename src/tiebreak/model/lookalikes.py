"""Whether two names may be one name, spelt in two ways.

People and clubs are shortened differently: `Lee, A.` may be Annabel Lee, in any order of words,
but `Rovers A` is not the Rovers. So each has its own test. A search compares each name with a
bounded number of others, and takes linear time but for sorting.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from tiebreak.model.names import folded, name_key

_LONGEST_NAME, _LONGEST_CLUB = 60, 80
_MOST_TO_A_KEY = 8
_NEIGHBOURS = 12
_SHORTEST_MISSPELT = 5
_FILLERS = frozenset("the of chess club cc".split())
_SHORT_FOR = {"st": "saint", "mt": "mount", "ft": "fort"}


def _slips(word: str) -> set[str]:
    """The word, whole and with each letter left out. Words one slip apart share one of these."""
    cuts = (cut for cut, letter in enumerate(word) if len(word) > 2 and not letter.isdigit())
    return {word, *(word[:cut] + word[cut + 1 :] for cut in cuts)}


@lru_cache(maxsize=4096)
def _words_and_slips(name: str) -> tuple[list[str], set[str]]:
    """The sorted words of a name, and its slips both in that order and as it is written."""
    words = name_key(name[:_LONGEST_NAME]).split()
    letters = unicodedata.normalize("NFKD", name[:_LONGEST_NAME].casefold())
    return words, _slips(re.sub(r"\W", "", letters)) | _slips("".join(words))


def _shorter_first(first: str, second: str) -> list[list[str]]:
    return sorted((_words_and_slips(first)[0], _words_and_slips(second)[0]), key=len)


def _words_begin_alike(short: Sequence[str], long: Sequence[str]) -> bool:
    return all(any(a.startswith(b) or b.startswith(a) for b in long) for a in short)


def abbreviated(first: str, second: str) -> bool:
    """Whether two names share a whole word and agree in the rest: `Lee, A.` and `Annabel Lee`."""
    short, long = _shorter_first(first, second)
    return any(len(word) > 1 and word in long for word in short) and _words_begin_alike(short, long)


def names_alike(first: str, second: str, exactly: bool = False) -> bool:
    """Whether two participants' names have the same words or, unless `exactly`, nearly so."""
    short, long = _shorter_first(first, second)
    if exactly or short == long:
        return short == long
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False  # Player 1 and Player 12 are two people.
    if {word for word in short if len(word) > 1} == {word for word in long if len(word) > 1}:
        return len(short) != len(long)  # Rooks A and Rooks B are two teams.
    misspelt = _words_and_slips(first)[1] & _words_and_slips(second)[1]
    return bool(misspelt) or _words_begin_alike(short, long)


class NameIndex:
    """Finds the few names that are worth passing to `names_alike` with a given one."""

    def __init__(self, names: Iterable[tuple[int, str]]) -> None:
        self._numbers: dict[str, list[int]] = {}
        for number, name in names:
            for key in self._keys(name):
                if len(holders := self._numbers.setdefault(key, [])) < _MOST_TO_A_KEY:
                    holders.append(number)

    def near(self, name: str) -> set[int]:
        """The numbers of the names that share a word or a slip with this one."""
        return {number for key in self._keys(name) for number in self._numbers.get(key, ())}

    @staticmethod
    def _keys(name: str) -> set[str]:
        words, slips = _words_and_slips(name)
        return slips | {word for word in words if len(word) > 2}


@lru_cache(maxsize=1024)
def _club_words(name: str) -> tuple[str, ...]:
    plain = re.sub("['’]", "", folded(name[:_LONGEST_CLUB]))
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain))


def club_key(name: str) -> str:
    """The same for `St. Mary's` and `ST MARYS`."""
    return "".join(_club_words(name)) or name


def _distinctive_words(name: str) -> list[str]:
    words = [_SHORT_FOR.get(word, word) for word in _club_words(name)]
    return [word for word in words if word not in _FILLERS] or words or [name]


def clubs_alike(first: str, second: str) -> bool:
    """Whether one could be the other with a slip, an abbreviation or its last words left off."""
    one, other = _distinctive_words(first), _distinctive_words(second)
    if club_key(first) == club_key(second) or sorted(one) == sorted(other):
        return True
    if _shortens(one, other) or _shortens(other, one):
        return True
    differing = [pair for pair in zip(one, other, strict=False) if pair[0] != pair[1]]
    return len(one) == len(other) and len(differing) == 1 and _one_slip_apart(*differing[0])


def _shortens(short: Sequence[str], long: Sequence[str]) -> bool:
    """`lincoln elem`, `lincoln es` and `lincoln` all shorten `lincoln elementary school`."""
    at = 0
    for word in short:
        initials = "".join(each[0] for each in long[at : at + len(word)])
        own = long[at] if at < len(long) else ""
        if word == own or (len(word) > 2 and word.isalpha() and own.startswith(word)):
            at += 1
        elif len(word) > 1 and word.isalpha() and word in (initials, initials + "s") and own:
            at += len(word)
        else:
            return False
    # `Rovers 2` and `Rovers B` are second teams, not other spellings.
    return not any(
        len(word) == 1 or word.isdecimal() or word in ("ii", "iii") for word in long[at:]
    )


def _one_slip_apart(first: str, second: str) -> bool:
    """One letter is added, left out or changed, or two neighbours have changed places."""
    if max(len(first), len(second)) < _SHORTEST_MISSPELT or not (first + second).isalpha():
        return False
    if len(first) != len(second):
        return first in _slips(second) or second in _slips(first)
    at, *others = (at for at, letter in enumerate(first) if letter != second[at])
    return not others or (others == [at + 1] and sorted(first) == sorted(second))


def alike_clubs(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs that are `clubs_alike`, among neighbours when sorted in a few different ways."""
    words = {name: _distinctive_words(name) for name in sorted(set(names))}

    def initials(name: str) -> str:
        return "".join(word[0] for word in words[name]) if words[name][1:] else words[name][0]

    near: set[tuple[str, str]] = set()
    for key in (lambda n: " ".join(words[n]), lambda n: " ".join(words[n])[::-1], initials):
        order = sorted(words, key=key)
        for step in range(1, _NEIGHBOURS):
            near.update(zip(order, order[step:], strict=False))
    for key in (club_key, lambda n: " ".join(sorted(words[n]))):
        near.update(pairwise(sorted(words, key=key)))
    return sorted(pair for pair in {(min(each), max(each)) for each in near} if clubs_alike(*pair))
