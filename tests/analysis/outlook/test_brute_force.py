"""A quick share of `python -m tools.outlook_brute_force`."""

import pytest

from tests.analysis.outlook.brute_force import differences


@pytest.mark.parametrize("seed", range(40))
def test_statuses_chances_and_conditions_are_those_of_brute_force(seed):
    assert list(differences(seed, most_games=3 + seed % 2)) == []
