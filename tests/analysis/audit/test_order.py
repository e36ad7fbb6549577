"""The published order against the table's own columns, with no games."""

import pytest

import tiebreak
from tests.analysis.audit.tables import published, typed
from tests.support import generated, generated_trf, read_text
from tiebreak import UsageError


def order(labels, *rows):
    return tiebreak.audit(None, typed(labels, *rows)).order


def test_a_play_off_shows_as_an_inversion():
    found = order(["TB1", "TB2"], (1, "A", 7, 40, 50), (2, "B", 7, 41, 45), (3, "C", 6, 44, 51))
    assert found.inversions == (((1, "A", 40), (2, "B", 41), "TB1"),)


def test_a_manual_column_accounts_for_it():
    rows = (1, "A", 7, 1, 40), (2, "B", 7, 2, 41), (3, "C", 7, 0, 44)
    assert order(["Play-off", "BH"], *rows).inversions == ()


@pytest.mark.parametrize("cells", [(1, 2), (1, 0)], ids=["place", "points"])
def test_direct_encounter_may_rank_either_way(cells):
    rows = (1, "A", 7, cells[0], 40), (2, "B", 7, cells[1], 41)
    assert order(["DE", "BH"], *rows).inversions == ()


def test_buchholz_never_ranks_lowest_first():
    rows = [(rank, f"P{rank}", 5, 20 + rank) for rank in range(1, 6)]
    assert len(order(["BH"], *rows).inversions) == 4
    assert [note.code for note in order(["TB1"], *rows).remarks] == ["lower-first"]


def test_level_on_everything_yet_placed_apart_is_no_fault():
    found = order(["BH"], (1, "A", 7, 40), (2, "B", 7, 40), (3, "C", 6, 30), (3, "D", 6, 31))
    assert found.inversions == ()
    assert [[each.name for each in group] for group in found.unbroken] == [["A", "B"]]
    assert [note.code for note in found.remarks] == ["places-shared"]


def test_the_worst_of_a_shared_place_is_held_against_the_next():
    found = order(["BH"], (1, "A", 7, 38), (1, "B", 7, 42), (3, "C", 7, 40))
    assert [(each.above.name, each.below.name) for each in found.inversions] == [("A", "C")]


def test_a_table_with_neither_games_nor_places_is_refused():
    with pytest.raises(UsageError, match="neither games nor places"):
        order(["BH"], (None, "A", 7, 40), (None, "B", 6, 40))


def test_a_list_may_place_the_points_later():
    event = generated(20, 5)
    assert tiebreak.audit(event, published(event, "WON PTS BH")).order.inversions == ()


def test_a_files_ranks_are_held_to_its_own_list():
    text = generated_trf(20, 5)  # ranked by points, then by start number
    assert tiebreak.audit(read_text(text + "202 TPN\n")).passed()
    assert not tiebreak.audit(read_text(text + "202 TPN/R\n")).passed()
