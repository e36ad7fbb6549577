"""Finds the lines of a TRF that look like data, but are no record."""

import re

# The specification's records, and the pairing engines' own.
RECORDS = frozenset(
    "001 012 013 022 032 042 052 062 072 082 092 102 112 122 132 142 152 162 172 182 192 202 212 "
    "222 240 250 260 299 300 310 320 330 352 362 801 802 ### "
    "XXA XXC XXP XXR XXS XXZ BBW BBD BBL BBZ BBF BBU".split()
)
_RULER = r"(?:0?123456789)+\d*|[\d.+-]{20,}|1 +2 +3 +4[ \d]*"
_DATA = (
    r"(?i)^(?!(?:19|20)\d\d )(?:\d\w\d|\w?\d\d)\w?\s"  # another record, or a slip in the code
    r"|^(?:[0-3]\d[029]|013|XX[RS])\D"  # or no blank after it
    r"|^142\d"
    r"|\d [wb-] [-+=10½UFHZWDL](?: |$)"  # a round
    r"|(?<!\S)(?:1|0|½|1/2) ?[-:] ?(?:1|0|½|1/2)(?!\S)"  # a result
    r"|  -?\d+[.,]\d(?:  |$)"  # points in a column
)


def looks_like_data(line: str) -> bool:
    """Whether a line that is no record is more than a title, a legend or a ruler."""
    line = line[:500]
    if not line or line.startswith("#"):
        return False
    return not re.fullmatch(_RULER, line) and bool(re.search(_DATA, line))
