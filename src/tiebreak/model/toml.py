"""TOML as people type it, for prize files and event files."""

import re
import tomllib
from typing import Any

MAX_TOML_BYTES = 200_000
# The parser's time grows with the square of a dotted key's length, and Python cannot print a
# number of thousands of digits.
_UNREADABLE = r"(?m)^[^=\n#,]{200}|0[xob]\w{100}|(?:\.[^.=\s,]{1,9}){50}"
# What a word processor makes of quotes and spaces.
_STRAIGHTENED = str.maketrans("“”„«»\xa0", '""""" ')


class NotTomlError(ValueError):
    """`line` is None for text that is nothing like TOML, or is nested too deeply."""

    def __init__(self, cause: str = "", line: int | None = None, text: str = "") -> None:
        self.cause, self.line, self.text = cause, line, text

    @property
    def repeats_a_key(self) -> bool:
        """Whether a key or a heading is given twice."""
        return "overwrite" in self.cause or "twice" in self.cause


def parse_toml(text: str) -> dict[str, Any]:
    """Decimals stay text, so that 1.500 keeps its zeros and no float touches money."""
    if re.search(_UNREADABLE, text):
        raise NotTomlError
    complaint = ""
    for attempt in (text, text.translate(_STRAIGHTENED)):
        try:
            return tomllib.loads(attempt, parse_float=str)
        except (ValueError, RecursionError) as error:
            complaint = str(error)
    # Before Python 3.14, `tomllib` gives the line only in the text of its complaint.
    found = re.search(r" \(at (?:line (\d+)|end).*", complaint)
    if not found:
        raise NotTomlError(complaint)
    lines = text.rstrip().split("\n")
    line = min(int(found[1] or len(lines)), len(lines))
    raise NotTomlError(complaint[: found.start()].lower(), line, lines[line - 1].strip())
