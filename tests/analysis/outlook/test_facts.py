"""The outlook of an event with a play-off to come, or with somebody who gets no place."""

import pytest

import tiebreak
from tests.analysis.outlook.brute_force import by_search_alone, every_outcome, trial
from tests.engine.small import notes
from tiebreak import Tournament

# A and C lead, and each has one game left.
GAMES = [(1, "A", "B", "1-0"), (1, "C", "D", "1-0"), (2, "A", "D", "*"), (2, "C", "B", "*")]
EVENT = Tournament.from_games(GAMES, system="swiss", planned_rounds=2)


def test_the_chance_of_a_play_off_is_that_of_equal_results():
    assert tiebreak.outlook(EVENT, "").chance_play_off == pytest.approx(1 / 3)
    assert tiebreak.outlook(EVENT, "", lots=1).chance_play_off == 0


@pytest.mark.parametrize("seed", range(25))
def test_exclusion_and_the_play_off_against_brute_force(seed):
    event, codes, top, options = trial(seed, 3)
    try:
        leader = tiebreak.rank(event, codes, **options)[0].number
    except tiebreak.MissingFactError:
        return
    options["exclude"], top = leader, min(top, len(event.participants) - 1)
    truth = every_outcome(event, codes, top, options)
    found = tiebreak.outlook(event, codes, top=top, budget=600, **options)
    level = sum(chance for _, chance, finish in truth if 1 in finish.values())
    assert found.chance_play_off == pytest.approx(level)
    for outlook in (found, by_search_alone(event, codes, top=top, budget=600, **options)):
        for each in outlook.players:
            seen = {finish.get(each.number, 0) for _, _, finish in truth}
            status = "impossible" if seen == {0} else "possible" if 0 in seen else "certain"
            assert each.status == status


def test_a_play_off_counts_only_when_no_game_is_open():
    over = EVENT.with_result(2, "A", "D", "1-0").with_result(2, "C", "B", "1-0")
    found = tiebreak.outlook(over, "", play_off=["C", "A"])
    assert (found.prospect("C").outright, found.prospect("A").status) == (True, "impossible")
    again = tiebreak.outlook(over, "", play_off=["C", "A"], reopen=True)
    assert again.prospect("A").status == "possible"
    assert "play-off-ignored" in notes(again)
