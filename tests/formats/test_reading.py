"""The frame around every reader: sources, detection and dates."""

import hashlib
import io
import subprocess
import sys
import zipfile
from datetime import date

import pytest

import tiebreak
from tests.formats.trf.made_up import OPEN
from tests.support import in_terminal, read_text
from tiebreak.formats.dates import EDITION_CHANGES, read_start_date
from tiebreak.formats.detection import detect
from tiebreak.formats.source import Source
from tiebreak.model.limits import MAX_FILE_BYTES
from tiebreak.rules.rulebooks import EDITIONS, in_force


class Pipe(io.RawIOBase):
    """Hands over a little at a time, and then `filler` for ever."""

    def __init__(self, data, filler=b""):
        self.data, self.filler = io.BytesIO(data), filler

    def read(self, size=-1):
        return self.data.read(min(size, 7)) or self.filler * size


def test_a_path_a_file_and_a_pipe_read_alike(tmp_path):
    path = tmp_path / "wrong suffix.xlsx"
    path.write_bytes(OPEN.encode())
    with path.open("rb") as file:
        events = [tiebreak.read(each) for each in (path, str(path), file, Pipe(OPEN.encode()))]
        assert not file.closed
    assert all(event == read_text(OPEN) for event in events)
    assert {event.checksum for event in events} == {hashlib.sha256(OPEN.encode()).hexdigest()}
    assert events[0].source == str(path)


@pytest.mark.parametrize(
    ("source", "options", "told"),
    [
        ("no-such-file.trf", {}, "there is no such file"),
        (".", {}, "this is a folder"),
        ("https://example.invalid/tnr1.aspx", {}, "Save the page"),
        (io.BytesIO(b"\xef\xbb\xbf \r\n"), {}, "The file is empty"),
        (io.StringIO(OPEN), {}, "Open it as binary"),
        (OPEN.encode(), {}, "Wrap bytes in io.BytesIO"),
        (io.BytesIO(OPEN.encode()), {"format": "doc"}, "not an input format"),
        (io.BytesIO(OPEN.encode()), {"trust": "me"}, "--trust results or points"),
        (io.BytesIO(OPEN.encode()), {"encoding": "klingon"}, "not a known encoding"),
        (io.BytesIO(OPEN.encode()), {"encoding": "ascii"}, "line 4: the text is not ascii"),
        (io.BytesIO(b"012 Only a name\n"), {}, "no players' lines"),
        (Pipe(OPEN.encode(), filler=b" "), {}, f"limit of {MAX_FILE_BYTES // 10**6} MB"),
    ],
    ids=range(12),
)
def test_what_cannot_be_read_is_named(source, options, told):
    with pytest.raises(tiebreak.TiebreakError) as raised:
        tiebreak.read(source, **options)
    assert told in in_terminal(raised.value)


def zipped(name):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, "x")
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (OPEN.encode("utf-16"), "trf"),
        (b'[Event "x"]\n[White "a"]\n', "pgn"),
        (b"<!DOCTYPE html><table></table>", "html"),
        (b"| a | b |\n|---|---|\n", "markdown"),
        (b"round,white,black,result\n1,A,B,1-0\n", "csv"),
        (b"No\tName\t1\n001\tA\t2w1\n002\tB\t1b0\n", "csv"),
        (b"No Name    1.Rd Pts\n1  Ash, Al 2w1  1,0\n2  Elm, Ed 1b0  0,0\n", "text"),
        (zipped("xl/workbook.xml"), "xlsx"),
        (b"\x93\xff\x89\x44" + bytes(40), "swiss-manager"),
        (b"\0\1\0\0Standard Jet DB\0", "papi"),
    ],
    ids=range(10),
)
def test_the_format_is_told_by_content(content, format):
    assert detect(Source(io.BytesIO(content))) == format


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\x1f\x8b\x08", "Unpack it"),
        (zipped("open.trf"), "Unpack it"),
        (zipped("word/document.xml"), "word processor"),
        (b'{"players": []}', "JSON"),
        (bytes(range(256)), "binary file"),
    ],
    ids=range(7),
)
def test_other_kinds_of_file_get_advice(content, told):
    with pytest.raises(tiebreak.InputError, match=told):
        read_text(content)


@pytest.mark.parametrize(
    ("text", "later", "day", "note"),
    [
        ("20260403", [], date(2026, 4, 3), None),
        ("03.04.26", [], date(2026, 4, 3), None),
        ("3-5 May 2026", [], date(2026, 5, 3), None),
        ("3 de março de 2026", [], date(2026, 3, 3), None),
        ("04/13/2026", [], date(2026, 4, 13), None),
        ("02/03/2026", ["02/05/2026"], date(2026, 2, 3), None),
        ("02/03/2026", ["04/03/2026"], date(2026, 3, 2), None),
        ("04/05/2026", [], date(2026, 5, 4), ("date-ambiguous", False)),
        ("02/03/2026", [], date(2026, 3, 2), ("date-ambiguous", True)),  # the rules changed between
        ("next spring", [], None, ("date-unreadable", False)),
        ("????/??/??", [], None, None),
    ],
)
def test_start_dates(text, later, day, note):
    read, said = read_start_date(text, later)
    assert (read, [(each.code, each.warning) for each in said]) == (day, [note] if note else [])


def test_the_readers_know_when_the_default_rules_change():
    first_days = {book.since for book in EDITIONS if book.since > date.min}
    changes = {day for day in first_days if in_force(day) != in_force(day - date.resolution)}
    assert changes == set(EDITION_CHANGES)


def test_reading_an_ascii_trf_imports_no_library(tmp_path):
    (tmp_path / "open.trf").write_bytes(OPEN.encode("ascii", "replace"))
    script = (
        "import sys; before = set(sys.modules); import tiebreak; tiebreak.read('open.trf'); "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert set(loaded.split()) - sys.stdlib_module_names == {"tiebreak"}
