"""A treatment of unplayed rounds as a few independent choices, each with its spelling and words."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple


class Worth(Enum):
    """What a real opponent is worth: their score, with these rounds counted as draws."""

    REAL = "real"  # none
    ADJUSTED = "adjusted"  # requested byes that nothing but absence follows (Art. 16.3)
    ADJUSTED_AND_BYE = "adjusted-and-bye"  # those, and the pairing bye
    LAST_BYES = "last-byes"  # requested byes that nothing else follows, not even a forfeit loss
    UNPLAYED_AS_DRAWS = "draws"  # every bye and forfeit
    UNPAIRED_AS_DRAWS = "unpaired"  # zero-point byes


class StandIn(Enum):
    """What one's own unplayed round is worth."""

    NONE = "none"  # it is no term at all
    ZERO = "zero"
    SCHEDULED = "opponent"  # the opponent who was paired
    OWN_SCORE = "own"
    CAPPED = "capped"  # own score, up to the opponent's or a draw in every round (Art. 16.4)
    OWN_WORTH = "own-adjusted"  # a draw against oneself
    VIRTUAL = "virtual"  # starts level, takes the other result, then draws every round


class Weight(Enum):
    """What a stand-in's score is multiplied by in Sonneborn-Berger."""

    RESULT = "result"
    DRAW = "draw"


class CutTakes(Enum):
    """The term that a cut removes."""

    LOWEST = "lowest"  # that of the opponent with the lowest score
    MISSED = "missed"  # a round missed by choice, before any other (Art. 16.5)
    PRODUCT = "product"  # the lowest once it is multiplied by the points taken


class Rated(Enum):
    """The rounds that a rating tie-break looks at."""

    GAMES = "games"
    ALL = "all"


class Unplayed(NamedTuple):
    """A treatment of unplayed rounds."""

    opponent: Worth
    forfeit: StandIn
    free_bye: StandIn  # pairing-allocated or full-point
    requested_bye: StandIn  # half- or zero-point
    cut: CutTakes = CutTakes.LOWEST
    weight: Weight = Weight.RESULT
    rated: Rated = Rated.GAMES


class Part(NamedTuple):
    """One choice: the field that it sets, in which systems, and each option in words."""

    field: str
    systems: tuple[str, ...]
    options: Mapping[Enum, str]


def _stand_ins(round: str, paired: bool = False) -> dict[Enum, str]:
    worth = {
        StandIn.NONE: "is left out",
        StandIn.ZERO: "is worth 0",
        StandIn.SCHEDULED: "counts the opponent who was paired",
        StandIn.OWN_SCORE: "is worth one's own score",
        StandIn.CAPPED: "is worth one's own score, up to a cap",
        StandIn.OWN_WORTH: "is worth one's own score as opponents count it",
        StandIn.VIRTUAL: "is a game against a virtual opponent",
    }
    usable = (each for each in worth if paired or each is not StandIn.SCHEDULED)
    return {each: f"{round} {worth[each]}" for each in usable}


_SWISS, _ROUND_ROBIN = ("swiss",), ("round_robin",)
PARTS: Mapping[str, Part] = {
    "opponents": Part(
        "opponent",
        _SWISS,
        {
            Worth.REAL: "opponents' points count as they stand",
            Worth.ADJUSTED: "the rounds that an opponent missed at the end count as draws",
            Worth.ADJUSTED_AND_BYE: (
                "an opponent's pairing bye, and rounds missed at the end, count as draws"
            ),
            Worth.LAST_BYES: "a round that an opponent skipped is no draw if a forfeit follows it",
            Worth.UNPLAYED_AS_DRAWS: "all of an opponent's unplayed rounds count as draws",
            Worth.UNPAIRED_AS_DRAWS: "an opponent's zero-point byes count as draws",
        },
    ),
    "forfeit": Part("forfeit", _SWISS, _stand_ins("a forfeit", paired=True)),
    "bye": Part("free_bye", _SWISS, _stand_ins("a full-point bye")),
    "absence": Part("requested_bye", _SWISS, _stand_ins("a half- or zero-point bye")),
    "weight": Part(
        "weight",
        _SWISS + _ROUND_ROBIN,
        {
            Weight.RESULT: "in Sonneborn-Berger an unplayed round weighs what it paid",
            Weight.DRAW: "in Sonneborn-Berger an unplayed round weighs as a draw",
        },
    ),
    "cut": Part(
        "cut",
        _SWISS,
        {
            CutTakes.LOWEST: "a cut takes the weakest opponent",
            CutTakes.MISSED: "a cut takes a round missed by choice first",
            CutTakes.PRODUCT: "a cut takes the smallest term of the sum",
        },
    ),
    "rating-cut": Part(
        "rated",
        _SWISS,
        {
            Rated.GAMES: "a cut of the average rating takes an opponent who was played",
            Rated.ALL: "an unplayed round uses up a cut of the average rating",
        },
    ),
    "rr-forfeit": Part("forfeit", _ROUND_ROBIN, _stand_ins("a round-robin forfeit", paired=True)),
    "rr-ratings": Part(
        "rated",
        _ROUND_ROBIN,
        {
            Rated.GAMES: "round-robin forfeits stay out of the rating tie-breaks",
            Rated.ALL: "round-robin forfeits enter the rating tie-breaks",
        },
    ),
}
