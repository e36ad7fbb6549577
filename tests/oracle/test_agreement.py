"""The engine against the oracle. `python -m tools.against_oracle` runs many more seeds."""

import random

import pytest

import tiebreak
from tests.oracle import agreement
from tests.oracle.events import odd_event, renumbered
from tiebreak.rules.rulebooks import RULEBOOKS


@pytest.mark.parametrize("seed", range(80))
def test_individual_values_and_ranks_are_the_oracles(seed):
    assert list(agreement.differences(seed)) == []


@pytest.mark.parametrize("seed", range(50))
def test_team_values_and_ranks_are_the_oracles(seed):
    assert list(agreement.differences(seed, teams=True)) == []


def test_the_oracle_covers_every_rulebook_and_criterion():
    assert {*agreement.RULEBOOKS, "chesspairing"} == set(RULEBOOKS)
    tried = [
        *agreement.BY_OPPONENTS,
        *agreement.INDIVIDUAL,
        *agreement.INDIVIDUAL_PLACES,
        *agreement.TEAM,
        *agreement.TEAM_PLACES,
        *("PTS", "MPTS", "GPTS"),  # every list opens with one score, and MPvGP is the other
        *("RP", "ARPO", "RBH"),  # tests/engine/test_recursive.py has their dense solution
    ]
    covered = {tiebreak.lookup(code).criterion.code for code in tried}
    assert covered == {each.code for each in tiebreak.criteria()}


@pytest.mark.parametrize("seed", range(24))
def test_renumbering_changes_no_value_and_no_rank(seed):
    event, options, lists = agreement.trial(seed, teams=seed % 3 == 0)
    numbers = [each.number for each in event.participants]
    new = dict(zip(numbers, random.Random(seed).sample(range(1, 99), len(numbers)), strict=True))
    for codes in lists:
        codes = [code for code in codes if not code.startswith("TPN")]
        before = tiebreak.rank(event, codes, lots=1, **options)
        after = tiebreak.rank(renumbered(event, new), codes, lots=1, **options)
        assert [row._replace(number=new[row.number]) for row in before] == list(after)


@pytest.mark.parametrize("seed", range(24))
def test_a_value_does_not_depend_on_the_rest_of_the_list(seed):
    event, options, (codes, *_) = agreement.trial(seed, teams=seed % 3 == 0)
    table = tiebreak.rank(event, codes, **options)
    other = tiebreak.rank(event, random.Random(seed).sample(codes, len(codes) // 2), **options)
    for row in other:
        assert row.values.items() <= table.row(row.number).values.items()


def test_the_seeded_events_hold_every_kind_of_round_and_system():
    events = [odd_event(seed) for seed in range(80)]
    entries = [entry for event in events for each in event.participants for entry in each.entries]
    assert {entry.result for entry in entries} == set(tiebreak.Result)
    assert {event.system for event in events} == {"swiss", "round-robin"}
    assert any(each.adjustments for event in events for each in event.participants)
