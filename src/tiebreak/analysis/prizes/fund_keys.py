"""Checks a fund's keys, and reports every fault at once."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import Any

from tiebreak.analysis.prizes.amounts import MAX_PRIZES, AmountReader
from tiebreak.analysis.prizes.fund import Category, ClubPrizes, Faults, Fund
from tiebreak.analysis.prizes.fund_text import FundGiven, fund_table
from tiebreak.analysis.prizes.fund_values import (
    as_choice,
    as_date,
    as_flag,
    as_grades,
    as_names,
    as_sex,
    as_table,
    as_tables,
    as_text,
    as_texts,
    as_trophies,
    as_whole,
    fault,
    plain_key,
)
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_BOARDS, MAX_PARTICIPANTS, MAX_RATING, MAX_ROUNDS
from tiebreak.model.messages import FundKey, Phrase, Remedy
from tiebreak.model.unknown_keys import in_place_of, keys_meant

_OLDEST = 150

Readers = Mapping[str, Callable[[Any], Any]]

_MEANT = {
    "prizes": "amounts amount cash money places fund",
    "places": "amounts amount cash money prizes fund place",
    "rating_under": "rating max_rating rating_max rating_below rating_to elo under",
    "rating_from": "min_rating rating_min rating_over rating_above",
    "age_under": "age max_age age_max age_below born born_from born_after",
    "age_from": "min_age age_min age_over born_before",
    "age_on": "date reference_date age_date age_at",
    "sex": "gender",
    "federation": "country fed",
    "club": "school team",
    "include": "players names",
    "limit": "cap max_prize prize_limit unrated_limit",
    "qualify": "qualification qualifiers qualifying",
    "clubs": "schools",
    "grade": "grades year",
    "best": "top scores count",
    "declined": "given_up gives_up waived",
}
_CONDITIONS = (
    "rating_from rating_under unrated age_from age_under age_on sex federation club grade"
).split()
_OPTIONS = ("method", "tiebreaks", "rules")  # not keys of a fund, but often written as such
# What is wrong, the remedy, and the keys that it names, each with an example of its value.
_CATEGORY_FAULTS = {
    "category-unnamed": (
        "category {category!r} has no name.",
        "Add one, such as {}.",
        {"name": '"Under 18"'},
    ),
    "category-empty": (
        "category {category!r} has no prizes.",
        "Add {} or {}.",
        {"prizes": "[50, 25]", "trophies": "1"},
    ),
    "limit-too-low": (
        "category {category!r} has a prize above its own limit.",
        "Lower the prize, or raise {}.",
        {"limit": ""},
    ),
    "category-open": (
        "category {category!r} does not say who it is for.",
        "Add a condition such as {}, or name them: {}.",
        {"rating_under": "1800", "include": "[4, 17]"},
    ),
    "age-without-day": (
        "category {category!r} has an age limit but no day on which ages count.",
        "Add {}, with the day from the event's rules.",
        {"age_on": "2026-01-01"},
    ),
    "ages-crossed": (
        "category {category!r} is for nobody.",
        "{} must be below {}.",
        {"age_from": "", "age_under": ""},
    ),
    "ratings-crossed": (
        "category {category!r} is for nobody.",
        "{} must be below {}.",
        {"rating_from": "", "rating_under": ""},
    ),
}


def read_fund(given: FundGiven) -> Fund:
    """The fund, from inline text, a list of amounts, TOML text or bytes, a mapping or a path."""
    table = fund_table(given)
    reader = _FundReader(table.source, table.inline)
    return reader.fund(table.keys)._replace(source=table.source, notes=table.notes)


def read_conditions(keys: Mapping[str, Any], source: str) -> Category:
    """Who a category is for, from its keys alone."""
    reader = _FundReader(source, inline=False)
    values = reader.values(keys, {key: reader.inner[key] for key in _CONDITIONS})
    if reader.faults:
        raise InputError(reader.faults)
    return Category(**values)


class _FundReader:
    def __init__(self, source: str, inline: bool) -> None:
        self.faults, self.inline, self.money = Faults(source), inline, AmountReader()
        shared: Readers = {
            "trophies": as_trophies,
            "qualify": as_whole(MAX_PRIZES),
            "exclude": as_names,
        }
        self.top: Readers = {
            **shared,
            "age_on": as_date,
            "currency": lambda value: self.money.set_currency(as_text(value)),
            "places": self.money.amounts,
            "category": as_tables,
            "boards": as_table,
            "clubs": as_table,
            "qualified": as_names,
            "declined": as_names,
            "play_off": as_names,
            "one_trophy_each": as_flag,
            "hort_shares": as_choice("all", "prize-places"),
            "board_tiebreaks": lambda value: " ".join(as_texts(value)),
            "accept": as_texts,
        }
        self.of_clubs: Readers = {
            **shared,
            "name": as_text,
            "prizes": self.money.amounts,
            "best": as_whole(MAX_PARTICIPANTS),
            "minimum": as_whole(MAX_PARTICIPANTS),
            "play_off": as_names,
        }
        self.inner: Readers = {
            **shared,
            "age_on": as_date,
            "limit": self._limit,
            "grade": as_grades,
            "name": as_text,
            "prizes": self.money.amounts,
            "rating_from": as_whole(MAX_RATING),
            "rating_under": as_whole(MAX_RATING),
            "unrated": as_flag,
            "age_from": as_whole(_OLDEST),
            "age_under": as_whole(_OLDEST),
            "sex": as_sex,
            "federation": as_texts,
            "club": as_texts,
            "board": lambda v: "any" if str(v).lower() == "any" else as_whole(MAX_BOARDS)(v),
            "min_games": as_whole(MAX_ROUNDS),
            "include": as_names,
            "if_unknown": as_choice("include", "exclude"),
        }

    def fund(self, keys: Mapping[str, Any]) -> Fund:
        values = self.values(keys, self.top)
        categories = _lists(Category("", values.pop("places", ())), values)
        age_on = values.pop("age_on", None)
        for index, table in enumerate(values.pop("category", ()), 1):
            categories += self._category(table, index, age_on, f"category.{index - 1}")
        if "boards" in values:
            table = {"name": "Board", "board": "each"} | {
                plain_key(key): value for key, value in values.pop("boards").items()
            }
            categories += self._category(table, 0, age_on, "boards")
        if "clubs" in values:
            values["clubs"] = self._clubs(values["clubs"])
        values["currency"] = self.money.currency
        fund = Fund(tuple(categories), **values)
        names = [each.name for each in categories if each.name and not each.qualifies]
        for name in dict.fromkeys(name for name in names if names.count(name) > 1):
            sentence = "two categories are called {name!r}. Rename one."
            self.faults.add("category-twice", sentence, name=name)
        if not self.faults and not any(each.prizes or each.trophies for each in fund.lists):
            self.faults.add("no-prizes", "there are no prizes. Give some: 300 200 100.")
        if sum(len(each.trophies) for each in fund.lists) > MAX_PRIZES:
            self.faults.add("too-many-trophies", "the limit is {most:,} trophies.", most=MAX_PRIZES)
        if self.faults:
            raise InputError(self.faults)
        return fund

    def _limit(self, value: Any) -> int:
        amounts = (0,) if str(value) == "0" else self.money.amounts([value])
        if len(amounts) != 1:
            raise fault("not-a-limit", "give one amount.")
        return amounts[0]

    def _clubs(self, table: Mapping[str, Any]) -> ClubPrizes:
        before = len(self.faults)
        values = self.values(table, self.of_clubs, "clubs", "clubs")
        if "best" not in values and len(self.faults) == before:
            sentence = "the clubs' prizes do not say how many scores count for a club."
            remedy = Remedy("Add {}.", FundKey("best", like="4", table="clubs"))
            self.faults.add("clubs-without-best", sentence, remedy=remedy)
        name, prizes = values.pop("name", "Club"), values.pop("prizes", ())
        lists = _lists(Category(name, prizes, table="clubs"), values)
        return ClubPrizes(values.pop("best", 1), values.pop("minimum", 1), tuple(lists), **values)

    def _category(
        self, table: Mapping[str, Any], index: int, age_on: date | None, path: str
    ) -> list[Category]:
        name = next((str(v)[:60] for key, v in table.items() if plain_key(key) == "name"), "")
        before = len(self.faults)
        each = [
            key for key in table if key in ("board", "grade") and plain_key(table[key]) == "each"
        ]
        rest = {key: value for key, value in table.items() if key not in each[:1]}
        values = self.values(rest, self.inner, name or index, path)
        values.setdefault("age_on", age_on)
        if each:
            values |= {"for_each": each[0]} | ({"board": "any"} if each[0] == "board" else {})
        honours: dict[str, Any] = {
            key: values.pop(key) for key in ("trophies", "qualify") if key in values
        }
        lists = _lists(Category(**values, table=path), honours)
        if len(self.faults) == before:
            for code in _category_faults(lists[0], qualifies=len(lists) > 1):
                sentence, advice, keys = _CATEGORY_FAULTS[code]
                remedy = Remedy(advice, *(lists[0].key(key, like=keys[key]) for key in keys))
                self.faults.add(code, sentence, remedy=remedy, category=name or index)
        return lists

    def values(
        self, table: Mapping[str, Any], readers: Readers, category: str | int = "", path: str = ""
    ) -> dict[str, Any]:
        """The value of each key that has no fault."""
        values = {}
        for written, value in table.items():
            key = plain_key(written)
            try:
                if key not in readers:
                    raise self._unknown(str(written)[:60], key, readers)
                if key in values:
                    raise fault("key-twice", "this key is given twice. Keep one.")
                values[key] = readers[key](value)
            except InputError as error:
                named = key in readers and not self.inline
                self.faults.quote(error, category, FundKey(key, table=path) if named else None)
        return values

    def _unknown(self, written: str, key: str, readers: Readers) -> InputError:
        remedy = Remedy("Give it as an option: {}.", key) if key in _OPTIONS else None
        advice = None if remedy else self._advice(key, readers)
        sentence = "{key!r} is not a known key.{advice:? {advice}|}"
        return fault("unknown-key", sentence, remedy=remedy, key=written, advice=advice)

    def _advice(self, key: str, readers: Readers) -> Phrase:
        meant = keys_meant(key, readers, _MEANT)
        if not meant and key in _MEANT["limit"].split():
            return Phrase("Put limit in a [[category]], with a condition such as unrated = true.")
        if not meant and key in self.top:
            return Phrase("Move it above the first [[category]].")
        if not meant and key in self.inner:
            return Phrase("It belongs under a line [[category]].")
        return in_place_of(key, readers, _MEANT)


def _category_faults(category: Category, qualifies: bool) -> Iterator[str]:
    if not category.name:
        yield "category-unnamed"
    if not (category.prizes or category.trophies or qualifies) and category.limit is None:
        yield "category-empty"
    if category.limit is not None and category.limit < max(category.prizes, default=0):
        yield "limit-too-low"
    if not (category.has_conditions or category.include or category.board):
        yield "category-open"
    if (category.age_from or category.age_under) and not category.age_on:
        yield "age-without-day"
    if category.age_under and (category.age_from or 0) >= category.age_under:
        yield "ages-crossed"
    if category.rating_under and (category.rating_from or 0) >= category.rating_under:
        yield "ratings-crossed"


def _lists(category: Category, values: dict[str, Any]) -> list[Category]:
    """The category with the trophies in `values`, and another for any qualifying places."""
    lists = [category._replace(trophies=values.pop("trophies", ()))]
    if count := values.pop("qualify", 0):
        lists.append(category._replace(prizes=(), trophies=("",) * count, qualifies=True))
    return lists
