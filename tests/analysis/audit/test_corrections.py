"""Finding the one result that was entered wrongly."""

from dataclasses import replace
from decimal import Decimal

import pytest

import tiebreak
from tests.analysis.audit.tables import published
from tests.support import generated
from tiebreak import Colour, Result
from tiebreak.model.changes import read_change


def a_game(event, result=Result.WIN):
    return next(
        (round, each.number, entry.opponent)
        for each in event.participants[2:]
        for round, entry in enumerate(each.entries, 1)
        if entry.result is result and entry.colour is Colour.WHITE
    )


@pytest.mark.parametrize("points", [True, False], ids=["points", "no points"])
@pytest.mark.parametrize("wrong", ["0-1", "1/2-1/2", "+/-"])
def test_a_changed_result_is_named_and_the_rule_still_found(wrong, points):
    event = generated(40, 7, seed=3)
    table = published(event, "BH/C1 SB WON", points=points, rules="fide-2009")
    round, white, black = a_game(event)
    found = tiebreak.audit(event.with_result(round, white, black, wrong), table)
    assert [(each.change, each.recorded) for each in found.corrections] == [
        (f"{round}:{white}:{black}=1-0", wrong)
    ]
    assert ("BH/C1", "fide-2009") in found.columns[0].fits
    assert {d.causes[0].code for column in found.columns for d in column.differences} == {"result"}
    assert len(found.points.differences) == 2 * (points and wrong != "+/-")
    assert not found.passed()


def test_the_change_given_makes_the_table_right_without_round_numbers():
    event = generated(8, 14, system="drr", unplayed=0)
    event = replace(event, has_rounds=False)
    table = published(event, "SB WON")
    _, white, black = a_game(event)
    first = next(e for e in event.participant(white).entries if e.opponent == black)
    spoilt = event.with_result(1, white, black, "0-1" if first.points else "1-0")
    correction = tiebreak.audit(spoilt, table).corrections[0]
    assert tiebreak.audit(spoilt.with_result(*read_change(correction.change)), table).passed()


def test_a_bye_of_the_wrong_kind_is_named():
    event = generated(21, 5, unplayed=0)
    who = next(each for each in event.participants if each.entry(2).result.is_bye)
    spoilt = event.with_result(2, who.number, 0, "zero")
    found = tiebreak.audit(spoilt, published(event, "BH SB"))
    assert [each.change for each in found.corrections] == [f"2:{who.number}:0=bye"]


def test_a_misprinted_total_is_blamed_on_no_game():
    event = generated(20, 5, unplayed=0)
    table = published(event, "BH SB")
    last = table.rows[-1]
    rows = (*table.rows[:-1], last._replace(points=Decimal(5)))
    found = tiebreak.audit(event, table._replace(rows=rows))
    assert [(d.number, d.computed) for d in found.points.differences] == [
        (last.number, last.points)
    ]
    assert found.corrections == ()
    assert [move.would_be for move in found.moves if move.number == last.number] == [20]


def test_two_wrong_results_are_not_passed_off_as_one():
    event = generated(40, 7, seed=3)
    spoilt = event.with_result(*a_game(event), "0-1").with_result(
        *a_game(event, Result.DRAW), "0-1"
    )
    found = tiebreak.audit(spoilt, published(event, "BH SB", points=False))
    assert (found.corrections, found.passed()) == ((), False)
