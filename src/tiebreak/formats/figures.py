"""Numbers in cells: `43,5`, `6½`, `.5`, `3-4.`, `1794P17`."""

import re
from decimal import Decimal
from functools import lru_cache

_DASHES = str.maketrans("–—−‑０１２３４５６７８９", "----0123456789")
_PARTS = {"½": "5", "¼": "25", "¾": "75", "1/2": "5"}
_FIGURE = re.compile(
    r"'?(?P<sign>[-+]?)(?P<whole>[0-9]{0,9})(?:[.,](?P<digits>[0-9]{1,20})| ?(?P<part>[½¼¾]|1/2))?"
)
_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE][-+]0?[0-8]")
_THOUSANDS = re.compile(r"[0-9]{1,3}([ ,.'’])[0-9]{3}(?:(?!\1)[.,][0-9]+)?")
_PLACE = re.compile(
    r"[=T#(]?([0-9]{1,6})(?:[.,]0+|\.?(?: ?[-/] ?[0-9]{1,6}\.?)?|st|nd|rd|th)[=)º°T]?"
)


def plain_dashes(text: str) -> str:
    """With every kind of dash and minus as a hyphen, and full-width digits as plain ones."""
    return text.translate(_DASHES)


@lru_cache(maxsize=4096)
def read_figure(text: str) -> Decimal | None:
    """The number with the digits that were printed, or None if `text` is no number."""
    found = _FIGURE.fullmatch(plain_dashes(text).rstrip("*"))
    if not found and _EXPONENT.fullmatch(text):
        return Decimal(f"{Decimal(text.replace(',', '.')):f}")
    if not found:
        grouped = _THOUSANDS.fullmatch(text)
        return read_figure(text.replace(grouped[1], "")) if grouped else None
    digits = found["digits"] or _PARTS.get(found["part"], "")
    if not (found["whole"] or digits):
        return None
    return Decimal(f"{found['sign']}{found['whole'] or 0}{'.' if digits else ''}{digits}")


def read_place(text: str) -> int | None:
    """A rank or a start number. Of a shared place, `3-5` or `=3`, the first."""
    found = _PLACE.fullmatch(plain_dashes(text))
    return int(found[1]) if found else None
