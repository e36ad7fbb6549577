"""A player or a team, with their rounds. What the source did not record is None."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Literal

from tiebreak.model.messages import Phrase
from tiebreak.model.open_tuple import OpenTuple
from tiebreak.model.results import ABSENT, ZERO, Entry


class Adjustment(OpenTuple):
    """Penalty (negative) or bonus points. For a team, `points` are match points."""

    points: Fraction
    round: int | None = None
    game_points: Fraction = ZERO
    _: KW_ONLY
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Participant:
    """A player or a team. `entries` has one item a round, and may stop early."""

    number: int
    name: str
    entries: tuple[Entry, ...] = ()
    rating: int | None = None
    title: str | None = None
    federation: str | None = None
    fide_id: int | None = None
    sex: Literal["m", "f"] | None = None
    born: date | int | None = None  # a year, where the day is not known
    club: str | None = None  # or school; for a team's player, the team
    adjustments: tuple[Adjustment, ...] = ()
    score: Fraction | None = None  # replaces the sum of the results, as in a Keizer event
    first_round: int | None = None  # where the source says when they joined
    last_round: int | None = None  # and when they left
    line: int | None = field(default=None, compare=False, repr=False)
    grade: str | None = None  # at school, as the entry list words it
    estimate: int | None = None  # the source's rating, if it calls that an estimate

    def entry(self, round: int) -> Entry:
        """What happened in `round`, counted from 1."""
        return self.entries[round - 1] if 0 < round <= len(self.entries) else ABSENT

    @property
    def mention(self) -> Phrase:
        """For a message in which the start number matters: `Ann (no. 4)`."""
        return Phrase("{name} (no. {number})", name=self.name, number=self.number)


def with_rounds(who: Participant, rounds: Mapping[int, Entry]) -> Participant:
    """`who` with other entries for some rounds. Any round skipped on the way is an absence."""
    last = max(len(who.entries), *rounds)
    return replace(who, entries=tuple(rounds.get(n) or who.entry(n) for n in range(1, last + 1)))
