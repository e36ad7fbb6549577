"""`--set` follows the system that ranks, wherever that comes from."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import run
from tiebreak import Tournament, UsageError
from tiebreak.rules.what_if import what_if

HALF_WAY = "round,white,black,result\n1,A,D,1-0\n1,B,C,1-0\n2,D,C,0-1\n2,A,B,1/2-1/2\n"


def test_an_outlooks_witnesses_can_be_set_in_a_round_robin_named_by_the_user():
    asked = ("-", "--system", "round-robin", "-t", "SB", "--format", "json")
    players = json.loads(run("outlook", *asked, input=HALF_WAY).stdout)["players"]
    possible = [each for each in players if each["status"] == "possible"]
    assert {each["name"] for each in possible} == set("ABC")
    for each in possible:
        for witness, first in (("reaches_if", True), ("misses_if", False)):
            games = ["--set={round}:{white}:{black}={result}".format(**g) for g in each[witness]]
            table = json.loads(run("standings", *asked, *games, input=HALF_WAY).stdout)
            ranks = {row["name"]: row["rank"] for row in table["standings"]}
            assert (ranks[each["name"]] == 1) is first


def test_keizer_scores_do_not_move_by_game_points():
    event = Tournament.from_games([(1, "A", "B", "1-0")])
    field = tuple(replace(each, score=Fraction(50)) for each in event.participants)
    with pytest.raises(UsageError, match="Keizer scores cannot"):
        what_if(replace(event, participants=field), [(1, 1, 2, "0-1")], "keizer")
