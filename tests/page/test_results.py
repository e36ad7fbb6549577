"""Entering results as they come in."""

from playwright.sync_api import expect

from tests.page.desk import facts, settings


def test_results_come_in_until_the_outlook_is_certain(page):
    page.click("[data-example=last-round]")
    expect(page.locator(".bars > span")).to_have_text(["Heron", "Avocet", "Plover"])
    for game, result, left in (("7:1:2", "1–0", 11), ("7:3:6", "0–1", 10), ("7:4:9", "0–1", 9)):
        options = page.locator("#game option").evaluate_all("all => all.map(each => each.value)")
        if game not in options:  # the leader has Black
            game, result = "7:{2}:{1}".format(*game.split(":")), result[::-1]
        settings(page).get_by_label("Game", exact=True).select_option(game)
        page.get_by_role("button", name=result, exact=True).click()
        expect(facts(page)).to_contain_text(f"{left} games")
    expect(page.locator("#result tr", has_text="Heron")).to_contain_text("certain")
    page.get_by_role("button", name="Undo").first.click()
    expect(facts(page)).to_contain_text("10 games")
