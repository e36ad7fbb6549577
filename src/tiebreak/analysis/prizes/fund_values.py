"""Reads one value of a fund, as people type it."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from tiebreak.analysis.prizes.amounts import MAX_PRIZES
from tiebreak.analysis.prizes.fund import Names
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message
from tiebreak.model.participant_facts import grade_number

MAX_CATEGORIES = 100
_LONGEST_TEXT = 200
_SEXES = {"f": "f w female woman women girl girls", "m": "m male man men boy boys"}


def fault(code: str, sentence: str, **facts: Any) -> InputError:
    """The error for one value."""
    return InputError(Message(code, sentence, **facts))


def as_grades(value: Any) -> tuple[int, ...]:
    """One, several, or a span such as `K-3`."""
    grades: list[int] = []
    for text in as_texts(value):
        ends = (
            [grade_number(text)]
            if grade_number(text) is not None
            else [*map(grade_number, re.split(r" ?[-–] ?", text, maxsplit=1))]
        )
        low, high = ends[0], ends[-1]
        if low is None or high is None or low > high:
            raise fault("not-a-grade", 'write a grade, such as 3 or "K", or a span: "K-3".')
        grades += range(low, high + 1)
    return tuple(grades)


def as_table(value: Any) -> Mapping[str, Any]:
    """The keys under a heading."""
    if not isinstance(value, Mapping):
        raise fault("not-a-table", "put this name in square brackets, and its keys below it.")
    return value


def plain_key(written: object) -> str:
    """Whatever its case, and with `_` for a blank or a hyphen."""
    return re.sub(r"[- ]", "_", str(written).strip().lower())


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def as_text(value: Any) -> str:
    """Text or a number, on one line."""
    if isinstance(value, bool) or not isinstance(value, str | int) or not str(value).strip():
        raise fault("not-text", "give some text, in quotes.")
    if len(str(value)) > _LONGEST_TEXT:
        raise fault("text-too-long", "the limit is {most} characters.", most=_LONGEST_TEXT)
    return " ".join(str(value).split())


def as_texts(value: Any) -> tuple[str, ...]:
    """One or several."""
    return tuple(map(as_text, _several(value)))


def as_names(value: Any) -> Names:
    """Start numbers or names."""
    return tuple(each if type(each) is int else as_text(each) for each in _several(value))


def as_trophies(value: Any) -> tuple[str, ...]:
    """Their names, or an empty name for each of so many."""
    if isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
        return ("",) * (
            as_whole(MAX_PRIZES)(int(value) if value is True else value) if value else 0
        )
    return as_texts(value)


def as_tables(value: Any) -> list[Mapping[str, Any]]:
    """The categories."""
    tables = _several(value)
    if not all(isinstance(each, Mapping) for each in tables):
        raise fault("not-a-category", "start each category with a line [[category]].")
    if len(tables) > MAX_CATEGORIES:
        sentence = "the limit is {most} categories. Split the fund by section."
        raise fault("too-many-categories", sentence, most=MAX_CATEGORIES)
    return tables


def as_whole(most: int) -> Callable[[Any], int]:
    """A reader of numbers from 1 to `most`."""

    def read(value: Any) -> int:
        if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value.strip()):
            value = int(value)
        if type(value) is not int or not 1 <= value <= most:
            raise fault("not-a-number", "give a whole number from 1 to {most}.", most=most)
        return value

    return read


def as_choice(one: str, other: str) -> Callable[[Any], str]:
    """A reader of two words."""

    def read(value: Any) -> str:
        if (word := plain_key(value).replace("_", "-")) not in (one, other):
            raise fault("not-a-choice", "write {one!r} or {other!r}.", one=one, other=other)
        return word

    return read


def as_flag(value: Any) -> bool:
    """True or false; also yes or no."""
    if (word := plain_key(value)) not in ("true", "yes", "false", "no"):
        raise fault("not-a-flag", "write true or false.")
    return word in ("true", "yes")


def as_sex(value: Any) -> str:
    """`f` or `m`."""
    for sex, words in _SEXES.items():
        if plain_key(value) in words.split():
            return sex
    raise fault("not-a-sex", 'write "f" or "m".')


def as_date(value: Any) -> date:
    """A day, where its order is beyond doubt."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = str(value).strip()
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d{4})[-./](\d\d?)[-./](\d\d?)", text):
            return date(*map(int, found.groups()))
        if found := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
            return date(*map(int, found.groups()[::-1]))
    raise fault("not-a-date", "write the day with its year first, as 2026-01-31.")
