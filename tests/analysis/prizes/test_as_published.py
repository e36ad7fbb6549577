"""Prizes follow the organiser's table, but never a wrong figure in it unasked."""

import io
from dataclasses import replace

import pytest

import tiebreak
from tests.analysis.prizes.fields import paid
from tiebreak import MissingFactError
from tiebreak.examples import example

# No list and no date, so that both would be guesses.
EVENT = replace(tiebreak.read(example("open").path), tiebreaks=(), start_date=None)
ROWS = [
    (row.name, float(row.points), float(row.values["BH"]), float(row.values["SB"]))
    for row in tiebreak.rank(EVENT, "BH SB", rules="fide-2026")
]
FIRST, SECOND, THIRD, FOURTH = (row[0] for row in ROWS[:4])  # the first three have 6 points


def printed(rows):
    lines = [",".join(map(str, (rank, *row))) for rank, row in enumerate(rows, 1)]
    text = "\n".join(["Rank,Name,Points,Buchholz,Sonneborn-Berger", *lines])
    return tiebreak.read_published(io.BytesIO(text.encode()))


def test_the_published_list_and_rules_are_no_guess():
    with pytest.raises(MissingFactError, match="is a guess"):
        paid(EVENT, [30, 20], "tiebreak")
    assert paid(EVENT, [30, 20], "tiebreak", published=printed(ROWS)) == {FIRST: "30", SECOND: "20"}


def test_a_wrong_figure_holds_up_only_the_money_that_turns_on_it():
    name, points, _, berger = ROWS[2]
    table = printed([(name, points, ROWS[0][2] + 1, berger), *ROWS[:2], *ROWS[3:]])
    with pytest.raises(MissingFactError, match="printed-figure-wrong"):
        paid(EVENT, [30], "tiebreak", published=table)
    asked = {"published": table, "accept": ["printed-figure-wrong"]}
    assert paid(EVENT, [30], "tiebreak", **asked) == {THIRD: "30"}
    assert paid(EVENT, [30], "equal", published=table) == {FIRST: "10", SECOND: "10", THIRD: "10"}
    assert paid(EVENT, [30, 30, 30, 5], "tiebreak", published=table)[FOURTH] == "5"


def test_an_order_against_the_points_waits_to_be_accepted():
    table = printed([*ROWS[:2], ROWS[3], ROWS[2], *ROWS[4:]])
    with pytest.raises(MissingFactError, match="against the points"):
        paid(EVENT, [30, 20, 10], "tiebreak", published=table)
    got = paid(EVENT, [30, 20, 10], "equal", published=table, accept=["order-as-printed"])
    assert got == {FIRST: "25", SECOND: "25", FOURTH: "10"}


def test_a_play_off_is_not_added_up_for_a_club():
    clubs = [replace(who, club=who.name) for who in EVENT.participants]
    event = replace(EVENT, participants=tuple(clubs))
    table = tiebreak.rank(event, "BH", play_off=[THIRD, FIRST])
    assert tiebreak.club_standings(table, 1).tiebreaks == ("BH",)


@pytest.mark.parametrize(("method", "warned"), [("tiebreak", True), ("equal", False)])
def test_money_on_an_order_that_no_column_explains_is_pointed_out(method, warned):
    table = printed([ROWS[1], ROWS[0], *ROWS[2:]])
    result = tiebreak.prizes(EVENT, [30], method=method, published=table)
    assert SECOND in [award.name for award in result.awards]
    assert ("prizes-on-published-order" in {note.code for note in result.notes}) == warned
