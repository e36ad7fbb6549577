"""Values as programs hold them, in dicts, data frames and NumPy's types, made plain."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date, datetime
from numbers import Integral, Real
from typing import Any

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message
from tiebreak.model.participant import Participant
from tiebreak.model.results import exact

_WHOLE = ("number", "rating", "fide_id", "first_round", "last_round")
_TEXT = ("name", "title", "federation", "club", "grade")


def rows_of(table: Any) -> list[Any]:
    """The rows of a data frame, of a mapping of columns, or of anything that can be iterated."""
    if hasattr(table, "to_dicts"):  # Polars
        return list(table.to_dicts())
    if hasattr(table, "columns") and hasattr(table, "to_dict"):  # pandas
        return list(table.to_dict("records"))
    if names := getattr(getattr(table, "dtype", None), "names", None):  # NumPy's records
        return [dict(zip(names, row, strict=True)) for row in table]
    if isinstance(table, Mapping):
        with suppress(TypeError, ValueError):
            if not any(isinstance(column, str | Mapping) for column in table.values()):
                rows = zip(*table.values(), strict=True)
                return [dict(zip(table, row, strict=True)) for row in rows]
    elif isinstance(table, Iterable) and not isinstance(table, str | bytes):
        return list(table)
    sentence = "Give a list of rows, a data frame or columns of one length, not this {kind}."
    raise InputError(Message("not-rows", sentence, kind=type(table).__name__))


def keyed(row: Any) -> dict[str, Any] | None:
    """A row that has keys, with `Fide ID` as `fide_id`."""
    if not isinstance(row, Mapping):
        return None
    return {str(key).strip().lower().replace(" ", "_"): value for key, value in row.items()}


def plain(value: Any) -> Any:
    """None for an empty cell of a data frame, and an `int` for any whole number."""
    if value is None or type(value) in (int, str, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    if str(value) in ("nan", "<NA>", "NaT"):
        return None
    if isinstance(value, Real):  # a column of integers with one gap is held as floats
        return int(float(value)) if float(value).is_integer() else float(value)
    return value


def whole(value: Any, what: str) -> int | None:
    """A whole number, or None."""
    value = plain(value)
    if isinstance(value, str) and len(value) < 20 and (value.strip() or "0").isdecimal():
        return int(value) if value.strip() else None
    if value is None or type(value) is int:
        return value
    sentence = "The {what} {value!r} is not a whole number."
    raise InputError(Message("not-a-number", sentence, what=what, value=value))


def day(value: Any, what: str) -> date | None:
    """A date, from any kind of date or from ISO text."""
    if (value := plain(value)) in (None, ""):
        return None
    if isinstance(value, date):
        return date(value.year, value.month, value.day)
    try:
        return datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        sentence = "The {what} {value!r} is not a date. Write it as 2026-01-31."
        raise InputError(Message("not-a-date", sentence, what=what, value=value)) from None


def participant(row: Any, position: int) -> Participant:
    """From a `Participant`, its fields or a name. One without a number has its `position`."""
    if isinstance(row, str):
        return Participant(position, str(row))
    if not isinstance(row, Participant):
        given, known = keyed(row), [each.name for each in fields(Participant)]
        if given is None or "name" not in given or given.keys() - known:
            sentence = "{row!r} is not a player. Give a name, and any of {known:and}."
            known = [name for name in known if name not in ("name", "entries", "line")]
            raise InputError(Message("not-a-player", sentence, row=row, known=known))
        row = Participant(**{"number": position, **{k: plain(v) for k, v in given.items()}})
    tidied: dict[str, Any] = {name: whole(getattr(row, name), name) for name in _WHOLE}
    tidied |= {name: str(text) for name in _TEXT if (text := getattr(row, name)) is not None}
    if tidied["number"] is None or row.name is None:
        sentence = "Player {position} of the list has no name or no number."
        raise InputError(Message("not-a-player", sentence, position=position))
    born = plain(row.born)
    is_year = isinstance(born, int) or (isinstance(born, str) and len(born.strip()) == 4)
    born = whole(born, "year of birth") if is_year else day(born, "date of birth")
    tidied["score"] = None if row.score is None else exact(row.score)
    who: Participant = replace(row, **tidied, born=born, sex=_sex(plain(row.sex)))
    return who


def _sex(given: Any) -> Any:
    word = str(given or "").strip().lower()
    for sex, words in ((None, ("",)), ("m", ("m", "male")), ("f", ("f", "w", "female"))):
        if word in words:
            return sex
    raise InputError(Message("not-a-sex", "The sex {given!r} is not 'f' or 'm'.", given=given))
