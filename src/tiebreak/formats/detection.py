"""Tells a file's format from its content. Extensions are too often wrong."""

import itertools

from tiebreak.formats.decoding import evident_encoding
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, place

_SAVE_INSTEAD = (
    "Export a TRF from the pairing program, or save the crosstable as a web page (HTML only), "
    "an Excel workbook or CSV."
)
_UNPACK = "Unpack it, and give the file inside."
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF")
_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9")
_UNREADABLE = (
    ((b"%PDF",), "a PDF", _SAVE_INSTEAD),
    (_PICTURES, "a picture", _SAVE_INSTEAD),
    ((b"{\\rtf",), "a word processor's document", _SAVE_INSTEAD),
    ((b"bplist",), "a web archive", _SAVE_INSTEAD),
    ((b"SQLite format",), "a database", _SAVE_INSTEAD),
    (_ARCHIVES, "a compressed archive", _UNPACK),
)
_PGN_TAGS = ("[event", "[site", "[date", "[round", "[white", "[black", "[result")
_TRF_HEADERS = ("012", "022", "032", "042", "052", "062", "092", "142", "192", "XXR")
_LINES_JUDGED = 200


def detect(source: Source) -> str:
    """One of `reading.FORMATS`, or an error that says what to save instead."""
    return _binary_format(source) or _text_format(source)


def _refusal(source: Source, what: str, remedy: str = _SAVE_INSTEAD) -> InputError:
    return InputError(f"{place(source.name)}this is {what}, which cannot be read. {remedy}")


def _binary_format(source: Source) -> str | None:
    head = source.head
    if head.startswith(b"\x93\xff\x89\x44"):
        return "swiss-manager"
    if head[4:19] in (b"Standard Jet DB", b"Standard ACE DB"):
        return "papi"
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_format(source)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        if "WordDocument".encode("utf-16-le") in source.data:
            raise _refusal(source, "a Word document")
        return "xlsx"
    for starts, what, remedy in _UNREADABLE:
        if head.startswith(starts):
            raise _refusal(source, what, remedy)
    if head[4:8] == b"ftyp":
        raise _refusal(source, "a picture or a film")
    return None


def _zipped_format(source: Source) -> str:
    """The names inside a ZIP are stored as they are, so nothing needs unpacking."""
    data = source.data
    if b"word/document" in data or b"opendocument.text" in source.head:
        raise _refusal(source, "a word processor's document")
    if b"xl/workbook" in data or b"xl/worksheets" in data or b"opendocument.spreadsheet" in data:
        return "xlsx"
    if b"Index/Document.iwa" in data:
        raise _refusal(source, "a Numbers or Pages document", "Export it as Excel or CSV.")
    if b"[Content_Types].xml" in data or b"META-INF/manifest.xml" in data:
        return "xlsx"
    raise _refusal(source, "a ZIP archive", _UNPACK)


def _text_format(source: Source) -> str:
    # The structure of every text format is ASCII, so the code page does not matter yet.
    text = source.head.decode(evident_encoding(source.head) or "latin-1", "replace")
    text = text.lstrip("\ufeff \t\r\n")
    plain = text.replace("\xc2\xa0", " ").replace("\r", "\n")  # UTF-8's no-break space
    lines = [line for line in map(str.strip, plain.split("\n")) if line]
    if _is_trf(lines):
        return "trf"
    start = text[:4096].rstrip("\0").lower()
    if sum(letter < "\t" or "\r" < letter < "\x1a" for letter in start) * 50 > len(start):
        raise _refusal(source, "a binary file of an unknown kind")
    if start.startswith(("from:", "mime-version:")) and "multipart/related" in start:
        raise _refusal(source, "a single-file web archive (MHTML)")
    if start.startswith("<") and "<workbook" in start:
        raise _refusal(source, "an XML spreadsheet", "Save it as an Excel workbook (.xlsx).")
    if any(
        line[:8].lower().replace(" ", "").startswith(_PGN_TAGS) and '"' in line for line in lines
    ):
        return "pgn"
    if any(tag in text.lower() for tag in ("<table", "<html", "<!doctype html", "<body", "<pre")):
        return "html"
    if "".join(start[:40].split()).startswith(('{"', '[{"')):
        raise _refusal(source, "JSON")
    if any("|" in line and "-" in line and not line.strip("|-: \t") for line in lines):
        return "markdown"
    return "csv" if _is_separated(lines[:_LINES_JUDGED]) else "text"


def _is_trf(lines: list[str]) -> bool:
    codes = [line[:3] for line in lines if line[3:4].isspace()]
    if codes.count("001") > 1:
        return True
    # A table whose rows are numbered 001, 002, ... or 141, 142, ... is no TRF.
    return {"002", "011", "141", "191"}.isdisjoint(codes) and (
        len({*_TRF_HEADERS, "001"}.intersection(codes)) > 1
        or (lines[:1] != [] and lines[0][:4] == "012 ")
    )


def _is_separated(lines: list[str]) -> bool:
    """Whether tabs, semicolons or commas part the cells, rather than blanks or bars."""

    def most(counts: list[int], least: int) -> bool:
        return 2 * sum(count >= least for count in counts) >= len(lines)

    if lines[:1] and lines[0].lower().strip('"').startswith("sep="):
        return True
    if any(most([line.count(mark) for line in lines], 1) for mark in "\t;"):
        return True
    if not most([line.count(",") for line in lines], 1):
        return False
    # Plain text has commas too: in `Last, First` and in `43,5`.
    tight, loose = zip(*map(_commas, lines), strict=True)
    return max(tight) >= 2 or most(list(loose), 3) or most([" " not in line for line in lines], 1)


def _commas(line: str) -> tuple[int, int]:
    """Of the commas that are no decimal point: those with no blank after them, and all."""
    cells = line[:2000].split(",")
    after = [
        right[:1]
        for left, right in itertools.pairwise(cells)
        if not (left[-1:].isdigit() and right[:1].isdigit())
    ]
    return sum(letter != " " for letter in after), len(after)
