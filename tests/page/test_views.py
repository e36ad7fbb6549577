"""Teams, players, boards, schools, categories and sections."""

import json

from playwright.sync_api import expect

from tests.browsing import assert_usable
from tests.page.desk import (
    GAMES,
    change_result,
    download,
    drop,
    facts,
    more_options,
    settings,
    switch,
    tab,
)

PUPILS = "Name,School,Born\nMüller,Lincoln,2010\nBen,Elm,2018\nCy,Elm,2017\nDi,Lincoln,2018\n"
SECTIONS = "Section,Round,White,Black,Result\nOpen,1,Ann,Bob,1-0\nMinor,1,Cy,Di,1-0\n"


def rows(page):
    return page.locator("#result table").first.locator("tbody tr")


def test_a_changed_match_waits_while_the_players_are_shown(page):
    page.click("[data-example=league]")
    change_result(page, "Rowan", "0–4")
    switch(page, "Players")
    expect(page.locator("#result")).to_contain_text("Alder 2")
    expect(page.locator("#result")).not_to_contain_text("What if")
    expect(page.locator("#changes")).to_contain_text("do not count in this view")
    switch(page, "Teams")
    expect(page.locator(".warnings")).to_contain_text("is set to 0-4")


def test_a_board_waits_while_the_teams_are_shown(page):
    page.click("[data-example=league]")
    switch(page, "Boards")
    page.get_by_role("combobox", name="Board", exact=True).select_option("2")
    expect(page.locator("#result h1")).to_contain_text("oard 2")
    expect(rows(page).filter(has_text="Alder")).to_contain_text("Alder 2")
    assert_usable(page)
    switch(page, "Teams")
    expect(rows(page)).to_contain_text(["Rowan", "Alder"])
    for view in ("Compare", "Outlook", "Standings"):
        tab(page, view)
        expect(page.locator("#result .report")).to_be_visible()
    switch(page, "Boards")
    expect(page.locator("#result h1")).to_contain_text("oard 2")


def test_schools_and_categories_are_a_switch_away(page):
    drop(page, ("games.csv", GAMES))  # Müller 2, Ben 1, Cy 1, Di 0
    more_options(page).get_by_label("Show each round’s result").check()
    drop(page, ("pupils.csv", PUPILS))
    expect(page.locator("#status")).to_contain_text("Entry list")
    switch(page, "Schools")  # which have no rounds to show
    page.locator("#switches").get_by_label("Scores that count").fill("1")
    page.keyboard.press("Enter")
    expect(rows(page)).to_contain_text(["Müller 2", "Elm"])
    expect(rows(page).first).not_to_contain_text("Di")
    assert json.loads(download(page, "JSON").path().read_text("utf-8"))["best"] == 1

    switch(page, "Categories")
    page.get_by_role("combobox", name="School or club").select_option(label="Lincoln")
    expect(rows(page)).to_contain_text(["Müller", "Di"])
    page.get_by_role("button", name="Di", exact=True).click()
    expect(page.locator("dialog .lead")).to_contain_text("Müller is ahead of Di")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("combobox", name="Age", exact=True).select_option(label="Under 10")
    expect(page.locator("#problem.question")).to_contain_text("day on which ages count")
    page.locator("#switches").get_by_label("Ages count on").fill("2026-01-01")
    expect(rows(page)).to_have_count(1)
    expect(rows(page)).to_contain_text(["Di"])
    assert_usable(page)
    switch(page, "Players")
    expect(rows(page)).to_have_count(4)


def test_each_section_has_its_own_results_and_list(page):
    drop(page, ("two.csv", SECTIONS))
    change_result(page, "Ann", "0–1")
    expect(rows(page)).to_contain_text(["Bob", "Ann"])
    more_options(page).get_by_label("Tie-break codes").fill("WIN")
    page.keyboard.press("Enter")
    expect(facts(page)).to_contain_text("WIN")
    switch(page, "Minor")
    expect(rows(page)).to_contain_text(["Cy", "Di"])
    expect(facts(page)).not_to_contain_text("WIN")
    switch(page, "Open")
    settings(page).get_by_role("button", name="Give every section").click()
    switch(page, "Minor")
    expect(rows(page)).to_contain_text(["Cy", "Di"])
    expect(facts(page)).to_contain_text("WIN")
    page.reload()
    switch(page, "Open")
    expect(rows(page)).to_contain_text(["Bob", "Ann"])

    settings(page).get_by_role("button", name="Make official").click()
    switch(page, "All sections")
    expect(page.locator("#result h1")).to_contain_text(["Open", "Minor"])
    assert_usable(page)
    saved = json.loads(download(page, "JSON").path().read_text("utf-8"))["sections"]
    assert [each["standings"][0]["name"] for each in saved] == ["Bob", "Cy"]


def test_a_newer_file_keeps_what_was_entered_though_its_rows_have_moved(page):
    drop(page, ("games.csv", GAMES))
    change_result(page, "Müller", "0–1")  # Cy has 2
    expect(rows(page).first).to_contain_text("Cy")
    drop(page, ("games (1).csv", GAMES.replace("Result\n", "Result\n1,Abe,Al,0-0\n")))
    expect(rows(page)).to_have_count(6)
    expect(rows(page).first).to_contain_text("Cy")
    expect(page.locator("#changes")).to_contain_text("R2 Müller 0–1 Cy")
