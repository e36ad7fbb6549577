"""Ways to damage a file: its cells, its lines, its bytes, or a part inside a workbook."""

import random
import re

from tests.formats.crosstables.saving import save, unzipped, zipped
from tools.fuzz.samples import Table

WORDS = (
    *"0 1 2 3 7 00 -1 -0 99 499 501 9999 65536 1e9 nan inf ½ ¼ .5 0,5 1.00001 1/0 ² ٣ ①".split(),
    *"1-0 0-1 1-1 0-0 ½-½ +/- -/- + - = * ? x w b W L D U F H Z 1F-0F 2.5-1.5 4:0 1w1 3b+".split(),
    *"bye half Round White Black Result Name Pts. Rtg Team Board Boards Scoring Date TB1".split(),
    *"001 013 142 162 240 299 300 310 320 330 352 362 XXS 2026/02/30 31.12.9999 0001-01-01".split(),
    *"\" ' , ; | \\ [ ] { } ( ) < > % # & <td> </tr> <table> <pre> &#0; &#xD800; ß İ 李".split(),
    *("", " ", "\t", "\n", "\r", "\0", "\x1b[1m", "\x85", "\u2028", "\ufeff", "Round 2", "3 1 0"),
    *("9" * 20, "9" * 5000, " " * 300, "a" * 3000, '<td colspan="999" rowspan="999">'),
)
_TOKEN = re.compile(rb"[0-9]+|[A-Za-z]+|[^\s0-9A-Za-z]")
_UNFIT_FOR_XML = re.compile("[\0-\x08\x0b-\x1f]")


def damaged(sound: Table | bytes, rng: random.Random) -> bytes:
    """`sound` with a few faults. Mostly few, so that the reader gets far into the file."""
    faults = rng.choice([1, 1, 1, 2, 2, 3, 8])
    if isinstance(sound, Table):
        rows = [list(row) for row in sound.rows]
        while faults and rng.random() < 0.7:
            _damage_cells(rows, rng)
            faults -= 1
        sound = save(rows, *sound[1:])
    if faults and sound.startswith(b"PK") and rng.random() < 0.8:
        parts = unzipped(sound)
        name = rng.choice([n for n in parts if re.search("sheet1|content|Strings|workbook", n)])
        return zipped(parts | {name: damaged(parts[name], rng)})
    for _ in range(faults):
        sound = rng.choice([_token, _token, _overwrite, _overwrite, _lines, _bytes])(sound, rng)
    return sound


def _damage_cells(rows: list[list[str]], rng: random.Random) -> None:
    row, other = rng.choice(rows), rng.choice(rows)
    at, word = rng.randrange(len(row)), _UNFIT_FOR_XML.sub("", rng.choice(WORDS))
    match rng.randrange(9):
        case 0 | 1 | 2:
            row[at] = word
        case 3:
            row[at] = rng.choice(other[at : at + 1] or other)
        case 4:
            row[at : at + 1] = rng.choice([[], [word, row[at]]]) if len(row) > 1 else row
        case 5:
            rows.insert(rng.randrange(len(rows) + 1), list(row))
        case 6 if len(rows) > 1:
            rows.remove(row)
        case 7:
            for each in rows[1:]:
                each[at : at + 1] = [word]
        case _:
            for each in rows:
                each[at : at + 1] = [] if len(each) > 1 else each[at : at + 1]


def _token(data: bytes, rng: random.Random) -> bytes:
    """One number or word becomes another, in one place or everywhere."""
    tokens = list(_TOKEN.finditer(data))
    if not tokens:
        return data
    old, new = rng.choice(tokens), rng.choice([rng.choice(WORDS).encode(), rng.choice(tokens)[0]])
    if len(new) < 30 and rng.random() < 0.15:
        return data.replace(old[0], new)
    return data[: old.start()] + new + data[old.end() :]


def _overwrite(data: bytes, rng: random.Random) -> bytes:
    """Keeps the columns of a fixed-width file in place."""
    tokens = list(_TOKEN.finditer(data))
    new = rng.choice(WORDS).encode()[:12]
    end = max(len(new), rng.choice(tokens).end() if tokens else 0)
    return data[: end - len(new)] + new + data[end:]


def _lines(data: bytes, rng: random.Random) -> bytes:
    lines = data.split(b"\n")
    line = lines.pop(at := rng.randrange(len(lines)))
    moved = rng.choice([[], [line], [line, line], [line[: rng.randrange(len(line) + 1)]]])
    at = rng.choice([at, rng.randrange(len(lines) + 1)])
    return b"\n".join([*lines[:at], *moved, *lines[at:]])


def _bytes(data: bytes, rng: random.Random) -> bytes:
    at, size = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 4, 40])
    rest = data[at + size :]
    return data[:at] + rng.choice([b"", rest, rng.randbytes(size) + rest, b"\xff" * size + rest])
