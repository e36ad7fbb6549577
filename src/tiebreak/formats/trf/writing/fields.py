"""Values as they stand in TRF's fixed columns."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from tiebreak.formats.trf.columns import composed
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.words import figure

_NUMBERS_A_LINE = 40


def no_room(code: str, sentence: str, /, **facts: Any) -> UsageError:
    """The refusal to write something that decides a result, and for which TRF has no place."""
    remedy = Remedy("Try {}.", Setting("format", "csv"))
    return UsageError(Message(code, sentence, remedy=remedy, **facts))


def one_line(text: str | None, width: int | None = None) -> str:
    """`text` without line ends or control characters, cut to `width`."""
    words = " ".join(composed(text or "").split())
    return "".join(c if c.isprintable() else "?" for c in words)[:width].rstrip()


def total(points: Fraction, width: int = 4) -> str:
    """` 4.5`, or blanks where no spelling is both exact and short enough."""
    plain = figure(points)
    spellings = (plain if "." in plain else f"{plain}.0", plain, plain.replace("-0.", "-."))
    fitting = (text for text in spellings if len(text) <= width and Fraction(text) == points)
    return next(fitting, "").rjust(width)


def amount(points: Fraction) -> str:
    """As `total`, for points that cannot be left out."""
    text = total(points)
    if text.isspace():
        told = "TRF cannot hold the value {points} in four columns, so nothing was written."
        raise no_room("value-too-wide", told, points=points)
    return text


def with_numbers(start: str, numbers: Sequence[int]) -> Iterator[str]:
    """Records that begin with `start` and between them list `numbers`."""
    for first in range(0, len(numbers), _NUMBERS_A_LINE):
        yield start + "".join(f" {n:4}" for n in numbers[first : first + _NUMBERS_A_LINE])
