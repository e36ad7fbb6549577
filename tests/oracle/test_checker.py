"""A quick share of `python -m tools.against_checker`, and each departure on a small event."""

from datetime import date
from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import event, values
from tests.support import read_text
from tiebreak.formats.writing import write
from tools.against_checker import comparison
from tools.against_checker.checker import Checker
from tools.against_checker.departures import DEPARTURES
from tools.against_checker.events import Case, case
from tools.make_team_trf import Format, make_team_trf


def unexplained(one):
    return [each.codes for each in comparison.outcomes(one) if not (each.equal or each.departures)]


@pytest.mark.parametrize("seed", range(12))
def test_individual_events_agree(seed):
    assert unexplained(case(seed)) == []


@pytest.mark.parametrize("seed", range(5))
def test_team_events_agree(seed):
    assert unexplained(case(seed, teams=True)) == []


def both(tournament, code, who, round=None):
    """One value by the engine and by the checker, and the departures that account for the table."""
    text, _ = write(tournament, "trf26")
    codes, swiss = ["MPTS" if tournament.teams else "PTS", code], tournament.system == "swiss"
    row = tiebreak.rank(read_text(text), codes, round=round).row(who)
    theirs = Checker(text, swiss).ask(codes, round).columns[1][row.number]
    (outcome,) = comparison.outcomes(Case(0, text, swiss, round, [codes]))
    return row.values[code], theirs, outcome.departures


RATED = {"A": 2000, "B": 1800, "C": 1600, "D": 1400}
IN_2025 = {"system": "round-robin", "start_date": date(2025, 6, 1), "ratings": RATED}
CYCLE = ("A B 1-0, C D 1-0", "A C 1-0, B D 1-0", "A D 1-0, B C 1-0")


def test_the_checker_rounds_a_mean_that_art_8_2_leaves_exact():
    """B, C and D have 2, 1 and ½ of the 6 points, so their Buchholz is 4, 5 and 5½."""
    games = event(*CYCLE[:2], "A D 1/2-1/2, B C 1-0", **IN_2025)
    assert both(games, "AOB", "A") == (Fraction(29, 6), Fraction("4.83"), ("rounds",))


def test_the_checker_rates_no_forfeit_though_art_15_2_did_until_2026():
    games = event("A B +/-, C D 1-0", *CYCLE[1:], **IN_2025)
    assert both(games, "ARO", "A") == (1600, 1500, ("rated-forfeits",))


def test_the_checker_lowers_koyas_line_below_half_the_highest_score():
    """After four games each, C's 1½ is below the line of Art. 9.2."""
    games = event(*CYCLE[:2], "A D 1-0, B C 1-0", "B A 0-1, D C 1/2-1/2", *CYCLE[1:], **IN_2025)
    assert both(games, "KS", "A", round=4) == (2, 3, ("koya-line",))


def test_the_checker_orders_a_round_robin_group_whose_games_are_missing():
    """B drew with C. A has met neither, so Art. 6.2 does not apply and 6.3 places nobody."""
    draws = ("A D 1/2-1/2, B C 1/2-1/2", "A E 1/2-1/2, B D 1/2-1/2, C F 1/2-1/2", "A B 1-0")
    games = event(*draws, system="round-robin")
    assert both(games, "DE", "A", round=2)[::2] == (0, ("missing-games",))


def test_the_checker_lets_fore_buchholz_change_a_later_buchholz_against_art_16_3():
    """B ends on a zero-point bye and a forfeit loss, so the bye is a draw for B's opponents."""
    text, _ = write(event("A B 0-1, C D 1-0", "A C 1-0, D bye", "B C -/+, A D 1-0"), "trf26")
    checker, codes = Checker(text, True), ["PTS", "FB", "BH"]
    assert (
        values(read_text(text), "A", codes)[-1] == checker.ask(["PTS", "BH"]).columns[1][1] == 4.5
    )
    assert checker.ask(codes).columns[2][1] == 4
    (outcome,) = comparison.outcomes(Case(0, text, True, None, [codes]))
    assert outcome.departures == ("fore-leak",)


@pytest.mark.parametrize("primary", ["MP", "GP"])
def test_the_checker_redraws_a_forfeit_only_in_part_in_game_points(primary):
    """Team 15 ends on byes and a forfeit loss, which Art. 8.3 turns into a match played."""
    lists = [[f"{primary}TS", f"FB:{score}"] for score in ("MP", "GP")]
    found = comparison.outcomes(case(127, teams=True)._replace(lists=lists))
    assert [each[1:] for each in found] == [(True, ()), (False, ("fore-game-points",))]


def test_the_checker_counts_rest_rounds_in_the_divisor_of_art_13_4():
    """Five teams twice round, on three boards: 16 // 3, not 20 // 3."""
    text = make_team_trf(5, 10, 1, "drr", 0, date(2026, 6, 1), Format(boards=3))
    other, buchholz, ours = values(read_text(text), 1, "MPvGP BH SSSC")
    theirs = Checker(text, False).ask(["MPTS", "SSSC"]).columns[1][1]
    assert (ours, theirs) == (other + buchholz / 5, round(other + buchholz / 6, 2))


def test_the_checker_counts_boards_on_unequal_game_points_against_art_12_1():
    one = case(1, teams=True)
    table = tiebreak.rank(read_text(one.text), "BC", round=one.round)
    scores = tiebreak.rank(read_text(one.text), "MPvGP", round=one.round)
    theirs = Checker(one.text, one.swiss).ask(["MPTS", "BC"], one.round).ranks
    assert [scores.row(n).values["MPvGP"] for n in (5, 7)] == [7.5, 8.5]
    assert table.row(5).rank == table.row(7).rank
    assert theirs[5] < theirs[7]


def test_the_checker_counts_boards_for_art_7_where_game_points_rank():
    text = make_team_trf(6, 3, 1, "swiss", 0, date(2026, 6, 1), Format(primary="GP"))
    assert values(read_text(text), 1, "REP") == [3]
    assert Checker(text, True).ask(["GPTS", "REP"]).columns[1][1] == 3 * 4


def test_a_difference_without_a_departure_is_not_excused(monkeypatch):
    monkeypatch.setattr(
        comparison, "DEPARTURES", [each for each in DEPARTURES if each.name != "rated-forfeits"]
    )
    assert ["PTS", "ARO"] in unexplained(case(5)._replace(lists=[["PTS", "ARO"]]))
