"""What the first and last moves of a game show: that it was played, and that it is no other."""

import re

_HEAD, _TAIL = 160, 60  # characters kept of each end
_GAP = "\0"
_ASIDE = re.compile(r"\{[^}]*\}?|;.*|\([^()]*\)")
_PLY = re.compile(
    r"[KQRBN]?(?=[a-h1-8x-]{0,3}?([a-h][1-8])(?![x-]?[a-h][1-8]))[a-h1-8x-]++|[O0]-[O0]"
)
_BETWEEN = r"(?:[\s.]++|\{[^}]*+\}|;.*+|\$\d++|\d++\.)*+"
# The second ply, or the end of the game before it.
_OPENING = re.compile(
    rf"{_BETWEEN}(?:(?:[^\W\d½]|--)[^\s{{]*+{_BETWEEN})?+(?:(?P<second>[^\W\d½])|)"
)


def excerpt(text: str, start: int, end: int) -> str:
    """Both ends of the moves at `text[start:end]`. Empty if both sides did not move."""
    opening = _OPENING.match(text, start, end)
    if not (opening and opening["second"]):
        return ""
    if end - start <= _HEAD + _TAIL:
        return text[start:end]
    return text[start : start + _HEAD] + _GAP + text[end - _TAIL : end]


def is_long(moves: str) -> bool:
    """Too long to be a stand-in for a game that was not played."""
    return _GAP in moves or len(_first_plies(moves)) >= 10


def differ(one: str, other: str, finished: bool) -> bool:
    """Whether two excerpts are of different games, whatever their comments."""
    if any(a != b for a, b in zip(_first_plies(one), _first_plies(other), strict=False)):
        return True
    last = {_last_ply(one), _last_ply(other)}
    return finished and len(last - {None}) > 1


def _first_plies(moves: str) -> list[str]:
    head, gap, _ = moves.partition(_GAP)
    if gap:  # its last word may be cut short
        head = head.rpartition(" ")[0]
    return _PLY.findall(_ASIDE.sub(" ", head).partition("(")[0])


def _last_ply(moves: str) -> str | None:
    _, gap, tail = moves.rpartition(_GAP)
    if gap:  # it may begin inside a word, or a comment
        tail = re.sub(r"^[^{]*\}|^\S*", "", tail)
    plies = _PLY.findall(_ASIDE.sub(" ", tail).rpartition(")")[2])
    return plies[-1] if plies else None
