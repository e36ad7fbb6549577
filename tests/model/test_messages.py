"""Templates, and what each front end makes of a remedy."""

import json
import pickle
from fractions import Fraction

import pytest

from tests.support import in_terminal
from tiebreak import InputError, UsageError
from tiebreak.model.messages import Command, Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note


@pytest.mark.parametrize(
    ("sentence", "fact", "said"),
    [
        ("{x}", Fraction(5, 2), "2.5"),
        ("{x!r}", "a{b}|#", "'a{b}|#'"),
        ("{x:,}", 20000, "20,000"),
        ("{x}", ["a", "b", "c"], "a, b and c"),
        ("{x:2}", list("abcde"), "a, b and 3 more"),
        ("{x:or}", tuple("abc"), "a, b or c"),
        ("{x:# game|# games}", 1, "1 game"),
        ("{x:# game|# games}", ["a", "b"], "2 games"),
        ("{x} {x:is|are}", ["Ash"], "Ash is"),
        ("won{x:? in round {x}|}", 3, "won in round 3"),
        ("won{x:? in round {x}|}", None, "won"),
        ("{x:?{x:# match|# matches}|none}", 2, "2 matches"),
        ("{x:?{x}|none}", "a|#{b}", "a|#{b}"),
        ("{x}", [Phrase("{a} v {b}", a="Ash", b="Elm"), "Yew"], "Ash v Elm and Yew"),
    ],
)
def test_templates(sentence, fact, said):
    assert Phrase(sentence, x=fact).words() == said


def differing(at=None):
    remedy = Remedy("Use {}, or see {}.", Setting("trust", "results"), Command("audit"))
    return Message("totals", "the total of {name} differs.", at=at, remedy=remedy, name="Ash")


def test_each_front_end_words_the_remedy():
    message = differing(Place("open.trf", 14))
    cause = "open.trf, line 14: the total of Ash differs."
    assert message.words() == cause
    assert in_terminal(message) == f"{cause} Use --trust results, or see `tiebreak audit`."
    assert str(InputError(message)) == f"{cause} Use `trust='results'`, or see `tiebreak.audit()`."


def test_a_quoted_message_keeps_its_remedy():
    outer = Message("left-out", "{why} It is left out.", why=differing())
    assert outer.words() == "The total of Ash differs. It is left out."
    assert outer.settings == (Setting("trust", "results"),)


def test_a_note_is_still_a_tuple_and_crosses_processes():
    note = pickle.loads(pickle.dumps(Note.of(differing(Place("a.trf")), True, Affects.BOARDS)))
    code, text, warning = note
    assert (code, warning, note.affects) == ("totals", True, Affects.BOARDS)
    assert text.startswith("a.trf: the total of Ash differs. Use `trust=")
    assert json.loads(json.dumps(note)) == [code, text, True]
    assert pickle.loads(pickle.dumps(InputError(differing()))).messages[0].facts == {"name": "Ash"}


def test_other_programs_may_raise_our_errors_with_text():
    assert UsageError("no {braces} filled").problems == ("no {braces} filled",)
