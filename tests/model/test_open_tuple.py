"""A released tuple keeps its length, and carries later fields outside it."""

import copy
import inspect
import pickle
from fractions import Fraction

import pytest

from tiebreak import Adjustment, Note

PLAIN = (Fraction(-1), 2, Fraction(0))
LATE = Adjustment(Fraction(-1), round=2, reason="late")


def test_it_unpacks_compares_and_hashes_as_the_tuple_alone():
    points, round, game_points = LATE
    assert (points, round, game_points) == PLAIN == LATE
    assert not LATE != PLAIN  # noqa: SIM202
    assert LATE in {PLAIN}
    assert Adjustment._fields == Adjustment.__match_args__ == ("points", "round", "game_points")
    assert tuple(LATE._asdict()) == Adjustment._fields
    assert Adjustment._make(PLAIN).reason == ""


def test_two_records_differ_by_what_is_outside_the_tuple():
    assert Adjustment(*PLAIN) != LATE
    assert Adjustment(*PLAIN, reason="") == Adjustment(*PLAIN)
    assert repr(LATE).endswith("round=2, game_points=Fraction(0, 1), reason='late')")


@pytest.mark.parametrize(
    "again",
    [copy.copy, copy.deepcopy, Adjustment._replace, lambda it: pickle.loads(pickle.dumps(it))],
)
def test_a_copy_keeps_every_field(again):
    assert (*again(LATE), again(LATE).reason) == (*PLAIN, "late")


def test_either_kind_of_field_is_replaced_and_neither_is_assigned():
    assert LATE._replace(round=3) == Adjustment(Fraction(-1), 3, reason="late")
    assert LATE._replace(reason="phone") == Adjustment(*PLAIN, reason="phone")
    for name in ("round", "reason"):
        with pytest.raises(AttributeError):
            setattr(LATE, name, None)
    with pytest.raises(TypeError, match="why"):
        LATE._replace(why="phone")


def test_the_signature_names_every_field():
    parameters = inspect.signature(Adjustment).parameters
    assert [*parameters] == ["points", "round", "game_points", "reason"]
    assert parameters["reason"].kind is inspect.Parameter.KEYWORD_ONLY


def test_a_program_can_subclass_it():
    class Fine(Adjustment):
        pass

    assert Fine(*PLAIN, reason="late")._replace(round=1).reason == "late"


def test_a_note_is_still_a_message_after_a_replacement():
    note = Note("late", "{name} came late.", name="Ash")
    louder = pickle.loads(pickle.dumps(note._replace(warning=True)))
    assert (louder, louder.facts) == (("late", "Ash came late.", True), {"name": "Ash"})
    reworded = note._replace(text="zu spät {!}")
    assert (reworded, reworded.words()) == (("late", "zu spät {!}", False), "zu spät {!}")
