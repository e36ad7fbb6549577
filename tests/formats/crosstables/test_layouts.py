"""Every layout in every container gives back the event that it was printed from."""

from datetime import date

import pytest

from tests.formats.crosstables.layouts import GRIDS, SWISS, games, made_up, printed
from tests.formats.crosstables.saving import EVERY_CONTAINER, save
from tests.support import read_text
from tiebreak import TiebreakError
from tools.make_tables import CONTAINERS, crosstable

AROUND = ["Spring Open", "Date: 2025/03/14"], ["Printed on Sunday"]
BLANK_ROUNDS = ("swiss-chess", "french")
SEVERAL_COLUMNS = [name for name, layout in SWISS.items() if ";" in layout.cells]


@pytest.fixture(scope="module")
def swiss():
    return made_up(21, 5, seed=1)


def check(event, layout, container):
    read = read_text(save(printed(event, layout), container, *AROUND))
    known = {"colours": "{c}" in layout.cells, "rounds": layout.diagonal is None}
    assert games(read, **known) == games(event, **known)
    assert (read.name, read.start_date) == ("Spring Open", date(2025, 3, 14))
    assert read.has_rounds == known["rounds"]
    by_name = {who.name: who for who in event.participants}
    if "=rating" in layout.columns:
        assert all(who.rating == by_name[who.name].rating for who in read.participants)
    if "=number" in layout.columns and read.has_start_numbers:
        assert all(who.number == by_name[who.name].number for who in read.participants)
    if "=tb" in layout.columns:
        values = {row.name: list(map(float, row.values)) for row in read.published.rows}
        assert values == {name: [who.number + 0.5] for name, who in by_name.items()}


def test_the_made_up_event_has_every_kind_of_round(swiss):
    kinds = {told[1] for own in games(swiss).values() for told in own}
    assert kinds >= {"DRAW", "FORFEIT_WIN", "FORFEIT_LOSS", "PAIRING_BYE", "HALF_BYE", "ZERO_BYE"}


@pytest.mark.parametrize("container", EVERY_CONTAINER)
@pytest.mark.parametrize("layout", SWISS)
def test_a_table_by_rounds(swiss, layout, container):
    check(swiss, SWISS[layout], container)


@pytest.mark.parametrize("container", EVERY_CONTAINER)
@pytest.mark.parametrize("layout", GRIDS)
def test_a_single_and_a_double_grid(layout, container):
    check(made_up(7, 7, 3, "rr"), GRIDS[layout], container)
    check(made_up(4, 6, 1, "drr"), GRIDS[layout], container)


@pytest.mark.parametrize("layout", sorted({*SWISS} - {*SEVERAL_COLUMNS, *BLANK_ROUNDS}))
def test_a_table_pasted_with_single_blanks(swiss, layout):
    check(swiss, SWISS[layout], "pasted")


@pytest.mark.parametrize("layout", GRIDS)
def test_a_grid_pasted_with_single_blanks(layout):
    check(made_up(7, 7, 3, "rr"), GRIDS[layout], "pasted")


@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("layout", BLANK_ROUNDS)
def test_rounds_lost_in_pasting_are_restored_or_warned_of(layout, seed):
    event = made_up(21, 6, seed)
    read = read_text(save(printed(event, SWISS[layout]), "pasted"))
    assert games(read, rounds=False) == games(event, rounds=False)
    warned = any(note.code == "round-missing" and note.warning for note in read.notes)
    assert warned or games(read) == games(event)


def test_a_pasted_double_grid_is_refused_for_its_columns():
    with pytest.raises(TiebreakError, match="more cells than there are headings"):
        read_text(save(printed(made_up(4, 6, 1, "drr"), GRIDS["grid"]), "pasted"))


@pytest.mark.parametrize("container", CONTAINERS)
def test_the_benchmark_tables_read_back(swiss, container):
    read = read_text(crosstable(swiss, container))
    assert games(read) == games(swiss)
    assert (read.start_date, read.has_start_numbers) == (swiss.start_date, True)
