"""The page keeps work, puts files where they belong, edits prizes, and fits a phone and paper."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browsing import assert_usable, names
from tests.server.test_page import OPEN, choose, download, facts, ranked, tab
from tests.support import generated_trf, run

SMALL_PHONE = {"width": 360, "height": 700}
GAMES = "Round,White,Black,Result\n1,Müller,Ben,1-0\n1,Cy,Di,1-0\n2,Müller,Cy,1-0\n2,Ben,Di,1-0\n"


@pytest.fixture
def page(visit, server):
    return visit(server.url)


def drop(page, *files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(script, [list(each) for each in files])


def test_work_outlasts_a_reload_back_and_another_event(page):
    choose(page, "open.trf", OPEN)
    page.get_by_role("button", name="½–½").click()
    page.get_by_label("Rank after").select_option("7")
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


def test_a_file_goes_where_it_belongs_or_changes_nothing(page, tmp_path):
    choose(page, "open.trf", OPEN)
    page.get_by_role("button", name="½–½").click()
    expect(page.locator(".warnings")).to_contain_text("What if")
    for wrong in ("milk and eggs", OPEN.decode().replace("6.0    1", "5.0    1")):
        drop(page, (f"{len(wrong)}.txt", wrong))
        expect(page.get_by_role("alert")).to_contain_text(f"{len(wrong)}.txt was not opened")
        expect(page.locator(".warnings")).to_contain_text("What if")
    drop(page, ("schools.csv", "Name,School\nHeron,Lincoln\nAvocet,Riverside\n"))
    expect(page.locator("#status")).to_contain_text("schools.csv is in use as “Entry list”")
    drop(page, ("table.csv", run("standings", "example:open", "--format", "csv").stdout))
    expect(page.locator("#status")).to_contain_text("table.csv is in use as “The published table")
    drop(page, ("open.trf", OPEN.decode().replace("Marsh", "Fen")))
    expect(page.locator("#result h1")).to_contain_text("Fen Open")
    expect(page.locator("#changes li")).to_have_count(1)

    tab(page, "Prizes")
    page.get_by_label("A tie shares them").select_option("equal")
    for amount in (600, 900):  # the same file, edited
        (tmp_path / "prizes.toml").write_text(f"places = [{amount}]")
        page.get_by_label("Or from a file").set_input_files(tmp_path / "prizes.toml")
        expect(page.locator("#result .lead")).to_contain_text(f"fund of {amount}")


def test_pasted_text_is_edited_in_place_and_a_search_stays(page):
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
    }"""
    page.evaluate(paste, GAMES.replace("Di,1-0", "Di,7-3", 1))
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    expect(page.locator("#paste pre")).to_have_text("1 2 3 4 5 6")
    page.locator("#pasted").fill(GAMES)
    page.get_by_role("button", name="Rank it").click()
    page.get_by_role("button", name="Edit", exact=True).click()
    page.locator("#pasted").fill(GAMES.replace("Ben,1-0", "Ben,1/2-1/2"))
    page.get_by_role("button", name="Rank it").click()
    expect(page.locator(".standings .points")).to_have_text(["1.5", "1.5", "1", "0"])
    page.get_by_label("Find a player").fill("mueller")
    page.get_by_label("Rank after").select_option("1")
    expect(page.locator("#result h1")).to_contain_text("after round 1")
    expect(page.locator(".standings tbody th:visible button")).to_have_text(["Müller"])


def test_prizes_are_edited_saved_in_an_event_file_and_opened_again(page, tmp_path):
    choose(page, "marsh.trf", OPEN)
    page.get_by_label("Rulebook").select_option("fide-2024")
    tab(page, "Prizes")
    page.get_by_label("Prizes, from first down").fill("300 200 100")
    page.get_by_label("A tie shares them").select_option("equal")
    page.get_by_role("button", name="Add a category").click()
    page.get_by_label("Category’s name").fill('Best "junior"')
    page.get_by_label("Cash", exact=True).fill("60")
    page.get_by_label("Younger than").fill("18")
    page.get_by_label("Rated under").fill("2000")
    page.keyboard.press("Tab")
    expect(page.locator("#result h1")).to_have_text("May the unrated win a rating prize?")
    page.locator("[data-fund=unrated]").select_option("false")
    expect(page.locator("#result h1")).to_have_text("On which day do ages count?")
    page.get_by_label("Ages count on").fill("2026-01-01")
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


def test_a_changed_match_waits_while_the_players_are_shown(page):
    page.click("[data-example=league]")
    page.get_by_role("button", name="0–4").click()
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
    page.locator("#what-if").get_by_role("button", name="0–1").click()
    expect(page.locator(".standings tbody th button").first).to_have_text("Bob")
    section("Minor", "Cy")
    section("Open", "Bob")


def test_a_link_is_sent_in_place_of_a_file(page):
    page.get_by_label("Link to an event").fill("nonsense")
    page.get_by_role("button", name="Open link").click()
    expect(page.get_by_role("alert")).to_contain_text("chess-results")
    assert_usable(page)
    # An example stands in for the site, so nothing is fetched.
    page.route(
        "**/page/*link=nonsense*",
        lambda route: route.continue_(
            url=route.request.url.replace("link=nonsense", "example=open")
        ),
    )
    page.get_by_role("button", name="Open link").click()
    expect(page.locator("#result h1")).to_contain_text("Marsh Open")


def test_a_phone_shows_what_decides(visit, server, tmp_path):
    page = visit(server.url, SMALL_PHONE)
    page.click("[data-example=open]")
    expect(page.locator(".standings")).to_be_visible()
    page.get_by_text("Tie-breaks, rules and results").click()
    for code in ("KS", "WIN", "PS"):
        page.get_by_label("Tie-break to add").select_option(code)
        page.get_by_role("button", name="Add", exact=True).scroll_into_view_if_needed()
        box = page.get_by_role("button", name="Add", exact=True).bounding_box()
        page.mouse.dblclick(box["x"] + box["width"] - 15, box["y"] + 15)
        expect(facts(page)).to_contain_text(code)
    expect(facts(page)).to_contain_text("DE KS WIN PS")
    page.get_by_text("Tie-breaks, rules and results").click()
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
    expect(row.locator("> :visible")).to_have_count(10)
    expect(page.locator("#status")).to_be_empty()  # the notice has gone by itself


def test_a_long_crosstable_fits_the_paper(visit, tmp_path):
    (tmp_path / "long.trf").write_text(generated_trf(120, 21))
    run("standings", tmp_path / "long.trf", "--crosstable", "-o", tmp_path / "long.html")
    # A4 on its side, less the margins.
    page = visit((tmp_path / "long.html").as_uri(), {"width": 1016, "height": 688})
    page.emulate_media(media="print")
    assert page.evaluate("document.querySelector('.standings').offsetWidth") <= 1016
    page.pdf(path=tmp_path / "long.pdf", format="A4", prefer_css_page_size=True)
