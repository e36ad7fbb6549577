"""Penalties and bonuses reach every output, once."""

import json

import pytest

import tiebreak
from tests.engine.small import notes
from tests.support import FAULTS, read_text, run
from tiebreak.examples import example
from tiebreak.rules.facts import with_facts
from tiebreak.rules.settings import Penalty, Ranking

FILE = FAULTS / "first-cycle.csv"  # Alder 2.5, Cedar 2, Birch 1, Dogwood 0.5
EVENT = tiebreak.read(FILE)


@pytest.mark.parametrize(
    ("penalty", "left"),
    [
        ("Alder=1", 1.5),
        (" alder = 0,5 ", 2),
        ("Alder=½", 2),
        ("Alder=1/2", 2),
        ("Alder=-1", 3.5),
        (["Alder=0.5", "Alder=0.5"], 1.5),
        ({"Alder": 1}, 1.5),
        ([("Alder", 1)], 1.5),
        ([{"player": "Alder", "points": 0.5, "round": 2, "reason": "telephone"}], 2),
        (Penalty("Alder", 3), -0.5),
    ],
)
def test_each_way_to_give_one(penalty, left):
    assert tiebreak.rank(EVENT, "", penalty=penalty).row("Alder").points == left


@pytest.mark.parametrize(
    "penalty",
    ["Alder", "Alder=", "Alder=lots", "Alder=1/3", "Oak=1", "4:Alder=1", "Alder=1GP", [7]],
)
def test_a_bad_one_is_refused(penalty):
    with pytest.raises(tiebreak.UsageError):
        tiebreak.rank(EVENT, "", penalty=penalty)


def test_it_counts_from_its_round_and_tells_its_reason():
    penalty = "2:Alder=1 telephone rang"
    tables = [tiebreak.rank(EVENT, "", penalty=penalty, round=n) for n in (1, 2)]
    assert [table.row("Alder").points for table in tables] == [1, 1]
    assert "Alder -1 in round 2 (telephone rang)" in notes(tables[1])["penalties"].text


def test_facts_are_entered_once():
    asked = Ranking(penalty="Alder=1", correct="1:Alder:Dogwood=0-1", exclude="Birch")
    once = with_facts(EVENT, asked)
    assert with_facts(once, asked) is once
    assert tiebreak.rank(once, **vars(asked)).row("Alder").points == 0.5


def test_a_stated_score_is_penalised_too():
    scores = {"Alder": 50, "Cedar": 45, "Birch": 30, "Dogwood": 20}
    with pytest.raises(tiebreak.UsageError, match="Take each penalty off there"):
        tiebreak.rank(EVENT, "", scores=scores, penalty="Alder=10")
    table = tiebreak.rank(tiebreak.rank(EVENT, "", scores=scores).event, "", penalty="Alder=10")
    assert (table[0].name, table.row("Alder").points) == ("Cedar", 40)


def test_a_team_loses_match_points_unless_game_points_are_named():
    league = tiebreak.read(example("league").path)  # Rowan has 7 and 12
    for penalty, scores in (("Rowan=2", (5, 12)), ("Rowan=2GP", (7, 10))):
        row = tiebreak.rank(league, "GPTS", primary="MP", penalty=penalty).row("Rowan")
        assert (row.points, row.values["GPTS"]) == scores


@pytest.mark.parametrize("first", "GPTS gp Game_Points PTS:GP GPTS@fide-2024 OTHER_GPTS".split())
def test_a_team_loses_the_score_that_opens_the_list_however_it_is_spelt(first):
    league = tiebreak.read(example("league").path)  # Rowan has 7 and 12
    row = tiebreak.rank(league, f"{first} MP", penalty="Rowan=2").row("Rowan")
    assert (row.points, row.values["MPTS"]) == (10, 7)


def test_the_outlook_and_a_trf_have_it():
    asked = (FILE, "-t", "SB", "--penalty", "2:Alder=1 telephone")
    players = json.loads(run("outlook", *asked, "--format", "json").stdout)["players"]
    assert (players[0]["name"], players[0]["status"]) == ("Cedar", "certain")
    done = run("convert", *asked, "--format", "trf26")
    assert tiebreak.rank(read_text(done.stdout)).row("Alder").points == 1.5
    assert "cannot hold penalty" not in done.stderr
    assert "cannot hold penalty" in run("convert", *asked, "--format", "csv").stderr
