"""The standings of one category, such as the juniors, in the terms that a fund uses."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from tiebreak.analysis.boards import BoardList, board_list, ranked_alone
from tiebreak.analysis.prizes.eligibility import conditions
from tiebreak.analysis.prizes.fund import Category
from tiebreak.analysis.prizes.fund_keys import read_conditions
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Affects, Note

_LOWEST_RATING = 100  # a smaller number is an age
_WORDS = {
    **dict.fromkeys(("women", "woman", "girls", "female"), ("sex", "f")),
    **dict.fromkeys(("men", "boys", "male"), ("sex", "m")),
    "unrated": ("unrated", "true"),
}


def category_list(
    table: Standings,
    category: str | Iterable[str],
    *,
    board: int | None = None,
    min_games: int | None = None,
) -> BoardList:
    """Those who meet every condition, ranked among themselves on the whole field's values.

    A condition is `U18`, `50+`, `U1800`, `women`, `unrated`, or a key of a fund's category with its
    value: `club=Riverside`, `grade=K-3`. `board` and `min_games` narrow it further.
    """
    asked = [category] if isinstance(category, str) else list(category)
    found, wanted = board_list(table, board, min_games), _read(asked)
    wanted, notes = _dated(wanted, table.event.start_date)
    tests = list(conditions(wanted, table))
    members: set[int] = set()
    unknown: dict[str, list[str]] = {}
    for row in found.rows:
        verdicts = {fact: test(table.event.participant(row.number)) for fact, test in tests}
        if all(verdicts.values()):
            members.add(row.number)
        elif False not in verdicts.values():
            fact = next(fact for fact in verdicts if not verdicts[fact])
            unknown.setdefault(fact, []).append(row.name)
    notes += _left_out(unknown)
    if not (members or unknown):
        notes.append(Note("category-is-empty", "Nobody is in this category.", warning=True))
    rows, name = ranked_alone(table, members), ", ".join(asked)
    return found._replace(rows=rows, notes=(*found.notes, *notes), category=name)


def _read(asked: Iterable[str]) -> Category:
    keys: dict[str, Any] = {}
    for text in asked:
        key, value = _condition(text.strip())
        # Several clubs, federations or grades are alternatives.
        several = key in ("club", "federation", "grade")
        if key in keys and not several:
            sentence = "{it} gives {key} twice. Keep one."
            raise UsageError(Message("condition-twice", sentence, it=Setting("category"), key=key))
        keys[key] = [*keys.get(key, ()), value] if several else value
    return read_conditions(keys, "The category")


def _condition(text: str) -> tuple[str, str]:
    if "=" in text:
        key, _, value = text.partition("=")
        return key.strip().lower(), value.strip()
    if found := re.fullmatch(r"(?i)(u|under|s)? ?-?([0-9]{1,4})(?(1)|\+)", text):
        fact = "rating" if int(found[2]) >= _LOWEST_RATING else "age"
        return f"{fact}_{'under' if text[0] in 'uU' else 'from'}", found[2]
    if text.lower() not in _WORDS:
        sentence = (
            "{text!r} is not a category. Write U18, 50+, U1800, women or unrated, or a key and "
            "its value, as in club=Riverside or grade=K-3."
        )
        raise UsageError(Message("category-unknown", sentence, text=text[:60]))
    return _WORDS[text.lower()]


def _dated(wanted: Category, start: date | None) -> tuple[Category, list[Note]]:
    """Without a day, ages go by the year of birth, as in FIDE's youth and senior events."""
    if wanted.age_on or not (wanted.age_from or wanted.age_under):
        return wanted, []
    day = start and date(start.year - bool(wanted.age_under), 12, 31)
    example = Setting("category", "age_on=2026-01-01")
    remedy = Remedy("Give the event's own day as in {}.", example)
    if day is None:
        sentence = "The event has no date, so the day on which ages count is not known."
        raise MissingFactError(Message("age-without-day", sentence, remedy=remedy))
    note = Note("age-day-assumed", "Ages are those on {day}.", remedy=remedy, day=str(day))
    return wanted._replace(age_on=day), [note]


def _left_out(unknown: dict[str, list[str]]) -> Iterator[Note]:
    for fact, names in unknown.items():
        yield Note(
            "category-unsettled",
            "Left out, since the file does not settle their {fact}: {names}.",
            warning=True,
            affects=Affects.NOTHING,
            remedy=Remedy("To take the unrated in, add {}.", Setting("category", "unrated"))
            if fact == "rating"
            else Remedy("{} supplies such facts.", "entries"),
            fact=fact,
            names=names,
        )
