"""How a setting is declared, and the settings of a ranking.

A record of settings is a frozen dataclass. The command's options, the API's parameters, the page's
controls and the library's keywords are all made from its fields.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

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
    # By number or name. A front end takes a file, which is one of the `Inputs`.
    scores: Mapping[int, Points] | Mapping[str, Points] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.tiebreaks, str | None):  # an iterator could be read only once
            object.__setattr__(self, "tiebreaks", tuple(self.tiebreaks))
