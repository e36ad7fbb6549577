"""Faults that other tie-break programs have had, each on a small made-up event."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from itertools import permutations

import pytest

import tiebreak
from tests.engine.small import changed, event, notes, order, values
from tests.support import in_terminal

ROUNDS = (
    "A F +/-, B E 1-0, C D 1/2-1/2",
    "B A 0-1, F C 0-1, D E 1-0",
    "A C 1/2-1/2, D B 0-1, E bye",
    "D A 0-1, C E 1-0, B half",
)
RATINGS = {"A": 2000, "B": 1900, "C": 1800, "D": 1702, "E": 1600, "F": 1500}
T = event(*ROUNDS, ratings=RATINGS)


@pytest.mark.parametrize(
    ("rules", "buchholz"),
    [
        ("real-points", 7),
        ("draw-against-self", 10),
        ("fide-2009", 8.5),
        ("fide-2024", 10.5),
        ("fide-2026", 8),
    ],
)
def test_one_name_many_numbers(rules, buchholz):
    assert values(T, "A", "BH", rules) == [buchholz]


@pytest.mark.parametrize(
    ("start", "rules", "buchholz"),
    [(date(2026, 2, 28), "fide-2024", 8.5), (date(2026, 3, 1), "fide-2026", 8)],
)
def test_the_edition_follows_the_start_date(start, rules, buchholz):
    table = tiebreak.rank(replace(T, start_date=start), "BH")
    assert table.row("B").values["BH"] == buchholz
    assert rules in notes(table)["rules-from-date"].text


def test_a_withdrawn_opponent_is_not_taken_at_face_value():
    assert values(T, "C", "BH") == [7]
    assert tiebreak.rank(T).row("F").points == 0


def test_a_cut_takes_the_round_missed_by_choice():
    assert values(T, "B", "BH/C1") == [6]


def test_sonneborn_berger_cuts_the_weakest_opponent_not_the_smallest_product():
    assert values(T, "D", "SB SB/C1") == [2.5, 1.5]


def test_counts_of_byes_and_forfeits():
    assert values(T, "A", "WIN WON REP") == [3, 2, 4]
    assert values(T, "E", "WIN WON REP") == [1, 0, 4]
    assert values(T, "B", "REP") == [3]
    assert values(T, "F", "BPG REP") == [0, 1]


def test_a_round_robin_forfeit_is_a_game_for_sonneborn_berger():
    all_play_all = event("A B +/-", "B C 1-0", "C A 0-1", system="round-robin")
    assert values(all_play_all, "A", "SB") == [1 + 0]


def test_fore_buchholz_redraws_the_scheduled_last_round():
    assert values(T, "C", "FB BH") == [7.5, 7]
    unfinished = event(*ROUNDS[:3], "D A *, C E *, B half")
    assert values(unfinished, "C", "FB") == [7.5]
    assert values(replace(T, planned_rounds=5), "C", "FB") == [7]


def test_fore_buchholz_after_a_zero_bye_and_a_last_round_forfeit():
    """B's bye is a draw for Buchholz. Once the forfeit is redrawn as a game, it is not."""
    late = event("A B 0-1, C D 1-0", "A C 1-0, D bye", "B C -/+, A D 1-0")
    assert values(late, "A", "FB BH") == [1.5 + 1.5 + 1.5, 1.5 + 2 + 1]


def test_direct_encounter_belongs_to_the_group_still_tied():
    circle = event("X Y 1-0, Z a 1-0", "Y Z 1-0, X b 1-0", "Z X 1-0, Y c 1-0", "a b 1-0")
    assert order(circle, "DE").startswith("X=Y=Z")
    assert order(circle, "BH DE", "real-points").startswith("Z X Y")


def test_direct_encounter_with_missing_games():
    beat_both = event("X Y 1-0, Z bye", "X Z 1-0, Y bye", "Y full, Z full, a b 1-0")
    assert order(beat_both, "DE").startswith("X Y=Z")
    beat_one = event("X Y 1-0, Z bye", "Y bye, a b 0-0")
    assert order(beat_one, "DE").startswith("X=Y=Z")


@pytest.mark.parametrize("results", list(permutations(("1-0", "1/2-1/2", "0-1"))))
def test_repeated_meetings_give_their_true_mean(results):
    assert order(event(*(f"X Y {result}" for result in results)), "DE") == "X=Y"


def test_koyas_line_counts_games_not_rounds():
    five = event(
        "A B 1-0, C D 0-1",
        "A C 1-0, B E 1-0",
        "A D 1-0, C E 1-0",
        "A E 1-0, B D 1-0",
        "B C 0-1, D E 1/2-1/2",
        system="round-robin",
    )
    assert [row.points for row in tiebreak.rank(five)] == [4, 2, 2, 1.5, 0.5]
    assert values(five, "A", "KS KS/L+1 KS/L-1") == [2, 0, 3]


def test_halves_round_up():
    assert values(T, "C", "ARO") == [1701]
    assert values(T, "A", "ARO") == [1801]


def test_performances_beyond_400_points_and_their_rounded_means():
    far = event("A B 1-0, C D 1-0", "A C 1-0", ratings={"A": 2600, "B": 1001, "C": 1500, "D": 1400})
    assert values(far, "A", "TPR PTP") == [1251 + 800, 1500 + 736]
    # B performs at 2600 - 800, and C at (1400 + 2600) / 2.
    assert values(far, "A", "APRO") == [1900]
    assert values(changed(far, "D", rating=1402), "A", "APRO") == [1901]


def test_an_unrated_opponent_is_not_rated_0():
    three = event("A B 1-0", "A C 1-0", "A D 1-0", ratings={"A": 2000, "B": 1800, "C": 1600})
    table = tiebreak.rank(three, "ARO")
    assert {row.values["ARO"] for row in table} == {None}
    assert notes(table)["unrated-dropped"].warning
    assert "--unrated" in in_terminal(notes(table)["unrated-dropped"])
    assert values(three, "A", "ARO", unrated=1400) == values(three, "A", "ARO/U1400") == [1600]


@pytest.mark.parametrize("code", ["ARO", "ARO/R", "TPR", "PTP", "APRO", "APPO", "AOB"])
def test_undefined_is_not_0_and_ranks_last(code):
    idle = event("B C 0-0, A zero", ratings={"A": 2000, "B": 700, "C": 700})
    assert values(idle, "A", code) == [None]
    assert order(idle, code) == "B=C A"


def test_the_sum_is_the_one_on_the_label():
    rounds = [f"X {name} 1-0" for name in "abcde"]
    scores = {"X": 5, "a": 1, "b": 2, "c": 3, "d": 3, "e": 4}
    # Under real-points nothing adjusts the scores that are given.
    assert values(event(*rounds), "X", "BH/M1", "real-points", scores=scores) == [8]
    games = {"a": "1000", "b": "1100", "c": "1110", "d": "1110", "e": "1111"}
    for name, results in games.items():
        free = [r for r in range(5) if r != "abcde".index(name)]
        for r, result in zip(free, results, strict=True):
            rounds[r] += f", {name} {name}{r} {'1-0' if result == '1' else '0-1'}"
    assert values(event(*rounds), "X", "modified-median median", "us-chess") == [12, 8]
    assert values(T, "A", "AOB") == [Fraction(25, 3)]


def test_no_value_depends_on_the_other_columns_or_the_order_of_rows():
    codes = ["FB", "BH", "SB/C1", "AOB/F", "BH@fide-2009"]
    backwards = event(*(",".join(text.split(",")[::-1]) for text in ROUNDS), ratings=RATINGS)
    for who in RATINGS:
        alone = [values(T, who, code)[0] for code in codes]
        assert values(T, who, codes) == values(backwards, who, codes[::-1])[::-1] == alone


def test_there_is_no_invisible_last_criterion():
    level = event("A B 1/2-1/2", ratings={"A": 1500, "B": 2500})
    assert order(level, "BH SB DE") == "A=B"
    drawn = tiebreak.rank(level, "BH SB DE", lots=7)
    assert [row.rank for row in drawn] == [1, 2]
    assert (drawn.tiebreaks[-1], drawn[1].decided_by) == ("LOTS", "LOTS")


def test_a_game_in_progress_is_no_draw_loss_or_bye():
    playing = event(*ROUNDS[:3], "D A *, C E 1-0, B half")
    table = tiebreak.rank(playing, "BH WIN GAMES", rules="fide-2024")
    assert table.provisional
    assert "D v A (round 4)" in notes(table)["provisional"].text
    assert table.row("A").points == 2.5
    assert list(table.row("A").values.values()) == [2.5 + 2.5 + 3, 2, 2]
    assert not tiebreak.rank(T).provisional


def test_each_term_can_be_checked_and_each_column_has_a_name():
    stage = tiebreak.rank(T, "BH", rules="fide-2026").calculation.stages[-1]
    assert [stage.terms.term(slot, 1) for slot in range(4)] == [1, 3.5, 1.5, 2]
    assert "stands in" in stage.terms.why(3, 1)
    assert tiebreak.lookup("BH/C1").name == "Buchholz Cut-1"


def test_every_assumption_is_stated_and_a_second_reading_is_flagged():
    table = tiebreak.rank(replace(T, system=None))
    assert {"rules-undated", "system-guessed", "tiebreaks-guessed"} <= notes(table).keys()
    assert values(T, "B", "BH/C1 BH/C1@fide-2009") == [6, 3 + 1.5 + 2.5]
