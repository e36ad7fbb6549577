"""What can happen to a participant in one round, and what it pays."""

from dataclasses import dataclass, fields
from decimal import Decimal
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import NamedTuple

from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_POINT_DENOMINATOR, MAX_POINTS
from tiebreak.model.messages import Message

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)

Points = Fraction | Decimal | int | float | str


class Result(IntEnum):
    """One side's round. The order is relied on: games, then forfeits, then byes."""

    WIN = 0
    DRAW = 1
    LOSS = 2
    FORFEIT_WIN = 3
    FORFEIT_DRAW = 4
    FORFEIT_LOSS = 5
    PAIRING_BYE = 6
    FULL_BYE = 7
    HALF_BYE = 8
    ZERO_BYE = 9  # also an absence, and the rest round of a round robin
    PLAYING = 10

    @property
    def is_game(self) -> bool:
        """Finished over the board."""
        return self <= Result.LOSS

    @property
    def is_forfeit(self) -> bool:
        """Paired, but decided without play."""
        return Result.FORFEIT_WIN <= self <= Result.FORFEIT_LOSS

    @property
    def is_bye(self) -> bool:
        """Not paired."""
        return Result.PAIRING_BYE <= self <= Result.ZERO_BYE

    @property
    def words(self) -> str:
        """As it is said in an explanation."""
        return _WORDS[self]


_WORDS = (
    *("won", "drew", "lost"),
    *("forfeit win", "forfeit draw", "forfeit loss"),
    *("pairing bye", "full-point bye", "half-point bye", "not paired"),
    "still playing",
)


class Colour(StrEnum):
    """The side of the board. A team has the colour of its first board."""

    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Colour":
        """The opponent's colour."""
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Entry(NamedTuple):
    """One participant's round. Each side has its own, so 0-0 and ½-0 can be told.

    For a team, `points` are match points, `game_points` the sum of the boards, and `boards` the
    points on each board where the source has them (None for a board still playing).
    """

    result: Result
    points: Fraction
    opponent: int | None = None  # a forfeit may lack one, where the source does not name them
    colour: Colour | None = None
    board: int | None = None  # the table number; for a team's player, the board in the match
    rated: bool = True
    game_points: Fraction | None = None
    boards: tuple[Fraction | None, ...] = ()


ABSENT = Entry(Result.ZERO_BYE, ZERO)


def exact(value: Points) -> Fraction:
    """Points as a `Fraction`. A float is taken to four decimals."""
    try:
        if isinstance(value, str):
            value = Decimal(value.strip().replace("½", ".5").replace(",", "."))
        if not -MAX_POINTS <= value <= MAX_POINTS:
            sentence = "{value} points is past the limit of {limit:,}."
            raise InputError(
                Message("points-too-large", sentence, value=str(value), limit=MAX_POINTS)
            )
        # A tiny exponent would take very long to turn into a fraction.
        tiny = isinstance(value, Decimal) and value and value.adjusted() < -20
        points = None if tiny else Fraction(f"{value:.4f}" if isinstance(value, float) else value)
    except (ArithmeticError, ValueError, TypeError):
        sentence = "{value!r} is not a number of points."
        raise InputError(Message("not-points", sentence, value=value)) from None
    if points is None or points.denominator > MAX_POINT_DENOMINATOR:
        sentence = "{value} points is too fine. Use at most four decimals."
        raise InputError(Message("points-too-fine", sentence, value=str(value)))
    return points


@dataclass(frozen=True, init=False)
class Scoring:
    """What each result pays. `Scoring(3, 1, 0)`; forfeits and byes follow unless given."""

    win: Fraction
    draw: Fraction
    loss: Fraction
    forfeit_win: Fraction
    forfeit_loss: Fraction
    pairing_bye: Fraction
    full_bye: Fraction
    half_bye: Fraction
    zero_bye: Fraction

    def __init__(
        self,
        win: Points = ONE,
        draw: Points = HALF,
        loss: Points = ZERO,
        *,
        forfeit_win: Points | None = None,
        forfeit_loss: Points = ZERO,
        pairing_bye: Points | None = None,
        full_bye: Points | None = None,
        half_bye: Points | None = None,
        zero_bye: Points = ZERO,
    ) -> None:
        given = (forfeit_win, forfeit_loss, pairing_bye, full_bye, half_bye, zero_bye)
        usual = (win, ZERO, win, win, draw, ZERO)
        rest = [
            fallback if pay is None else pay for pay, fallback in zip(given, usual, strict=True)
        ]
        for field, pay in zip(fields(self), (win, draw, loss, *rest), strict=True):
            object.__setattr__(self, field.name, exact(pay))
        if not (self.win > self.loss and self.win >= self.draw >= self.loss and self.win > 0):
            sentence = "The scoring must pay a win more than a loss, and a draw in between."
            raise InputError(Message("scoring-out-of-order", sentence))

    def points(self, result: Result) -> Fraction:
        """What `result` pays."""
        if result is Result.PLAYING:
            return ZERO
        if result is Result.FORFEIT_DRAW:
            return self.draw
        pay: Fraction = getattr(self, result.name.lower())
        return pay


STANDARD = Scoring()
STANDARD_MATCH = Scoring(2, 1, 0)
