"""The editor of the prizes, and the questions that it asks. The events are made up."""

import json
import re
import tomllib

from playwright.sync_api import expect

from tests.browsing import assert_usable
from tests.page.desk import (
    OPEN,
    change_result,
    choose,
    choose_bare_games,
    download,
    drop,
    facts,
    ranked,
    settings,
    switch,
    tab,
)
from tests.support import run
from tiebreak.analysis.prizes.fund_keys import read_fund

# All play all. Ann has 5 points, Ben and Cy draw and have 3.5, Di has 2, Ed 1 and Flo none.
_PAIRS = (
    "Ann-Flo Ben-Ed Cy-Di",
    "Ann-Ed Di-Flo Ben-Cy",
    "Ann-Di Cy-Ed Ben-Flo",
    "Ann-Cy Ben-Di Ed-Flo",
    "Ann-Ben Cy-Flo Di-Ed",
)
SIX = "Round,White,Black,Result\n" + "".join(
    f"{round},{pair.replace('-', ',')},{'1/2-1/2' if pair == 'Ben-Cy' else '1-0'}\n"
    for round, pairs in enumerate(_PAIRS, 1)
    for pair in pairs.split()
)
ENTRIES = """Name,Rating,Born,Grade,School
Ann,1900,2014-03-01,5,Oak
Ben,1700,2014-05-01,5,Elm
Cy,,2015-02-01,3,Elm
Di,1500,2015-06-01,3,Oak
Ed,1400,2017-07-01,3,Ash
Flo,1300,2017-09-01,5,Ash
"""
# Oak wins both matches. On board 1 Eve has 1.5 and Olga 0.5; on board 2 Otto has 2 and Emil none.
MATCH = """round;board;white team;white;black team;black;result
1;1;Oak;Olga;Elm;Eve;1/2-1/2
1;2;Elm;Emil;Oak;Otto;0-1
1;3;Oak;Omar;Elm;Ezra;1-0
2;1;Elm;Eve;Oak;Olga;1-0
2;2;Oak;Otto;Elm;Emil;1-0
2;3;Elm;Ezra;Oak;Omar;0-1
"""


def open_six(page, entries=ENTRIES):
    choose(page, "six.csv", SIX.encode())
    expect(page.locator(".standings")).to_be_visible()
    drop(page, ("entries.csv", entries))
    expect(page.locator("#status")).to_contain_text("entries.csv")
    tab(page, "Prizes")


def enter(card, **values):
    for label, value in values.items():
        control = card.get_by_label(re.compile(f"^{label.replace('_', ' ')}")).first
        control.fill(value)
        card.page.evaluate("document.activeElement.blur()")


def places(page, method=None, **values):
    enter(page.get_by_role("group", name="Places"), **values)
    if method:
        page.get_by_label("A tie shares").select_option(method)


def add(page, kind, **values):
    page.locator("#add-prizes").get_by_role("button", name=kind).click()
    cards = page.locator("#categories fieldset")
    card = cards.nth(cards.count() - 1)
    enter(card, **values)
    return card


def answer(page, label):
    """A question is not shown as an error, and names no key, code or flag."""
    box = page.locator("#problem.question")
    button = box.get_by_role("button", name=label).first
    expect(button).to_be_visible()
    assert not re.search(r"--|_|=|accept", box.inner_text())
    button.click()


def expect_rows(page, heading, *rows):
    """The table with that heading has just these rows, from the name on."""
    table = page.locator("#result table", has=page.locator(f"th:text-is('{heading}')"))
    expect(table.locator("tbody tr")).to_have_text([re.compile(rf"^\d*{row}$") for row in rows])


def test_places_trophies_a_rating_prize_and_a_junior_prize(page):
    open_six(page)
    places(page, Cash="300 200 100", Trophies="1")
    expect(page.locator("#result h1")).to_have_text("How does a tie share the cash?")
    places(page, "equal")
    rated = add(page, "Rating", Rated_under="1600", Cash="40", Trophies="1")
    junior = add(page, "Age", Younger_than="10", Cash="25")
    expect(page.locator("#result h1")).to_have_text("On which day do ages count?")
    enter(junior, Ages_count_on="2026-01-01")
    answer(page, "The unrated may not")  # or Cy would have that trophy
    expect(rated.get_by_label("The unrated")).to_have_value("false")
    expect_rows(
        page,
        "Amount",
        "Ann5300.001st place",
        "Ben3.5150.00share of 2nd place and 3rd place",  # (200 + 100) / 2
        "Cy3.5150.00share of 2nd place and 3rd place",
        "Di240.00Rated under 1600",
        "Ed125.00Under 10",
    )
    expect_rows(page, "Trophy", "Ann51st place", "Di2Rated under 1600")
    assert_usable(page)

    page.reload()  # the name still follows the condition
    enter(page.get_by_role("group", name="Rated under 1600"), Rated_under="1450")
    expect_rows(page, "Trophy", "Ann51st place", "Ed1Rated under 1450")


def test_schools_and_grades(page):
    open_six(page)
    add(page, "Schools", Cash="100 50 10")
    expect(page.locator("#result h1")).to_contain_text("How many scores count")
    enter(page.get_by_role("group", name="School"), Scores_that_count="2")
    places(page, "equal")
    add(page, "Grades", Trophies="1")
    # Oak has 5 + 2 and Elm 3.5 + 3.5, so they share 100 + 50.
    share = "775.00share of 1st School and 2nd School"
    expect_rows(page, "Amount", f"Elm{share}", f"Oak{share}", "Ash110.003rd School")
    expect_rows(page, "Trophy", "Cy3.5Grade 3", "Ann5Grade 5")
    expect(page.locator("#result")).to_contain_text("ranked on their best 2 scores")
    assert_usable(page)


def test_a_guess_is_confirmed_in_words_and_taken_back(page):
    open_six(page, ENTRIES.replace("5,Ash", "5,"))
    add(page, "Schools", Scores_that_count="1", Trophies="1")
    answer(page, "Yes, that is right")
    expect_rows(page, "Trophy", "Oak5School")
    told = page.locator("#result li", has_text="Accepted as it stands")
    expect(told).to_contain_text("No club is given for 1 player, left out here: Flo.")
    assert "players-without-club" not in download(page, "Report").path().read_text("utf-8")
    told.get_by_role("button", name="take that back").click()
    answer(page, "Yes, that is right")
    page.get_by_role("button", name="Ask me again").click()
    expect(page.locator("#problem.question")).to_contain_text("Flo")


def test_a_play_off_for_a_trophy(page):
    open_six(page)
    places(page, Trophies="2")
    answer(page, "The list is")
    answer(page, "Cy won")
    expect_rows(page, "Trophy", "Ann51st place", "Cy3.52nd place")
    expect(page.get_by_label("Order after a play-off")).to_have_value("Cy; Ben")


def test_a_bad_amount_leads_to_its_control(page):
    open_six(page)
    places(page, "equal", Cash="300")
    add(page, "Rating")  # an empty card is no category
    card = add(page, "Rating", Rated_under="1600", Cash="2k")
    expect(page.locator("#problem")).to_contain_text("“Cash”: '2k' is not an amount")
    page.locator("#problem").get_by_role("button", name="Cash").click()
    expect(card.get_by_label("Cash")).to_be_focused()


def test_boards_pay_players_while_places_pay_teams(page):
    choose(page, "match.csv", MATCH.encode())
    tab(page, "Prizes")
    places(page, "equal", Cash="200 100")
    add(page, "Boards", Cash="30")
    expect_rows(
        page,
        "Amount",
        "Oak4200.001st place",
        "Elm0100.002nd place",
        "Eve1.530.00Board 1",
        "Otto230.00Board 2",
        "Omar230.00Board 3",
    )


def test_under_one_board_only_that_board_is_paid(page):
    choose(page, "match.csv", MATCH.encode())
    switch(page, "Boards")
    tab(page, "Prizes")
    expect(page.get_by_role("button", name="Schools")).to_have_count(0)
    places(page, "equal", Cash="100 50 25")
    expect_rows(page, "Amount", "Eve1.5100.001st place", "Olga0.550.002nd place")
    expect(page.locator("#result")).to_contain_text("only for those who played mostly on board 1")


def test_under_schools_the_places_go_to_schools_until_they_have_their_own(page):
    open_six(page)
    switch(page, "Schools")
    places(page, "equal", Cash="100")
    expect_rows(page, "Amount", "Elm750.00share of 1st place", "Oak750.00share of 1st place")
    expect(page.locator("#result")).to_contain_text("The place prizes go to the clubs or schools")
    add(page, "Schools", Scores_that_count="1", Cash="20")
    expect_rows(page, "Amount", "Ann5100.001st place", "Oak520.00School")


def test_an_open_game_leads_to_its_result(page):
    choose(page, "six.csv", SIX.replace("Ann,Ben,1-0", "Ann,Ben,*").encode())
    tab(page, "Prizes")
    places(page, "equal", Cash="100")
    answer(page, "Enter results")
    expect(page.locator("#entering")).to_be_visible()
    change_result(page, "Ann", "0–1")
    expect_rows(page, "Amount", "Ben4.5100.001st place")


def test_an_answer_goes_to_the_section_that_asked(page):
    event = """version = 1
        [[section]]
        name = "Major"
        results = "six.csv"
        tiebreaks = "SB"
        prizes = { trophies = 1 }
        [[section]]
        name = "Minor"
        results = "six.csv"
        prizes = { places = [100, 50], method = "tiebreak" }"""
    drop(page, ("event.toml", event), ("six.csv", SIX))
    switch(page, "Major")
    switch(page, "All sections")
    tab(page, "Prizes")
    answer(page, "The event has no tie-breaks")
    expect_rows(page, "Amount", "Ann5100.001st place", *["(Ben|Cy)3.525.00share of 2nd place"] * 2)
    switch(page, "Major")
    expect(facts(page)).to_contain_text("SB")


WHOLE = """
currency = "€"
places = [1000, 62.50, "3x50"]
trophies = ["Cup; the old one", "Shield"]
qualify = 2
qualified = [4, "Lee, Ann"]
declined = "Bob"
exclude = []
play_off = ["Cy", 7]
one_trophy_each = false
hort_shares = "prize-places"
board_tiebreaks = ["TPR", "PTS"]
age_on = 2026-01-01
accept = ["rounds-to-come"]

[[category]]
name = 'Best "junior" \\'
prizes = "60 30"
trophies = 2
rating_from = 1000
rating_under = 1800
unrated = false
age_from = 8
age_under = 18
age_on = 2025-12-31
sex = "f"
federation = ["NOR", "SWE"]
club = ["St Mary's", "Oak, Elm"]
grade = ["K-3", 5]
board = 2
min_games = 4
include = [1, "Di"]
exclude = ["Ed"]
if_unknown = "exclude"
qualify = 1
limit = 100.5

[[category]]
name = "Grade"
grade = "each"
trophies = 1

[boards]
prizes = [30]

[clubs]
best = 4
minimum = 2
prizes = [100, 50]
trophies = 3
qualify = 1
exclude = ["Ash"]
play_off = ["Oak", "Elm"]
"""
LOOSE = """
Places = "1 000; 500"
Trophies = "Cup"
One-Trophy-Each = "no"
age_on = "31.12.2025"
[category]
Name = "Girls"
Sex = "girls"
"Rating Under" = "1800"
unrated = "Yes"
prizes = 5
"""
THROUGH_THE_EDITOR = """async ([keys, retyped]) => {
    const { fundKeys, showFund } = await import("./static/fund.js");
    const { toml } = await import("./static/toml.js");
    showFund(keys);
    for (const input of document.querySelectorAll("#fund input[data-fund]:not([type=date])")) {
        if (retyped && input.value) input.value += " ";
    }
    return toml(fundKeys(), "prizes");
}"""


def through_the_editor(page, text, retyped=False):
    keys = json.loads(json.dumps(tomllib.loads(text), default=str))
    return keys, tomllib.loads(page.evaluate(THROUGH_THE_EDITOR, [keys, retyped]))["prizes"]


def test_a_prize_file_loses_nothing_in_the_editor(page):
    given, saved = through_the_editor(page, WHOLE)
    assert saved == given
    assert read_fund(through_the_editor(page, LOOSE)[1]) == read_fund(LOOSE)

    # What the controls show means the same, but that a number comes back as text.
    text = re.sub(r"\[(4|1), ", r'["\1", ', WHOLE).replace("7]", '"7"]').replace("Cup;", "Cup,")
    for each in (text, LOOSE):
        assert read_fund(through_the_editor(page, each, retyped=True)[1]) == read_fund(each)


def test_a_dropped_prize_file_can_be_edited(page):
    open_six(page)
    text = """places = [62.50]
        [[category]]
        name = "Young"
        age_under = 10
        age_on = 2026-01-01
        prizes = [10.25]"""
    drop(page, ("prizes.toml", text))
    young = page.get_by_role("group", name="Young")
    expect(young.get_by_label("Ages count on")).to_have_value("2026-01-01")
    places(page, "equal")
    enter(young, Younger_than="11")  # Cy is 10
    expect_rows(page, "Amount", "Ann562.501st place", "Cy3.510.25Young")


def test_a_key_without_a_control_is_refused_until_it_is_removed(page):
    stray = '[[category]]\nname = "A"\nsex = "f"\nprizes = 5\nborn = 2010'
    page.click("[data-example=open]")
    tab(page, "Prizes")
    given, saved = through_the_editor(page, stray)
    assert saved == given
    places(page, "equal")
    expect(page.locator("#problem")).to_contain_text("'born' is not a known key")
    page.get_by_role("button", name="Remove “born”").click()
    expect(page.locator("#result")).to_contain_text("The whole fund of 5.00 is paid.")


def test_prizes_wait_until_the_list_is_confirmed(page):
    choose_bare_games(page)
    tab(page, "Prizes")
    expect(page.get_by_role("heading", name="What are the prizes?")).to_be_visible()
    page.get_by_label("Cash prizes, from first down").fill("300 200 100")
    page.get_by_label("A tie shares them").select_option("hort")
    page.get_by_role("button", name="The list is BH/C1 BH SB DE").click()
    # Hort: half of the own prize, and a third of the other halves.
    expect(page.locator("#result tr", has_text="Heron").first).to_contain_text("250")


def test_prizes_remember_the_chosen_board(page):
    page.click("[data-example=league]")
    switch(page, "Boards")
    page.locator("#switches").get_by_role("combobox", name="Board").select_option("2")
    best = ranked("example:league", "--players", "--board", "2", "-t", "PCT")[0]["name"]
    expect(page.locator("#result h1")).to_contain_text("oard 2")
    tab(page, "Prizes")
    page.get_by_label("Cash prizes, from first down").fill("100")
    page.get_by_label("A tie shares them").select_option("equal")
    expect(page.locator("#result tbody").first).to_contain_text(best)


def test_prizes_are_edited_saved_in_an_event_file_and_opened_again(page, tmp_path):
    choose(page, "marsh.trf", OPEN)
    settings(page).get_by_label("Rulebook").select_option("fide-2024")
    tab(page, "Prizes")
    page.get_by_label("Cash prizes, from first down").fill("300 200 100")
    page.get_by_label("A tie shares them").select_option("equal")
    page.get_by_role("button", name="Age").click()
    page.locator("#categories").get_by_role("button", name="More").click()
    page.get_by_label("Called").fill('Best "junior"')
    page.get_by_label("Cash", exact=True).fill("60")
    page.get_by_label("Younger than").fill("18")
    page.get_by_label("Rated under").fill("2000")
    page.keyboard.press("Tab")
    page.locator("[data-fund=unrated]").select_option("false")
    expect(page.locator("#result h1")).to_have_text("On which day do ages count?")
    page.locator("#categories").get_by_label("Ages count on").fill("2026-01-01")
    # Linnet, born in 2016 and rated 1947, has 4 points. No other such player has more than 3.5.
    linnet = page.locator("#result tr", has_text="Linnet")
    expect(linnet).to_contain_text('60.00Best "junior"')
    assert_usable(page)
    page.reload()
    expect(linnet).to_contain_text("60.00")

    text = download(page, "Event file").path().read_text("utf-8")
    assert tomllib.loads(text)["rules"] == "fide-2024"
    (tmp_path / "event.toml").write_text(text, "utf-8")
    (tmp_path / "marsh.trf").write_bytes(OPEN)
    awards = json.loads(run("prizes", tmp_path / "event.toml", "--format", "json").stdout)["awards"]
    assert [float(each["amount"]) for each in awards] == [200, 200, 200, 60]

    drop(page, ("event.toml", text))  # it finds the results that are open
    expect(page.locator("#source")).to_have_text("event.toml")
    expect(facts(page)).to_contain_text("fide-2024")
    page.get_by_role("button", name="Open another").click()
    drop(page, ("event.toml", text))
    expect(page.locator("#desk").get_by_role("alert")).to_contain_text("marsh.trf")
    drop(page, ("marsh.trf", OPEN.decode()))
    expect(page.locator(".standings")).to_be_visible()
    tab(page, "Prizes")
    expect(linnet).to_contain_text("60.00")
