"""Numbers and lists as they are written in messages and tables."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

EXACT_DECIMALS = 4


def figure(value: Fraction | int | None, decimals: int = 2) -> str:
    """`33.5` or `6`: exact where four decimals hold it, else rounded half up to `decimals`."""
    return "undefined" if value is None else quotient(value.numerator, value.denominator, decimals)


@lru_cache(maxsize=4096)
def quotient(top: int, bottom: int, decimals: int = 2) -> str:
    """The `figure` of `top / bottom`. The same few come again and again."""
    top, bottom = Fraction(int(top), bottom).as_integer_ratio()
    if bottom == 1:
        return str(top)
    exact = 10**EXACT_DECIMALS % bottom == 0
    digits = max(decimals, EXACT_DECIMALS) if exact else decimals
    whole, part = divmod((2 * abs(top) * 10**digits + bottom) // (2 * bottom), 10**digits)
    text = f"{'-' if top < 0 else ''}{whole}.{part:0{digits}}"
    return text.rstrip("0") if exact else text


def decimals_to_tell_apart(values: Iterable[Fraction | None]) -> int:
    """The fewest decimals, from two up, at which different values also look different."""
    defined = [value for value in values if value is not None]
    if not any(10**EXACT_DECIMALS % value.denominator for value in defined):
        return 2  # all are written exactly
    distinct = set(defined)
    decimals = 2
    while len({Fraction(figure(value, decimals)) for value in distinct}) < len(distinct):
        decimals += 1
    return decimals


def counted(count: Fraction | int, noun: str, plural: str = "") -> str:
    """`1 point`, `2.5 points`."""
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def counted_games(count: int, teams: object) -> str:
    """`3 games`, or for `teams`, `3 matches`."""
    return counted(count, "match", "matches") if teams else counted(count, "game")


def listed(items: Iterable[object], most: int = 8, joiner: str = "and") -> str:
    """`a, b and c`, cut short with `and 4 more`. Semicolons part items that hold commas."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    comma = "; " if any("," in word for word in words) else ", "
    return f"{comma.join(words[:-1])} {joiner} {words[-1]}"


def ordinal(number: int) -> str:
    """`1st`, `12th`."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def top_places(top: int) -> str:
    """`first place`, `the top 3`."""
    return "first place" if top == 1 else f"the top {top}"


def capitalised(text: str) -> str:
    """With a capital to start a sentence. Unlike `str.capitalize`, it leaves names alone."""
    return text[0].upper() + text[1:]
