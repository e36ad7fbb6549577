from tiebreak import Participant, Tournament
from tiebreak.model.matching import match_rows
from tiebreak.model.published import PublishedRow, PublishedTable


def matched(names, rows, numbered=True):
    field = tuple(Participant(number, name) for number, name in enumerate(names, 1))
    event = Tournament(participants=field, has_start_numbers=numbered)
    table = PublishedTable((), tuple(PublishedRow(*row) for row in rows), "list.csv")
    found, notes = match_rows(event, table)
    return {n: table.rows.index(row) for n, row in found.items()}, [note.code for note in notes]


def test_names_match_whatever_their_order_case_and_accents():
    assert matched(["Müller, Anna", "Bo Li"], [("LI, Bo",), ("anna muller",)]) == ({1: 1, 2: 0}, [])


def test_a_number_does_not_outweigh_another_name():
    assert matched(["Ann Lee", "Bo Li"], [("Bo Li", 1), ("Ann Lee", 2)]) == ({1: 1, 2: 0}, [])
    assert matched(["Ann Lee"], [("Tom Lee", 1)])[0] == {}


def test_numbers_tell_namesakes_apart_and_nothing_else_does():
    rows = [("Bo Li", 2), ("Bo Li", 1)]
    assert matched(["Bo Li", "Bo Li"], rows) == ({1: 1, 2: 0}, [])
    assert matched(["Bo Li", "Bo Li"], rows, numbered=False) == (
        {},
        ["participants-unmatched", "rows-unmatched"],
    )


def test_a_shortened_name_matches_on_its_number_with_a_note():
    assert matched(["Lee, Annabel"], [("Lee, A.", 1)]) == ({1: 0}, ["names-differ"])


def test_a_row_may_give_only_a_number():
    assert matched(["Ann", "Bo"], [("", 2)]) == ({2: 0}, ["participants-unmatched"])
