"""Files built to exhaust a reader. Run as a module, it reads each under a memory cap."""

import io
import json
import struct
import sys
import zipfile
import zlib

import tiebreak
from tests.formats.crosstables.saving import ods, save, split, unzipped, zipped

MEMORY = 2**30
TABLE = split("No.;Name;1.Rd;Pts.\n1;Ames;2w1;1\n2;Bell;1b0;0")
_SHEET = "xl/worksheets/sheet1.xml"
_TEXT = '<table:table-cell office:value-type="string"{}><text:p>x</text:p></table:table-cell>'


def _xlsx(old, new, part=_SHEET):
    parts = unzipped(save(TABLE, "xlsx"))
    assert old in parts[part]
    return zipped({**parts, part: parts[part].replace(old, new)})


def _more_rows(rows):
    return _xlsx(b"</sheetData>", rows + b"</sheetData>")


def _gigabytes(honest):
    """Three gigabytes of blanks, made by repeating one packed block."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b" " * 3_000_000) + packer.flush(zlib.Z_FULL_FLUSH)
    packed = block * 1000 + packer.flush()
    parts = unzipped(save(TABLE, "xlsx"))
    del parts[_SHEET]
    file = io.BytesIO(zipped(parts))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(_SHEET, packed)
    data = bytearray(file.getvalue())
    for mark, method in ((b"PK\3\4", 8), (b"PK\1\2", 10)):
        start = data.rindex(mark)
        struct.pack_into("<H", data, start + method, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, start + method + 14, 3_000_000_000 if honest else 1000)
    return bytes(data)


def _ods_with(rows):
    content = unzipped(save(TABLE, "ods"))["content.xml"].decode()
    return ods(content[content.index("<table:table-row>") : content.index("</table:table>")] + rows)


def _repeated(cell):
    return _ods_with(
        f'<table:table-row table:number-rows-repeated="1048000">{cell}</table:table-row>'
    )


def _xls_claiming_every_row():
    data = bytearray(save(TABLE, "xls"))
    struct.pack_into("<IIHH", data, data.index(b"\0\2\x0e\0") + 4, 0, 2**31, 0, 256)
    return bytes(data)


_WIDE = ' table:number-columns-repeated="16000"'
_HEAD = b"No.;Name;1.Rd;Pts.\n"

# Each with a word of the refusal, or None if the two players should be read.
FILES = {
    "oversized": (lambda: _HEAD + b"x" * 60_000_000, "limit of 50 MB"),
    "one long line": (lambda: _HEAD + b"x;" * 20_000_000, "limit"),
    "millions of lines": (lambda: _HEAD + b"1;a\n" * 10_000_000, "limit"),
    "a million empty rows": (lambda: save(TABLE, "csv") + b",,,\n" * 1_048_000, None),
    "too many players": (lambda: _HEAD + b"1;Ames;2w1;1\n" * 70_000, "limit"),
    "tables without end": (lambda: b"Name;Pts\nAmes;1\nName;Rtg\nBell;1\n" * 20_000, "played"),
    "unpacks to gigabytes": (lambda: _gigabytes(honest=True), "unpacks to more"),
    "hides its size": (lambda: _gigabytes(honest=False), "cannot be opened"),
    "claims every cell": (lambda: _xlsx(b'ref="A1:D3"', b'ref="A1:XFD1048576"'), None),
    "a million formatted rows": (
        lambda: _more_rows(b"".join(b'<row r="%d"/>' % n for n in range(4, 1_048_577))),
        None,
    ),
    "a cell in the far corner": (
        lambda: _more_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        "limit",
    ),
    "claims a billion strings": (
        lambda: _xlsx(b'uniqueCount="', b'uniqueCount="100000000', "xl/sharedStrings.xml"),
        "limit",
    ),
    "ods with empty rows repeated": (lambda: _repeated(f"<table:table-cell{_WIDE}/>"), None),
    "ods with text repeated": (lambda: _repeated(_TEXT.format(_WIDE)), "limit"),
    "xls that claims every row": (_xls_claiming_every_row, None),
    "nested elements": (lambda: b"<html>" + b"<div>" * 1_000_000, "nested"),
    "nested tables": (lambda: b"<table><tr><td>" * 300_000, "nested"),
    "spans": (lambda: b"<table>" + b"<tr><td colspan=999 rowspan=999>x" * 100_000, "limit"),
    "tags that never end": (lambda: save(TABLE, "html") + b"<a " * 100_000, None),
    "comments that never end": (lambda: save(TABLE, "html") + b"<!--" * 1_000_000, None),
    "millions of attributes": (lambda: b"<table" + b" a" * 20_000_000 + b">", "cannot be read"),
    "millions of tags": (lambda: b"<table>" + b"<td>" * 10_000_000, "limit"),
}


def outcome(data):
    try:
        return [who.name for who in tiebreak.read(io.BytesIO(data)).participants]
    except tiebreak.TiebreakError as error:
        return error.problems[0]


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    print(json.dumps(outcome(FILES[sys.argv[1]][0]())))
