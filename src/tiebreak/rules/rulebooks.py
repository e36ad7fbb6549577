"""Every rulebook, as a record that the engine interprets. A name means the same numbers forever."""

from collections.abc import Mapping
from datetime import date
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.rules.treatments import PARTS, CutTakes, Rated, StandIn, Unplayed, Worth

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
    bans_round_robin_buchholz: bool = False
    lists: Mapping[str, str] = MappingProxyType({})  # its own defaults, by system
    base: str = ""  # for a combination: the rulebook some of whose choices it changes

    @property
    def rates_round_robin_forfeits(self) -> bool:
        """Art. 15.2 before 2026."""
        return self.round_robin.rated is Rated.ALL

    @property
    def meanings(self) -> tuple[str, ...]:
        """The names under which criteria that it defines in its own way are registered."""
        return ("unplayed-cut",) * (self.swiss.rated is Rated.ALL) + (self.base or self.name,)

    @property
    def choices(self) -> dict[str, Enum]:
        """What it chooses for each of `PARTS`."""
        return {
            key: getattr(getattr(self, part.systems[0]), part.field) for key, part in PARTS.items()
        }


def _alike(opponent: Worth, stand_in: StandIn, cut: CutTakes = CutTakes.LOWEST) -> Unplayed:
    return Unplayed(opponent, stand_in, stand_in, stand_in, cut)


def _scheduled(opponent: Worth) -> Unplayed:
    return Unplayed(opponent, StandIn.SCHEDULED, StandIn.ZERO, StandIn.ZERO)


_DUMMY = _alike(Worth.ADJUSTED, StandIn.OWN_SCORE, CutTakes.MISSED)
_FORFEITS_RATED = FORFEITS_AS_GAMES._replace(rated=Rated.ALL)
_VIRTUAL = _alike(Worth.UNPLAYED_AS_DRAWS, StandIn.VIRTUAL)
OLYMPIAD_LIST = "MPTS EMGSB/C1@olympiad GPTS BH:MP/C1@olympiad"

_GENERAL = (
    Rulebook(
        "fide-2026",
        "FIDE from March 2026: an unplayed round is worth the player's own score, up to a cap.",
        _alike(Worth.ADJUSTED, StandIn.CAPPED, CutTakes.MISSED),
        since=date(2026, 3, 1),
        bans_round_robin_buchholz=True,
    ),
    Rulebook(
        "fide-2024",
        "FIDE from August 2024: an unplayed round is worth the player's own score.",
        _DUMMY,
        _FORFEITS_RATED,
        since=date(2024, 8, 1),
    ),
    Rulebook(
        "fide-2023",
        "FIDE from September 2023: the same values as fide-2024.",
        _DUMMY,
        _FORFEITS_RATED,
        since=date(2023, 9, 1),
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
)
# These have criteria or lists of their own.
_HOUSES = (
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
_BASES = {book.name: book for book in (*_GENERAL, *_HOUSES)}


def _changed(book: Rulebook, changes: Mapping[str, Enum]) -> Rulebook:
    """The combination, spelt and worded by how it differs from its base."""
    base = _BASES[book.base or book.name]
    usual = base.choices
    chosen = {
        key: each for key, each in (book.choices | dict(changes)).items() if each != usual[key]
    }
    if not chosen:
        return base
    treatments = {"swiss": base.swiss, "round_robin": base.round_robin}
    for key, choice in chosen.items():
        for system in PARTS[key].systems:
            change: dict[str, Any] = {PARTS[key].field: choice}
            treatments[system] = treatments[system]._replace(**change)
    words = "; ".join(PARTS[key].options[choice] for key, choice in chosen.items())
    return base._replace(
        name="+".join([base.name, *(f"{key}={choice.value}" for key, choice in chosen.items())]),
        summary=f"As {base.name}, but {words}.",
        swiss=treatments["swiss"],
        round_robin=treatments["round_robin"],
        since=None,
        base=base.name,
    )


def _read_choices(typed: list[str]) -> dict[str, Enum]:
    choices: dict[str, Enum] = {}
    for key, _, value in (each.strip("-").partition("=") for each in typed):
        if key not in PARTS:
            sentence = "A rulebook has no part {typed!r}. Write +PART=CHOICE, with {parts:or}."
            raise UsageError(Message("unknown-part", sentence, typed=key, parts=[*PARTS]))
        options = {each.value: each for each in PARTS[key].options}
        if value not in options:
            sentence = "A rulebook's {part} cannot be {typed!r}. Choose {options:or}."
            raise UsageError(
                Message("unknown-choice", sentence, part=key, typed=value, options=[*options])
            )
        if choices.setdefault(key, options[value]) is not options[value]:
            sentence = "The rulebook gives {part} twice. Keep one of the two."
            raise UsageError(Message("part-twice", sentence, part=key))
    return choices


def _naming(name: str, spelling: str, summary: str) -> tuple[str, Rulebook]:
    base, *parts = spelling.split("+")
    book = _changed(_BASES[base], _read_choices(parts))
    return book.name, book._replace(name=name, summary=summary)


_DEPARTURES = (
    _naming(
        "forfeit-dummy",
        "fide-2024+rr-forfeit=own+rr-ratings=games",
        "As fide-2024, but against Art. 15.2 a round-robin forfeit is unplayed, as in a Swiss.",
    ),
    _naming(
        "bye-as-draw",
        "fide-2024+opponents=adjusted-and-bye+rr-ratings=games",
        "As fide-2024, but against Art. 16.3 an opponent's pairing bye counts as a draw.",
    ),
    _naming(
        "unplayed-cut",
        "fide-2009+rating-cut=all",
        "As fide-2009, but in a Swiss an unplayed round uses up a cut of the average rating.",
    ),
)
_PROGRAMS = (
    _naming(
        "vega",
        "fide-2024+opponents=last-byes",
        "As fide-2024, but a round that an opponent skipped is no draw if a forfeit follows it.",
    ),
    _naming(
        "sevilla",
        "draw-against-self+weight=draw",
        "Every unplayed round is a draw against oneself, in Sonneborn-Berger too.",
    ),
    _naming(
        "swiss-manager-2016",
        "fide-2009+weight=draw+cut=product",
        "As fide-2009, but in Sonneborn-Berger an unplayed round is a draw, and a cut takes the "
        "smallest product.",
    ),
)
_NAMED = dict((*_DEPARTURES, *_PROGRAMS))  # by their spelling as combinations
_ALL = (*_GENERAL, *dict(_DEPARTURES).values(), *_HOUSES, *dict(_PROGRAMS).values())
RULEBOOKS: Mapping[str, Rulebook] = MappingProxyType({book.name: book for book in _ALL})
EDITIONS = tuple(book for book in _ALL if book.since)  # newest first
PROGRAMS = frozenset(book.name for _, book in _PROGRAMS)
GENERAL = (*_GENERAL, *_NAMED.values())  # those that are a treatment and nothing more


def combined(book: Rulebook, changes: Mapping[str, Enum]) -> Rulebook:
    """A rulebook with some of its `PARTS` chosen otherwise; under its name, if it has one."""
    changed = _changed(book, changes)
    return _NAMED.get(changed.name, changed)


def rulebook(name: str) -> Rulebook:
    """The rulebook called `name`, in any case, or a combination such as `fide-2009+weight=draw`.

    `2024` is short for `fide-2024`.
    """
    plain, *parts = name.strip().lower().replace("_", "-").replace(" ", "-").split("+")
    plain = plain.rstrip("-") if parts else plain
    book = RULEBOOKS.get(plain) or RULEBOOKS.get(f"fide-{plain}")
    if book and parts and book.name == "chesspairing":
        sentence = "chesspairing has formulas of its own, and no parts. Start from real-points."
        raise UsageError(Message("rulebook-has-no-parts", sentence))
    if book:
        return combined(book, _read_choices(parts)) if parts else book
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
