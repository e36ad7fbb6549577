"""The model of the Dutch system: its firm rules, and how near it comes to py4swiss."""

import random
from collections import Counter

import pytest

from tiebreak.analysis.simulation.pairer import Pairer
from tools.against_pairer import agreement


def test_round_one_is_the_top_half_against_the_bottom_with_colours_in_turn():
    assert Pairer(9).pair(range(9)) == ([(0, 4), (5, 1), (2, 6), (7, 3)], 8)
    assert Pairer(6).pair(range(6)) == ([(0, 3), (4, 1), (2, 5)], None)


@pytest.mark.parametrize(("players", "rounds"), [(10, 4), (11, 5), (24, 7), (61, 9), (200, 11)])
@pytest.mark.parametrize("seed", range(8))
def test_everybody_plays_nobody_twice_and_has_one_bye_at_most(players, rounds, seed):
    rng, pairer, seen = random.Random(seed), Pairer(players), Counter()
    for _ in range(rounds):
        present = [player for player in range(players) if rng.random() > 0.03]
        pairs, bye = pairer.pair(present)
        assert sorted([*sum(pairs, ()), *[bye] * (bye is not None)]) == present
        for white, black in pairs:
            pairer.game(white, black, halves := rng.randrange(3), 2 - halves)
            seen[frozenset((white, black))] += 1
        if bye is not None:
            pairer.unplayed(bye, 2, bars_bye=True)
            seen[bye] += 1
    assert max(seen.values()) == 1


def test_most_games_are_those_of_py4swiss():
    found = agreement(20, 5, 0) + agreement(33, 6, 1)
    assert found["same"] > 0.7 * found["games"] and found["same_top"] > 0.8 * found["top_games"]
