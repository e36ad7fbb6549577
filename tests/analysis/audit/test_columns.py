"""Identifying a column, and owning up where it cannot be done."""

import random
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import pytest

import tiebreak
from tests.analysis.audit.tables import cell, published, typed, with_cells, without_ranks
from tests.support import generated
from tiebreak import Participant, Tournament, UsageError


@pytest.fixture(scope="module")
def event():
    return generated(30, 7, unplayed=0.2)


def only(event, table, **options):
    return tiebreak.audit(event, without_ranks(table), **options).columns[0]


@pytest.mark.parametrize("label", ["TB1", "Buchholz"])
def test_noise_identifies_nothing(event, label):
    rng = random.Random(1)
    noise = {number: rng.randint(30, 60) / 2 for number in range(1, 31)}
    column = only(event, with_cells(published(event, "BH", [label]), noise))
    assert (column.status, column.fits) == ("unexplained", ())
    assert bool(column.differences) == (label == "Buchholz")


def test_a_shuffled_column_identifies_nothing(event):
    table = published(event, "WON")
    shuffled = {number: cell(table, 31 - number) for number in range(1, 31)}
    assert only(event, with_cells(table, shuffled)).fits == ()


def test_zeros_identify_nothing_and_accuse_nobody(event):
    zeros = with_cells(published(event, "BH"), dict.fromkeys(range(1, 31), 0))
    found = tiebreak.audit(event, zeros)
    assert (found.columns[0].status, found.columns[0].fits, found.passed()) == ("blank", (), True)


def test_zeros_belie_a_label_unless_the_rules_drop_that_criterion(event):
    assert only(
        event, with_cells(published(event, "BH", ["BH"]), dict.fromkeys(range(31), 0))
    ).mislabelled
    first, *rest = event.participants
    event = replace(event, participants=(replace(first, rating=None), *rest))
    assert tiebreak.audit(event, published(event, "ARO", ["ARO"])).passed()


def test_a_bare_column_that_marks_only_a_tied_pair_may_be_a_play_off(event):
    table = published(event, "BH")
    first, second = next((a, b) for a, b in pairwise(table.rows) if a.points == b.points)
    cells = dict.fromkeys(range(31), 0) | {first.number: 7, second.number: 5}
    column = only(event, with_cells(table, cells))
    assert (column.fits, [note.code for note in column.remarks]) == ((), ["perhaps-manual"])


def test_a_constant_column_proves_little():
    event = generated(20, 5, unplayed=0)
    column = only(event, published(event, "GAMES"))
    assert column.status == "consistent"
    assert {"GAMES", "REP"} <= {fit.code for fit in column.fits}


def test_equal_fits_are_all_given_with_the_reason():
    event = generated(20, 5, unplayed=0)
    column = only(event, published(event, "BH/C1", rules="fide-2009"))
    reasons = {fit: each.reason for each in column.alike for fit in each.fits}
    assert column.fits[0] == ("BH/C1", "fide-2026")  # the rules in force
    assert set(reasons) == set(column.fits[1:])
    assert reasons["BH/C1", "fide-2009"] == "no unplayed games"
    assert reasons["BH/C1/P", "fide-2026"] == "no forfeits"
    assert column.proof == ()


@pytest.mark.parametrize(("code", "label"), [("SB", "Buchholz"), ("BH/C2", "BH/C1")])
def test_a_wrong_label_is_called_out(event, code, label):
    found = tiebreak.audit(event, published(event, code, [label]))
    column = found.columns[0]
    assert (column.fits[0].code, column.mislabelled, found.passed()) == (code, True, False)


def test_a_label_may_leave_out_its_cut(event):
    assert tiebreak.audit(event, published(event, "BH/C1", ["Buchholz"])).passed()


@pytest.mark.parametrize("code", ["BH/C4", "BH/M3", "KS/L-3"])
def test_unusual_options_are_found_too(event, code):
    assert (code, "fide-2026") in only(event, published(event, code)).fits


@pytest.mark.parametrize(("code", "rating"), [("ARO", 1234), ("TPR", 1500), ("APRO", 1650)])
def test_the_stand_in_rating_is_worked_out(event, code, rating):
    field = [replace(p, rating=None) if p.number % 4 == 0 else p for p in event.participants]
    event = replace(event, participants=tuple(field))
    column = only(event, published(event, code, unrated=rating))
    assert (column.status, column.fits[0].code) == ("identified", f"{code}/U{rating}")


def test_rounding_is_allowed_but_a_dropped_half_point_is_not(event):
    def rounded(code, step):
        table = published(event, code)
        return with_cells(
            table, {r.number: r.values[0].quantize(Decimal(step)) for r in table.rows}
        )

    assert only(event, rounded("SB", "0.1")).status == "identified"
    assert only(event, rounded("ARO@us-chess", "1")).status == "identified"
    assert only(event, rounded("BH", "1")).status in ("differs", "unexplained")


def test_zero_may_stand_for_undefined():
    games = [(1, "A", "B", "1-0"), (1, "C", None, "bye")]
    event = Tournament.from_games(games, ratings={"A": 2000, "B": 1800, "C": 1700}, system="swiss")
    table = typed(["ARO"], (1, "A", 1, 1800), (2, "C", 1, 0), (3, "B", 0, 2000))
    assert only(event, table).matched == 3


# A, B and C finish on 2. A beat B, who beat C, who drew with A.
ROUND_ROBIN = [
    *[(None, "A", "B", "1-0"), (None, "B", "C", "1-0"), (None, "C", "A", "1/2-1/2")],
    *[(None, "A", "D", "1/2-1/2"), (None, "B", "D", "1-0"), (None, "C", "D", "1-0")],
    *[(None, "A", "E", "0-1"), (None, "B", "E", "0-1"), (None, "C", "E", "1/2-1/2")],
    (None, "D", "E", "0-1"),
]


@pytest.mark.parametrize(("cells", "shown"), [((1, 2, 3), "place"), ((1.5, 1, 0.5), "points")])
def test_direct_encounter_as_a_place_or_as_points(cells, shown):
    level = [
        (rank, name, 2, value) for rank, name, value in zip((2, 3, 4), "ABC", cells, strict=True)
    ]
    table = typed(["DE"], (1, "E", 3.5, 0), *level, (5, "D", 0.5, 0))
    found = tiebreak.audit(Tournament.from_games(ROUND_ROBIN), table)
    assert (found.columns[0].shown_as, found.columns[0].matched, found.passed()) == (shown, 5, True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda right, _: {1: right[1] + Decimal("0.5")}, "opponent-miscounted"),
        (lambda right, _: {1: right[30], 30: right[1]}, "cells-exchanged"),
        (lambda right, _: {1: right[1] * 10}, "mistyped"),
        (
            lambda _, event: {1: float(tiebreak.rank(event, "BH").row(1).values["BH"])},
            "other-criterion",
        ),
    ],
)
def test_the_likely_cause_of_a_wrong_cell(event, spoil, cause):
    table = published(event, "BH/C1")
    right = {number: cell(table, number) for number in range(1, 31)}
    cells = spoil(right, event)
    column = only(event, with_cells(table, cells))
    assert {each.number: each.computed for each in column.differences} == {
        n: right[n] for n in cells
    }
    assert cause in [note.code for note in column.differences[0].causes]


def test_a_zero_for_somebody_who_never_played_is_recognised(event):
    absent = Participant(31, "Absent", rating=1500)
    event = replace(event, participants=(*event.participants, absent))
    column = only(event, with_cells(published(event, "BH", rules="fide-2009"), {31: 0}))
    assert [(d.number, d.causes[0].code) for d in column.differences] == [(31, "no-games")]


def test_a_large_field_is_screened_without_losing_a_fit_or_a_slip():
    event = generated(400, 7)
    table = published(event, "BH/C1 SB", rules="fide-2024")
    found = tiebreak.audit(event, with_cells(table, {377: 99}, column=1))
    assert [column.fits[0] for column in found.columns] == [
        ("BH/C1", "fide-2024"),
        ("SB", "fide-2024"),
    ]
    assert [each.number for each in found.columns[1].differences] == [377]


def test_a_table_of_an_earlier_round_is_recognised(event):
    found = tiebreak.audit(event, published(event, "BH", round=5))
    assert (found.round, found.passed()) == (5, True)
    assert "round-from-points" in [note.code for note in found.notes]


def test_rows_of_strangers_are_not_passed_over(event):
    table = published(event, "BH")
    stranger = table.rows[-1]._replace(name="Nobody", number=99)
    found = tiebreak.audit(event, table._replace(rows=(*table.rows, stranger)))
    assert (found.strangers, found.passed()) == (("Nobody",), False)
    with pytest.raises(UsageError, match="same event"):
        tiebreak.audit(event, table._replace(rows=(stranger,)))


def test_an_event_without_a_table_is_refused():
    with pytest.raises(UsageError, match="`published=`"):
        tiebreak.audit(Tournament.from_games(ROUND_ROBIN))
