"""Turns a prize fund, given as a file, text, list or mapping, into a table of keys."""

import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.model.decoding import decode
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.files import open_file, plain_lines
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Note
from tiebreak.model.toml import MAX_TOML_BYTES, NotTomlError, parse_toml

FundGiven = (
    str
    | bytes
    | os.PathLike[str]
    | Sequence[int | float | str | Decimal | Fraction]
    | Mapping[str, Any]
)

_FAULTS = {
    "not-a-fund": "this is not a fund. Check that it is the right file.",
    "fund-too-long": "the fund is longer than the limit of {kilobytes} kB. "
    "Check that it is the right file.",
    "fund-too-deep": "the fund is not valid TOML (nested too deeply, or too long). "
    "Check that it is the right file.",
    "fund-key-twice": "{text!r} is not valid TOML. "
    "Give each key once, and start each category with [[category]].",
    "fund-date-not-toml": "{text!r} is not valid TOML. Write the date as 2026-01-01.",
    "fund-not-toml": "{text!r} is not valid TOML. Write amounts as [1000, 62.50], and "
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
            given = file.read(MAX_TOML_BYTES + 1)
    if not isinstance(given, str | bytes):
        sentence = "Give the fund as text, a list of amounts, a mapping or a Path, not {kind}."
        raise UsageError(Message("not-a-fund", sentence, kind=type(given).__name__))
    if len(given) > MAX_TOML_BYTES:
        raise _fault("fund-too-long", Place(source), kilobytes=MAX_TOML_BYTES // 1000)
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
    try:
        return parse_toml(text)
    except NotTomlError as error:
        if error.line is None:
            raise _fault("fund-too-deep" if error.cause else "not-a-fund", Place(source)) from None
        code = "fund-date-not-toml" if "age_on" in error.text.lower() else "fund-not-toml"
        code = "fund-key-twice" if error.repeats_a_key else code
        at = Place(source or "The fund", error.line)
        raise _fault(code, at, text=error.text[:60]) from None
