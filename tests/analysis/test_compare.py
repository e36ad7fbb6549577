import json
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest

import tiebreak
from tests.oracle.events import odd_event
from tests.support import CASES, generated, run
from tiebreak.analysis.compare import sensitive
from tiebreak.engine import registry
from tiebreak.model.alternatives import other_endings
from tiebreak.model.pairings import pairings
from tiebreak.report.documents.compare import data

WALKOVER = CASES / "walkover.trf"


def podium(variant):
    return [row.number for row in variant.table[:3]]


def test_real_points_reverse_the_walkover_podium():
    found = tiebreak.compare(
        tiebreak.read(WALKOVER), "BH SB", rules=["draw-against-self", "real-points"]
    )
    published, real = found.variants
    assert (podium(published), podium(real)) == ([1, 2, 3], [3, 2, 1])
    assert real.winner_changes and real.top_changes
    assert not (published.winner_changes or published.moves)
    move = real.moves[0]
    assert (move.number, move.before, move.after, move.rival) == (3, 3, 1, 1)
    walkover = move.cause.terms[0]
    assert (walkover.number, walkover.after.round, walkover.after.result) == (1, 1, "forfeit win")
    assert (walkover.before.value, walkover.after.value) == (Fraction(11, 2), 0)
    assert sum(term.gain for term in move.cause.terms if term.number == 3) == 33 - 32


def test_by_default_every_rulebook_that_applies_ranks_the_same_list():
    found = tiebreak.compare(tiebreak.read(WALKOVER), "BH SB")
    winners = {variant.label: variant.table[0].number for variant in found.variants}
    published = {"draw-against-self": 1, "real-points": 3, "fide-2024": 1, "fide-2026": 3}
    assert published.items() <= winners.items()
    assert {"fide-2009", "us-chess"} <= winners.keys() and "olympiad" not in winners
    assert {variant.table.tiebreaks for variant in found.variants} == {("BH", "SB")}


def test_one_rulebook_is_set_beside_the_events_own():
    found = tiebreak.compare(tiebreak.read(WALKOVER), rules="real-points")
    assert [variant.label for variant in found.variants] == ["fide-2009", "real-points"]


def test_lists_are_compared_under_the_events_rules():
    found = tiebreak.compare(tiebreak.read(CASES / "classroom.trf"), ["BH", "PS"])
    assert [variant.label for variant in found.variants] == ["BH", "PS"]
    # B and C are both on 4.5 cumulative, so C joins B in second place.
    assert next((move.name, move.before, move.after) for move in found.variants[1].moves) == (
        "Player C",
        3,
        2,
    )
    assert found.variants[1].top_changes and not found.variants[1].winner_changes


def test_a_rulebook_that_the_file_names_for_a_column_is_varied_too():
    event = replace(tiebreak.read(WALKOVER), tiebreaks=("BH@draw-against-self",))
    assert tiebreak.rank(event)[0].number == 1
    assert tiebreak.rank(event, rules="real-points")[0].number == 3
    winners = {each.label: each.table[0].number for each in tiebreak.compare(event).variants}
    assert (winners["the file's own rules"], winners["real-points"]) == (1, 3)


@pytest.mark.parametrize("seed", range(12))
def test_every_move_names_a_rival_whose_order_really_changed(seed):
    found = tiebreak.compare(generated(30, 5, seed, unplayed=0.25), "BH/C1 DE")
    first = found.variants[0].table
    assert any(variant.moves for variant in found.variants)
    for variant in found.variants:
        moved = {row.number for row in variant.table if row.rank != first.row(row.number).rank}
        assert {move.number for move in variant.moves} == moved
        for move in variant.moves:
            old, new = (
                table.row(move.number).rank - table.row(move.rival).rank
                for table in (first, variant.table)
            )
            assert (old > 0, old < 0) != (new > 0, new < 0)
            assert move.cause.before != move.cause.after


def by_brute_force(event, tiebreaks, top, **options):
    def places(event):
        table = tiebreak.rank(event, tiebreaks, **options)
        return {row.number: row.rank for row in table if row.rank <= top}

    now = places(event)
    return {
        (game.round, *game.numbers, result): then
        for game in pairings(event, event.rounds)
        if not game.is_open
        for result in map(event.stakes.written, other_endings(event.stakes, game.entries))
        if (then := places(event.with_result(game.round, *game.numbers, result))) != now
    }, now


LISTS = ["BH/C1 BH SB DE", "DE WON SB/C1", "KS PS ARO TPR", "AOB FB", "WIN PTS BH"]
TEAM_LISTS = ["MPvGP EDE", "EMGSB/C1 BC", "EDEBT SSSC/K2 TBR"]
RULES = ["fide-2026", "fide-2024", "fide-2009", "draw-against-self"]


@pytest.mark.parametrize("seed", range(26))
def test_sensitive_results_equal_brute_force(seed):
    teams = seed >= 20
    event = odd_event(seed, teams)
    tiebreaks = (TEAM_LISTS if teams else LISTS)[seed % (3 if teams else 5)]
    top, rules = 1 + seed % 3, RULES[seed % 4]
    expected, now = by_brute_force(event, tiebreaks, top, rules=rules)
    found = tiebreak.compare(event, tiebreaks, rules=rules, top=top, sensitive=True).sensitive
    outcomes = {
        (*reading[:3], reading.result): now | {s.number: s.after for s in reading.shifts}
        for reading in found
    }
    assert {key: {n: r for n, r in then.items() if r} for key, then in outcomes.items()} == expected


def test_sensitive_finds_a_game_between_two_others():
    # A and B have two wins each. Whoever beat the winner of C against D has the better Buchholz.
    games = [(1, "A", "C", "1-0"), (1, "B", "D", "1-0"), (1, "E", "F", "=")]
    games += [(2, "A", "E", "1-0"), (2, "B", "F", "1-0"), (2, "C", "D", "1-0")]
    event = tiebreak.Tournament.from_games(games)
    found = tiebreak.compare(event, "BH", top=1, sensitive=True).sensitive
    distant = {each.result: each.shifts for each in found if each[:3] == (2, 3, 4)}
    assert distant == {"1/2-1/2": ((2, "B", 2, 1),), "0-1": ((2, "B", 2, 1), (1, "A", 1, None))}


def test_the_command_tells_who_moves_and_which_term_moved_them():
    args = ("-t", "BH SB", "--rules", "draw-against-self", "--rules", "real-points")
    said = " ".join(run("compare", WALKOVER, *args).stdout.split())
    assert "Player 01 under draw-against-self, but Player 03 under real-points" in said
    assert "round 1 (forfeit win against Player 17) counts 0 where it counted 5.5" in said
    data = json.loads(run("compare", WALKOVER, *args, "--format", "json").stdout)
    assert [variant["winner_changes"] for variant in data["variants"]] == [False, True]
    assert data["variants"][1]["moves"][0]["cause"]["terms"][0]["before"]["value"] == 5.5
    lines = run("compare", WALKOVER, *args, "--format", "csv").stdout.splitlines()
    assert lines[:2] == ["No.,Name,Pts,draw-against-self,real-points", "1,Player 01,6,1,3"]
    assert len(lines) == 42


def test_each_sensitive_result_can_be_tried_with_set():
    found = run("compare", WALKOVER, "--sensitive", "--top", 1, "--format", "json")
    for each in json.loads(found.stdout)["sensitive"]:
        change = "{round}:{white}:{black}={result}".format(**each)
        table = json.loads(run("standings", WALKOVER, "--set", change, "--format", "json").stdout)
        assert table["standings"][0]["number"] == each["shifts"][0]["number"]
    assert "would change first place" in run("compare", WALKOVER, "--sensitive", "--top", 1).stdout


def test_top_must_be_a_place():
    assert "--top" in run("compare", WALKOVER, "--top", 0).stderr


def test_supplied_scores_cannot_follow_another_result():
    event = tiebreak.Tournament.from_games([(1, "A", "B", "1-0")])
    with pytest.raises(tiebreak.UsageError, match="Leave out `scores=` or `sensitive=`"):
        tiebreak.compare(event, sensitive=True, scores={"A": 30, "B": 20})


def test_json_gives_the_causes_of_only_the_first_moves_in_a_large_field():
    found = data(tiebreak.compare(generated(600, 5), ["BH", "BH/R"]))["variants"][1]["moves"]
    assert len(found) > 200
    assert [bool(move["cause"]) for move in found] == [n < 200 for n in range(len(found))]


@pytest.mark.parametrize("tiebreaks", ["ARO", "BH/C1 SB", "AOB", "DE APRO"])
def test_sensitive_misses_nothing_where_most_games_are_out_of_reach(tiebreaks):
    event = generated(120, 3, seed=4, unplayed=0.3)
    found = tiebreak.compare(event, tiebreaks, top=2, sensitive=True, unrated=1400).sensitive
    with patch.object(sensitive, "within", lambda sheet, *_: np.ones(sheet.size, bool)):
        whole = tiebreak.compare(event, tiebreaks, top=2, sensitive=True, unrated=1400).sensitive
    assert found and found == whole


@pytest.mark.parametrize("seed", range(6))
def test_sensitive_shows_the_whole_field_to_a_users_own_criterion(seed, monkeypatch):
    tiebreak.criteria()
    monkeypatch.setattr(registry, "_by_name", dict(registry._by_name))

    @tiebreak.criterion("LEAD", "Wins against those above the average")
    def lead(grid):
        theirs = grid.of_opponents(lambda others: others.scores)
        return tiebreak.Terms(grid.won & (theirs * len(grid.scores) > grid.scores.sum(axis=0)))

    event = generated(10, 3, seed=seed)
    found = tiebreak.compare(event, "LEAD", top=2, sensitive=True).sensitive
    expected, _ = by_brute_force(event, "LEAD", 2)
    assert {(*reading[:3], reading.result) for reading in found} == expected.keys()
