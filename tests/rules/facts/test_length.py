"""An event's length is stated or unknown, and whatever turns on it says which."""

import json
from dataclasses import replace

import pytest

import tiebreak
from tests.engine.small import notes
from tests.support import FAULTS, run


def test_an_outlook_warns_that_a_crosstable_may_go_on():
    event = tiebreak.read(FAULTS / "mid-event.csv")
    assert notes(tiebreak.outlook(event, "BH"))["last-round-assumed"].warning
    assert "last-round-assumed" not in notes(tiebreak.outlook(event, "BH", total_rounds=2))
    longer = tiebreak.outlook(event, "BH", total_rounds=7, scenarios=64)
    assert longer.unpaired_rounds == 5
    assert "impossible" not in [each.status for each in longer.players]


def test_half_a_double_round_robin_is_not_certain():
    event = tiebreak.read(FAULTS / "first-cycle.csv")
    assert notes(tiebreak.outlook(event, "SB", system="round-robin"))["cycles-assumed"].warning
    whole = tiebreak.outlook(event, "SB", system="round-robin", total_rounds=6)
    assert (whole.prospect("Alder").status, len(whole.open_games)) == ("possible", 6)
    assert "cycles-assumed" not in notes(whole)


def test_a_round_robin_without_round_numbers_takes_its_length_too():
    event = replace(tiebreak.read(FAULTS / "first-cycle.csv"), has_rounds=False)
    assert "rounds-to-come" in notes(tiebreak.rank(event, "SB", total_rounds=6))
    assert "rounds-to-come" not in notes(tiebreak.rank(event, "SB", total_rounds=3))


def test_fixed_pairings_in_which_not_all_meet_have_no_games_left():
    event = tiebreak.read(FAULTS / "scheveningen.trf")
    assert not tiebreak.outlook(event, "SB").open_games
    assert "rounds-to-come" not in notes(tiebreak.rank(event, "SB"))


def test_fore_buchholz_redraws_only_the_last_round():
    asked = ("standings", FAULTS / "fore-mid-event.pgn", "-t", "FB BH", "--system", "swiss")
    assert "FB takes round 2 as the last" in run(*asked).stderr
    done = run(*asked, "--total-rounds", 5, "--format", "json")
    rows = {row["name"]: row["values"] for row in json.loads(done.stdout)["standings"]}
    assert [rows[name]["FB"] for name in ("Alder", "Cedar", "Birch")] == [1, 0, 3]
    assert "as the last" not in done.stderr


@pytest.mark.parametrize("rounds", [2, 0, -1, 3.5, "many"])
def test_a_length_that_the_file_contradicts_is_refused(rounds):
    with pytest.raises(tiebreak.UsageError, match="from 3 up"):
        tiebreak.rank(tiebreak.read(FAULTS / "first-cycle.csv"), total_rounds=rounds)


def test_prizes_are_paid_with_a_notice_and_wait_once_rounds_are_known_to_be_left():
    asked = ("prizes", FAULTS / "first-cycle.csv", "-t", "SB", "--system", "round-robin")
    asked += ("--rules", "fide-2026", "--fund", "100", "--method", "equal")
    paid = run(*asked)
    assert paid.exit_code == 0
    assert "--total-rounds" in paid.stderr
    assert run(*asked, "--total-rounds", 6).exit_code == 2
