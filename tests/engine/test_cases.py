"""The made-up cases in tests/cases, which are built around figures that others published."""

from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import changed, event, misprints, order, published, values
from tests.support import CASES

PACKAGE = CASES / "chesspairing.trf"
IDS = list(published(PACKAGE)[1])[4:]


def test_classroom():
    classroom = tiebreak.read(CASES / "classroom.trf")
    found = {who: values(classroom, f"Player {who}", "buchholz SB cumulative") for who in "ABCG"}
    assert found == {
        "A": [2.5, 2.5, 6],
        "B": [5.5, 3.75, 4.5],
        "C": [3.5, 2.25, 4.5],
        "G": [2.5, 0.5, 3],
    }
    assert "Player B=Player C=Player G" in order(classroom, "DE")
    wrong = misprints(CASES / "classroom.trf", {"SB": "SB", "Cumulative": "PS"}, "fide-2026")
    assert wrong == {(2, "Cumulative"), (3, "SB"), (3, "Cumulative")}


@pytest.mark.parametrize(
    ("rules", "first", "third", "winner"),
    [
        ("draw-against-self", [33.5, 27.5], [32, 26], 1),
        ("real-points", [28, 22], [33, 27], 3),
        ("fide-2024", [34, 28], [33, 27], 1),
        ("fide-2026", [31, 25], [33, 27], 3),
        ("unplayed-as-draws", [31.5, 25.5], [32, 26], 2),
        ("fide-2009", [31, 25], [32, 26], 2),
    ],
)
def test_walkover(rules, first, third, winner):
    table = tiebreak.rank(tiebreak.read(CASES / "walkover.trf"), "BH SB", rules=rules)
    assert [list(table.row(n).values.values()) for n in (1, 2, 3)] == [first, [32, 27], third]
    assert table[0].number == winner


def test_walkover_is_not_decided_by_direct_encounter():
    table = tiebreak.rank(tiebreak.read(CASES / "walkover.trf"), "DE")
    assert [(row.rank, row.number) for row in table[:3]] == [(1, 1), (1, 2), (1, 3)]


def test_chesspairing_has_25_ids():
    assert len(IDS) == 25


@pytest.mark.parametrize("id", IDS)
def test_chesspairings_own_numbers(id):
    # Its search for a rating stops within half a point.
    slack = 1 if id in ("performance-points", "avg-opponent-ptp") else Fraction(1, 20_000)
    table = tiebreak.rank(tiebreak.read(PACKAGE), id, rules="chesspairing")
    for number, row in published(PACKAGE).items():
        (ours,) = table.row(number).values.values()
        assert abs(ours - Fraction(row[id])) <= slack


def test_chesspairings_ids_mean_fides_criteria_under_fides_rules():
    codes = """ARO AOB APPO APRO BPG BWG BH BH/C1 BH/C2 BH/M1 BH/M2 DE FB GAMES KS TPN PTP TPR RTNG
    PS REP SB STD WIN WON""".split()
    tournament = tiebreak.read(PACKAGE)
    assert list(tiebreak.rank(tournament, IDS)) == list(tiebreak.rank(tournament, codes))


LATE = event("A B 1-0", "A C 0-1, B bye", "B C 1/2-1/2")


def test_chesspairing_has_no_dummy_before_joining_or_after_leaving():
    codes = "buchholz rounds-played"
    assert values(LATE, "C", codes, "chesspairing") == [1.5 + 1 + 1.5, 2]
    assert values(changed(LATE, "C", first_round=2), "C", codes, "chesspairing") == [1 + 1.5, 3]
    assert values(LATE, "A", codes, "chesspairing") == [1.5 + 1.5 + 1, 2]
    assert values(changed(LATE, "A", last_round=2), "A", codes, "chesspairing") == [1.5 + 1.5, 3]


def test_chesspairing_counts_games_in_play_in_its_own_way():
    playing = event("A B 1-0, C D 1-0", "C A *, D B 1-0")
    codes = "buchholz fore-buchholz black-games games-played"
    assert values(playing, "A", codes, "chesspairing") == [0 + 1, 0 + 1.5, 1, 2]


def test_chesspairing_gives_half_a_point_each_for_a_double_forfeit():
    assert values(event("A B -/-"), "A", "STD STD@fide-2026", "chesspairing") == [0.5, 0]


def test_chesspairing_ignores_no_modifier():
    forfeit = event("A B +/-, C D 1-0", "A C 1/2-1/2, B D 1-0")
    assert values(forfeit, "A", "BH BH/P SB SB/P", "chesspairing") == [3, 2.5, 0.75, 1.75]
    assert values(forfeit, "A", "KS KS/L80% KS/L+2", "chesspairing") == [0.5, 0, 0]
    assert values(forfeit, "B", "BPG BPG/P", "chesspairing") == [0, 1]
