"""Work is never lost."""

from playwright.sync_api import expect

from tests.browsing import names
from tests.page.desk import OPEN, change_result, choose, settings, tab


def test_work_outlasts_a_reload_back_and_another_event(page):
    choose(page, "open.trf", OPEN)
    change_result(page, "Heron", "½–½")
    settings(page).get_by_label("Rank after").select_option("7")
    expect(page.locator(".warnings")).to_contain_text("What if")
    changed = names(page)
    page.reload()
    expect(page.locator(".warnings")).to_contain_text("What if")
    expect(page.get_by_label("Rank after")).to_have_value("7")
    assert names(page) == changed

    tab(page, "Prizes")
    page.go_back()
    page.get_by_role("button", name="Heron", exact=True).click()
    expect(page.locator("dialog .lead")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".standings")).to_be_visible()

    page.get_by_role("button", name="Open another").click()
    page.click("[data-example=league]")
    expect(page.locator("#result h1")).to_contain_text("League")
    page.get_by_role("button", name="Open another").click()
    page.locator(".resume", has_text="open.trf").click()
    expect(page.locator(".warnings")).to_contain_text("What if")
    assert names(page) == changed
    page.go_back()
    page.get_by_role("button", name="Forget open.trf").click()
    expect(page.locator(".resume")).to_have_count(1)
    page.reload()
    expect(page.locator(".resume")).to_contain_text(["league"])


def test_a_second_tab_does_not_undo_the_first(page):
    choose(page, "open.trf", OPEN)
    expect(page.locator(".standings")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(".resume").click()
    expect(other.locator(".standings")).to_be_visible()
    change_result(page, "Heron", "½–½")
    expect(page.locator(".warnings")).to_contain_text("1/2-1/2")
    change_result(other, "Heron", "0–1")
    expect(other.locator(".warnings")).to_contain_text("0-1")
    for each, result in ((page, "½–½"), (other, "0–1")):
        each.reload()
        expect(each.locator("#changes")).to_have_text(f"R7 Heron {result} Kestrel×")


def test_a_double_tap_takes_back_one_result(page):
    choose(page, "open.trf", OPEN)
    for who in ("Heron", "Avocet"):
        change_result(page, who, "½–½")
    expect(page.locator(".warnings li")).to_have_count(2)
    settings(page).get_by_role("button", name="Undo R7 Heron").dblclick()
    expect(page.locator(".warnings li")).to_have_count(1)
    expect(page.locator("#changes")).to_contain_text("Avocet")
