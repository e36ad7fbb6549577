"""Turns bytes into text. No format of ours declares its encoding."""

import codecs

from tiebreak.model.errors import InputError, UsageError, place
from tiebreak.model.notes import Note

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_DAMAGED = "\ufffd"


def decode(
    data: bytes, encoding: str | None = None, name: str = ""
) -> tuple[str, tuple[Note, ...]]:
    """The text without a byte-order mark, and a note if its encoding was a guess."""
    if encoding:
        return _as_told(data, encoding, name), ()
    evident = evident_encoding(data)
    try:
        return data.decode(evident or "utf-8").lstrip("\ufeff"), ()
    except UnicodeDecodeError:
        text = data.decode(evident or "utf-8", "replace").lstrip("\ufeff")
    damaged = text.count(_DAMAGED)
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    # A name cut to a number of bytes can end in half a letter.
    if evident in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be") or intact > damaged:
        told = (
            f"The file is {(evident or 'utf-8').upper()} with damaged letters, shown as "
            f"{_DAMAGED}. If it has another encoding, give --encoding."
        )
        return text, (Note("encoding-damaged", told),)

    from tiebreak.formats.code_pages import guess_code_page

    data = data.removeprefix(codecs.BOM_UTF8)
    guess = guess_code_page(data)
    told = f"The file is not UTF-8, and was read as {guess}. If names look wrong, give --encoding."
    return data.decode(guess, "replace"), (Note("encoding-guessed", told),)


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark shows, or the zero bytes of UTF-16."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 and min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _as_told(data: bytes, encoding: str, name: str) -> str:
    try:
        text = data.decode(encoding)
        text.encode()  # a few codecs let lone surrogates through, which nothing can print
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{place(name, line)}the text is not {encoding}. "
            "Give another --encoding, or leave it out."
        ) from None
    except (LookupError, ValueError):
        raise UsageError(
            f"{encoding!r} is not a known encoding. Try --encoding utf-8, cp1252 or cp1251."
        ) from None
    return text.lstrip("\ufeff")
