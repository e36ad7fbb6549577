import pytest

from tiebreak.model.bye_words import bye_named
from tiebreak.model.notation import read_bye
from tiebreak.model.results import Result

WORDS = {
    Result.PAIRING_BYE: ["BYE", "Bye 2", "spielfrei", "frei", "Riposo", "своб.", "no opponent"],
    Result.FULL_BYE: ["FPB", "Full-point bye"],
    Result.HALF_BYE: ["half", "BYE (½)", "Requested half point bye"],
    Result.ZERO_BYE: ["bye 0", "not paired", "não emparceirado", "WD"],
}


@pytest.mark.parametrize("bye", WORDS)
def test_a_word_names_one_kind_of_bye(bye):
    assert {read(word) for word in WORDS[bye] for read in (bye_named, read_bye)} == {bye}


@pytest.mark.parametrize("text", ["", "U", "1", "Byers", "Bye, Ann", "Freire", "Frei, Urs"])
def test_names_and_signs_are_not_words_for_a_bye(text):
    assert bye_named(text) is None
