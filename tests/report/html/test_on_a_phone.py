"""At 360 px every table shows whole figures, under headings that stay."""

import shlex

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable
from tests.report.test_paper import SIX, with_long_names
from tests.support import generated_trf, run

# Each word that is shown lies inside its cell and its table, and no figure is split over lines.
CUT = """() => [...document.querySelectorAll(".sheet :is(tbody, tfoot) tr > *")].flatMap((cell) => {
    const [own, sheet] = [cell, cell.closest(".sheet")].map((e) => e.getBoundingClientRect());
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), cut = [];
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const boxes = [...range.getClientRects()];
        const [left, right] = [Math.max(own.left, sheet.left), Math.min(own.right, sheet.right)];
        const out = boxes.some((box) => box.left < left - 1 || box.right > right + 1);
        if (out || (boxes.length > 1 && /^[\\d.]+%?$/.test(word[0]))) cut.push(word[0]);
    }
    return cut;
})"""
LINES_OF_PARTS = """(name) => [...name.childNodes].filter((n) => n.data?.trim()).map((text) => {
    const range = new Range();
    range.selectNodeContents(text);
    return range.getClientRects().length;
})"""
FIRST_LINE = """(row) => {
    const name = row.querySelector("[data-fit=name]").getBoundingClientRect();
    const beside = (cell) => cell.offsetWidth && cell.getBoundingClientRect().top < name.bottom - 1;
    const headings = row.closest("table").tHead.rows[0].cells;
    return [...row.cells].filter(beside).map((c) => headings[c.cellIndex].firstChild.textContent);
}"""


@pytest.fixture
def phone(visit, tmp_path):
    (tmp_path / "open.trf").write_text(with_long_names(generated_trf(40, 9)))

    def open_report(command):
        event = shlex.quote(str(tmp_path / "open.trf"))
        given = command.replace("LONG", f"{event} -t '{SIX}' --unrated 1400")
        run(*shlex.split(given), "-o", tmp_path / "report.html")
        return visit((tmp_path / "report.html").as_uri(), PHONE)

    return open_report


def assert_headings_stay(page):
    table = page.locator("table").first
    table.locator("tbody tr").last.evaluate("row => row.scrollIntoView({block: 'center'})")
    expect(table.locator("thead")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("options", ["", "--crosstable"])
@pytest.mark.parametrize(
    ("event", "points"), [("LONG", "Pts"), ("example:league -t 'MPvGP EDE EMGSB/C1 SSSC'", "MP")]
)
def test_the_standings_show_what_decides(phone, event, points, options):
    page = phone(f"standings {event} {options}")
    row = page.locator("tbody tr:has(mark)").first
    decides = row.locator("[data-decides]").get_attribute("data-decides")
    assert row.evaluate(FIRST_LINE) == ["Rank", "Name", points, decides]
    for _ in ("in brief", "with all columns"):
        assert page.evaluate(CUT) == []
        assert_headings_stay(page)
        page.locator("[data-columns]").click()
    page.get_by_role("button", name="Show all columns").click()
    expect(row.locator("td").last).to_be_visible()
    assert_usable(page)


def test_a_name_without_blanks_breaks_at_its_comma(visit, tmp_path):
    games, report = tmp_path / "games.csv", tmp_path / "report.html"
    pair = '"Featherstone,Wilhelmina","Marchbanks,Bartholomew"'
    games.write_text(f"Round,White,Black,Result\n1,{pair},1-0\n2,{pair},0-1\n")
    run("standings", games, "-t", "BH SB WIN PS", "-o", report)
    page = visit(report.as_uri(), PHONE)
    page.get_by_role("button", name="Featherstone,Wilhelmina").click()
    page.locator("dialog details:not([open]) > summary").first.click()
    for name in (".standings tbody th button", ".terms:visible tbody td:nth-child(2)"):
        assert page.locator(name).first.evaluate(LINES_OF_PARTS) == [1, 1]


def test_a_table_that_fits_also_shows_start_number_and_rating_on_request(phone):
    page = phone("standings example:open -t BH")
    shown = page.locator("tbody tr").first.locator("> :visible")
    expect(shown).to_have_count(4)
    page.get_by_role("button", name="Show all columns").click()
    expect(shown).to_have_count(6)
    assert page.evaluate(CUT) == []


@pytest.mark.parametrize(
    ("command", "in_sight"),
    [
        ("standings LONG --category U2600 --crosstable", "Rank Name Pts"),
        ("standings example:league --players --board 1", "Rank Name Pts"),
        ("standings example:league --players --clubs 2", "Rank Club Pts"),
        ("prizes LONG --fund 100000,50000,2500 --method hort", "Rank Name Amount"),
        ("outlook example:last-round --top 5", "Name Chance"),
        ("audit example:published", "Column"),
        ("compare LONG", "Rules"),
    ],
)
def test_no_other_table_scrolls_sideways(phone, command, in_sight):
    page = phone(command)
    first_line = page.locator("tbody tr").first.evaluate(FIRST_LINE)
    assert set(in_sight.split()) <= {heading.strip() for heading in first_line}
    if page.locator(".standings").count():  # these open without start number and rating
        page.get_by_role("button", name="Show all columns").click()
    assert page.evaluate(CUT) == []
    expect(page.locator("tbody td:not(:empty):not(:visible)")).to_have_count(0)
    assert_headings_stay(page)
