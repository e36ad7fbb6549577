"""Spots names that may be one club or school, spelt in two ways."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from tiebreak.model.names import folded

_LONGEST_NAME = 80
_SHORTEST_MISSPELT = 5
_NEIGHBOURS = 12
_FILLERS = frozenset("the of chess club cc".split())
_SHORT_FOR = {"st": "saint", "mt": "mount", "ft": "fort"}


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    plain = re.sub("['’]", "", folded(name[:_LONGEST_NAME]))
    return tuple(re.findall(r"[^\W\d_]+|\d+", plain))


def club_key(name: str) -> str:
    """The same for `St. Mary's` and `ST MARYS`."""
    return "".join(_words(name)) or name


def _telling(name: str) -> list[str]:
    words = [_SHORT_FOR.get(word, word) for word in _words(name)]
    return [word for word in words if word not in _FILLERS] or words or [name]


def look_alike(first: str, second: str) -> bool:
    """Whether one could be the other with a slip, an abbreviation or its last words left off."""
    if club_key(first) == club_key(second):
        return True
    one, other = _telling(first), _telling(second)
    if sorted(one) == sorted(other) or _shortens(one, other) or _shortens(other, one):
        return True
    differing = [pair for pair in zip(one, other, strict=False) if pair[0] != pair[1]]
    return len(one) == len(other) and len(differing) == 1 and _is_slip(*differing[0])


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


def _is_slip(first: str, second: str) -> bool:
    """One letter more, less or other, or two changing places."""
    if max(len(first), len(second)) < _SHORTEST_MISSPELT or not (first + second).isalpha():
        return False
    at = next(
        (i for i, pair in enumerate(zip(first, second, strict=False)) if len(set(pair)) > 1), None
    )
    if at is None:
        return abs(len(first) - len(second)) == 1
    one, other = first[at:], second[at:]
    swapped = one[1::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])


def spelling_variants(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that look alike. Each name meets only its neighbours in a few orders, for speed."""
    words = {name: _telling(name) for name in sorted(set(names))}
    keys = (
        {name: " ".join(each) for name, each in words.items()},
        {name: " ".join(each)[::-1] for name, each in words.items()},
        {
            name: "".join(word[0] for word in each) if each[1:] else each[0]
            for name, each in words.items()
        },
    )
    near: set[tuple[str, str]] = set()
    for key in keys:
        order = sorted(words, key=key.__getitem__)
        for index, name in enumerate(order):
            near.update(
                (min(name, o), max(name, o)) for o in order[index + 1 : index + _NEIGHBOURS]
            )
    for same in (club_key, lambda name: " ".join(sorted(words[name]))):
        near.update((min(pair), max(pair)) for pair in pairwise(sorted(words, key=same)))
    return sorted(pair for pair in near if look_alike(*pair))
