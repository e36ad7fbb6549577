"""Money as people type it: `300 200 100`, `€1.000,50`, `$1,000; 3x50`. It is held in cents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message

MAX_PRIZES = 1_000
MAX_AMOUNT = 10**12
_LONGEST_AMOUNT = 40

_SIGNS = "$£¥¢₠-⃀֏৳฿"
_CURRENCY = re.compile(
    rf"(?:(?<![^\W\d])[A-Z]{{1,3}})?[{_SIGNS}]|(?<![^\W\d])(?:[A-Z]{{3}}|(?i:"
    r"euros?|eur|dollars?|usd|pounds?|gbp|chf|s?fr\.?|kr\.?|zł|kč|ft|rs\.?|lei|руб\.?|грн\.?"
    r"))(?![^\W\d])"
)
_SAME_CURRENCY = {"€": "eur euro euros", "$": "usd us$ dollar dollars", "£": "gbp pound pounds"}
_NUMBERS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(0|[1-9]\d*)(?:[.,](\d\d?))?",
        r"([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d\d?))?",  # and 1,00,000
        r"([1-9]\d{0,2}(?:\.\d{3})+),(\d\d?)",
        r"([1-9]\d{0,2}(?:\.\d{3})*\.\d\d0)()",  # 1.250 is thousands, but 33.333 may be thirds
        r"([1-9]\d{0,2}(?:[ '’_]\d{3})+)(?:[.,](\d\d?))?",
    )
)
_SPACED_THOUSANDS = re.compile(r"(?:\d\d? \d{3}|\d{1,3}(?: 000)+)(?:[.,]\d\d?)?")
_FAULTS = {
    "prizes-rise": "{below} follows {above}, but prizes go from the largest down. "
    "Check the order, and write thousands without a mark: 1500.",
    "two-currencies": "the fund has both {one} and {other}. Give it in one currency.",
    "not-amounts": "write the prizes as a list of amounts, such as [300, 200, 100].",
    "not-an-amount": "{word!r} is not an amount. Write each like 1000 or 62.50, "
    "with a space between two prizes and none inside one.",
    "amount-range": "an amount must be from 0 to {most:,}.",
    "amount-too-fine": "{amount} is finer than a cent. Give at most two decimals.",
    "count-or-amount": "{word!r} could be read both ways. Put the count first: 3x50.",
    "too-many-prizes": "the limit is {most:,} cash prizes. Split the fund by section.",
    "amounts-unclear": "{word}... is unclear. Put a space after each prize.",
    "amounts-ambiguous": "{word!r} is ambiguous: it could be {one!r} or {other!r}. "
    "Write the one you mean, with spaces between the prizes.",
}


def _fault(code: str, **facts: Any) -> InputError:
    """An error in a list of amounts. The fund's reader adds where that list stands."""
    return InputError(Message(code, _FAULTS[code], **facts))


def money(cents: Fraction | int) -> str:
    """`300` or `162.50`. What is finer than a cent trails off: `33.333...`."""
    whole, part = divmod(int(cents), 100)
    if cents.denominator > 1:
        tenths = cents * 10
        return f"{whole}.{part:02}{int(tenths) % 10}{'...' * (tenths.denominator > 1)}"
    return f"{whole}.{part:02}" if part else str(whole)


def decimal(cents: int) -> Decimal:
    """With two places, whatever precision the caller's context has."""
    return Decimal(f"{cents // 100}.{cents % 100:02}")


class AmountReader:
    """Reads the lists of one fund, and holds them to one currency."""

    def __init__(self) -> None:
        self.currency = ""
        self._count = 0

    def amounts(self, given: object) -> tuple[int, ...]:
        """A list of prizes, from text, one number or a sequence. The largest comes first."""
        if isinstance(given, str):
            cents = self._line(given)
        else:
            items = given if isinstance(given, list | tuple) else [given]
            cents = [each for item in items for each in self._item(item)]
        for above, below in pairwise(cents):
            if below > above:
                raise _fault("prizes-rise", below=money(below), above=money(above))
        return tuple(filter(None, cents))

    def set_currency(self, text: str) -> None:
        """Note a currency, which must be the one seen so far."""
        if self.currency and _currency_key(text) != _currency_key(self.currency):
            raise _fault("two-currencies", one=self.currency, other=text)
        self.currency = self.currency or text

    def _plain(self, text: str) -> str:
        def take(found: re.Match[str]) -> str:
            self.set_currency(found[0])
            return ""

        text = re.sub(r"(?<=\d)[\u202f\u2009](?=\d{3})", "'", text)
        text = re.sub(r"[^\S\n]+", " ", text)
        text = _CURRENCY.sub(take, re.sub(rf"(?<=\d)([{_SIGNS}])(?=\d)", r" \1", text))
        text = "".join(str(unicodedata.decimal(c, c)) for c in text)
        text = re.sub(r"(?<=\d)[.,][-–]+(?!\d)", "", text)  # 300,-
        return re.sub(r" *[x×*] *", "x", text.lower()).strip()

    def _item(self, item: object) -> list[int]:
        if isinstance(item, str):
            return self._repeated(self._plain(item))
        if isinstance(item, bool) or not isinstance(item, int | float | Decimal | Fraction):
            raise _fault("not-amounts")
        number = Decimal(repr(float(item))) if isinstance(item, float) else item
        if (isinstance(number, Decimal) and number.is_nan()) or not 0 <= number <= MAX_AMOUNT:
            raise _fault("amount-range", most=MAX_AMOUNT)
        if 0 < number < Fraction(1, 100) or (Fraction(number) * 100).denominator > 1:
            raise _fault("amount-too-fine", amount=str(item))
        return self._counted(1, int(Fraction(number) * 100))

    def _line(self, text: str) -> list[int]:
        pieces = re.split(r"[;/+|\n]|, ", self._plain(text).strip("[](), "))
        words: list[str] = []
        for piece in map(str.strip, pieces):
            is_one_amount = len(pieces) > 1 and _SPACED_THOUSANDS.fullmatch(piece)
            words += [piece] if is_one_amount else piece.split()
        words = [word.strip(",") for word in words if word.strip(",")]
        parts = (part for word in words for part in _one_reading(word, alone=len(words) == 1))
        return [cents for part in parts for cents in self._repeated(part)]

    def _repeated(self, word: str) -> list[int]:
        found = re.fullmatch(r"(\d{1,9})x(.+)", word)
        times, amount = (int(found[1]), found[2]) if found else (1, word)
        cents = _cents(amount)
        if cents is None:
            raise _fault("not-an-amount", word=word[:_LONGEST_AMOUNT])
        if found and times * 100 > cents:
            raise _fault("count-or-amount", word=word)
        if cents > 100 * MAX_AMOUNT:
            raise _fault("amount-range", most=MAX_AMOUNT)
        return self._counted(times, cents)

    def _counted(self, times: int, cents: int) -> list[int]:
        self._count += times
        if self._count > MAX_PRIZES:
            raise _fault("too-many-prizes", most=MAX_PRIZES)
        return [cents] * times


def _currency_key(text: str) -> str:
    plain = text.lower().rstrip(".")
    return next((sign for sign, words in _SAME_CURRENCY.items() if plain in words.split()), plain)


def _cents(word: str) -> int | None:
    for pattern in _NUMBERS if len(word) <= _LONGEST_AMOUNT else ():
        if found := pattern.fullmatch(word):
            return 100 * int(re.sub(r"\D", "", found[1])) + int((found[2] or "").ljust(2, "0"))
    return None


def _one_reading(word: str, alone: bool) -> Sequence[str]:
    """A comma may part thousands, cents or prizes. Refuse where more than one makes sense."""
    parts = word.split(",")
    has_cents = re.fullmatch(r"[^,]+,\d\d?", word) and _cents(word) is not None
    if len(parts) == 1 or (has_cents and ("." in word or not alone)):
        return [word]
    if len(word) > _LONGEST_AMOUNT:
        raise _fault("amounts-unclear", word=word[:_LONGEST_AMOUNT])
    readings = [[word]] * bool(has_cents) + list(_falling(parts, None))
    if len(readings) > 1:
        ways = [" ".join(money(_cents(each) or 0) for each in way) for way in readings[-2:]]
        raise _fault("amounts-ambiguous", word=word, one=ways[1], other=ways[0])
    return readings[0] if readings else [word]


def _falling(parts: Sequence[str], most: int | None) -> Iterator[list[str]]:
    """Each way to join `parts` by thousands into prizes that never rise."""
    if not parts:
        yield []
    for length in range(1, len(parts) + 1):
        first = ",".join(parts[:length])
        cents = None if re.search(r",\d\d?$", first) else _cents(first)
        if cents and (most is None or cents <= most):
            yield from ([first, *rest] for rest in _falling(parts[length:], cents))
