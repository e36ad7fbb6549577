"""Published and hand-worked distributions."""

from decimal import Decimal

import pytest

import tiebreak
from tests.analysis.prizes.fields import field, named, paid
from tiebreak.analysis.prizes import METHODS


@pytest.mark.parametrize(
    ("fund", "method", "amounts"),
    [
        ("200 100", "tiebreak", "200 100"),
        ("200 100", "equal", "100 100 100"),
        ("200 100", "hort", "150 100 50"),
        ("200 100", "us-chess", "100 100 100"),
    ],
)
def test_three_tie_for_two_prizes(fund, method, amounts):
    assert paid(field(5, 5, 5, 4), fund, method) == dict(zip("ABC", amounts.split(), strict=False))


@pytest.mark.parametrize(
    ("fund", "method", "first", "second"),
    [
        ("1000 500", "hort", "875", "625"),
        ("300 100", "equal", "200", "200"),
        ("300 100", "hort", "250", "150"),
        ("300 100", "tiebreak", "300", "100"),
    ],
)
def test_two_tie(fund, method, first, second):
    assert paid(field(5, 5, 4), fund, method) == {"A": first, "B": second}


def test_three_sharing_100_are_paid_100_and_the_odd_cent_is_named():
    result = tiebreak.prizes(field(5, 5, 5), "100", method="equal")
    assert [(a.name, str(a.amount), a.odd_cent) for a in result.awards] == [
        ("A", "33.34", True),
        ("B", "33.33", False),
        ("C", "33.33", False),
    ]
    assert result.paid == result.fund == 100
    assert result.awards[0].working == "100 [1st place] / 3 = 33.333...; rounded up: an odd cent"


def test_two_pools_of_one_group_are_rounded_apart():
    fund = {"places": [100], "category": [named("Junior", [200], "DEF")]}
    assert paid(field(5, 5, 5, 5, 5, 5), fund, "equal") == {
        "A": "33.34",
        "B": "33.33",
        "C": "33.33",
        "D": "66.67",
        "E": "66.67",
        "F": "66.66",
    }


def test_us_chess_pools_a_class_prize_with_those_who_are_not_eligible():
    fund = {"places": [300, 200], "category": [named("Youth", [150], "D")]}
    assert paid(field(5, 5, 5, 5), fund, "us-chess") == dict.fromkeys("ABCD", "162.50")


def test_us_chess_lets_a_player_leave_the_pool_for_a_larger_class_prize():
    fund = {"places": [300, 200], "category": [named("Youth", [200], "D")]}
    result = tiebreak.prizes(field(5, 5, 5, 5), fund, method="us-chess")
    amounts = {award.name: str(award.amount) for award in result.awards}
    assert amounts == {"D": "200.00", "A": "166.67", "B": "166.67", "C": "166.66"}
    assert (
        result.awards[0].working
        == "200 [Youth], which is more than 175 from pooling among the 4 tied"
    )


def test_us_chess_holds_an_outsider_to_the_largest_prize_open_to_them():
    fund = {"places": [1000, 800], "category": [named("Class", [2000, 1000], "BCD")]}
    amounts = paid(field(7, 7, 7, 7), fund, "us-chess")
    assert amounts == {"A": "1000", "B": "1266.67", "C": "1266.67", "D": "1266.66"}


def test_us_chess_takes_one_prize_a_player_and_passes_the_rest_on():
    fund = {"places": [300, 100], "category": [named("Junior", [250], "B")]}
    assert paid(field(5, 5, 4), fund, "us-chess") == {"A": "275", "B": "275", "C": "100"}


def test_us_chess_fills_the_pool_by_moving_a_player_who_fits_two_classes():
    # A alone can bring in the 90, so B must bring in the 100.
    categories = [named("Junior", [100], "AB"), named("Woman", [90], "A")]
    assert paid(field(5, 5, 4), {"category": categories}, "us-chess") == {"A": "95", "B": "95"}


def test_us_chess_does_not_pool_classes_that_have_nobody_in_common():
    fund = {"category": [named("Class A", [100], "A"), named("Class B", [100], "B")]}
    result = tiebreak.prizes(field(5, 5, 5), fund, method="us-chess")
    assert [award.prizes for award in result.awards] == [("Class A",), ("Class B",)]


@pytest.mark.parametrize("method", ["tiebreak", "equal", "hort"])
def test_moving_a_winner_to_a_category_frees_a_place(method):
    fund = {"places": [300, 100], "category": [named("Junior", [250], "B")]}
    result = tiebreak.prizes(field(5, 5, 4), fund, method=method)
    assert [(a.name, a.amount) for a in result.awards] == [("A", 300), ("B", 250), ("C", 100)]
    assert result.awards[2].working == "100 [2nd place]; passed on by B (another prize)"


def test_a_category_prize_below_the_share_passes_down():
    fund = {"places": [300, 200], "category": [named("Youth", [100], "DE")]}
    amounts = paid(field(5, 5, 5, 5, 2), fund, "equal")
    assert amounts == dict.fromkeys("ABCD", "125") | {"E": "100"}


def test_tied_juniors_share_what_one_of_them_gains_by_moving():
    # One junior takes the 160, three share 600, and the juniors share 200 + 200 + 160.
    fund = {"places": [300, 200, 100], "category": [named("Junior", [160], "BCD")]}
    assert paid(field(5, 5, 5, 5), fund, "equal") == {
        "A": "200",
        "B": "186.67",
        "C": "186.67",
        "D": "186.66",
    }


@pytest.mark.parametrize("method", METHODS)
def test_of_two_equal_prizes_the_place_is_taken(method):
    fund = {"places": [100], "category": [named("Junior", [100], "AC")]}
    result = tiebreak.prizes(field(5, 4, 3), fund, method=method)
    assert [(a.name, a.prizes) for a in result.awards] == [
        ("A", ("1st place",)),
        ("C", ("Junior",)),
    ]


@pytest.mark.parametrize("method", METHODS)
def test_a_declined_prize_passes_on_and_the_trophy_stays(method):
    fund = {"places": [300, 100], "trophies": 1, "declined": ["A"]}
    result = tiebreak.prizes(field(5, 4, 3), fund, method=method)
    assert [(award.name, award.amount) for award in result.awards] == [("B", 300), ("C", 100)]
    assert result.awards[0].working == "300 [1st place]; passed on by A (declined)"
    assert [trophy.name for trophy in result.trophies] == ["A"]


def test_an_excluded_player_wins_nothing():
    result = tiebreak.prizes(
        field(5, 4), {"places": [300], "trophies": 1, "exclude": 1}, method="equal"
    )
    assert [each.name for each in (*result.awards, *result.trophies)] == ["B", "B"]


@pytest.mark.parametrize("method", ["tiebreak", "hort"])
def test_those_level_on_every_tiebreak_share_cash(method):
    assert paid(field(5, 5), "300 100", method, tiebreaks="PTS") == {"A": "200", "B": "200"}


def test_hort_averages_the_own_halves_of_those_level_on_everything():
    event = field((5, {"rating": 2000}), (5, {"rating": 1900}), (5, {"rating": 1900}))
    # The common half is 600 / 6. B and C have half of 150 each.
    assert paid(event, "300 200 100", "hort", tiebreaks="RTNG") == {
        "A": "250",
        "B": "175",
        "C": "175",
    }


def test_hort_can_be_kept_to_the_places_that_have_a_prize():
    fund = {"places": [200, 100], "hort_shares": "prize-places"}
    assert paid(field(5, 5, 5), fund, "hort") == {"A": "175", "B": "125"}


def test_what_cannot_be_awarded_is_listed_with_its_reason():
    women = {"name": "Women", "sex": "f", "prizes": [40], "trophies": 1}
    event = field((5, {"sex": "m"}), (4, {"sex": "m"}))
    result = tiebreak.prizes(event, {"places": [3, 2, 1.5], "category": [women]}, method="equal")
    assert (result.fund, result.paid) == (Decimal("46.50"), 5)
    assert result.unawarded == (
        ("3rd place", Decimal("1.50"), "everybody eligible has another"),
        ("Women", 40, "nobody is eligible"),
        ("Women", None, "nobody is eligible"),
    )


@pytest.mark.parametrize(("one_each", "junior"), [(True, "C"), (False, "A")])
def test_trophies_go_by_tiebreak_under_any_method(one_each, junior):
    fund = {
        "trophies": ["Cup", "Plate"],
        "one_trophy_each": one_each,
        "category": [named("Junior", [], "AC", trophies=1)],
    }
    result = tiebreak.prizes(field(5, 5, 4), fund, method="equal")
    won = [(trophy.title, trophy.name) for trophy in result.trophies]
    assert won == [("Cup", "A"), ("Plate", "B"), ("Junior", junior)]


def test_a_play_off_is_the_first_tiebreak():
    fund = {"places": [300, 200, 100, 50], "play_off": ["D", "C"]}
    assert paid(field(6, 5, 5, 5), fund, "tiebreak") == {
        "A": "300",
        "D": "200",
        "C": "100",
        "B": "50",
    }


def test_where_points_come_later_a_tie_is_on_the_first_criterion():
    event = field((4, {"rating": 2000}), (5, {"rating": 1900}), (4, {"rating": 1900}))
    assert paid(event, "300 200 100", "equal", tiebreaks="RTNG PTS") == {
        "A": "300",
        "B": "150",
        "C": "150",
    }
