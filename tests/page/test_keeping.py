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
