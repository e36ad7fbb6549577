"""Finds an event's first day from the dates of its games."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from tiebreak.formats.dates import date_readings, read_start_date
from tiebreak.model.notes import Note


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


def without_serial(text: str) -> str:
    """A spreadsheet that loses a date's format shows the days since the end of 1899."""
    found = re.fullmatch(r"([1-5][0-9]{4})(?:[.,][0-9]+)?", text)
    return str(date(1899, 12, 30) + timedelta(int(found[1]))) if found else text
