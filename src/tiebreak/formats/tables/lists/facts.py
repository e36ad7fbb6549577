"""What a list says of the event as a whole: its name, its first day and its scoring."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from tiebreak.formats.dates import date_readings, read_date, read_start_date
from tiebreak.formats.tables.lists.layout import round_title
from tiebreak.formats.tables.lists.sides import from_text
from tiebreak.formats.tables.sheet import Row
from tiebreak.model.errors import InputError
from tiebreak.model.notes import Note
from tiebreak.model.results import Scoring
from tiebreak.model.words import figure

_OTHER_PAY = tuple(field.name for field in fields(Scoring))[3:]


def event_name(above: Sequence[Row]) -> str:
    """The title over the table. A page has two, and the second names only the table."""
    titles = [row for row in above if row.title]
    if not titles:
        titles = [row for row in above if len(row.cells) - row.cells.count("") == 1][:2]
        titles = [row for row in titles if "chess-results" not in row.text.lower()][:1]
    titles = [row for row in titles if not round_title(row)]
    return from_text(titles[-2:][0].text).lstrip("# ") if titles else ""


def first_day(dates: Iterable[tuple[int, str]]) -> tuple[dict[str, Any], tuple[Note, ...]]:
    """The start date, from the dates that stand with each round (0 where there are no rounds)."""
    dated = sorted(dates, key=lambda each: each[0])
    if not dated:
        return {}, ()
    texts = [text for _, text in dated if date_readings(text)]
    if not texts:
        return {}, read_start_date(dated[0][1])[1] if re.search(r"\d", dated[0][1]) else ()
    # One file keeps one order of day and month, so the earliest is sought in an order all fit.
    orders = [date_readings(text) for text in texts]
    order = next((o for o in orders[0] if all(o in readings for readings in orders)), "")
    first = min(texts, key=lambda text: date_readings(text).get(order) or read_date(text) or "")
    day, notes = read_start_date(first, [text for text in texts if text != first])
    return {"start_date": day}, notes


def read_scoring(text: str) -> Scoring:
    """`3 1 0` or `3-1-0`, then any pay that does not follow from those: `pairing_bye=1`."""
    words = text.split()
    other = dict(word.split("=", 1) for word in words if "=" in word)
    scale = [word for word in words if "=" not in word]
    scale = re.split(r"[-/]", scale[0]) if len(scale) == 1 else scale
    if len(scale) != 3 or not other.keys() <= set(_OTHER_PAY):
        raise InputError(
            f"{text!r} is not a scoring. Write what a win, a draw and a loss pay, such as 3 1 0."
        )
    return Scoring(*scale, **other)


def write_scoring(scoring: Scoring) -> str:
    """What `read_scoring` reads back."""
    scale = scoring.win, scoring.draw, scoring.loss
    usual = Scoring(*scale)
    other = [name for name in _OTHER_PAY if getattr(scoring, name) != getattr(usual, name)]
    return " ".join(
        (*map(figure, scale), *(f"{name}={figure(getattr(scoring, name))}" for name in other))
    )
