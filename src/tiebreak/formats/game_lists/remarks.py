"""Whether a remark beside a game, or a PGN's Termination tag, says that it was a forfeit."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tiebreak.formats.building.players import ListedGame, with_lines
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Affects, Note

_LONGEST = 200
_UNPLAYED = re.compile(
    r"\b(?:forf[ae]it(?:s|ed|é|e)?|default(?:s|ed)?|unplayed|not played|walk.?over|w[./]?o|ff"
    r"|no.?show(?:ed)?|kampflos(?:e[rn]?)?|incomparec\w+|reglementaire?|неявк\w+)\b"
)
# "Time forfeit" is a game that was played.
_PLAYED = re.compile(r"time|flag|clock|phone|illegal|\bnon?forf")
_DENIED = re.compile(
    r"\b(?:not?|non|never|\w+n['’]t|without|reject\w*|denied|refused|overturned|reversed|cancel\w*"
    r"|avoid\w*|nearly|almost|nicht|kein\w*|pas|sans|sin|não|sem|geen|niet|не|без)\b"
)
_FILLING = frozenset(
    "a an the by on to of for as is was game win wins won loss lose loses lost white black both "
    "double player players opponent result point yes por par per durch door na по gana gagne "
    "gagné perdu victoria victoire sieg gewonnen verloren winst blancas negras blancs noirs weiß "
    "schwarz wit zwart".split()
)


def says_unplayed(remark: str, names: Iterable[str] = ()) -> bool | None:
    """None where it speaks of a forfeit, but does not plainly say that this game is one.

    The players' `names` say nothing, even if one is NoShow.
    """
    if not _mentions_forfeit(remark):
        return False
    text = remark[:_LONGEST].lower()
    for name in filter(None, map(str.lower, names)):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, count=1)
    rest = _UNPLAYED.sub("\0", text)
    if "\0" not in rest or _PLAYED.search(rest):
        return False
    own = _FILLING.union(re.findall(r"[^\W\d]+", " ".join(names).lower()))
    clauses = [each for each in re.split(r"[,;:(]| [-–] |\. ", rest) if "\0" in each]
    if any(map(_DENIED.search, clauses)):
        return False
    plain = any(own.issuperset(re.findall(r"[^\W\d]+", each)) for each in clauses)
    return True if plain and "?" not in rest and not _DENIED.search(rest) else None


@lru_cache(maxsize=256)
def _mentions_forfeit(remark: str) -> bool:
    return bool(_UNPLAYED.search(remark[:_LONGEST].lower()))


def denies(mark: str) -> bool:
    """Whether what stands under Forfeit is a `no`, in however many words."""
    return bool(_DENIED.search(_UNPLAYED.sub(" ", mark[:_LONGEST].lower())))


def unclear_remarks(games: Sequence[ListedGame]) -> Note:
    """The warning for the games of which `says_unplayed` could not tell."""
    return Note(
        "remarks-unclear",
        "What is noted beside these games mentions a forfeit, but they count as played: "
        "{games:20}. For a forfeit, write +/- or -/+ as the result.",
        warning=True,
        affects=Affects.TIEBREAKS,
        remedy=Remedy("Or give that with {}.", "correct"),
        games=with_lines(games),
    )
