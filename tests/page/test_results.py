"""Entering results as they come in."""

import re

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, names
from tests.page.desk import download, drop, game, ranked, results, settings, switch, tab

HEADINGS = "Round,White,Black,Result\n"


def enter(page, who, result):
    game(page, who).get_by_role("button", name=result).click()


def done(page):
    page.get_by_role("button", name="Done").click()


def order(page):
    return page.locator("#games .pair > span").all_text_contents()


def test_the_list_keeps_its_order_and_the_answer_stays_in_sight(page, viewport):
    page.click("[data-example=last-round]")
    answer = page.locator("#brief" if viewport == PHONE else "#result .lead")
    expect(results(page).locator(".game")).to_have_count(12)
    expect(answer).to_contain_text("12 games to go")
    before = order(page)
    assert before[:6] == ["Heron", "Kestrel", "Avocet", "Dunlin", "Plover", "Linnet"]

    last = page.locator("#games .game").last
    last.scroll_into_view_if_needed()
    where = last.bounding_box()
    last.get_by_role("button", name="0–1").click()
    expect(answer).to_contain_text("11 games to go")
    expect(answer).to_be_in_viewport()
    assert last.bounding_box() == where

    # The three leaders have 5 points each, and nobody else more than 4.
    enter(page, "Heron", "1–0")
    enter(page, "Avocet", "0–1")
    game(page, "Plover").get_by_role("combobox").select_option(label="0–1 by forfeit")
    expect(answer).to_contain_text("Heron is certain to finish first")
    expect(page.locator("#games .finished")).to_have_count(4)
    expect(page.get_by_label("Round of the games")).to_contain_text("Round 7: 8 to go")
    assert order(page) == before
    assert_usable(page)

    game(page, "Heron").get_by_role("combobox").select_option(label="Still playing, as in the file")
    expect(answer).to_contain_text("9 games to go")
    page.reload()
    expect(page.locator("#games .finished")).to_have_count(3)
    page.go_back()
    expect(page.locator("#entering")).to_be_hidden()
    expect(page.locator("#changes li")).to_have_count(3)


def test_a_bye_and_an_earlier_round_can_be_changed(page):
    games = "1,Ann,Müller,1-0\n1,Cy,,bye\n2,Cy,Ann,0-1\n2,Müller,,bye\n"
    drop(page, ("three.csv", HEADINGS + games))
    results(page).get_by_label("Round of the games").select_option("1")
    page.locator("#byes").get_by_label("Result: Cy").select_option(label="Half-point bye")
    page.get_by_label("Find a game").fill("mueller")
    expect(page.locator("#entering .game:visible")).to_have_count(1)
    done(page)
    expect(page.locator(".standings .points")).to_have_text(["2", "1", "0.5"])
    assert names(page) == ["Ann", "Müller", "Cy"]
    expect(page.locator("#changes")).to_contain_text("R1 Cy: Half-point bye")


def test_a_round_robins_games_can_be_entered_before_the_file_has_them(page):
    games = "1,Ann,Di,1-0\n1,Bob,Cy,1-0\n2,Di,Cy,1-0\n2,Ann,Bob,1/2-1/2\n"
    drop(page, ("four.csv", HEADINGS + games))
    settings(page).get_by_text("More options").click()
    page.get_by_role("combobox", name="System").select_option("round-robin")
    expect(results(page).get_by_label("Round of the games")).to_have_value("3")
    expect(page.locator("#unlisted")).to_be_visible()
    enter(page, "Ann – Cy", "0–1")
    enter(page, "Bob – Di", "1–0")
    done(page)
    expect(page.locator(".standings .points")).to_have_text(["2.5", "1.5", "1", "1"])
    assert names(page)[:2] == ["Bob", "Ann"]


def test_one_board_changes_its_match_and_once_official_its_players(page):
    page.click("[data-example=league]")
    match = results(page).locator(".match", has_text="Rowan")
    expect(match.get_by_label("Result: Birch – Rowan")).to_have_value("2-2")
    match.get_by_text("Boards: ½ ½ 0 1").click()
    enter(page, "Birch 1 – Rowan 1", "0–1")
    expect(match.get_by_label("Result: Birch – Rowan")).to_have_value("1.5-2.5")
    assert_usable(page)
    done(page)
    expect(page.locator(".standings .points").first).to_have_text("8")  # Rowan had 7

    def points(*more):
        return next(row["points"] for row in ranked(*more) if row["name"] == "Rowan 1")

    before = points("example:league", "--players")
    own = page.locator(".standings tr", has_text="Rowan 1").locator(".points")
    switch(page, "Players")
    expect(own).to_have_text(f"{before:g}")
    switch(page, "Teams")
    settings(page).get_by_role("button", name="Make official").click()
    expect(page.locator("#result")).not_to_contain_text("What if")
    switch(page, "Players")
    expect(own).to_have_text(f"{before + 0.5:g}")


def test_a_round_that_was_taken_back_is_open_in_the_list(page):
    page.click("[data-example=open]")
    tab(page, "Outlook")
    page.get_by_label("Take back the last round").check()
    expect(results(page).locator("#games .game")).not_to_have_count(0)
    expect(game(page, "Heron")).not_to_have_class(re.compile("finished"))
    enter(page, "Heron", "1–0")  # as it really ended
    expect(page.locator("#changes")).to_contain_text("R7 Heron 1–0 Kestrel")


def test_official_results_are_in_the_downloads_without_a_what_if(page):
    page.click("[data-example=last-round]")
    enter(page, "Avocet", "1–0")
    results(page).get_by_role("button", name="Make official").click()
    done(page)
    tab(page, "Standings")
    expect(page.locator(".standings tbody th button").first).to_have_text("Avocet")
    saved = download(page, "TRF26").path()
    assert "What if" not in saved.read_text("utf-8")
    assert [row["name"] for row in ranked(saved)] == names(page)
    assert 'corrections = ["7:3:6=1-0"]' in download(page, "Event file").path().read_text("utf-8")


def test_a_board_of_a_reopened_match_can_end_as_it_did(page):
    page.click("[data-example=league]")
    match = results(page).locator(".match", has_text="Rowan")
    match.get_by_label("Result: Birch – Rowan").select_option("*")
    match.get_by_text("Boards: · · · ·").click()
    enter(page, "Birch 2 – Rowan 2", "½–½")
    expect(match.locator("summary")).to_have_text("Boards: · ½ · ·")
