"""Files, links and pasted text come in, and go where they belong."""

from playwright.sync_api import expect

from tests.browsing import HOSTILE, assert_usable, hostile_games, names
from tests.page.desk import (
    GAMES,
    OPEN,
    change_result,
    choose,
    download,
    drop,
    more_options,
    settings,
    tab,
)
from tests.support import generated_trf, run


def test_an_error_in_the_file_brings_the_control_that_it_names(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "total.trf").write_bytes(OPEN.replace(b"6.0    1", b"5.0    1"))
    page.get_by_label("Choose a file").set_input_files("total.trf")
    problem = page.locator("#start").get_by_role("alert")
    expect(problem).to_contain_text("total.trf, line ")
    expect(problem).to_contain_text("“If points and results differ: Trust the results”")
    expect(problem).not_to_contain_text("--")
    assert_usable(page)
    problem.get_by_label("If points and results differ").select_option("results")
    expect(page.locator(".standings tbody .points").first).to_have_text("6")
    expect(page.locator("#in-use")).to_have_text("1 in use")

    choose(page, "open.trf", OPEN)  # no option outlives its file
    expect(page.locator("#source")).to_have_text("open.trf")
    expect(page.locator("#in-use")).to_be_empty()


def test_a_table_without_games_can_have_its_order_checked(page):
    choose(page, "places.csv", b"Rank,Name,Pts\n1,Ada,3\n2,Ben,4\n")
    tab(page, "Audit")
    expect(page.locator("#result")).to_contain_text("Ada (place 1)")


def test_a_dropped_file_with_hostile_names(page):
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, [HOSTILE[1] + ".csv", hostile_games()])
    expect(page.locator("#source")).to_have_text(HOSTILE[1] + ".csv")
    expect(page.locator(".standings")).to_be_visible()
    assert set(names(page)[:3]) == set(HOSTILE)
    change_result(page, HOSTILE[0], "½–½")
    expect(page.locator("#changes")).to_contain_text("alert(1)")
    expect(page.locator("#status")).to_contain_text("alert(1)")
    assert download(page, "CSV").suggested_filename == "img-src-x-onerror-alert-1-standings.csv"
    tab(page, "Outlook")
    page.get_by_label("Take back the last round").check()
    expect(page.locator(".bars")).to_contain_text("alert(1)")
    expect(page.locator("#desk img, #desk script")).to_have_count(0)


def test_a_file_past_the_limit_is_not_sent(page, tmp_path):
    (tmp_path / "huge.pgn").write_bytes(b" " * 20_000_001)
    page.get_by_label("Choose a file").set_input_files(tmp_path / "huge.pgn")
    expect(page.get_by_role("alert")).to_contain_text("larger than the limit of 20 MB")


def test_a_thousand_players(page):
    choose(page, "large.trf", generated_trf(1000, 11).encode())
    expect(page.locator(".standings tbody tr")).to_have_count(1000)
    page.locator(".standings tbody button").nth(700).click()
    expect(page.locator("dialog .lead")).to_contain_text("701st of 1000")


def test_a_file_goes_where_it_belongs_or_changes_nothing(page, tmp_path):
    choose(page, "open.trf", OPEN)
    change_result(page, "Heron", "½–½")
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
        page.get_by_label("Or from a prize file").set_input_files(tmp_path / "prizes.toml")
        expect(page.locator("#result .lead")).to_contain_text(f"fund of {amount}")


def test_a_keizer_event_takes_a_table_of_points_as_its_scores(page):
    choose(page, "ladder.csv", GAMES.encode())
    more_options(page).get_by_label("System").select_option("keizer")
    expect(page.locator(".warnings")).to_contain_text("No Keizer scores")
    drop(page, ("keizer.csv", "Name,Points\nDi,90\nCy,70\nBen,50\nMüller,30\n"))
    expect(page.locator(".standings tbody th button")).to_have_text(["Di", "Cy", "Ben", "Müller"])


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
    settings(page).get_by_label("Rank after").select_option("1")
    expect(page.locator("#result h1")).to_contain_text("after round 1")
    expect(page.locator(".standings tbody th:visible button")).to_have_text(["Müller"])


def test_a_link_is_sent_in_place_of_a_file(page):
    page.get_by_label("Link to an event").fill("nonsense")
    page.get_by_role("button", name="Open link").click()
    expect(page.get_by_role("alert")).to_contain_text("chess-results")
    assert_usable(page)


def test_the_site_links_to_the_page_to_save_and_never_to_what_was_typed(visit, site_url, viewport):
    page = visit(site_url, viewport)
    alert = page.get_by_role("alert")
    page.get_by_label("Link to an event").fill("https://example.org/tnr7.aspx")
    page.get_by_role("button", name="Open link").click()
    expect(alert).to_contain_text("https://example.org/tnr7.aspx")
    expect(alert.get_by_role("link")).to_have_count(0)
    page.get_by_label("Link to an event").fill("s2.chess-results.com/tnr7.aspx?art=1")
    page.get_by_role("button", name="Open link").click()
    crosstable = "https://chess-results.com/tnr7.aspx?lan=1&art=5&turdet=YES&zeilen=99999"
    expect(alert.get_by_role("link")).to_have_attribute("href", crosstable)
    assert_usable(page)


def test_a_link_is_opened_like_a_file(visit, server):
    """An example stands in for the other site, so nothing is fetched."""
    page = visit(server.url)
    page.get_by_label("Link to an event").fill("nonsense")
    page.route(
        "**/page/*link=nonsense*",
        lambda route: route.continue_(
            url=route.request.url.replace("link=nonsense", "example=open")
        ),
    )
    page.get_by_role("button", name="Open link").click()
    expect(page.locator("#result h1")).to_contain_text("Marsh Open")
