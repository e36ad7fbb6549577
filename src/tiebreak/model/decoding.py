"""Turns bytes into text, for every input. `tools/encoding_trial.py` measures the choices here."""

import codecs
import re
from collections.abc import Iterable

from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notes import Note

# Windows' code pages, with how much the detector's confidence in each counts. Unweighted, it
# takes most French and Spanish names for Central European ones. All six agree on the dashes and
# the no-break space. Those of DOS and the Mac do not, so to guess at them could cost a result.
CODE_PAGES = {
    "cp1252": 1.0,
    "cp1250": 0.45,
    "cp1254": 0.7,
    "cp1257": 0.5,
    "cp1251": 0.2,
    "cp1253": 0.2,
}
_UNICODE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
_BETWEEN_ACCENTED_WORDS = rb"(?:\A|[\0-?])(?:[\0-\x7f]*(?:[\0-?]|\Z))?"
# What the byte of ½ becomes in another code page, where it is no part of a word. That of DOS
# becomes a quotation mark that is never closed.
_MISREAD_HALF = r"(?<![^\W\d]{2})(?:[ÂВ]?[½Ѕ˝]|«(?![^«\n]{0,200}»))(?![^\W\d]{2})"


def guess_encoding(data: bytes, code_pages: Iterable[str] = CODE_PAGES, declared: str = "") -> str:
    """Python's name for a form of Unicode, or else for the `declared` or likeliest code page."""
    # The detector judges by the first 16 kB, so it is given the accented words, wherever they
    # stand. UTF-16, with its zero bytes, cannot be cut into words.
    if 0 not in data[:200]:
        data = re.sub(_BETWEEN_ACCENTED_WORDS, b";", data, count=20_000) + b";"
    if not data.strip(b";"):
        return "utf-8"

    import chardet
    from chardet.registry import lookup_encoding

    stated = lookup_encoding(declared)
    stated = "cp1252" if stated == "iso8859-1" else stated  # as browsers take it
    pages = [stated] if stated and not stated.startswith(("utf", "ascii")) else [*code_pages]
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *pages],
        no_match_encoding=pages[0],
        compat_names=False,
    )
    best = max(guesses, key=lambda g: g["confidence"] * CODE_PAGES.get(g["encoding"] or "", 1))
    return codecs.lookup(best["encoding"] or pages[0]).name


def decode(
    data: bytes, code_pages: Iterable[str] = CODE_PAGES, declared: str = ""
) -> tuple[str, tuple[Note, ...]]:
    """The text, and a note if its letters may be wrong. Its results never are."""
    encoding = guess_encoding(data, code_pages, declared)
    text = data.decode(encoding, "replace")
    if not encoding.startswith("utf"):
        told = "The file is not UTF-8, and was read as {encoding}."
        remedy = Remedy("If names look wrong, give {}.", "encoding")
        note = Note("encoding-guessed", told, remedy=remedy, encoding=encoding)
        return re.sub(_MISREAD_HALF, "½", text), (note,)
    if "\ufffd" not in text or "\ufffd" in data.decode(encoding, "ignore"):
        return text, ()
    told = "The file is {encoding} with damaged letters, shown as \ufffd."
    remedy = Remedy("If it has another encoding, give {}.", "encoding")
    name = encoding.upper().removesuffix("-SIG")
    return text, (Note("encoding-damaged", told, remedy=remedy, encoding=name),)


def decode_as(data: bytes, encoding: str, source: str) -> str:
    """The text in the encoding that the user names."""
    try:
        text = data.decode(encoding)
        text.encode()  # a few codecs let lone surrogates through, which nothing can print
    except (LookupError, ValueError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise encoding_refused(encoding, error, Place(source, line)) from None
    return text


def encoding_refused(encoding: str, error: Exception, at: Place) -> InputError | UsageError:
    """Our error for a codec's: the text does not fit the encoding, or there is no such one."""
    if isinstance(error, UnicodeError):
        remedy = Remedy("Give another {}, or leave it out.", "encoding")
        told = "the text is not {name}."
        return InputError(Message("encoding-wrong", told, at=at, remedy=remedy, name=encoding))
    told = "{name!r} is not a known encoding."
    remedy = Remedy("Try {}, cp1252 or cp1251.", Setting("encoding", "utf-8"))
    return UsageError(Message("encoding-unknown", told, remedy=remedy, name=encoding))
