"""Worked figures for US Chess, Swiss-Manager's older treatments, Papi, Lichess and the Olympiad."""

from dataclasses import replace
from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import changed, event, order, team_event, values
from tests.support import corpus
from tiebreak import Entry, Result, Scoring


@pytest.fixture(scope="module")
def swiss():
    return tiebreak.read(corpus("trf-transcribed/tec-2023-swiss.trf"))


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (3, [12.5, 14.5, 11, 42, 14]),
        (4, [10.5, 10.5, 11, 34, 12]),
        (11, [7.5, 11, 4.5, 32.5, 8]),
        (14, [4, 6.5, 6, 20.5, 9]),
    ],
)
def test_us_chess_on_the_swiss_exercise(swiss, number, expected):
    codes = "modified-median solkoff cumulative cumulative-of-opposition kashdan"
    assert values(swiss, number, codes, "us-chess") == expected


@pytest.mark.parametrize(
    ("rules", "fourth", "eleventh"),
    [
        ("real-points", [10.5, 7], [12.5, 4.75]),
        ("draw-against-self", [14, 8.75], [13, 5.25]),
        ("fide-2009", [13.5, 8.5], [12, 4.25]),
        ("papi", [13.5, 8.5], [12, 4.25]),
        ("fide-2024", [15, 9.75], [13.5, 5.75]),
        ("fide-2026", [14, 9.25], [12.5, 4.75]),
    ],
)
def test_older_treatments_on_the_swiss_exercise(swiss, rules, fourth, eleventh):
    assert [values(swiss, number, "BH SB", rules) for number in (4, 11)] == [fourth, eleventh]


def test_chesspairing_on_the_swiss_exercise(swiss):
    assert values(swiss, 4, "BH BH/C1 SB", "chesspairing") == [14, 12.5, 7]
    assert values(changed(swiss, 12, last_round=3), 12, "BH SB REP", "chesspairing") == [7.5, 0, 5]
    assert values(swiss, 6, "ARO TPR", "chesspairing") == [1812.5, 2006]


def test_us_chess_adjusts_every_unplayed_round():
    """A has won twice, lost, and missed two rounds."""
    five = event("A B 1-0", "A C 1-0", "A D 0-1", "C D 1-0", "C D 1-0")
    assert values(five, "B", "solkoff", "us-chess") == [3]


def test_us_sonneborn_berger_uses_adjusted_scores():
    assert values(event("A B 1-0", "A C 0-1"), "A", "SB", "us-chess") == [0.5]


@pytest.mark.parametrize(("rounds", "kept"), [(8, [7, 6]), (9, [7, 5])])
def test_medians_drop_two_from_nine_rounds_on(rounds, kept):
    """B lost the first game and drew the rest."""
    long = event("A B 1-0", *["A B 1/2-1/2"] * (rounds - 1))
    worth = Fraction(rounds - 1, 2)
    assert values(long, "A", "MM MEDIAN", "us-chess") == [count * worth for count in kept]


def test_between_tied_players_three_one_beats_one_nil():
    games = ("A C 1-0", "A C 1-0", "A C 1-0", "A C 0-1", "B C 1-0")
    assert order(event(*games), "DE", "us-chess", scores=dict.fromkeys("ABC", 3)) == "A B C"


def test_us_ratings_leave_out_the_unrated():
    games = event(
        "A B 1-0, C D 1-0", "A C 0-1", "A D 1-0", ratings={"A": 1500, "B": 1400, "C": 1601}
    )
    assert values(games, "A", "ARO most-blacks", "us-chess") == [1500.5, 0]
    # B performs at 1500 - 400, C at 1500 + 400, and D at (1601 + 1500) / 2 - 400, rounded.
    assert values(games, "A", "OPPPERF", "us-chess") == [Fraction(1100 + 1900 + 1151, 3)]


def test_us_round_robins_and_teams_have_their_own_defaults():
    assert tiebreak.rank(event("A B 1-0", system="round-robin"), rules="us-chess").tiebreaks == (
        "SB",
        "DE",
    )
    assert tiebreak.rank(team_event("1 2 1=="), rules="us-chess").tiebreaks == ("MPvGP",)


TEAMS = team_event("1 2 111=, 3 4 1100", "1 3 1110, 2 4 1111")


def test_the_amateur_team_tie_break():
    assert values(TEAMS, 1, "amateur-team", "us-chess") == [3.5 * 1 + 3 * 0.5]


def test_a_pairing_bye_counts_as_the_result_that_it_paid():
    bye = Entry(Result.PAIRING_BYE, Fraction(1), game_points=Fraction(2))
    teams = team_event("1 2 111=, 3 4 1100", "1 3 1110")
    teams = changed(teams, 2, entries=(teams.participant(2).entry(1), bye))
    assert values(teams, 1, "USAT") == [3.5 * 0.5 + 3 * 0.5]
    half = event("A bye, B C 1-0", "A B 0-1", "A C -/+", scoring=Scoring(pairing_bye="0.5"))
    assert values(half, "A", "KASHDAN@papi KASHDAN@us-chess") == [2 + 1 + 1, 1]


@pytest.mark.parametrize(("rounds", "cut"), [(7, 1), (8, 2), (12, 2), (13, 3)])
def test_papi_cuts_more_in_a_longer_event(rounds, cut):
    draws = event(*["A B 1/2-1/2"] * rounds)
    each = Fraction(rounds, 2)
    expected = [(rounds - cut) * each, (rounds - 2 * cut) * each, rounds * rounds * each]
    assert values(draws, "A", "bresilien harkness SBH", "papi") == expected
    assert values(replace(draws, system="round-robin"), "A", "BRAZIL") == [rounds * each]


def test_papi_holds_opponents_within_400_and_the_bonus_at_677():
    sweep = event("A B 1-0", "A C 1-0", ratings={"A": 2000, "B": 1200, "C": 2100})
    assert values(sweep, "A", "TPR", "papi") == [(1600 + 2100) / 2 + 677]


def test_papi_rates_an_unrated_player_as_the_others_on_that_score():
    ratings = {"A": 1700, "C": 1900, "D": 1500, "E": 1900, "F": 1600}
    assert values(event("A B 1-0, C D 1-0, E F 1-0", ratings=ratings), "A", "TPR", "papi") == [
        1550 + 677
    ]


def test_lichesss_published_example():
    three = event("A B 1/2-1/2, C half", "A C 1-0, B bye", "B C 1-0, A bye")
    assert [values(three, who, "SB", "lichess") for who in "AB"] == [[3.25], [2.75]]


def test_lichess_counts_a_no_show_and_500_for_a_win():
    games = event("A B +/-", "A C 1-0", "B C 1-0", ratings={"A": 1500, "B": 1600, "C": 1700})
    assert values(games, "A", None, "lichess") == [1 + 0, (1600 + 1700) / 2 + 500]


def test_the_olympiad_drops_the_opponent_with_the_fewest_match_points():
    """Team 1 took 3.5 from a team on 2 match points, and 3 from a team on 1."""
    assert values(TEAMS, 1, "olympiad") == [4, 3.5 * 2, 6.5, 2]
    assert values(TEAMS, 2, "olympiad") == [2, 0.5 * 4, 4.5, 4]


def test_at_the_olympiad_a_bye_is_the_round_that_is_dropped():
    teams = team_event("1 2 1000, 3 4 1100", "2 3 1111")
    bye = Entry(Result.PAIRING_BYE, Fraction(1), game_points=Fraction(2))
    teams = changed(teams, 1, entries=(teams.participant(1).entry(1), bye))
    assert values(teams, 1, "olympiad") == [1, 1 * 4, 3, 4]
