"""Reads a column of ratings, scores, births or sexes: each value whole, and all of them one way."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from tiebreak.formats.dates import date_readings
from tiebreak.formats.figures import plain_dashes, read_figure
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.messages import Message, Place
from tiebreak.model.names import folded

Cells = Sequence[tuple[str, Place]]
Sex = Literal["m", "f"]

# A number, then marks: `1850P12`, `1850/12`, `1850 F`, `1794->1817`, `1850 (+12)`.
_RATING = re.compile(
    r"[(*']?(?:(?P<grouped>[1-9][ ,.'’][0-9]{3})|(?P<plain>[0-9]{1,5}))(?:[.,][0-9]{1,2})?"
    r"(?:[Pp/] ?[0-9]{1,2})?(?:(?![OoIl])[^\W\d]{1,4})?[*?)]*(?: *(?:[-+>→(/]| [^\s\d]).*)?"
)
_THREE_DIGITS = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}")
# What a failed calculation leaves. `#N/A` and `NaN` are not, since they stand for an empty cell.
MISCALCULATED = re.compile(r"(?!#N/A)#[A-Z/0]{3,}[!?]?|[-+]?(?i:inf|infinity|∞)")
_YOUNGEST, _OLDEST = 3, 100
_FIRST_SERIAL_DAY = date(1899, 12, 30)

_SEX_WORDS: dict[Sex, str] = {
    "f": "female woman women girl weiblich frau femme fille feminin mujer femenino feminino mulher "
    "vrouw meisje donna femmina ж жен",
    "m": "male man men boy mannlich mann homme garcon masculin hombre varon masculino homem "
    "jongen uomo maschio м муж",
}
_SEX_OF = {word: sex for sex, words in _SEX_WORDS.items() for word in words.split()}
# Each language's letters, male then female. Beside H, M is `mujer`; beside J, `meisje`.
_LETTERS = ("mf", "mw", "mv", "hf", "hm", "hd", "bg", "gf", "jm")
_IBERIAN_LETTERS = ("mf", "mw", "hm", "vm", "hf")


def read_ratings(cells: Cells) -> list[int | None]:
    """None for the unrated: `0`, a word, or an empty cell."""
    ratings = [_rating(text) for text, _ in cells]
    sentence = "{text!r} is not a rating. Write a whole number up to {most}, or nothing."
    if faults := [
        Message("not-a-rating", sentence, at=at, text=text[:40], most=MAX_RATING)
        for (text, at), rating in zip(cells, ratings, strict=True)
        if rating is None
    ]:
        raise InputError(faults)
    return [rating or None for rating in ratings]


@lru_cache(maxsize=4096)
def _rating(text: str) -> int | None:
    """0 for the unrated, and None for what is no rating."""
    text = plain_dashes(text[:80]).strip()
    if MISCALCULATED.fullmatch(text):
        return None
    # What follows an arrow is the rating after the event.
    if not re.search(r"^\W{0,2}\w?[0-9]|[0-9]{3}", re.split("[>→]", text)[0]) or re.fullmatch(
        r"-[01]", text
    ):
        return 0
    found, figure = _RATING.fullmatch(text), read_figure(text)
    if found and (found["grouped"] or figure is None):
        rating = int(found["plain"] or re.sub(r"\D", "", found["grouped"]))
    elif figure is not None:  # also `2.15E+03`, or an average
        rating = int(figure)
    else:
        return None
    return rating if 0 <= rating <= MAX_RATING else None


def could_be_years(numbers: Sequence[int | None]) -> bool:
    """Whether a column with no heading could as well hold years of birth as ratings."""
    given, now = [number for number in numbers if number], date.today().year
    return bool(given) and all(now - _OLDEST < number <= now for number in given)


def read_scores(cells: Cells) -> list[Decimal | None]:
    """None for a cell that is no number. The other cells show whether `1,250` is over 1000."""
    texts = [text for text, _ in cells]
    values = [read_figure(text) for text in texts]
    doubtful = {n: found[1] for n, t in enumerate(texts) if (found := _THREE_DIGITS.fullmatch(t))}
    if not doubtful:
        return values
    sure = [n for n, value in enumerate(values) if value and n not in doubtful]
    decimal_marks = {found[1] for n in sure if (found := re.search(r"([.,])\d+$", texts[n]))}
    largest, largest_doubtful = (
        max((abs(values[n] or Decimal()) for n in rows), default=Decimal())
        for rows in (sure, doubtful)
    )
    for n, mark in doubtful.items():
        if mark in decimal_marks:
            continue
        if decimal_marks or (largest >= 100 and largest_doubtful < 10):
            values[n] = Decimal(texts[n].replace(mark, ""))
        elif largest >= 50 and largest >= 3 * largest_doubtful:
            sentence = (
                "the {comma:?comma|point} in {text!r} could mark decimals or thousands. "
                "Write the column without marks for thousands."
            )
            text, at = cells[n]
            raise InputError(Message("mark-unclear", sentence, at=at, text=text, comma=mark == ","))
    return values


def read_births(cells: Cells) -> list[date | int | None]:
    """Days, or years where the column does not show whether the day or the month comes first.

    None for what is no birth. A year of two digits is the latest in which a player can be born.
    """
    latest = date.today().year - _YOUNGEST
    readings = {text: _birthdays(text, latest) for text, _ in cells}
    orders = {"dmy", "mdy"}
    for days in readings.values():
        if days.keys() & {"dmy", "mdy"}:
            orders &= days.keys()
    births: dict[str, date | int | None] = {}
    for text, days in readings.items():
        possible = {days[order] for order in orders & days.keys()} or set(days.values())
        year = next((day.year for day in possible), None) or _year(text, latest)
        born = possible.pop() if len(possible) == 1 else year
        births[text] = born if year and year <= latest + _YOUNGEST else None
    return [births[text] for text, _ in cells]


def _birthdays(text: str, latest: int) -> dict[str, date]:
    if re.fullmatch(r"[1-4][0-9]{4}", text):  # a spreadsheet's count of days
        return {"ymd": _FIRST_SERIAL_DAY + timedelta(int(text))}
    days = date_readings(text) if text else {}
    if days.keys() & {"dmy", "mdy"}:
        days = {order: day for order, day in days.items() if order != "ymd"}
    if re.search(r"[0-9]{4}", text):
        return days
    with suppress(ValueError):  # 29 February 1900
        return {order: d.replace(year=_in_century(d.year, latest)) for order, d in days.items()}
    return {}


def _in_century(year: int, latest: int) -> int:
    return latest - (latest - year) % 100


def _year(text: str, latest: int) -> int | None:
    if re.fullmatch(r"'?[0-9]{2}", text):
        return _in_century(int(text[-2:]), latest)
    found = re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)
    return int(found[0]) if found else None


def read_sexes(cells: Cells, heading: str = "") -> list[Sex | None]:
    """None where the column's letters, taken together, do not settle it."""
    words = {text: folded(text).strip(". ") for text, _ in cells}
    iberian = folded(heading).startswith(("sexo", "genero"))
    alphabets = _IBERIAN_LETTERS if iberian else _LETTERS
    used = set(words.values()) & set("".join(alphabets))
    fitting = [pair for pair in alphabets if used <= set(pair)]
    # Under `Sexo`, a column of nothing but M could be all men or all women.
    pairs = fitting if iberian else fitting[:1]
    sex_of = dict(_SEX_OF)
    for letter in used:
        among = pairs or (["mf", "mw"] if used <= set("mfw") else alphabets)
        meanings = {pair.index(letter) for pair in among if letter in pair}
        if len(meanings) == 1:
            sex_of[letter] = "f" if meanings.pop() else "m"
    return [sex_of.get(words[text]) for text, _ in cells]
