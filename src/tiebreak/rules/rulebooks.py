"""Every rulebook, as a record that the engine interprets. A name means the same numbers forever."""

from collections.abc import Mapping
from datetime import date
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message


class Worth(Enum):
    """What a real opponent is worth: their score, with these rounds counted as draws."""

    REAL = auto()  # none
    ADJUSTED = auto()  # requested byes that nothing but absence follows (Art. 16.3)
    ADJUSTED_AND_BYE = auto()  # those, and the pairing bye
    UNPLAYED_AS_DRAWS = auto()  # every bye and forfeit
    UNPAIRED_AS_DRAWS = auto()  # zero-point byes


class StandIn(Enum):
    """What one's own unplayed round is worth."""

    NONE = auto()  # it is no term at all
    ZERO = auto()
    SCHEDULED = auto()  # the opponent who was paired
    OWN_SCORE = auto()
    CAPPED = auto()  # own score, up to the opponent's or a draw in every round (Art. 16.4)
    OWN_WORTH = auto()  # a draw against oneself
    VIRTUAL = auto()  # starts level, takes the other result, then draws every round


class Unplayed(NamedTuple):
    """A treatment of unplayed rounds."""

    opponent: Worth
    forfeit: StandIn
    free_bye: StandIn  # pairing-allocated or full-point
    requested_bye: StandIn  # half- or zero-point
    voluntary_first: bool = False  # a cut takes a round missed by choice first (Art. 16.5)


FORFEITS_AS_GAMES = Unplayed(Worth.REAL, StandIn.SCHEDULED, StandIn.NONE, StandIn.NONE)
USUAL_LISTS = {
    "swiss": "BH/C1 BH SB DE",
    "round-robin": "SB DE WON KS",
    "keizer": "GAMES DE WON",
    "team": "MPvGP",
    "team players": "PCT",
}


class Rulebook(NamedTuple):
    """One set of rules. Criteria that it defines in its own way register under its name."""

    name: str
    summary: str
    swiss: Unplayed
    round_robin: Unplayed = FORFEITS_AS_GAMES
    since: date | None = None  # for FIDE's editions: the first start date they apply to
    rates_round_robin_forfeits: bool = False  # Art. 15.2 before 2026
    bans_round_robin_buchholz: bool = False
    lists: Mapping[str, str] = MappingProxyType({})  # its own defaults, by system


def _alike(opponent: Worth, stand_in: StandIn, voluntary_first: bool = False) -> Unplayed:
    return Unplayed(opponent, stand_in, stand_in, stand_in, voluntary_first)


def _scheduled(opponent: Worth) -> Unplayed:
    return Unplayed(opponent, StandIn.SCHEDULED, StandIn.ZERO, StandIn.ZERO)


_DUMMY = _alike(Worth.ADJUSTED, StandIn.OWN_SCORE, voluntary_first=True)
_VIRTUAL = _alike(Worth.UNPLAYED_AS_DRAWS, StandIn.VIRTUAL)
OLYMPIAD_LIST = "MPTS EMGSB/C1@olympiad GPTS BH:MP/C1@olympiad"

_ALL = (
    Rulebook(
        "fide-2026",
        "FIDE from March 2026: an unplayed round is worth the player's own score, up to a cap.",
        _alike(Worth.ADJUSTED, StandIn.CAPPED, voluntary_first=True),
        since=date(2026, 3, 1),
        bans_round_robin_buchholz=True,
    ),
    Rulebook(
        "fide-2024",
        "FIDE from August 2024: an unplayed round is worth the player's own score.",
        _DUMMY,
        since=date(2024, 8, 1),
        rates_round_robin_forfeits=True,
    ),
    Rulebook(
        "fide-2023",
        "FIDE from September 2023: the same values as fide-2024.",
        _DUMMY,
        since=date(2023, 9, 1),
        rates_round_robin_forfeits=True,
    ),
    Rulebook(
        "fide-2009",
        "FIDE until August 2023: an unplayed round is a game against a virtual opponent.",
        _VIRTUAL,
        since=date.min,
    ),
    Rulebook(
        "real-points",
        "Opponents' points as they stand. A forfeit counts the opponent, a bye 0.",
        _scheduled(Worth.REAL),
    ),
    Rulebook(
        "unplayed-as-draws",
        "Opponents' unplayed rounds count as draws. A forfeit counts the opponent, a bye 0.",
        _scheduled(Worth.UNPLAYED_AS_DRAWS),
    ),
    Rulebook(
        "draw-against-self",
        "Every unplayed round is a draw against oneself.",
        _alike(Worth.UNPLAYED_AS_DRAWS, StandIn.OWN_WORTH),
    ),
    Rulebook(
        "forfeit-dummy",
        "As fide-2024, but against Art. 15.2 a round-robin forfeit is unplayed, as in a Swiss.",
        _DUMMY,
        FORFEITS_AS_GAMES._replace(forfeit=StandIn.OWN_SCORE),
    ),
    Rulebook(
        "bye-as-draw",
        "As fide-2024, but against Art. 16.3 an opponent's pairing bye counts as a draw.",
        _DUMMY._replace(opponent=Worth.ADJUSTED_AND_BYE),
    ),
    Rulebook(
        "unplayed-cut",
        "As fide-2009, but in a Swiss an unplayed round uses up a cut of the average rating.",
        _VIRTUAL,
    ),
    Rulebook(
        "us-chess",
        "US Chess rule 34: opponents' unplayed rounds count as draws, one's own as 0.",
        _alike(Worth.UNPLAYED_AS_DRAWS, StandIn.ZERO),
        lists={"swiss": "MM BH PS OPPCUM", "round-robin": "SB DE"},
    ),
    Rulebook(
        "papi",
        "The French federation's program: the virtual opponent, and its own performance.",
        _VIRTUAL,
        lists={"swiss": "BRAZIL BH TPR"},
    ),
    Rulebook(
        "lichess",
        "Lichess Swiss events: real points, and a virtual opponent for the pairing bye.",
        Unplayed(Worth.REAL, StandIn.SCHEDULED, StandIn.VIRTUAL, StandIn.NONE),
        lists={"swiss": "SB TPR"},
    ),
    Rulebook(
        "olympiad",
        "The Chess Olympiad: a bye is worth 0, so it is the round that a cut takes.",
        _scheduled(Worth.UNPAIRED_AS_DRAWS),
        lists={"team": OLYMPIAD_LIST.replace("@olympiad", "")},
    ),
    Rulebook(
        "chesspairing",
        "The numbers of the Go package chesspairing.",
        _alike(Worth.REAL, StandIn.OWN_SCORE),
        _alike(Worth.REAL, StandIn.OWN_SCORE),
    ),
)
RULEBOOKS: Mapping[str, Rulebook] = MappingProxyType({book.name: book for book in _ALL})
EDITIONS = tuple(book for book in _ALL if book.since)  # newest first


def rulebook(name: str) -> Rulebook:
    """The rulebook called `name`, in any case. `2024` is short for `fide-2024`."""
    plain = name.strip().lower().replace("_", "-").replace(" ", "-")
    for spelling in (plain, f"fide-{plain}"):
        if spelling in RULEBOOKS:
            return RULEBOOKS[spelling]
    from difflib import get_close_matches

    sentence = (
        "Unknown rulebook {typed!r}.{nearest:? Did you mean {nearest}?|} There are: {known:and}."
    )
    known, nearest = [*RULEBOOKS], get_close_matches(plain, RULEBOOKS, n=1)
    message = Message("unknown-rulebook", sentence, typed=name, nearest=nearest, known=known)
    raise UsageError(message)


def in_force(start: date) -> Rulebook:
    """FIDE's edition for an event that starts on this day."""
    return next(book for book in EDITIONS if book.since and book.since <= start)
