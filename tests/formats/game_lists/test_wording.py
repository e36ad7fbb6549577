"""One made-up list of games, in the words that different clubs choose."""

import pytest

from tests.formats.club_night import GAMES, STORY, notes, refusal, story
from tests.support import read_text

LIST = "round,white,black,result\n1,Ann,Bob,1-0\n1,Cid,{},{}\n2,Cid,Ann,0-1"
BODY = GAMES.partition("\n")[2]


def first_round(text, name):
    event = read_text(text)
    assert [who.name for who in event.participants] == ["Ann", "Bob", "Cid"]
    return event.participant(name).entry(1).result.name


@pytest.mark.parametrize(
    ("opponent", "result", "bye"),
    [
        ("no opponent", "1-0", "PAIRING_BYE"),
        ("HPB", "", "HALF_BYE"),
        ("FPB", "", "FULL_BYE"),
        ("ZPB", "", "ZERO_BYE"),
        ("entschuldigt", "½", "HALF_BYE"),
        ("withdrawn", "", "ZERO_BYE"),
    ],
)
def test_a_word_for_no_opponent_is_not_a_player(opponent, result, bye):
    assert first_round(LIST.format(opponent, result), "Cid") == bye


@pytest.mark.parametrize(
    "result",
    [
        "1-0 def",
        "1-0 w.o.",
        "1:0 kl",
        "1-0 inc",
        "1-0R",
        "1X-0F",
        "White (forfeit)",
        "W by default",
    ],
)
def test_ways_to_mark_a_forfeit(result):
    assert story(read_text(GAMES.replace("+/-", result))) == STORY


@pytest.mark.parametrize("result", ["1-0 time forfeit", "def", "2-0 def"])
def test_what_only_resembles_a_forfeit_is_refused(result):
    assert "is not a result" in refusal(GAMES.replace("+/-", result))[0]


def test_rounds_under_an_unknown_heading():
    event = read_text("Club night,White,Black,Result\n" + BODY)
    assert story(event) == STORY
    assert "'Club night' was read as the round" in notes(event)["rounds-from-cells"].text


def test_numbers_under_which_somebody_plays_twice_are_no_rounds():
    text = "Hall,White,Black,Result\n1,Ann,Bob,1-0\n1,Ann,Cid,1-0\n2,Bob,Cid,1-0\n2,Ann,Dee,1-0"
    assert not read_text(text).has_rounds


def test_headings_in_an_unknown_language_are_passed_over():
    assert story(read_text("Runda,Białe,Czarne,Wynik\n" + BODY)) == STORY


def test_the_score_so_far_does_not_make_another_player():
    text = "Rd;White;Black;Result\n1;Ann (1850 0.0);Bob (unr. 0.0);1-0\n2;Bob (0.0);Ann (1.0);0-1"
    everybody = read_text(text).participants
    assert [(who.name, who.rating) for who in everybody] == [("Ann", 1850), ("Bob", None)]


@pytest.mark.parametrize("game", ["{} - {} 1-0", "{} 1-0 {}"])
def test_typed_lines_with_the_bye_named_last(game):
    lines = ["Round 1", game.format("Ann", "Bob"), "Bye: Cid", "Round 2", game.format("Cid", "Ann")]
    assert first_round("\n".join(lines), "Cid") == "PAIRING_BYE"
    assert first_round("\n".join(lines), "Bob") == "LOSS"


def test_names_pasted_with_single_blanks_are_refused_for_that():
    text = "Round White Black Result\n1 Ann Lee Bob Roy 1-0\n2 Bob Roy Ann Lee 0-1"
    assert "the two names run together" in refusal(text)[0]


@pytest.mark.parametrize(
    ("games", "names"),
    [
        ("1,Ann (0),Bob (0),1-0\n2,Bob (0),Ann (1),0-1", ["Ann", "Bob"]),
        ("1,Ann (1),Ann (2),1-0", ["Ann (1)", "Ann (2)"]),
    ],
)
def test_a_figure_after_a_name_is_a_score_only_if_somebody_has_0(games, names):
    assert [who.name for who in read_text("Rd,White,Black,Result\n" + games).participants] == names


@pytest.mark.parametrize("title", ["Pairings for Round {}", "Paarungsliste der {}. Runde"])
def test_a_round_may_be_named_within_a_title(title):
    rows = [title.format(1), "White,Black,Result", "Ann,Bob,1-0", title.format(2), "Bob,Ann,1-0"]
    event = read_text("\n".join(rows))
    assert (event.has_rounds, event.rounds, event.notes) == (True, 2, ())
