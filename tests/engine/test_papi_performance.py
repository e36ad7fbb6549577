"""Papi's performance, by hand and against a grid that Papi printed."""

import tiebreak
from tests.engine.small import event, values
from tests.support import read_text, wild


def anns(rating):
    text = (
        "Pl;Nom;Elo;R 1;Pts\n1;Ann;1800 F;+ 3B;1\n2;Bob;1700 F;+ 4B;1\n"
        f"3;Cid;{rating};- 1N;0\n4;Dee;1600 N;- 2N;0\n"
    )
    return values(read_text(text), "Ann", "TPR", "papi")


def test_an_estimated_rating_counts_as_none():
    assert anns("1450 N") == [1450 + 677]
    assert anns("1450 E") == [1600 + 677]  # the rating of Dee, who has Cid's score


def test_below_half_the_bonus_is_taken_from_the_other_end():
    one_of_three = event("A B 1-0", "A C 0-1", "A D 0-1", ratings=dict.fromkeys("ABCD", 1800))
    # 33% is -125 and 34% is -117. A third of the way back from 34% is -119.7.
    assert values(one_of_three, "A", "TPR", "papi") == [1800 - 120]


def test_every_cell_of_a_real_grid():
    real = tiebreak.read(wild("club/roger-pelat-french-grid.md"))
    table = {row.name: row.values[-1] for row in real.published.rows}
    assert len(table) == 52
    assert {name: values(real, name, "TPR", "papi")[0] for name in table} == table
