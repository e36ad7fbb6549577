"""Corrections and what-ifs: by name, by board, and in every format."""

import io
import json
import re
from fractions import Fraction
from itertools import product
from zipfile import ZipFile

import pytest

import tiebreak
from tests.engine.small import notes
from tests.support import FAULTS, read_text, run
from tiebreak.examples import example
from tiebreak.model.matches import boards_for
from tiebreak.model.results import STANDARD

FILE = FAULTS / "first-cycle.csv"
CHANGE = "2:Alder:Birch=0-1"
LEAGUE = tiebreak.read(example("league").path)  # round 2: Oak v Rowan was ½, 1, ½, 0


def written(command, format, option, tmp_path):
    path = tmp_path / "out"
    done = run(command, FILE, "-t", "SB", option, CHANGE, "--format", format, "-o", path)
    assert done.exit_code == 0, done.stderr
    if format != "xlsx":
        return path.read_text(encoding="utf-8")
    with ZipFile(io.BytesIO(path.read_bytes())) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


@pytest.mark.parametrize(
    ("command", "format"),
    [
        *product(["standings"], ["table", "json", "csv", "markdown", "xlsx", "html"]),
        *product(["outlook", "compare"], ["csv"]),
        *product(["convert"], ["trf26", "trf16", "csv"]),
    ],
)
def test_only_a_what_if_is_marked(command, format, tmp_path):
    marked = re.compile("What if|,what-if")
    assert marked.search(written(command, format, "--set", tmp_path))
    assert not marked.search(written(command, format, "--correct", tmp_path))


@pytest.mark.parametrize(("option", "format"), [*product(["--set", "--correct"], ["trf26", "csv"])])
def test_both_reach_a_converted_file(option, format, tmp_path):
    table = tiebreak.rank(read_text(written("convert", format, option, tmp_path)))
    assert (table.row("Alder").points, table.row("Birch").points) == (1.5, 2)


def test_a_what_if_comes_after_a_correction():
    asked = ("--correct", CHANGE, "--set", "2:Birch:Alder=1/2-1/2", "--format", "json")
    done = run("standings", FILE, "-t", "", *asked)
    rows = {row["name"]: row["points"] for row in json.loads(done.stdout)["standings"]}
    assert (rows["Alder"], rows["Birch"]) == (2, 1.5)


@pytest.mark.parametrize("change", ["Alder=1-0", "2: :Birch=1-0", "2:Alder:Birch:1=1-0", "x"])
def test_a_bad_change_is_refused(change):
    with pytest.raises(tiebreak.UsageError):
        tiebreak.rank(tiebreak.read(FILE), correct=change)


@pytest.mark.parametrize(
    "change",
    ["2:Oak:Rowan:4=1-0", "2:2:1:4=0-1", "2:Rowan 4:Oak 4=0-1", "2:1:2=1/2-1/2,1-0,1/2-1/2,1-0"],
)
def test_one_board_changes_the_match_and_its_two_players(change):
    table = tiebreak.rank(LEAGUE, "MPvGP", correct=change)
    assert (table.row("Oak").points, table.row("Oak").values["MPvGP"]) == (4, 9)
    assert table.event.participant("Oak").entry(2).boards == (0.5, 1, 0.5, 1)
    back = read_text(
        run("convert", "example:league", "--correct", change, "--format", "trf26").stdout
    )
    players = back.teams.players
    assert [players.participant(name).entry(2).points for name in ("Oak 4", "Rowan 4")] == [1, 0]


def test_a_board_that_does_not_exist_or_whose_fellows_are_unknown_is_refused():
    with pytest.raises(tiebreak.UsageError, match="boards 1 to 4"):
        LEAGUE.with_result(2, "Oak", "Rowan", "1-0", board=5)
    with pytest.raises(tiebreak.UsageError, match="not known"):
        LEAGUE.with_result(2, 1, 2, "3-1").with_result(2, 1, 2, "1-0", board=1)


def test_a_bare_score_keeps_everybodys_board_tie_breaks():
    before = {row.name: row.values["BC"] for row in tiebreak.rank(LEAGUE, "BC")}
    changed = LEAGUE.with_result(2, "Oak", "Rowan", "3-1")
    table = tiebreak.rank(changed, "BC")
    # The point passes on board 4, which board count weighs by 4.
    moved = {"Oak": before["Oak"] + 4, "Rowan": before["Rowan"] - 4}
    assert {row.name: row.values["BC"] for row in table} == before | moved
    assert notes(table)["boards-assumed"].warning
    assert "boards-assumed" not in notes(tiebreak.rank(changed, "MPvGP"))
    assert not changed.participant("Oak").entry(2).boards  # so no file is given them


def test_a_clean_sweep_needs_no_guess():
    table = tiebreak.rank(LEAGUE.with_result(2, "Oak", "Rowan", "4-0"), "BC")
    assert "boards-assumed" not in notes(table)


def test_assumed_boards_add_up_to_any_score():
    halves = [Fraction(n, 2) for n in range(7)]
    for old, own in product(product(halves[:3], repeat=3), halves):
        for theirs in (each for each in (3 - own, 2 - own) if each >= 0):
            boards = boards_for(STANDARD, [(each, 1 - each) for each in old], own, theirs)
            assert [*map(sum, zip(*boards, strict=True))] == [own, theirs]
