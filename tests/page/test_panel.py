"""A player's panel, and the page on paper."""

from playwright.sync_api import expect

from tests.analysis.test_doubts import EIGHT_AS_CSV
from tests.page.desk import change_result, choose, facts, more_options
from tests.report.test_paper import printed, squeezed
from tests.support import generated_trf


def test_a_panel_carries_the_warnings_that_bear_on_it(page):
    def panel_of(name):
        page.locator(".standings").get_by_role("button", name=name).click()
        expect(page.locator("dialog.working .lead")).to_contain_text(name)
        said = " ".join(page.get_by_role("note", name="Warnings").all_text_contents())
        page.get_by_role("button", name="Close").click()
        return said

    choose(page, "games.csv", EIGHT_AS_CSV.encode())
    expect(page.locator(".report .warnings")).to_contain_text("our guess")
    # The list is a guess, which cannot matter to one who is alone on their score.
    assert "our guess" in panel_of("Bob") and "our guess" not in panel_of("Ann")
    change_result(page, "Gus", "0–1")
    expect(facts(page)).to_contain_text("WHAT-IF")
    said = panel_of("Gus")  # now alone on 0
    assert "What if" in said and "--" not in said
    assert "What if" not in panel_of("Ann")


def test_a_long_crosstable_prints_whole(page, tmp_path):
    choose(page, "long.trf", generated_trf(40, 21).encode())
    more_options(page).locator("[data-option=crosstable] input").check()
    expect(page.locator(".standings thead")).to_contain_text("R21")
    rows = page.locator(".standings tbody tr").all_text_contents()
    sheets, size = printed(page, tmp_path / "page.pdf", "A4")
    assert size >= 5.5 and len(rows) == 40
    assert [row for row in rows if squeezed(row) not in "".join(sheets)] == []
