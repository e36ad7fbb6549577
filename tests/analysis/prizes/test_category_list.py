import json
from datetime import date

import pytest

import tiebreak
from tests.analysis.prizes.fields import field
from tests.support import FAULTS, corpus, run
from tiebreak import TiebreakError
from tiebreak.analysis.boards import board_list
from tiebreak.analysis.prizes.category_list import category_list
from tiebreak.model.players import players_of

# The event began on 1 June 2026.
TABLE = tiebreak.rank(
    field(
        (6, {"born": 1976, "sex": "m", "rating": 1800, "club": "Hill"}),
        (5, {"born": date(2008, 1, 1), "sex": "f", "rating": 1799, "club": "Dale", "grade": "12"}),
        (4, {"born": date(2007, 12, 31), "sex": "f", "rating": 1500, "club": "Moor"}),
        (3, {"born": 2020, "sex": "m", "club": "Hill", "grade": "K"}),
    )
)


@pytest.mark.parametrize(
    ("category", "names"),
    [
        ("U18", "BD"),
        (["U18", "age_on=2026-06-01"], "D"),
        (["u18", "girls"], "B"),
        ("50+", "A"),
        ("U1800", "BC"),
        (["U1800", "unrated"], "BCD"),
        ("unrated", "D"),
        (["club=hill", "club=Moor"], "ACD"),
        ("grade=K-3", "D"),
    ],
)
def test_the_members_are_ranked_among_themselves(category, names):
    rows = category_list(TABLE, category).rows
    assert [(row.rank, row.name) for row in rows] == list(enumerate(names, 1))


def test_whoever_may_belong_is_named():
    (note,) = (n for n in category_list(TABLE, "grade=12").notes if n.code == "category-unsettled")
    assert (note.warning, note.facts["names"]) == (True, ["A", "C"])


@pytest.mark.parametrize(
    ("category", "cause"),
    [("juniors", "not a category"), ("gender=f", "mean sex"), (["U8", "U10"], "twice")],
)
def test_refusals(category, cause):
    with pytest.raises(TiebreakError, match=cause):
        category_list(TABLE, category)


def test_the_option():
    result = run("standings", FAULTS / "sexo.csv", "--category", "women", "--format", "json")
    rows = json.loads(result.stdout)["standings"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "Ana"), (2, "Di")]


def test_a_list_on_a_guessed_board_order_says_so():
    event = tiebreak.read(next(corpus("").glob("*/armstrong-cup-2011-league.trf")))
    found = board_list(tiebreak.rank(players_of(event)), 1)
    (note,) = (note for note in found.notes if note.code == "board-list-guessed")
    assert "38 players on board 1, for 12 teams" in note.text


@pytest.mark.parametrize("narrowed", [(), ("--category", "women")])
def test_columns_are_shown_on_request(narrowed):
    lines = run("standings", FAULTS / "sexo.csv", "--show", "sex", "--format", "csv", *narrowed)
    assert lines.stdout.splitlines()[1].startswith("1,1,Ana,f,2")
    assert "no column 'age'" in run("standings", FAULTS / "sexo.csv", "--show", "age").stderr
