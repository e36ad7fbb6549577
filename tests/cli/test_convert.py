"""`tiebreak convert`."""

from pathlib import Path

import pytest

import tiebreak
from tests.formats.trf.made_up import OPEN, OPEN_POINTS, changed, cup, points
from tests.support import corpus, read_text, run, wild


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("open.trf").write_bytes((OPEN + "142 5\n").encode())


@pytest.mark.parametrize(
    ("options", "sign"),
    [
        (["-o", "new.TRF"], "142 5"),
        (["-o", "new.trf", "--format", "TRF16"], "XXR 5"),
        (["-o", "new.csv"], "round,white,black,result"),
    ],
)
def test_the_format_follows_the_name_unless_it_is_given(options, sign):
    result = run("convert", "open.trf", *options)
    assert (result.exit_code, result.stdout) == (0, "")
    assert sign in Path(options[1]).read_text(encoding="utf-8")
    assert points(tiebreak.read(options[1])) == OPEN_POINTS


def test_from_standard_input_to_standard_output():
    result = run("convert", "-", "--format", "trf26", input=OPEN.encode("cp1252"))
    assert read_text(result.stdout_bytes) == read_text(OPEN)
    assert "was read as cp1252" in result.stderr
    assert "not carried over" in result.stderr


@pytest.mark.parametrize("options", [[], ["-o", "new.xlsx"]])
def test_a_target_is_never_guessed(options):
    result = run("convert", "open.trf", *options)
    assert result.exit_code == 2
    assert "--format trf26, trf16 or csv" in result.stderr


def test_the_input_is_never_replaced():
    before = Path("open.trf").read_bytes()
    result = run("convert", "open.trf", "-o", "./open.trf")
    assert (result.exit_code, Path("open.trf").read_bytes()) == (2, before)


def test_a_refusal_leaves_the_old_output_alone():
    Path("cup.trf").write_text(cup("320  2.0  2.0 003"))
    Path("new.trf").write_text("earlier work")
    result = run("convert", "cup.trf", "-o", "new.trf", "--format", "trf16")
    assert (result.exit_code, Path("new.trf").read_text()) == (2, "earlier work")
    assert "TRF16 cannot hold the result of" in result.stderr


def test_the_reading_options_apply():
    Path("gap.trf").write_bytes(changed(OPEN, " 2.5 ", " 3.0 ").encode())
    assert run("convert", "gap.trf", "-o", "new.trf").exit_code == 2
    assert run("convert", "gap.trf", "-o", "new.trf", "--trust", "results").exit_code == 0
    assert tiebreak.read("new.trf").notes == ()
    Path("cup.trf").write_text(cup())
    run("convert", "cup.trf", "--players", "-o", "players.trf")
    assert tiebreak.rank(tiebreak.read("players.trf"))[0].name == "Cedar One"


def test_the_list_that_a_table_follows_is_written():
    page = wild("chess-results-html/heart-of-finland-2016.html")
    assert run("convert", page, "-o", "new.trf").exit_code == 0
    printed = {row.name: row.values for row in tiebreak.read_published(page).rows}
    for row in tiebreak.rank(tiebreak.read("new.trf")):
        assert tuple(row.values.values()) == printed[row.name]


def test_a_column_that_no_formula_gives_is_said_to_be_lost():
    page = corpus("chess-results-html/arad-2026-a-crosstable.html")
    assert "cannot hold TB1 and TB3" in run("convert", page, "-o", "new.trf").stderr
    assert "\n202 DE,BH/C1,BH/M1\n" in Path("new.trf").read_text(encoding="utf-8")
