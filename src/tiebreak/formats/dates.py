"""Dates as people spell them. The first day of an event chooses its rules, so no guess is quiet."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from tiebreak.model.messages import Phrase, Remedy
from tiebreak.model.notes import Affects, Note

# The days on which the default rulebook changes.
EDITION_CHANGES = (date(2023, 9, 1), date(2024, 8, 1), date(2026, 3, 1))
_LONGEST_TOURNAMENT_DAYS = 21
_GIVE_RULES = Remedy("Or give {}.", "rules")

# How each month begins in English, German, French, Spanish, Portuguese, Dutch, Italian and Russian.
_MONTHS = (
    "jan jän ene gen янв",
    "feb fév fev фев",
    "mar mär mrz maa mrt мар",
    "apr avr abr апр",
    "may mai mei mag май мая",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aoû aou ago авг",
    "sep set сен",
    "oct okt out ott окт",
    "nov ноя",
    "dec dez déc dic дек",
)


def date_readings(text: str) -> dict[str, date]:
    """Each day that `text` can mean, the likeliest first, by its order: `ymd`, `dmy` or `mdy`.

    Of a span, such as `3-5 May 2026` or `2026/05/03 to 2026/05/05`, the first day is read.
    """
    text = text[:100].strip().lower()
    if len(text) == 8 and text.isdecimal():
        return _days(text[:4], text[4:6], text[6:], ["ymd"])
    found = re.search(r"(?<!\d)(\d{1,4}) ?([-./ ]) ?(\d\d?) ?\2 ?(\d{1,4})(?![\d:])", text)
    if not found:
        return _named_month(text)
    first, mark, second, third = found.groups()
    if len(first) == 4:
        return _days(first, second, third, ["ymd"]) or _days(first, second, third, ["ydm"])
    orders = ["dmy", "mdy"] if len(third) == 4 else ["dmy", "ymd", "mdy"]
    readings = _days(first, second, third, orders)
    if mark == "." and "dmy" in readings:  # nobody who writes dots puts the month first
        readings.pop("mdy", None)
    # 3-5.6.2026 starts on the 3rd.
    span = re.search(r"(?<!\d)(\d\d?)\.? ?[-–] ?$", text[: found.start()])
    if span and "dmy" in readings:
        return _days(span[1], second, third, ["dmy"]) or readings
    return readings


def read_date(text: str) -> date | None:
    """The likeliest reading, for a date that decides nothing."""
    return next(iter(date_readings(text).values()), None)


def read_start_date(text: str, later: Iterable[str] = ()) -> tuple[date | None, tuple[Note, ...]]:
    """An event's first day. The file's `later` dates (rounds, last day) help to settle 03/04."""
    readings, written = date_readings(text), text.strip()[:40]
    if not readings:
        if not text.strip(" ?./-0"):
            return None, ()
        sentence = "The start date {written!r} is not a date, and is ignored. Use YYYY/MM/DD."
        return None, (Note("date-unreadable", sentence, remedy=_GIVE_RULES, written=written),)
    if len(set(readings.values())) > 1:
        readings = _settled(readings, [days for each in later if (days := date_readings(each))])
    if "." in text and "dmy" in readings:  # 26.03.01 is 2026 only where the other dates say so
        return readings["dmy"], ()
    chosen, *others = dict.fromkeys(readings.values())
    if not others:
        return chosen, ()
    rivals = [day for day in others if _edition(day) != _edition(chosen)]
    note = Note(
        "date-ambiguous",
        "The start date {written!r} was read as {chosen}, but could be {other}"
        "{rules_differ:?, when other rules applied|}. If so, write it as YYYY/MM/DD.",
        warning=bool(rivals),
        affects=Affects.RULES if rivals else Affects.NOTHING,
        remedy=_GIVE_RULES if rivals else None,
        written=written,
        chosen=_spelled(chosen),
        other=_spelled((rivals or others)[0]),
        rules_differ=bool(rivals),
    )
    return chosen, (note,)


def _settled(readings: dict[str, date], later: list[dict[str, date]]) -> dict[str, date]:
    """The readings under which the later dates follow: within weeks, or failing that a year."""
    for most in (_LONGEST_TOURNAMENT_DAYS, 366):
        fitting = {
            order: start
            for order, start in readings.items()
            if all(_follows(start, order, days, most) for days in later)
        }
        if fitting:
            return fitting
    return readings


def _follows(start: date, order: str, days: dict[str, date], most: int) -> bool:
    # One file keeps one order, except that TRF round dates put the year first.
    return any(0 <= (days[each] - start).days <= most for each in (order, "ymd") if each in days)


def _days(first: str, second: str, third: str, orders: list[str]) -> dict[str, date]:
    days = {}
    for order in orders:
        parts = dict(zip(order, (first, second, third), strict=True))
        year = int(parts["y"])
        if len(parts["y"]) == 2:
            year += 1900 if year >= 70 else 2000
        if 1800 <= year <= 2200:
            with suppress(ValueError):
                days[order] = date(year, int(parts["m"]), int(parts["d"]))
    return days


def _named_month(text: str) -> dict[str, date]:
    months = [
        number
        for word in re.findall(r"[^\W\d]+", text)
        for number, starts in enumerate(_MONTHS, 1)
        if word.startswith(tuple(starts.split())) and word not in ("mardi", "martes", "maandag")
    ]
    numbers = re.findall(r"\d+", re.sub(r"\d+:[\d:]+", "", text))
    years = [number for number in numbers if len(number) == 4] or numbers[1:][-1:]
    days = [number for number in numbers if len(number) <= 2]
    if not (months and years and days):
        return {}
    # Filed under `ymd`, the order that is never in doubt.
    return _days(years[0], str(months[0]), days[0], ["ymd"])


def _edition(day: date) -> int:
    return sum(day >= change for change in EDITION_CHANGES)


def _spelled(day: date) -> Phrase:
    return Phrase("{day} {date:%B %Y}", day=day.day, date=day)
