"""Every view fits its screen."""

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable
from tests.page.desk import facts, ranked, settings, tab


@pytest.mark.parametrize(
    ("scheme", "views"),
    # The reports' own tests take every article to a phone.
    [("light", "Outlook Standings"), ("dark", "Outlook Compare Audit Standings")],
)
def test_every_view_is_usable(visit, url, viewport, scheme, views):
    page = visit(url, viewport, color_scheme=scheme)
    assert_usable(page)
    page.click("[data-example=last-round]")
    for view in views.split():
        tab(page, view)
        expect(page.locator("#result .report, [role=alert]:visible")).to_be_visible()
        if view == "Standings":
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_usable(page)


def test_a_phone_shows_what_decides(visit, url, tmp_path):
    page = visit(url, PHONE)
    page.click("[data-example=open]")
    expect(page.locator(".standings")).to_be_visible()
    page.get_by_text("Tie-breaks and rules").click()
    for code in ("KS", "WIN", "PS"):
        settings(page).get_by_label("Tie-break to add").select_option(code)
        page.get_by_role("button", name="Add", exact=True).scroll_into_view_if_needed()
        box = page.get_by_role("button", name="Add", exact=True).bounding_box()
        page.mouse.dblclick(box["x"] + box["width"] - 15, box["y"] + 15)
        expect(facts(page)).to_contain_text(code)
    expect(facts(page)).to_contain_text("DE KS WIN PS")
    page.get_by_text("Tie-breaks and rules").click()
    second = ranked("example:open")[1]
    row = page.locator(".standings tbody tr").nth(1)
    expect(row.locator("> :visible")).to_have_count(4)
    expect(row.locator("[data-decides]")).to_have_attribute("data-decides", second["decided_by"])
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    row.locator("mark").scroll_into_view_if_needed()
    expect(row.locator("mark")).to_be_in_viewport(ratio=1)
    page.locator(".standings tbody tr").last.scroll_into_view_if_needed()
    expect(page.locator(".standings thead")).to_be_in_viewport()
    assert_usable(page)
    page.get_by_role("button", name="Show all columns").click()
    expect(row.locator("> :not(:visible)")).to_have_count(0)
    expect(page.locator("#status")).to_be_empty()  # the notice has gone by itself
