"""Tells a file's format from its content. Extensions are too often wrong."""

import itertools

from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Remedy, Typed

_SAVE_INSTEAD = Message(
    "save-instead",
    "Export a TRF from the pairing program, or save the crosstable as a web page (HTML only), "
    "an Excel workbook or CSV.",
)
_REFUSALS = {
    "file-is-pdf": "this is a PDF, which cannot be read. {instead}",
    "file-is-picture": "this is a picture, which cannot be read. {instead}",
    "file-is-film": "this is a picture or a film, which cannot be read. {instead}",
    "file-is-word": "this is a Word document, which cannot be read. {instead}",
    "file-is-document": "this is a word processor's document, which cannot be read. {instead}",
    "file-is-web-archive": "this is a web archive, which cannot be read. {instead}",
    "file-is-mhtml": "this is a single-file web archive (MHTML), which cannot be read. {instead}",
    "file-is-database": "this is a database, which cannot be read. {instead}",
    "file-is-json": "this is JSON, which cannot be read. {instead}",
    "file-is-binary": "this is a binary file of an unknown kind, which cannot be read. {instead}",
    "file-is-compressed": "this is a compressed archive. Unpack it, and give the file inside.",
    "file-is-zip": "this is a ZIP archive. Unpack it, and give the file inside.",
    "file-is-iwork": "this is a Numbers or Pages document. Export it as Excel or CSV.",
    "file-is-xml-workbook": "this is an XML spreadsheet. Save it as an Excel workbook (.xlsx).",
}
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF")
_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9")
_UNREADABLE = {
    "file-is-pdf": (b"%PDF",),
    "file-is-picture": _PICTURES,
    "file-is-document": (b"{\\rtf",),
    "file-is-web-archive": (b"bplist",),
    "file-is-database": (b"SQLite format",),
    "file-is-compressed": _ARCHIVES,
}
_PGN_TAGS = ("[event", "[site", "[date", "[round", "[white", "[black", "[result")
_TRF_HEADERS = ("012", "022", "032", "042", "052", "062", "092", "142", "192", "XXR")
_LINES_JUDGED = 200


def detect(source: Source) -> str:
    """One of `reading.FORMATS`, or an error that says what to save instead."""
    if source.name.lower().endswith(".toml"):
        told = "this is an event file or a prize file, and holds no results."
        remedy = Remedy("In Python, open an event file with {}.", Typed("tiebreak.EventFile"))
        raise source.refusal("file-is-event-file", told, remedy=remedy)
    return _binary_format(source) or _text_format(source)


def _refusal(source: Source, code: str) -> InputError:
    return source.refusal(code, _REFUSALS[code], instead=_SAVE_INSTEAD)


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
            raise _refusal(source, "file-is-word")
        return "xlsx"
    for code, starts in _UNREADABLE.items():
        if head.startswith(starts):
            raise _refusal(source, code)
    if head[4:8] == b"ftyp":
        raise _refusal(source, "file-is-film")
    return None


def _zipped_format(source: Source) -> str:
    """The names inside a ZIP are stored as they are, so nothing needs unpacking."""
    data = source.data
    if b"word/document" in data or b"opendocument.text" in source.head:
        raise _refusal(source, "file-is-document")
    if b"xl/workbook" in data or b"xl/worksheets" in data or b"opendocument.spreadsheet" in data:
        return "xlsx"
    if b"Index/Document.iwa" in data:
        raise _refusal(source, "file-is-iwork")
    if b"[Content_Types].xml" in data or b"META-INF/manifest.xml" in data:
        return "xlsx"
    raise _refusal(source, "file-is-zip")


def _text_format(source: Source) -> str:
    # The structure of every text format is ASCII, so the code page does not matter yet.
    text = source.head.decode(source.wide_encoding or "latin-1", "replace")
    text = text.removeprefix("\xef\xbb\xbf").lstrip("\ufeff \t\r\n")
    plain = text.replace("\xc2\xa0", " ").replace("\r", "\n")  # UTF-8's no-break space
    lines = [line for line in map(str.strip, plain.split("\n")) if line]
    if "".join(text[:200].split()).startswith(('{"', '[{"')):
        if '"sections"' in source.text.lower():
            return "swisssys"
        raise _refusal(source, "file-is-json")
    if _is_trf(lines):
        return "trf"
    start = text[:4096].rstrip("\0").lower()
    if sum(letter < "\t" or "\r" < letter < "\x1a" for letter in start) * 50 > len(start):
        raise _refusal(source, "file-is-binary")
    if start.startswith(("from:", "mime-version:")) and "multipart/related" in start:
        raise _refusal(source, "file-is-mhtml")
    if start.startswith("<") and "<workbook" in start:
        raise _refusal(source, "file-is-xml-workbook")
    if any(
        line[:8].lower().replace(" ", "").startswith(_PGN_TAGS) and '"' in line for line in lines
    ):
        return "pgn"
    if any(tag in text.lower() for tag in ("<table", "<html", "<!doctype html", "<body", "<pre")):
        return "html"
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
