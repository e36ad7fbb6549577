"""Every key of a prize file has a control, and every message about one is in the page's words."""

import re

import pytest

import tiebreak
from tests.analysis.prizes.fields import field
from tests.support import in_terminal
from tiebreak.analysis.prizes.fund_keys import _FundReader
from tiebreak.page.controls import index, on_page


def controls(start, end):
    part = index(1).partition(f'id="{start}"')[2].partition(end)[0]
    return set(re.findall(r'data-fund="(\w+)"', part))


def test_every_key_has_a_control():
    reader = _FundReader("", inline=False)
    # The tables are cards, and a guess is accepted by the button of its question.
    top = {*reader.top} - {"category", "boards", "clubs", "accept"}
    assert controls("fund-places", "</fieldset>") == top
    assert controls("fund-category", "</template>") == {*reader.inner}
    assert controls("fund-clubs", "</template>") == {*reader.of_clubs}


def best(**keys):
    return {"category": [{"name": "Best", "prizes": [50], **keys}]}


@pytest.mark.parametrize(
    ("fund", "key", "label"),
    [
        ({"places": "100 200"}, "places", "Cash prizes"),
        ({"trophies": 1, "play_off": ["Zed"]}, "play_off", "Order after a play-off"),
        ({"clubs": {"trophies": 1}}, "best = 4", "Scores that count"),
        ({"trophies": 1, "accept": ["byes-guessed"]}, "byes-guessed", "take that back"),
        (best(), "rating_under = 1800", "Rated under"),
        (best(name="", sex="f"), "name", "Called"),
        (best(prizes=[], sex="f"), "trophies = 1", "Trophies"),
        (best(sex="f", limit=10), "limit", "Most that one may win"),
        (best(age_under=18), "age_on = ", "Ages count on"),
        (best(rating_from=9, rating_under=8), "rating_from", "Rated at least"),
        (best(min_games="few"), "min_games", "Fewest games"),
        (best(include=["A"], exclude=["A"]), "include", "Let in regardless"),
        (best(board=1), "board", "“Board”"),
        (best(rating_under=1800), "unrated = true", "The unrated may win it"),
        (best(sex="f"), 'if_unknown = "include"', "Let them in"),
        (best(club="Oak"), 'if_unknown = "exclude"', "Club or school"),
    ],
)
def test_a_terminal_names_the_key_and_the_page_its_control(fund, key, label):
    with pytest.raises(tiebreak.TiebreakError) as caught:
        tiebreak.prizes(field(3, (2, {"rating": 1500})), fund, method="equal")
    assert key in in_terminal(caught.value)
    shown = " ".join(message.words(on_page("prizes")) for message in caught.value.messages)
    assert label in shown
    assert not re.search(r"[_=\[`]|--|byes-guessed", shown)
