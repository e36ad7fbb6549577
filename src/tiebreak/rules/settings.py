"""How a setting is declared, and the settings of a ranking.

A record of settings is a frozen dataclass. The command's options, the API's parameters, the page's
controls and the library's keywords are all made from its fields.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from tiebreak.model.published import PublishedTable
from tiebreak.model.results import Points
from tiebreak.rules.rulebooks import RULEBOOKS

Tiebreaks = str | Iterable[str] | None


class About(NamedTuple):
    """What a front end needs to know of a setting, besides its name, type and default."""

    label: str  # of its control
    help: str
    metavar: str = ""
    blank: str = "Automatic"  # what its control shows until it is set
    choices: Mapping[str, str] | None = None  # values to offer, each with its label
    least: int | None = None
    again: Literal["replaces", "adds", "is refused"] = "replaces"  # in a terminal
    positional: bool = False


def setting(label: str, help: str, default: Any = None, **about: Any) -> Any:
    """A field that users can set."""
    return field(default=default, metadata={"about": About(label, help, **about)})


def setting_of(record: type[Any], name: str, **otherwise: Any) -> Any:
    """The setting that another record declares, perhaps worded `otherwise`."""
    (declared,) = (each for each in fields(record) if each.name == name)
    about = declared.metadata["about"]._replace(**otherwise)
    return field(default=declared.default, metadata={"about": about})


class Penalty(NamedTuple):
    """Points taken off a start number or a name, or given if negative."""

    player: int | str
    points: Points
    round: int | None = None  # from which it counts
    reason: str = ""
    score: str | None = None  # for a team, MP or GP; by default the score that ranks


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """How an event is to be ranked. None leaves the choice to the event."""

    tiebreaks: Tiebreaks = setting(
        "Tie-breaks, in order",
        'Codes in order, such as "BH/C1 BH SB DE" or BH/C1@fide-2024.',
        metavar="LIST",
        again="adds",
    )
    rules: str | None = setting(
        "Rulebook",
        "The rulebook, such as fide-2024. By default FIDE's for the start date.",
        choices={name: name for name in RULEBOOKS},
        again="is refused",
    )
    round: int | None = setting(
        "Rank after", "Rank after this round. By default the last.", blank="The last round"
    )
    total_rounds: int | None = setting(
        "Rounds in the event",
        "How many rounds the whole event has. By default what the file states.",
        metavar="N",
        blank="As the file states",
        least=1,
    )
    system: str | None = setting(
        "System",
        "swiss, round-robin or keizer. By default it is told from the file.",
        choices={"swiss": "Swiss", "round-robin": "Round robin", "keizer": "Keizer"},
    )
    unrated: int | None = setting(
        "The unrated count as",
        "The rating that the unrated count as.",
        metavar="RATING",
        blank="No rating",
    )
    lots: str | int | None = setting(
        "Draw lots from the seed",
        "Draw lots from this seed for the ties that are left.",
        metavar="SEED",
        blank="No lots",
    )
    primary: str | None = setting(
        "Teams rank on",
        "For teams: rank on match points or on game points.",
        metavar="MP|GP",
        choices={"MP": "Match points", "GP": "Game points"},
    )
    correct: tuple[str, ...] = setting(
        "Correct a result",
        "The official result, where the file has another: 9:4:1=1-0, or with names. May repeat.",
        (),
        metavar="ROUND:WHITE:BLACK=RESULT",
        blank="e.g. 9:4:1=1-0",
    )
    penalty: tuple[str | Penalty, ...] = setting(
        "Penalty",
        "Points taken off, or given if negative: Teal=0.5, or with a round and a reason "
        '"2:Teal=0.5 telephone". May repeat.',
        (),
        metavar="PLAYER=POINTS",
        blank="e.g. Teal=0.5",
    )
    withdrawn: tuple[str | int, ...] = setting(
        "Left the event",
        "Left the event. In a round robin, before half their games, their results are struck. "
        "May repeat.",
        (),
        metavar="PLAYER",
        blank="Nobody",
    )
    exclude: tuple[str | int, ...] = setting(
        "Gets no place",
        "Keeps their games, but gets no place or prize. May repeat.",
        (),
        metavar="PLAYER",
        blank="Nobody",
    )
    play_off: tuple[str | int, ...] = setting(
        "Play-off, in finishing order",
        "Those who played off, repeated in finishing order.",
        (),
        metavar="PLAYER",
        blank="No play-off",
    )
    # A front end takes each of these as a file, which is one of the `Inputs`.
    published: PublishedTable | None = None  # the organiser's table, if it is not in the event
    scores: Mapping[int, Points] | Mapping[str, Points] | None = None  # by number or name
    # For the page: a listed tie-break that lacks its facts is left out, as from a default list.
    lenient: bool = False

    @property
    def infers(self) -> bool:
        """Whether the list and the rules are both left to a published table."""
        return self.tiebreaks is None and self.rules is None

    def __post_init__(self) -> None:
        if not isinstance(self.tiebreaks, str | None):  # an iterator could be read only once
            object.__setattr__(self, "tiebreaks", tuple(self.tiebreaks))
        for name in ("correct", "penalty", "withdrawn", "exclude", "play_off"):
            object.__setattr__(self, name, _several(getattr(self, name)))


def _several(given: Any) -> tuple[Any, ...]:
    """A program may give one, several or none."""
    one = isinstance(given, str | Penalty | Mapping) or not isinstance(given, Iterable)
    return () if given is None else (given,) if one else tuple(given)
