"""Every way of supposing other results gives what the changed event itself would."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from tests.oracle.events import odd_event
from tiebreak import Result, Scoring, TeamPlay, Tournament
from tiebreak.analysis.audit.printed import Printed
from tiebreak.analysis.audit.suspects import suspects
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.scenarios import Scenarios
from tiebreak.analysis.scenarios import Supposition, suppose, with_each
from tiebreak.engine.sheet import Sheet
from tiebreak.model.alternatives import other_endings
from tiebreak.model.endings import FORFEITS
from tiebreak.model.pairings import pairings
from tiebreak.model.tournament import with_results
from tiebreak.rules.settings import Ranking


def match(boards):
    games = [(1, "Oak", "Yew", "*"), (1, "Zelkova", None, "zero")]
    event = Tournament.from_games(games, scoring=Scoring(2, 1, 0))
    return replace(event, teams=TeamPlay(2)).with_result(1, 1, 2, boards)


def sheet_of(event):
    return Sheet(event, event.rounds, "swiss")


def layers(sheet, scenario=0):
    """Each layer of one scenario, in points."""
    found = {}
    for name in sheet.layers:
        layer = sheet.take(name, None)
        unit = 1 if name == "result" else sheet.unit
        found[name] = (layer[:, :, min(scenario, layer.shape[2] - 1)] / unit).tolist()
    return found


def test_a_match_that_becomes_a_forfeit_is_awarded_on_every_board():
    # Art. 12: a forfeit counts as a win on each board, so the drawn board 2 does not stay drawn.
    sheet = sheet_of(match("0-1,1/2-1/2"))
    unprinted = Printed([None] * 3)
    tried = suspects(sheet, unprinted, np.zeros(3, bool), np.ones(3), by_board=True)
    forfeit = next(each for each in tried if each.ending == FORFEITS[0])
    found = layers(with_each(sheet, [forfeit.supposition]))
    assert (found["board 1"], found["board 2"]) == ([[1, 0, 0]], [[1, 0, 0]])
    assert (found["GP"], found["MP"]) == ([[2, 0, 0]], [[2, 0, 0]])


def test_a_pairing_bye_is_a_win_on_every_board():
    event = match("1-0,1-0")
    event = replace(event, teams=TeamPlay(2, Scoring(pairing_bye=Fraction(1, 2))))
    bye = event.stakes.entries([event.participant(3).entry(1)], (Result.PAIRING_BYE,))
    found = layers(with_each(sheet_of(event), [Supposition((2,), (0,), bye)]))
    assert found["board 2"] == [[1, 0, 1]]
    assert found == layers(sheet_of(event.with_result(1, 3, 0, "bye")))


@pytest.mark.parametrize("seed", range(6))
def test_a_scenario_is_the_event_with_its_result_typed_in(seed):
    event = odd_event(seed, seed % 2)
    stakes = event.stakes
    tried = [
        (game, ending)
        for game in list(pairings(event))[:6]
        for ending in (*other_endings(stakes, game.entries), *FORFEITS)
    ]
    varied = with_each(sheet_of(event), [suppose(stakes, *each) for each in tried])
    for scenario, (game, ending) in enumerate(tried):
        typed = with_results(event, [(game.round, *game.numbers, stakes.written(ending))])
        assert layers(varied, scenario) == layers(sheet_of(typed))


@pytest.mark.parametrize("boards", ["*,*", "0-1,*"])
def test_the_batches_of_an_outlook_are_the_same_scenarios(boards):
    position = Position(match(boards), Ranking(tiebreaks="BC", system="swiss"), False, ())
    outcomes = list(product(range(3), repeat=boards.count("*")))
    batch = Scenarios(position.plan.sheet, position.fixtures).varied(np.array(outcomes, np.int8).T)
    (fixture,), stakes = position.fixtures, position.event.stakes
    each = [suppose(stakes, fixture.game, fixture.ending(chosen)) for chosen in outcomes]
    singly = with_each(position.plan.sheet, each)
    for scenario in range(len(outcomes)):
        assert layers(batch, scenario) == layers(singly, scenario)
