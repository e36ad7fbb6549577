"""The editor of the prizes, and the questions that it asks."""

import json
import tomllib

from playwright.sync_api import expect

from tests.browsing import assert_usable
from tests.page.desk import (
    OPEN,
    choose,
    choose_bare_games,
    download,
    drop,
    facts,
    more_options,
    ranked,
    settings,
    tab,
)
from tests.support import run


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
    more_options(page)
    page.get_by_label("Rank the players of the teams").check()
    page.get_by_label("Only the players of board").fill("2")
    page.keyboard.press("Enter")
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
    page.get_by_label("Ages count on").first.fill("2026-01-01")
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
