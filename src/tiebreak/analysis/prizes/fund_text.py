"""From whatever was given as a fund to a table of keys."""

import codecs
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.model.errors import InputError, UsageError, place
from tiebreak.model.notes import Note

MAX_FUND_BYTES = 200_000
_LONGEST_KEY = 200

FundGiven = (
    str
    | bytes
    | os.PathLike[str]
    | Sequence[int | float | str | Decimal | Fraction]
    | Mapping[str, Any]
)

# What a word processor makes of quotes and spaces.
_STRAIGHTENED = str.maketrans("“”„«»\xa0", '""""" ')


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
        given = _contents(source)
    if not isinstance(given, str | bytes):
        raise UsageError(
            "Give the fund as text, a list of amounts, a mapping or a Path, "
            f"not {type(given).__name__}."
        )
    if len(given) > MAX_FUND_BYTES:
        raise InputError(
            f"{place(source)}the fund is longer than the limit of {MAX_FUND_BYTES // 1000} kB. "
            "Check that it is the right file."
        )
    text, notes = _decoded(given, source) if isinstance(given, bytes) else (given, ())
    text = re.sub(r"\r\r?\n?", "\n", text.lstrip("\ufeff")).rstrip("\x1a")
    text = re.sub(r"(?m)^```.*", "", text)  # pasted from Markdown
    if "=" in text or "[[" in text:
        return FundTable(_toml(text, source), source, notes=notes)
    if not source and text.strip().lower().endswith(".toml"):
        raise UsageError(
            f"{text.strip()[-80:]!r} is a file's name, and text is never opened as a file. "
            "Give what the file holds, or in Python a pathlib.Path."
        )
    return FundTable({"places": re.sub("#.*", "", text)}, source, True, notes)


def _contents(path: str) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read(MAX_FUND_BYTES + 1)
    except FileNotFoundError:
        problem = "there is no such file. Check the name and the folder."
    except (OSError, ValueError) as error:
        problem = f"the file cannot be opened: {getattr(error, 'strerror', error)}."
    raise InputError(place(path) + problem)


def _decoded(data: bytes, source: str) -> tuple[str, tuple[Note, ...]]:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace"), ()
    if 0 in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace"), ()
    try:
        return data.decode(), ()
    except UnicodeDecodeError:
        # Cyrillic words are runs of high bytes, and western ones have a few among the letters.
        guess = "cp1251" if re.search(rb"[\xc0-\xff]{4}", data) else "cp1252"
    told = (
        f"{source or 'The fund'} is not UTF-8, and was read as {guess}. "
        "If names look wrong, save it as UTF-8."
    )
    return data.decode(guess, "replace"), (Note("fund-encoding-guessed", told),)


def _toml(text: str, source: str) -> dict[str, Any]:
    # The parser's time grows with the square of a dotted key's length, and Python cannot
    # print a number of thousands of digits.
    if re.search(
        rf"(?m)^[^=\n#,]{{{_LONGEST_KEY}}}|0[xob]\w{{100}}|(?:\.[^.=\s,]{{1,9}}){{50}}", text
    ):
        raise InputError(f"{place(source)}this is not a fund. Check that it is the right file.")
    message = ""
    for attempt in (text, text.translate(_STRAIGHTENED)):
        try:
            # As text, so that 1.500 keeps its zeros and no float touches money.
            return tomllib.loads(attempt, parse_float=str)
        except (ValueError, RecursionError) as error:
            message = str(error)
    found = re.search(r" \(at (?:line (\d+)|end).*", message)
    lines = text.rstrip().split("\n")
    line = min(int(found[1] or len(lines)), len(lines)) if found else None
    cause = message[: found.start()].lower() if found else "nested too deeply, or too long"
    shown = f"{lines[line - 1].strip()[:60]!r} " if line else "this "
    raise InputError(
        f"{place(source or 'The fund', line)}{shown}is not valid TOML ({cause}). "
        f"{_remedy(cause, lines[line - 1] if line else '')}"
    )


def _remedy(cause: str, line: str) -> str:
    if "overwrite" in cause or "twice" in cause:
        return "Give each key once, and start each category with [[category]]."
    if "age_on" in line.lower():
        return "Write the date as 2026-01-01."
    return (
        "Write amounts as [1000, 62.50], and put words and amounts with signs or marks in "
        'quotes: "Under 18", "€1.000,50".'
    )
