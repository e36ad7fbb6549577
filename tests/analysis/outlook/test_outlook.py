"""The outlook on events small enough to work out by hand, and its promises to callers."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

import tiebreak
from tests.analysis.outlook.brute_force import by_search_alone, every_outcome
from tests.support import generated
from tiebreak import Terms, Tournament, UsageError
from tiebreak.analysis import parallel
from tiebreak.analysis.outlook import chances, clock, inquiry
from tiebreak.analysis.outlook.odds import game_odds
from tiebreak.engine import registry

# Ann 2, Ben 1, Cat 1, Dan 0. Ann has beaten Ben and Cat; the last round is open.
GAMES = [
    *[(1, "Ann", "Ben", "1-0"), (1, "Cat", "Dan", "1-0")],
    *[(2, "Cat", "Ann", "0-1"), (2, "Ben", "Dan", "1-0")],
    *[(3, "Ann", "Dan", "*"), (3, "Ben", "Cat", "*")],
]
FOUR = Tournament.from_games(GAMES)


def test_on_points_alone_a_share_counts_but_is_not_outright():
    found = tiebreak.outlook(FOUR, "", odds="equal")
    ann, ben, dan = map(found.prospect, ("Ann", "Ben", "Dan"))
    # Ann is caught only if she loses and the other game is decisive: 2 outcomes of 9.
    assert (ann.status, ann.outright, ann.chance) == ("certain", False, 1)
    assert ann.chance_outright == pytest.approx(7 / 9)
    assert (ben.status, ben.chance, ben.chance_outright) == ("possible", pytest.approx(1 / 9), 0)
    assert ben.reaches_if == ((3, 1, 4, "0-1"), (3, 2, 3, "1-0"))
    assert (dan.status, dan.reaches_if) == ("impossible", None)
    assert (found.exact, found.scenarios, found.margin) == (True, 9, 0)


def test_direct_encounter_settles_what_points_leave_open():
    for found in (tiebreak.outlook(FOUR, "DE"), by_search_alone(FOUR, "DE")):
        assert [(each.status, each.outright) for each in found.players] == [
            ("certain", True),
            *[("impossible", False)] * 3,
        ]


def test_needs_and_the_games_that_matter():
    ben = tiebreak.outlook(FOUR, "", odds="equal", player="Ben").player
    win, draw, loss = ben.cases
    assert (win.result, win.status, win.chance) == ("win", "possible", pytest.approx(1 / 3))
    assert [[each.text for each in sets] for sets in win.enough] == [["Dan beats Ann"]]
    assert win.requires == win.enough[0]
    assert draw.status == loss.status == "impossible"
    assert ben.influences == (((3, 1, 4), 0, 0, pytest.approx(1 / 3)),)


def test_results_are_fixed_after_reopening():
    over = FOUR.with_result(3, 1, 4, "1-0").with_result(3, 2, 3, "1-0")
    found = tiebreak.outlook(over, "", reopen=True, results=[(3, 1, 4, "0-1")], odds="equal")
    assert found.open_games == ((3, 2, 3),)
    assert found.prospect("Cat").chance == pytest.approx(1 / 3)
    settled = tiebreak.outlook(over, "", player="Ann")
    assert (settled.player.outright, settled.open_games) == (True, ())
    assert "nothing-open" in [note.code for note in settled.notes]


def test_the_odds_keep_elos_expected_score():
    assert game_odds(2000, 2000) == game_odds(None, 2400) == pytest.approx([1 / 3] * 3)
    # 400 points up expects 10/11, and draws 4/3 x 10/11 x 1/11 of the time.
    assert game_odds(2400, 2000) == pytest.approx((310 / 363, 40 / 363, 13 / 363))


@pytest.mark.parametrize("seed", [1, 2])
def test_sampled_chances_lie_near_the_exact_ones(monkeypatch, seed):
    event = generated(14, 5, seed)
    asked = {"top": 3, "reopen": True, "budget": 600}
    exact = tiebreak.outlook(event, **asked)
    who = next(each.number for each in exact.players if each.status == "possible")
    swings = tiebreak.outlook(event, player=who, **asked).player.influences
    monkeypatch.setattr(inquiry, "tally", chances.counted)
    sampled = tiebreak.outlook(event, player=who, scenarios=40_000, **asked)
    assert (exact.exact, sampled.exact, sampled.margin) == (True, False, 0.98 / sqrt(40_000))
    for each in exact.players:
        assert sampled.prospect(each.number).status == each.status
        assert sampled.prospect(each.number).chance == pytest.approx(each.chance, abs=0.01)
    measured = {each.game: each.swing for each in sampled.player.influences}
    assert swings and measured.keys() <= {each.game for each in swings}
    for each in swings:
        assert measured.get(each.game, 0) == pytest.approx(each.swing, abs=0.03)


def test_the_seed_decides_on_any_number_of_threads(monkeypatch):
    event = generated(40, 5)

    def ask(seed):
        return tiebreak.outlook(event, reopen=True, scenarios=40_000, seed=seed, budget=600)

    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(ask, (5, 5, 6))
    monkeypatch.setattr(parallel, "_MOST_THREADS", 1)
    assert not first.exact
    assert first == again == ask(5)
    assert first.players[0].chance != other.players[0].chance


def test_without_time_nothing_is_rounded_to_a_status(monkeypatch):
    event = generated(60, 7)
    full = tiebreak.outlook(event, top=3, reopen=True, scenarios=2000, budget=600)
    monkeypatch.setattr(clock.Clock, "expired", True)
    rushed = tiebreak.outlook(event, top=3, reopen=True)
    assert {"undecided", "sample-cut-short"} <= {note.code for note in rushed.notes}
    for each in rushed.players:
        assert each.status == "undecided" or full.prospect(each.number).status == each.status
        assert each.status in ("undecided", "impossible")
    # Some who never reached the places in the sample are out only on tie-breaks; unproved here.
    out = [each for each in full.players if each.status == "impossible"]
    assert any(rushed.prospect(each.number).status == "undecided" for each in out)


def test_progress_is_reported_and_can_stop_the_run():
    event, calls = generated(40, 5), []
    tiebreak.outlook(event, reopen=True, scenarios=40_000, progress=lambda *c: calls.append(c))
    done = [done for stage, done, total in calls if stage == "chances" and total == 40_000]
    assert len(done) > 1 and done == sorted(done) and done[-1] == 40_000
    assert {stage for stage, _, _ in calls} == {"chances", "proofs", "needs"}

    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tiebreak.outlook(event, reopen=True, scenarios=10**10, progress=stop)


def test_memory_does_not_grow_with_the_scenarios(monkeypatch):
    monkeypatch.setattr(parallel, "_MOST_THREADS", 1)
    event, peaks = generated(40, 5), []
    for scenarios in (50_000, 500_000):
        tracemalloc.start()
        tiebreak.outlook(event, reopen=True, scenarios=scenarios, player=40)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


@pytest.fixture
def register(monkeypatch):
    tiebreak.criteria()
    monkeypatch.setattr(registry, "_by_name", dict(registry._by_name))
    return lambda formula: tiebreak.criterion("MINE", "Mine")(formula)


@pytest.mark.parametrize("codes", ["MINE", "MINE PTS"])
def test_nothing_is_assumed_of_a_users_criterion(register, codes):
    # It falls as well as rises, and it looks at the whole field.
    register(lambda grid: Terms(((grid.scores * 5 + (grid.scores**2).sum(axis=0)) % 7)[None]))
    event = tiebreak.outlook(generated(8, 3, unplayed=0), reopen=True).event
    truth = every_outcome(event, codes, 2, {})
    for found in (tiebreak.outlook(event, codes, top=2), by_search_alone(event, codes, top=2)):
        for each in found.players:
            seen = {bool(finish[each.number]) for _, _, finish in truth}
            expected = "possible" if len(seen) == 2 else "certain" if True in seen else "impossible"
            assert each.status == expected


def test_a_criterion_that_mixes_scenarios_is_caught(register):
    register(lambda grid: Terms(np.roll(grid.scores, 1, axis=1)[None]))
    with pytest.raises(UsageError, match="MINE keeps the last axis"):
        tiebreak.outlook(generated(8, 3, unplayed=0), "MINE PTS", top=3, reopen=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"top": 0}, "`top=` takes a number of places from 1 up"),
        ({"odds": "even"}, "ratings or equal"),
        ({"scenarios": 0}, "`scenarios=` takes"),
        ({"seed": -1}, "`seed=` takes"),
        ({"budget": float("nan")}, "`budget=` takes"),
        ({"player": 9}, "No player has number 9"),
        ({"system": "keizer"}, "cannot work out Keizer scores"),
        ({"scores": {1: 9, 2: 8, 3: 7, 4: 6}}, "The scores are supplied"),
    ],
)
def test_refusals(options, words):
    with pytest.raises(UsageError, match=words):
        tiebreak.outlook(FOUR, **options)


def test_unpaired_swiss_rounds_are_played_out_unless_the_round_is_named():
    event = replace(FOUR, system="swiss", planned_rounds=5)
    assert tiebreak.outlook(event, scenarios=32).round == 5
    assert len(tiebreak.outlook(event, round=3).open_games) == 2
    unstated = tiebreak.outlook(replace(event, planned_rounds=None))
    assert "last-round-assumed" in [note.code for note in unstated.notes]


def test_more_places_than_players_are_certain_for_everybody():
    found = tiebreak.outlook(FOUR, top=5)
    assert (found.top, {each.status for each in found.players}) == (4, {"certain"})
