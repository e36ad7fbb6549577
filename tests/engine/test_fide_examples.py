"""Worked figures for FIDE C.07 beyond its official answers, and the choices where it is silent."""

from dataclasses import replace
from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import changed, event, notes, order, published, team_event, values
from tests.support import corpus
from tiebreak import Adjustment, Entry, MissingFactError, Result, Scoring

SWISS = "trf-transcribed/tec-2023-swiss.trf"
# The figures of the Swiss exercise that change in 2026, as FIDE's checker gives them.
IN_2026 = {
    "BH": {4: 14, 6: 11.5, 11: 12.5},
    "BH/C1": {6: 10.5, 11: 11},
    "SB": {4: 9.25, 6: 6, 11: 4.75},
    "SB/C1": {4: 7.75, 6: 5, 11: 3.25},
    "FB": {4: 14.5, 11: 12, 12: 11},
    "AOB": {
        1: 12.4,
        3: 12.9,
        5: 13.2,
        7: 11.7,
        8: 12.9,
        10: 10.8,
        12: 14,
        13: 11.9,
        14: 13,
        16: 13.1,
    },
}


@pytest.fixture(scope="module")
def swiss():
    return tiebreak.read(corpus(SWISS))


def test_the_swiss_exercise_under_2026(swiss):
    for number, row in published(corpus(SWISS)).items():
        codes = [code for code in list(row)[4:] if (number, code) != (12, "ARO/C1")]
        expected = [IN_2026.get(code, {}).get(number, float(row[code])) for code in codes]
        assert values(swiss, number, codes) == pytest.approx(expected, abs=0.00501)


def test_more_cuts_of_the_swiss_exercise(swiss):
    assert values(swiss, 9, "BH/C2 BH/M1 BH/P") == [6, 4, 10]
    assert {row.values["DE"] for row in tiebreak.rank(swiss, "DE")} == {0}


@pytest.mark.parametrize(
    ("number", "expected"), [(4, [13.5, 12, 8.5]), (11, [12, 11, 4.25]), (12, [13.5, 12, 3.5])]
)
def test_the_swiss_exercise_with_the_virtual_opponent(swiss, number, expected):
    assert values(swiss, number, "BH BH/C1 SB", "fide-2009") == expected


def test_the_round_robin_exercise_places():
    table = tiebreak.rank(tiebreak.read(corpus("trf-transcribed/tec-2023-round-robin.trf")), "DE")
    assert [table.row(n).values["DE"] for n in range(1, 7)] == [1, 2, 2, 3, 2, 1]


def test_the_team_exercise_under_2026():
    teams = tiebreak.read(corpus("trf-transcribed/tec-2023-team-swiss.trf"))
    codes = "BH:MP EMMSB EMMSB/C1 EMGSB EGMSB EGGSB SSSC"
    assert values(teams, 1, codes) == [61, 82, 68, 146.5, 148, 263, Fraction(227, 6)]


def terms(tournament, who, code, rules):
    table = tiebreak.rank(tournament, code, rules=rules)
    row = tournament.participant(who).number - 1
    return [table.calculation.stages[-1].terms.term(slot, row) for slot in range(tournament.rounds)]


def test_virtual_opponents_of_a_nine_round_event():
    results = ("1-0", "1/2-1/2", None, "1-0", "1-0", "+/-", "0-1", "0-1", "0-1")
    nine = event(*(f"A B {result}" if result else "B C 1-0" for result in results))
    assert terms(nine, "A", "BH", "fide-2009")[2:6:3] == [5.5, 5]


def test_the_adjusted_score_stops_at_a_later_round_not_missed_by_choice():
    rounds = ["A B 1-0", "C D 1-0", "A C -/+", "C D 1-0"]
    assert terms(event(*rounds), "B", "BH", "fide-2026")[0] == 1 + 0.5 + 0 + 0.5
    rounds[3] += ", A bye"
    assert terms(event(*rounds), "B", "BH", "fide-2026")[0] == 1 + 0 + 0 + 1


def test_a_forfeits_dummy_may_exceed_a_draw_in_every_round():
    strong = event("A B +/-, C D 1-0", "A C 1-0, B D 1-0", "A bye, B C 1-0")
    assert terms(strong, "A", "BH", "fide-2026") == [2, 1, 1.5]


def test_a_forfeit_without_a_named_opponent_keeps_its_dummy():
    two = event("A B 1-0", "B C 1-0")
    entries = (two.participant("A").entry(1), Entry(Result.FORFEIT_WIN, Fraction(1)))
    assert values(changed(two, "A", entries=entries), "A", "BH BH/P FB") == [2, 2, 0.5 + 1]


def test_a_score_of_three_eighths_is_38_per_cent():
    rounds = ("A B 1-0", "A B 1/2-1/2", "A B 0-1", "A B 0-1")
    assert values(event(*rounds, ratings={"A": 2000, "B": 2000}), "A", "TPR") == [2000 - 87]


def test_perfect_performance_at_either_end():
    sweep = event("A B 1-0", "A C 1-0", "B C 1-0", ratings={"A": 2000, "B": 1900, "C": 1700})
    assert values(sweep, "A", "PTP") == [1900 + 736]
    assert values(sweep, "C", "PTP") == [1900 - 800]


def test_three_one_nil():
    rounds = ("A B 1-0", "A B 1/2-1/2", "A half, B C 1-0")
    football = event(*rounds, scoring=Scoring(3, 1, 0), ratings={"A": 2000, "B": 2000, "C": 2000})
    assert values(football, "A", "PTS STD PS TPR") == [2, 3 + 4 + 5, 2000 + 193]


def test_standard_points_of_games_that_paid_less_than_a_point():
    odd = event("A B 0-0", "A B -/-", "A B 1/2-0")
    assert [values(odd, who, "STD") for who in "AB"] == [[0.5], [0]]


FORFEITED = event(
    "A B -/+", "B C 1-0", "C A 0-1", system="round-robin", ratings={"A": 2000, "B": 1800, "C": 1600}
)


@pytest.mark.parametrize("rules", ["fide-2026", "fide-2024"])
def test_a_round_robin_forfeit_is_no_game_over_the_board(rules):
    assert values(FORFEITED, "B", "WIN WON BPG BWG", rules) == [2, 1, 0, 0]
    assert values(FORFEITED, "B", "WON/P BPG/P BWG/P", rules) == [2, 1, 1]
    assert values(FORFEITED, "A", "REP AOB", rules) == [1, 1 + 2]


def test_a_round_robin_forfeit_is_rated_until_2026():
    assert values(FORFEITED, "B", "ARO@fide-2024 ARO@fide-2026") == [1800, 1600]
    assert notes(tiebreak.rank(FORFEITED, "ARO@fide-2024"))["round-robin-forfeits-rated"].warning
    assert "round-robin-forfeits-rated" not in notes(tiebreak.rank(FORFEITED, "ARO"))


def test_no_cut_is_spent_on_the_rest_round():
    assert values(FORFEITED, "C", "BH BH/C1", "fide-2024") == [3, 2]


def test_buchholz_in_a_round_robin_is_computed_with_a_warning_from_2026():
    assert notes(tiebreak.rank(FORFEITED, "BH"))["buchholz-in-round-robin"].warning
    assert "buchholz-in-round-robin" not in notes(tiebreak.rank(FORFEITED, "BH", rules="fide-2024"))


def test_a_forfeit_is_a_meeting_in_a_round_robin_or_on_request():
    level = event("A B +/-", "B C 1-0, A D 0-1", "D C 1-0")
    assert order(level, "DE") == "D A=B C"
    assert order(level, "DE/P") == order(level, "DE", system="round-robin") == "D A B C"


def test_penalties_count_for_opponents_and_from_their_round_in_running_scores():
    base = event("A B 1-0", "A B 1-0", "A bye, B C 1-0")
    dated = changed(base, "A", adjustments=(Adjustment(Fraction(-1), 2),))
    undated = changed(base, "A", adjustments=(Adjustment(Fraction(-1)),))
    assert values(dated, "B", "BH") == values(undated, "B", "BH") == [2 + 2 + 0]
    assert values(dated, "A", "PS PS@us-chess") == [1 + 1 + 2, 1 + 1 + 2 - 1]
    assert values(undated, "A", "PS") == [1 + 2 + 3]
    assert terms(dated, "A", "BH", "fide-2009")[2] == 1
    assert tiebreak.rank(dated, round=1).row("A").points == 1
    assert "A -1" in notes(tiebreak.rank(dated))["penalties"].text


def test_boards_of_one_drawn_match():
    match = team_event("1 2 1==0")
    assert [values(match, team, "BC BERLIN") for team in (1, 2)] == [[3.5, 6.5], [6.5, 3.5]]
    for code in ("BC", "TBR", "BBE", "BERLIN", "EDEBT", "EDEBB", "EDET", "EDEB"):
        assert order(match, code) == "1 2"
    assert order(match, "EDE") == "1=2"


def test_top_boards_and_bottom_boards_can_disagree():
    match = team_event("1 2 1001")
    assert [order(match, code) for code in ("BC", "TBR", "BBE")] == ["1=2", "1 2", "2 1"]
    assert [order(match, code) for code in ("EDEBT", "EDEBB")] == ["1 2", "2 1"]


@pytest.mark.parametrize(
    ("rounds", "boards", "primary", "divisor"), [(11, 4, "MP", 5), (9, 4, "GP", 18)]
)
def test_the_divisor_of_sssc(rounds, boards, primary, divisor):
    teams = team_event(*[f"1 2 {'=' * boards}"] * rounds, primary=primary)
    other, buchholz, sssc = values(teams, 1, "MPvGP BH SSSC")
    assert sssc == other + buchholz / divisor


def test_a_divisor_of_0_is_refused_with_the_remedy():
    short = team_event(*["1 2 ========"] * 3)
    with pytest.raises(MissingFactError, match="SSSC/K1"):
        tiebreak.rank(short, "SSSC")
    assert values(short, 1, "SSSC/K1") == [12 + 9]


def test_wins_go_by_matches_whichever_score_ranks():
    teams = team_event("1 2 111=", "1 2 1000", primary="GP")
    assert values(teams, 1, "WIN WIN:GP WON:GP REP STD") == [1, 1, 1, 2, 1]


def test_a_game_in_play_leaves_an_earlier_bye_as_it_was_paid():
    playing = event("A B 1-0", "B C 1-0", "A C *")
    assert terms(playing, "B", "BH", "fide-2026")[0] == 1
    assert terms(playing, "A", "BH", "fide-2026")[2] is None
    assert values(replace(playing, planned_rounds=3), "A", "REP PS") == [2, 3]
