"""Teams, players, boards, schools, categories and sections."""

from playwright.sync_api import expect

from tests.page.desk import choose, settings


def test_a_changed_match_waits_while_the_players_are_shown(page):
    page.click("[data-example=league]")
    settings(page).get_by_role("button", name="0–4").click()
    page.get_by_role("button", name="Players", exact=True).click()
    expect(page.locator("#result")).to_contain_text("Alder 2")
    expect(page.locator("#result")).not_to_contain_text("What if")
    expect(page.locator("#changes")).to_contain_text("do not count in this view")
    page.get_by_role("button", name="Teams", exact=True).click()
    expect(page.locator(".warnings")).to_contain_text("is set to 0-4")


def test_a_changed_result_stays_in_its_section(page):
    games = "Section,Round,White,Black,Result\nOpen,1,Ann,Bob,1-0\nMinor,1,Cy,Di,1-0\n"
    choose(page, "two.csv", games.encode())

    def section(name, first):
        control = page.locator('[data-option="section"] input').first
        control.evaluate("(input, name) => (input.value = name)", name)
        control.dispatch_event("change")
        expect(page.locator(".standings tbody th button").first).to_have_text(first)

    expect(page.locator("#problem")).to_contain_text("Minor")
    section("Open", "Ann")
    settings(page).get_by_role("button", name="0–1").click()
    expect(page.locator(".standings tbody th button").first).to_have_text("Bob")
    section("Minor", "Cy")
    section("Open", "Bob")
