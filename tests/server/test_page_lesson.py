from playwright.sync_api import expect

from tests.server.test_page import choose_bare_games


def test_a_tiebreak_in_the_list_opens_into_its_worked_sum(visit, server):
    page = visit(server.url)
    choose_bare_games(page)
    page.get_by_role("button", name="How Sonneborn-Berger works").click()
    panel = page.get_by_role("dialog", name="Sonneborn-Berger")
    expect(panel).to_contain_text("1.5 + 0 + 1.5")
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_have_count(0)
