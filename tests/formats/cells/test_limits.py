"""Hostile and damaged files end in a result or in our own error, and work grows linearly."""

import io
import json
import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest

import tiebreak
from tests.formats.cells.hostile import FILES
from tests.formats.crosstables.layouts import GRIDS, SWISS, made_up, printed
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, unzipped, zipped
from tests.support import ROOT, generated, read_text
from tools.make_tables import crosstable

ODD_CELLS = ("", "0", "-", "+", "½", "99999", "1w1", "3b", "W2", "bye", "*", "Name", "1", "TB1")
ODD_CELLS += ("Team", "MP", "²", "٣", "1:1", "2½", "-7", "1e9", "Rd 1", "Opp 1", "0,5", "9" * 5000)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", FILES)
def test_a_hostile_file_is_read_or_refused_within_a_gigabyte(name):
    done = subprocess.run(
        [sys.executable, "-m", "tests.formats.cells.hostile", name],
        cwd=ROOT,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    outcome, refusal = json.loads(done.stdout), FILES[name][1]
    assert refusal in outcome if refusal else outcome == ["Ames", "Bell"]


def with_odd_cells(rows, rng):
    rows = [list(row) for row in rows]
    for _ in range(rng.randint(1, 4)):
        row = rng.choice([rows[0], *rows])
        column, kind = rng.randrange(len(row) or 1), rng.randrange(6)
        if kind == 0:
            rows.insert(rng.randrange(len(rows)), list(row))
        elif kind == 1:
            del row[column + 1 :]
        elif kind == 2:
            rows = [each[:column] + each[column + 1 :] or [""] for each in rows]
        elif kind == 3:
            rows = rows[: rng.randint(1, len(rows))]
        else:
            row[column : column + kind - 4] = [rng.choice(ODD_CELLS)]
    return rows


def with_odd_bytes(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.8:
        parts = unzipped(data)
        name = rng.choice([name for name in parts if "sheet" in name or "content" in name])
        return zipped({**parts, name: with_odd_bytes(parts[name], rng)})
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.choice([rng.randbytes(1), data[source : source + 9]])
    return bytes(data)


def mutated(seed):
    rng = random.Random(seed)
    name = rng.choice([*SWISS, *GRIDS, *GRIDS])
    event = made_up(9, 3, seed % 5) if name in SWISS else made_up(4, 3, seed % 5, "rr")
    rows = printed(event, {**SWISS, **GRIDS}[name])
    container = rng.choice([*EVERY_CONTAINER, "pasted"])
    if seed % 3:
        return save(with_odd_cells(rows, rng), container)
    return with_odd_bytes(save(rows, container, ["Open", "Date: 2025/03/14"]), rng)


def test_mutated_tables_end_in_a_result_or_our_own_error():
    read = 0
    for seed in range(400):
        data = mutated(seed)
        with suppress(tiebreak.TiebreakError):
            tiebreak.read_published(io.BytesIO(data))
        with suppress(tiebreak.TiebreakError):
            read += bool(read_text(data).participants)
    assert 20 < read < 380  # the mutations are neither all fatal nor all harmless


def calls_to_read(data):
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        read_text(data)
    finally:
        sys.setprofile(None)
    return count


@pytest.fixture(scope="module")
def usual_and_tenfold():
    return generated(100, 7), generated(1000, 7)


@pytest.mark.parametrize("container", ["csv", "html", "markdown", "text"])
def test_ten_times_the_players_take_about_ten_times_the_work(container, usual_and_tenfold):
    small, large = (crosstable(event, container) for event in usual_and_tenfold)
    read_text(small)  # imports are no part of it
    assert calls_to_read(large) < 15 * calls_to_read(small)
