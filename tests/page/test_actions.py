"""A finding leads to its action. All the events are made up."""

from playwright.sync_api import expect

from tests.page.desk import (
    GAMES,
    OPEN,
    choose,
    download,
    facts,
    more_options,
    settings,
    switch,
    tab,
    upload,
)
from tests.support import run
from tiebreak.examples import example

PUBLISHED = example("published").path.read_bytes()
MISSPELT = """Round,White,Black,Result
1,"Müller; A=1",Ben Ash,1-0
1,Cy,Di,1-0
2,"Mueller; A=1",Cy,1-0
2,Ben Ash,Di,1-0
3,Di,"Müller; A=1",0-1
3,Ben Ashe,Cy,1/2-1/2
"""


def press(page, label):
    page.locator("#result, #problem").get_by_role("button", name=label).first.click()


def leader(page):
    return page.locator("#result tbody tr").first


def shows_standings(page, rules, winner):
    expect(page.get_by_role("tab", name="Standings")).to_have_attribute("aria-selected", "true")
    expect(page.locator("#result h1")).to_contain_text("standings")
    expect(facts(page)).to_contain_text(rules)
    expect(leader(page)).to_contain_text(winner)


def test_rank_by_what_the_audit_found_and_by_the_rules_in_force(page):
    choose(page, "published.csv", PUBLISHED)
    tab(page, "Audit")
    press(page, "Rank by these tie-breaks")
    shows_standings(page, "fide-2024", "Avocet")
    tab(page, "Audit")
    press(page, "Check it against those")
    press(page, "Rank by the rules in force")
    shows_standings(page, "fide-2026", "Heron")


def test_try_the_result_that_the_audit_suspects(page):
    table = run("standings", "example:open", "--set", "7:3:6=0-1", "--format", "csv").stdout
    choose(page, "open.trf", OPEN)
    tab(page, "Audit")
    upload(page.locator("[data-option=published] input").last, "table.csv", table.encode())
    expect(page.locator("#result")).to_contain_text("Avocet against Dunlin")
    expect(page.locator("#result")).not_to_contain_text("7:3:6")
    press(page, "Try this result")
    expect(page.locator("#result .lead")).to_contain_text("The table is accounted for")


def test_rank_by_a_rulebook_of_the_comparison(page):
    choose(page, "open.trf", OPEN)
    tab(page, "Compare")
    row = page.locator("#result tr", has_text="unplayed-as-draws").first
    row.get_by_role("button", name="Rank by this").click()
    shows_standings(page, "unplayed-as-draws", "Avocet")


def test_try_a_score_sheet_and_take_it_back(page):
    choose(page, "open.trf", OPEN)
    tab(page, "Compare")
    page.get_by_label("Find results that would change").check()
    row = page.locator("#result tr", has_text="Heron (1)").filter(has_text="Kestrel (2)")
    row.get_by_role("button", name="Try 0-1").click()
    shows_standings(page, "fide-2026", "Avocet")
    expect(page.locator("#result h1")).to_be_in_viewport()
    settings(page)
    page.get_by_role("button", name="Undo R7 Heron").click()
    shows_standings(page, "fide-2026", "Heron")


def test_merge_two_spellings_of_each_of_two_players(page):
    choose(page, "games.csv", MISSPELT.encode())
    press(page, "Mueller; A=1 and Müller; A=1 are the same player")
    press(page, "They are the same player")
    expect(page.locator("#result .notes")).to_contain_text("'Ben Ashe' as 'Ben Ash'")
    expect(page.locator("#result tbody tr")).to_have_count(4)
    expect(leader(page)).to_contain_text("Müller; A=1")
    expect(page.locator("#result")).not_to_contain_text("alike")
    saved = download(page, "Event file").path().read_text(encoding="utf-8")
    assert "Ben Ashe=Ben Ash" in saved
    press(page, "Spellings to merge")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("Delete")
    page.keyboard.press("Tab")
    expect(page.locator("#result tbody tr")).to_have_count(6)


def test_merge_two_spellings_of_a_school(page):
    schools = b"Name,School\nHeron,St. Mary's\nAvocet,St Marys\nPlover,St. Mary's\nTeal,Hill\n"
    choose(page, "open.trf", OPEN)
    more_options(page)
    upload(page.locator("[data-option=entries] input"), "entries.csv", schools)
    switch(page, "Schools")
    press(page, "They are the same school or club")
    expect(page.locator("#result tbody tr")).to_have_count(2)
    expect(leader(page)).to_contain_text("Heron 6; Avocet 6; Plover 6")


def test_a_button_among_all_the_sections_acts_on_its_own(page):
    rows = MISSPELT.replace("Ashe", "Ash").splitlines()
    major = "Major,1,Eve,Fay,1-0\nMajor,2,Fay,Gus,1-0\nMajor,3,Gus,Eve,0-1\n"
    text = f"Section,{rows[0]}\n{major}" + "".join(f"Minor,{row}\n" for row in rows[1:])
    choose(page, "games.csv", text.encode())
    switch(page, "All sections")
    press(page, "They are the same player")
    expect(page.locator("#result tbody tr")).to_have_count(4)
    expect(leader(page)).to_contain_text("Müller; A=1")


def test_a_tried_result_keeps_to_its_game_when_spellings_are_merged(page):
    """Merging Ben takes a row away, so that Cy and Di get other numbers."""
    choose(page, "games.csv", MISSPELT.replace("Mueller", "Müller").encode())
    tab(page, "Compare")
    page.get_by_label("Find results that would change").check()
    row = page.locator("#result tr", has_text="Cy (").filter(has_text="Di (")
    row.get_by_role("button", name="Try 0-1").click()
    expect(page.locator("#result h1")).to_contain_text("standings")
    press(page, "They are the same player")
    expect(page.locator("#result tbody tr")).to_have_count(4)
    expect(page.locator("#result")).to_contain_text("Cy against Di is set to 0-1")


def test_a_refusal_among_all_the_sections_leads_to_its_own(page):
    header = "Section,Round,White,Black,Result\n"
    choose(page, "games.csv", f"{header}A,1,Eve,Fay,1-0\nB,1,Gus,Hal,1-0\n".encode())
    switch(page, "B")
    more_options(page).get_by_label("Spellings to merge").fill("Gus=Hal")
    page.keyboard.press("Tab")
    expect(page.locator("#problem")).to_contain_text("they met")
    switch(page, "A")
    switch(page, "All sections")
    expect(page.locator("#problem")).to_contain_text("Section B")
    press(page, "Spellings to merge")
    expect(page.get_by_label("Spellings to merge")).to_have_value("Gus=Hal")


def test_a_missing_round_is_tried_as_a_bye(page):
    games = GAMES + "3,Müller,Di,1-0\n3,Ben,Cy,1-0\n2,Eve,Fay,1-0\n3,Fay,Eve,0-1\n1,Fay,,bye\n"
    choose(page, "games.csv", games.encode())
    press(page, "Try it as a half-point bye")
    expect(page.locator("#result tbody tr", has_text="Eve")).to_contain_text("2.5")


def test_the_games_of_a_play_off_stay_out(page):
    games = GAMES + "3,Müller,Di,1-0\n3,Ben,Cy,1-0\nPlay-off,Müller,Ben,1-0\n"
    choose(page, "games.csv", games.encode())
    press(page, "Enter the order after the play-off")
    expect(page.locator("#decision-what")).to_have_value("play_off")
    press(page, "They stay out")
    expect(page.locator("#result")).not_to_contain_text("play-off")
    expect(leader(page)).to_contain_text("Müller")
    switch(page, "Ask again about the games left out")
    expect(page.locator(".warnings")).to_contain_text("play-off games")


def test_an_event_that_no_trf_can_hold_leads_to_the_list_of_games(page):
    choose(page, "games.csv", b"White,Black,Result\nAnn,Ben,1-0\nBen,Cy,1-0\nCy,Ann,0-1\n")
    page.get_by_text("Download", exact=True).click()
    page.locator("#downloads").get_by_role("button", name="TRF26").click()
    with page.expect_download() as started:
        press(page, "List of games")
    assert started.value.suggested_filename.endswith(".csv")
