"""What an outlook says, as plain data."""

from dataclasses import KW_ONLY
from fractions import Fraction
from typing import Literal, NamedTuple

from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.open_tuple import OpenTuple
from tiebreak.model.tournament import Tournament

Status = Literal["certain", "possible", "undecided", "impossible"]
OwnResult = Literal["win", "draw", "loss"]
Odds = Literal["ratings", "equal"]

OWN_RESULTS: tuple[OwnResult, ...] = ("win", "draw", "loss")


class Pairing(NamedTuple):
    """An open game or match. Without rounds, `round` numbers the meetings of a repeated pair."""

    round: int | None
    white: int
    black: int


class Outcome(NamedTuple):
    """One result, as `Tournament.with_result` take it."""

    round: int | None
    white: int
    black: int
    result: str


class Condition(NamedTuple):
    """A game, a match or one `board` of a match ends in one of `results`.

    Those of a whole match are scores, or else `win`, `draw` and `loss` for the side named first.
    """

    game: Pairing
    board: int | None
    results: tuple[str, ...]
    text: str


class Case(NamedTuple):
    """How things stand after one result of the participant's next game; None if they have none.

    enough: alternatives, each proved to reach the places if all its conditions hold.
    requires: conditions without any one of which the places are proved out of reach.
    """

    result: OwnResult | None
    status: Status
    outright: bool
    chance: float | None  # None if no scenario tried had this result
    chance_outright: float | None
    enough: tuple[tuple[Condition, ...], ...] = ()
    requires: tuple[Condition, ...] = ()


class Influence(NamedTuple):
    """Somebody's chance after each result of a game that is not theirs."""

    game: Pairing
    white_wins: float | None
    draw: float | None
    black_wins: float | None

    @property
    def swing(self) -> float:
        """The best chance less the worst."""
        chances = [chance for chance in self[1:] if isinstance(chance, float)]
        return max(chances, default=0) - min(chances, default=0)


class Total(NamedTuple):
    """A final score, the `share` of events that end on it, and the `chance` of the places then.

    For the whole field, `share` is how many contenders end on it in an average event.
    """

    points: Fraction
    share: float
    chance: float


class Prospect(OpenTuple):
    """One participant. A place shared across the line counts as reached.

    outright: it is proved that they reach the places without sharing across the line.
    cases: filled in for the leading contenders, or for the player asked about.
    influences: the other games that move their chance, most first; for the player asked about.
    reaches_by, misses_by: with rounds unpaired, the witnesses, their pairings included.
    """

    number: int
    name: str
    points: Fraction
    status: Status
    outright: bool
    chance: float
    chance_outright: float
    reaches_if: tuple[Outcome, ...] | None
    misses_if: tuple[Outcome, ...] | None
    next_game: Pairing | None = None
    cases: tuple[Case, ...] = ()
    influences: tuple[Influence, ...] = ()
    _: KW_ONLY
    reaches_by: tuple[Outcome, ...] | None = None
    misses_by: tuple[Outcome, ...] | None = None
    totals: tuple[Total, ...] = ()


class Outlook(OpenTuple):
    """Everybody's prospects of the first `top` places, best first, barring forfeits.

    event: with the open games unfinished, so every witness applies to it.
    round: the round after which the places are counted.
    scenarios: how many were ranked for the chances; if `exact`, all that can make a difference.
    margin: no sampled chance is further out than this, 19 times in 20.
    chance_play_off: that the last of the places is still shared after every tie-break.
    """

    event: Tournament
    rules: str
    system: str
    round: int | None
    tiebreaks: tuple[str, ...]
    top: int
    open_games: tuple[Pairing, ...]
    odds: Odds
    scenarios: int
    exact: bool
    margin: float
    seed: int
    players: tuple[Prospect, ...]
    player: Prospect | None
    notes: tuple[Note, ...]
    _: KW_ONLY
    chance_play_off: float = 0.0
    unpaired_rounds: int = 0
    totals: tuple[Total, ...] = ()

    def prospect(self, who: int | str) -> Prospect:
        """The prospects of a start number, a name or part of a name."""
        number = self.event.participant(who).number
        return next(each for each in self.players if each.number == number)

    def __repr__(self) -> str:
        return f"<Outlook for the top {self.top}, with {len(self.open_games)} games open>"

    def _repr_html_(self) -> str:
        return in_notebook(self)
