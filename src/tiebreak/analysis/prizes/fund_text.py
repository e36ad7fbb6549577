"""Turns a prize fund, given as a file, text, list or mapping, into a table of keys."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.model.decoding import decode
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.files import open_file, plain_lines
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Note

MAX_FUND_BYTES = 200_000
# The TOML parser's time grows with the square of a dotted key's length, and Python cannot print a
# number of thousands of digits.
_UNREADABLE = r"(?m)^[^=\n#,]{200}|0[xob]\w{100}|(?:\.[^.=\s,]{1,9}){50}"

FundGiven = (
    str
    | bytes
    | os.PathLike[str]
    | Sequence[int | float | str | Decimal | Fraction]
    | Mapping[str, Any]
)

# What a word processor makes of quotes and spaces.
_STRAIGHTENED = str.maketrans("“”„«»\xa0", '""""" ')
_FAULTS = {
    "not-a-fund": "this is not a fund. Check that it is the right file.",
    "fund-too-long": "the fund is longer than the limit of {kilobytes} kB. "
    "Check that it is the right file.",
    "fund-too-deep": "the fund is not valid TOML (nested too deeply, or too long). "
    "Check that it is the right file.",
    "fund-key-twice": "{text!r} is not valid TOML ({cause}). "
    "Give each key once, and start each category with [[category]].",
    "fund-date-not-toml": "{text!r} is not valid TOML ({cause}). Write the date as 2026-01-01.",
    "fund-not-toml": "{text!r} is not valid TOML ({cause}). Write amounts as [1000, 62.50], and "
    'put words and amounts with signs or marks in quotes: "Under 18", "€1.000,50".',
}


class FundTable(NamedTuple):
    """`source` is the file's name. An `inline` fund was a bare list of amounts."""

    keys: Mapping[str, Any]
    source: str = ""
    inline: bool = False
    notes: tuple[Note, ...] = ()


def fund_table(given: FundGiven) -> FundTable:
    """Text is never taken for a file's name, so what a visitor types cannot open a file."""
    if isinstance(given, Mapping):
        return FundTable(given)
    if isinstance(given, list | tuple):
        return FundTable({"places": given}, inline=True)
    source = ""
    if isinstance(given, os.PathLike):
        source = os.fspath(given)
        with open_file(source, source) as file:
            given = file.read(MAX_FUND_BYTES + 1)
    if not isinstance(given, str | bytes):
        sentence = "Give the fund as text, a list of amounts, a mapping or a Path, not {kind}."
        raise UsageError(Message("not-a-fund", sentence, kind=type(given).__name__))
    if len(given) > MAX_FUND_BYTES:
        raise _fault("fund-too-long", Place(source), kilobytes=MAX_FUND_BYTES // 1000)
    text, notes = _decoded(given, source) if isinstance(given, bytes) else (given, ())
    text = re.sub(r"(?m)^```.*", "", plain_lines(text))  # pasted from Markdown
    if "=" in text or "[[" in text:
        return FundTable(_toml(text, source), source, notes=notes)
    if not source and text.strip().lower().endswith(".toml"):
        sentence = "{text!r} is a file's name, and text is never opened. Give its text, or a Path."
        raise UsageError(Message("fund-is-file-name", sentence, text=text.strip()[-80:]))
    return FundTable({"places": re.sub("#.*", "", text)}, source, True, notes)


def _fault(code: str, at: Place, **facts: Any) -> InputError:
    return InputError(Message(code, _FAULTS[code], at=at, **facts))


def _decoded(data: bytes, source: str) -> tuple[str, tuple[Note, ...]]:
    text, notes = decode(data, ("cp1252", "cp1251"))
    if not notes or notes[0].code != "encoding-guessed":
        return text, ()
    sentence = (
        "{source:?{source}|The fund} is not UTF-8, and was read as {encoding}. "
        "If names look wrong, save it as UTF-8."
    )
    return text, (Note("fund-encoding-guessed", sentence, source=source, **notes[0].facts),)


def _toml(text: str, source: str) -> dict[str, Any]:
    if re.search(_UNREADABLE, text):
        raise _fault("not-a-fund", Place(source))
    message = ""
    for attempt in (text, text.translate(_STRAIGHTENED)):
        try:
            # As text, so that 1.500 keeps its zeros and no float touches money.
            return tomllib.loads(attempt, parse_float=str)
        except (ValueError, RecursionError) as error:
            message = str(error)
    raise _not_toml(message, text.rstrip().split("\n"), source)


def _not_toml(complaint: str, lines: list[str], source: str) -> InputError:
    """Before Python 3.14, `tomllib` gives the line only in the text of its `complaint`."""
    found = re.search(r" \(at (?:line (\d+)|end).*", complaint)
    if not found:
        return _fault("fund-too-deep", Place(source))
    line = min(int(found[1] or len(lines)), len(lines))
    cause, text = complaint[: found.start()].lower(), lines[line - 1].strip()
    code = "fund-date-not-toml" if "age_on" in text.lower() else "fund-not-toml"
    if "overwrite" in cause or "twice" in cause:
        code = "fund-key-twice"
    return _fault(code, Place(source or "The fund", line), text=text[:60], cause=cause)
