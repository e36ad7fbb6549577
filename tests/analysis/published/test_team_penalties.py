"""A team's penalty that names no score comes off the one that ranks, whatever makes it rank."""

import io

import pytest

import tiebreak
from tests.support import run
from tiebreak.examples import example

# Made up. Match and game points: Ash 10 and 12.5, Box 8 and 17.5, Cob 6 and 13.5, Dill 4 and 9.5,
# Elm 2 and 5.5, Fir 0 and 1.5. Box loses 5 game points, and falls behind Cob and then Ash.
MATCHES = """Round,Home,Away,Result
1,Ash,Fir,2.5-1.5
1,Box,Elm,4-0
1,Cob,Dill,4-0
2,Ash,Elm,2.5-1.5
2,Box,Cob,4-0
2,Dill,Fir,4-0
3,Ash,Dill,2.5-1.5
3,Box,Fir,4-0
3,Cob,Elm,4-0
4,Ash,Cob,2.5-1.5
4,Box,Dill,4-0
4,Elm,Fir,4-0
5,Ash,Box,2.5-1.5
5,Cob,Fir,4-0
5,Dill,Elm,4-0
"""
AFTER = [("Cob", 13.5, 6), ("Ash", 12.5, 10), ("Box", 12.5, 8)]
AFTER += [("Dill", 9.5, 4), ("Elm", 5.5, 2), ("Fir", 1.5, 0)]
BEFORE = [("Box", 17.5, 8), *(row for row in AFTER if row[0] != "Box")]
EVENT = tiebreak.read(io.BytesIO(MATCHES.encode()))
HEADINGS = ["Pts,MP", "GP,Pts", "GP,MP"]


def printed(headings, rows):
    lines = (",".join(map(str, (rank, *row))) for rank, row in enumerate(rows, 1))
    return "\n".join((f"Rank,Team,{headings}", *lines))


def published(headings, rows):
    return tiebreak.read_published(io.BytesIO(printed(headings, rows).encode()))


def scores(table):
    return [(row.name, row.points, row.values["MPTS"]) for row in table]


@pytest.mark.parametrize("headings", HEADINGS)
@pytest.mark.parametrize("rows", [BEFORE, AFTER], ids=["printed before", "printed after"])
def test_a_published_table_makes_game_points_rank(headings, rows):
    table = tiebreak.rank(EVENT, published=published(headings, rows), penalty="Box=5")
    assert scores(table) == AFTER
    codes = {note.code for note in table.notes}
    assert "printed-figure-wrong" not in codes
    assert ("published-outdated" in codes) == (rows is BEFORE)


@pytest.mark.parametrize("headings", HEADINGS)
def test_the_audit_finds_no_fault_in_such_a_table(headings):
    found = tiebreak.audit(EVENT, published(headings, AFTER), penalty="Box=5")
    assert not found.points.differences
    assert all(each.matched == each.compared == 6 for each in found.columns)


def test_a_score_that_is_named_stays():
    table = tiebreak.rank(EVENT, published=published("Pts,MP", BEFORE), penalty="Box=5MP")
    assert scores(table)[0] == ("Box", 17.5, 3)


def test_each_list_that_is_compared_takes_it_off_its_own_first_score():
    event = tiebreak.rank(EVENT, "GPTS MPTS", penalty="Box=5").event
    found = tiebreak.compare(event, ["GPTS MPTS", "MPTS GPTS"])
    assert [each.table.row("Box").points for each in found.variants] == [12.5, 3]


def test_a_file_that_is_written_holds_it_in_the_same_score(tmp_path):
    league, out = example("league").path, tmp_path / "out.trf"  # Rowan has 7 and 12
    run("convert", league, "-t", "GPTS MPTS", "--penalty", "Rowan=2", "-o", out)
    assert ("Rowan", 10, 7) in scores(tiebreak.rank(tiebreak.read(out), "GPTS MPTS"))


def test_the_options_that_a_comparison_suggests_keep_the_score_that_ranks(tmp_path):
    matches, table = tmp_path / "matches.csv", tmp_path / "table.csv"
    matches.write_text(MATCHES)
    table.write_text(printed("Pts,MP", BEFORE))
    assert "--primary GP" in " ".join(run("compare", matches, "--published", table).output.split())
