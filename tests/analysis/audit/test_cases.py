"""The two worked cases, whose answers were made by hand."""

import pickle
from decimal import Decimal

import pytest

import tiebreak
from tests.analysis.audit.tables import unlabelled
from tests.support import CASES


def case(name):
    event = tiebreak.read(CASES / f"{name}.trf")
    return event, tiebreak.read_published(CASES / f"{name}.published.csv")


@pytest.fixture(scope="module")
def walkover():
    return tiebreak.audit(*case("walkover"))


def test_walkover_is_a_draw_against_oneself(walkover):
    assert [(column.status, column.fits) for column in walkover.columns] == [
        ("identified", (("BH", "draw-against-self"), ("BH", "sevilla"))),
        ("identified", (("SB", "draw-against-self"),)),
    ]
    assert "few-rows" in [note.code for note in walkover.columns[0].remarks]


def test_the_walkover_is_the_proof(walkover):
    first = walkover.columns[0].proof[0]
    assert (first.name, first.working.value) == ("Player 01", 33.5)
    assert first.because[0].startswith("round 1, forfeit win against Player 17, counts 5.5")
    others = {fit.rules: each.value for each in first.otherwise for fit in each.fits}
    assert (others["real-points"], others["fide-2024"], others["fide-2026"]) == (28, 34, 31)


def test_the_missing_point_is_two_opponents_unplayed_wins(walkover):
    third = next(each for each in walkover.columns[0].proof if each.name == "Player 03")
    sixteen, one = third.because
    assert "Player 16" in sixteen
    assert "forfeit win in round 4" in sixteen
    assert "Player 01" in one
    assert "forfeit win in round 1" in one


def test_strict_fails_only_where_the_rules_due_move_somebody(walkover):
    assert walkover.passed()
    assert not walkover.passed(strict=True)
    due = tiebreak.audit(*case("walkover"), rules="real-points")
    assert [(m.number, m.was, m.would_be) for m in due.departure.moves[:2]] == [
        (1, 1, 3),
        (3, 3, 1),
    ]
    assert tiebreak.audit(*case("walkover"), rules="draw-against-self").departure is None


def test_three_bare_rows_fit_but_identify_nothing():
    event, table = case("walkover")
    column = tiebreak.audit(event, unlabelled(table)).columns[0]
    assert (column.status, column.fits[0]) == ("consistent", ("BH", "draw-against-self"))


def test_classroom_has_exactly_three_wrong_cells():
    found = tiebreak.audit(*case("classroom"))
    wrong = [
        (c.label, d.name, d.published, d.computed) for c in found.columns for d in c.differences
    ]
    assert wrong == [
        ("SB", "Player C", Decimal("3.5"), 2.25),
        ("Cumulative", "Player B", 3, 4.5),
        ("Cumulative", "Player C", 3, 4.5),
    ]
    slip = found.columns[0].differences[0]
    assert slip.working.arithmetic == "1 + 0.25 + 1"
    assert slip.causes[0].text == "It equals their Buchholz."
    assert not (found.passed() or found.corrections or found.points.differences)
    assert "no unplayed games" in [each.reason for each in found.columns[0].alike]


def test_everyday_names_are_labels():
    found = tiebreak.audit(*case("chesspairing"))
    assert not any(column.mislabelled for column in found.columns)
    # That package's search for these two stops early.
    inexact = [column.label for column in found.columns if column.differences]
    assert set(inexact) <= {"avg-opponent-ptp", "performance-points"}


def test_findings_are_plain_data(walkover):
    assert pickle.loads(pickle.dumps(walkover)) == walkover
