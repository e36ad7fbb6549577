"""Finds an event's first day from the dates of its games."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from tiebreak.formats.dates import EDITION_CHANGES, date_readings, read_start_date
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Affects, Note

_PARTIAL = re.compile(r"(?P<year>1[89]\d\d|2[01]\d\d)\.(?:(?P<month>0[1-9]|1[0-2])|\?\?)\.[?\d]{2}")


def first_day(dates: Sequence[str]) -> tuple[date | None, tuple[Note, ...]]:
    """The earliest of `dates`, and a note if its day and month could be the other way round."""
    dates = [without_serial(text) for text in dates]
    readings = {text: days for text in dates if (days := date_readings(text))}
    if not readings:
        return read_start_date(dates[0]) if dates and re.search(r"\d", dates[0]) else (None, ())
    # One file keeps one order of day and month, so the earliest is sought in an order all fit.
    orders = next(iter(readings.values()))
    order = next((o for o in orders if all(o in days for days in readings.values())), "")
    first = min(readings, key=lambda t: readings[t].get(order) or next(iter(readings[t].values())))
    if order and len(readings[first]) > 1:
        fitting = [o for o in readings[first] if all(o in days for days in readings.values())]
        if len(fitting) == 1:
            return readings[first][order], ()
    return read_start_date(first, [text for text in readings if text != first])


def partly_known_day(dates: Iterable[str]) -> tuple[date | None, tuple[Note, ...]]:
    """The first day that PGN's `2025.??.??` or `2025.05.??` can be, which chooses the rules."""
    known = [found for text in dates if (found := _PARTIAL.fullmatch(text.strip()))]
    if not known:
        return None, ()
    found = min(known, key=lambda each: (each["year"], each["month"] or "?"))
    year, month = int(found["year"]), int(found["month"] or 0)
    day = date(year, month or 1, 1)
    # Editions begin on the first of a month.
    unsure = not month and any(change.year == year for change in EDITION_CHANGES)
    note = Note(
        "date-partial",
        "The date {written!r} is not whole, and is taken as {day}."
        "{unsure:? The rules changed later in that year.|}",
        warning=unsure,
        affects=Affects.RULES if unsure else Affects.NOTHING,
        remedy=Remedy("{} chooses others.", "rules") if unsure else None,
        written=found[0],
        day=day,
        unsure=unsure,
    )
    return day, (note,)


def without_serial(text: str) -> str:
    """A spreadsheet that loses a date's format shows the days since the end of 1899."""
    found = re.fullmatch(r"([1-5][0-9]{4})(?:[.,][0-9]+)?", text)
    return str(date(1899, 12, 30) + timedelta(int(found[1]))) if found else text
