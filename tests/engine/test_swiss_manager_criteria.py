"""Criteria of other programs, by hand arithmetic and against their tables."""

import csv
from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import event, values
from tests.support import FAULTS, wild

RATINGS = {"A": 2000, "B": 1500, "C": 1800, "D": 1900, "E": 2300, "F": 1700}
# A has White in rounds 1, 3 and 5. The last is a forfeit.
ROUNDS = ("A B 0-1", "C A =", "A D =", "E A 0-1", "A F +-")
FIELD = event(*ROUNDS, ratings=RATINGS)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("SRO", 1500 + 1800 + 1900 + 2300),
        ("SRO/C1", 1800 + 1900 + 2300),
        ("AROC1", 2000),
        ("ARZ", Fraction("0.6") + Fraction("0.4") + 1),
        ("PBC", 2),
        ("PBC/W3+4+1+1.5+0.25", Fraction("0.25") + Fraction("1.5") + 1 + 4),
        ("TPR/M1", 1850),  # the two draws are left
        ("TPR/C1", 2000 + 125),  # the loss goes with its opponent: 2 of 3 is 67%
        ("TPR/C1@papi", 2000 + 122),  # two thirds of the way from 117 to 125
        ("TPR/M1@lichess", Fraction(2200 + 1800 + 1900, 3) // 1 + 1),
    ],
)
def test_by_hand(code, value):
    assert values(FIELD, "A", code) == [value]


def test_the_working_of_a_cut_performance_counts_only_the_games_kept():
    working = tiebreak.explain(tiebreak.rank(FIELD, "TPR/C1"), "A").player.workings[1]
    assert "2 out of 3" in working.arithmetic


def test_chesspairings_performance_refuses_a_cut():
    with pytest.raises(tiebreak.UsageError, match="takes no cut"):
        tiebreak.rank(FIELD, "TPR/M1@chesspairing")


def test_lichess_counts_a_no_show():
    table = tiebreak.rank(tiebreak.read(FAULTS / "lichess-noshow.trf"), rules="lichess")
    assert [(row.name, row.values["TPR"]) for row in table[:2]] == [
        ("alder", 2125),
        ("birch", 2000),
    ]


@pytest.mark.parametrize(("code", "unrated"), [("ARO", 0), ("ARO/U0", 1400), ("ARO@us-chess", 0)])
def test_the_unrated_may_count_as_0(code, unrated):
    tournament = tiebreak.read(FAULTS / "unrated-zero.trf")
    assert values(tournament, "Alder", code, unrated=unrated) == [900]


def test_swisssys_performance_fits_three_of_its_four_tables():
    exact = 0
    for letter in "bcde":
        path = wild(f"swisssys/scholastic-{letter}.csv")
        table = tiebreak.rank(tiebreak.read(path), "SSPERF")
        exact += all(
            (table.row(row["Name"]).values["SSPERF"] or 0) == int(row["Op. perf."] or 0)
            for row in csv.DictReader(path.read_text("utf-8").splitlines())
        )
    assert exact == 3
