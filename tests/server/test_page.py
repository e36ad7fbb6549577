"""The page, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browsing import DESKTOP, HOSTILE, PHONE, assert_usable, hostile_games, names
from tests.support import CASES, corpus, generated_trf, run
from tiebreak.examples import example
from tools import screenshot

OPEN = example("open").path.read_bytes()


@pytest.fixture
def page(visit, server):
    return visit(server.url)


def upload(control, name, content):
    control.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def choose(page, name, content):
    upload(page.get_by_label("Choose a file"), name, content)


def choose_bare_games(page):
    """A list of games states no tie-breaks."""
    choose(page, "games.csv", run("convert", "example:open", "--format", "csv").stdout.encode())


def facts(page):
    return page.locator("#result .facts")


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def download(page, label):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as started:
        page.locator("#downloads").get_by_role("button", name=label).click()
    return started.value


def ranked(*args):
    return json.loads(run("standings", *args, "--format", "json").stdout)["standings"]


def test_from_a_real_workbook_to_a_report_on_disk(page, visit, tmp_path):
    workbook = corpus("chess-results-xlsx/keshmat-2024-07-rapid.xlsx")
    page.get_by_label("Choose a file").set_input_files(workbook)
    expect(facts(page)).to_contain_text("as published")
    page.get_by_label("Rulebook").select_option("fide-2023")
    expect(facts(page)).to_contain_text("fide-2023")
    first = names(page)
    assert len(first) == 91

    page.get_by_role("button", name=first[1]).click()
    newer = ("--rules", "fide-2023")
    why = json.loads(run("explain", workbook, first[1], *newer, "--format", "json").stdout)
    expect(page.locator("dialog .lead")).to_have_text(f"{first[1]} is 2nd of 91, with 6 points.")
    said = [*why["reasons"], "are our guess", *why["details"]]
    expect(page.locator("dialog .reasons li")).to_contain_text(said)
    page.get_by_role("button", name="Close").click()

    page.get_by_label("Rulebook").select_option("fide-2009")
    expect(facts(page)).to_contain_text("fide-2009")
    older = ranked(workbook, "--rules", "fide-2009")
    assert first != names(page) == [row["name"] for row in older]
    was = {row["number"]: row["rank"] for row in ranked(workbook, *newer)}
    moved = sum(was[row["number"]] != row["rank"] for row in older)
    expect(page.locator(".move")).to_have_count(moved)
    expect(page.locator("#status")).to_contain_text(f"{moved} moved")

    tab(page, "Audit")  # the corpus records the virtual opponent for this column
    row = page.locator("#result tr", has_text="TB2").first
    expect(row).to_contain_text("BH/C1")
    expect(row).to_contain_text("fide-2009")

    tab(page, "Standings")
    expect(page.locator(".standings")).to_be_visible()
    game = page.get_by_label("Game", exact=True).input_value()
    assert game.startswith("7:")
    upset = "0-1" if game.startswith("7:1:") else "1-0"  # the winner loses
    page.get_by_role("button", name=upset.replace("-", "–")).click()
    expect(page.locator(".warnings")).to_contain_text("What if: round 7")
    changed = names(page)
    what_if = ranked(workbook, "--rules", "fide-2009", "--set", f"{game}={upset}")
    assert [row["name"] for row in older] != changed == [row["name"] for row in what_if]

    saved = download(page, "Report")
    assert saved.suggested_filename == "keshmat-2024-07-rapid-standings.html"
    saved.save_as(tmp_path / "report.html")
    report = visit((tmp_path / "report.html").as_uri(), offline=True)
    assert names(report) == changed
    expect(report.locator(".warnings")).to_contain_text("What if: round 7")
    report.get_by_role("button", name=changed[0]).click()
    expect(report.locator(".lead")).to_contain_text(f"{changed[0]} is 1st")


def test_the_list_is_edited_by_keyboard(page):
    page.locator("[data-example=open]").press("Enter")
    up = page.get_by_role("button", name="Move Sonneborn-Berger up")
    up.press("Enter")
    expect(facts(page)).to_contain_text("BH/C1 SB BH DE")
    page.keyboard.press("Space")  # the focus has followed it
    expect(facts(page)).to_contain_text("SB BH/C1 BH DE")
    page.get_by_role("button", name="Remove Buchholz Cut-1").press("Enter")
    expect(page.get_by_label("Tie-break to add")).to_be_focused()
    page.keyboard.type("Koya")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(facts(page)).to_contain_text("SB BH DE KS")
    assert names(page) == [row["name"] for row in ranked("example:open", "-t", "SB BH DE KS")]
    page.get_by_role("button", name="Reset").press("Enter")
    expect(facts(page)).to_contain_text("BH/C1 BH SB DE")
    page.get_by_label("Rank after").select_option("3")
    expect(page.locator("#result h1")).to_contain_text("after round 3")
    page.get_by_role("tab", name="Standings").press("ArrowRight")
    expect(page.get_by_role("tab", name="Audit")).to_have_attribute("aria-selected", "true")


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


def test_an_error_in_an_option_stands_beside_it_and_takes_the_table_away(page):
    page.get_by_role("button", name="Paste a table").click()
    page.locator("#paste textarea").fill("Round\tWhite\tBlack\tResult\n1\tAda\tBen\t1-0\n")
    page.get_by_role("button", name="Rank it").click()
    page.get_by_label("Tie-break to add").select_option("ARO")
    page.get_by_role("button", name="Add", exact=True).click()
    problem = page.locator("#list + [role=alert]")
    expect(problem).to_contain_text("needs ratings")
    expect(page.locator(".standings")).to_have_count(0)
    problem.get_by_role("button", name="The unrated count as").click()
    expect(problem.get_by_label("The unrated count as")).to_be_focused()
    ratings = b"Name,Rating\nAda,1500\nBen,1723\n"
    upload(problem.get_by_label("Ratings from a second file"), "ratings.csv", ratings)
    expect(page.locator(".standings tbody td:last-child")).to_have_text(["1723", "1500"])


def test_a_table_without_games_can_have_its_order_checked(page):
    choose(page, "places.csv", b"Rank,Name,Pts\n1,Ada,3\n2,Ben,4\n")
    tab(page, "Audit")
    expect(page.locator("#result")).to_contain_text("Ada (place 1)")


def test_an_audit_against_a_second_file(page):
    page.get_by_label("Choose a file").set_input_files(CASES / "walkover.trf")
    tab(page, "Audit")
    page.get_by_text("More options").click()
    page.get_by_label("The published table").set_input_files(CASES / "walkover.published.csv")
    expect(page.locator("#result table").first).to_contain_text("draw-against-self")
    found = json.loads(download(page, "JSON").path().read_text())
    assert found["columns"][0]["fits"][0]["rules"] == "draw-against-self"


def test_a_warning_names_the_control_and_not_the_flag(page):
    choose_bare_games(page)
    warnings = page.locator(".warnings")
    expect(warnings).to_contain_text("Give the event's own with “Tie-breaks, in order”.")
    warnings.get_by_role("button").click()
    expect(page.get_by_label("Tie-break to add")).to_be_focused()
    teams = corpus("trf/crete-friendship-cup-2024-teams.trf")
    page.get_by_label("Choose a file").set_input_files(teams)
    expect(warnings).to_contain_text("give “If points and results differ: Trust the results”.")


def test_the_result_that_an_audit_suspects_can_be_tried(page):
    table = run("standings", "example:open", "--set", "1:1:13=1/2-1/2", "--format", "csv").stdout
    page.click("[data-example=open]")
    tab(page, "Audit")
    upload(page.get_by_label("The published table"), "table.csv", table.encode())
    page.get_by_role("button", name="Change a result: 1:").click()
    expect(page.locator("#result .lead")).to_contain_text("The table is accounted for")
    expect(page.locator("#changes")).to_contain_text("R1 Gannet ½–½ Heron")


def test_results_come_in_until_the_outlook_is_certain(page):
    page.click("[data-example=last-round]")
    expect(page.locator(".bars > span")).to_have_text(["Heron", "Avocet", "Plover"])
    for game, result, left in (("7:1:2", "1–0", 11), ("7:3:6", "0–1", 10), ("7:4:9", "0–1", 9)):
        options = page.locator("#game option").evaluate_all("all => all.map(each => each.value)")
        if game not in options:  # the leader has Black
            game, result = "7:{2}:{1}".format(*game.split(":")), result[::-1]
        page.get_by_label("Game", exact=True).select_option(game)
        page.get_by_role("button", name=result, exact=True).click()
        expect(facts(page)).to_contain_text(f"{left} games")
    expect(page.locator("#result tr", has_text="Heron")).to_contain_text("certain")
    page.get_by_role("button", name="Undo").first.click()
    expect(facts(page)).to_contain_text("10 games")


def test_prizes_wait_until_the_list_is_confirmed(page):
    choose_bare_games(page)
    tab(page, "Prizes")
    expect(page.get_by_role("heading", name="What are the prizes?")).to_be_visible()
    page.get_by_label("Prizes, from first down").fill("300 200 100")
    page.get_by_label("A tie shares them").select_option("hort")
    page.get_by_role("button", name="The list is BH/C1 BH SB DE").click()
    # Hort: half of the own prize, and a third of the other halves.
    expect(page.locator("#result tr", has_text="Heron").first).to_contain_text("250")


def test_prizes_remember_the_chosen_board(page):
    page.click("[data-example=league]")
    page.get_by_text("More options").click()
    page.get_by_label("Rank the players of the teams").check()
    page.get_by_label("Only the players of board").fill("2")
    page.keyboard.press("Enter")
    best = ranked("example:league", "--players", "--board", "2", "-t", "PCT")[0]["name"]
    expect(page.locator("#result h1")).to_contain_text("oard 2")
    tab(page, "Prizes")
    page.get_by_label("Prizes, from first down").fill("100")
    page.get_by_label("A tie shares them").select_option("equal")
    expect(page.locator("#result tbody").first).to_contain_text(best)


def test_a_download_holds_the_changed_result(page):
    page.click("[data-example=open]")
    page.get_by_role("button", name="½–½").click()
    expect(page.locator(".warnings")).to_contain_text("What if")
    saved = download(page, "TRF26").path()
    assert names(page) == [row["name"] for row in ranked(saved)]
    assert ranked(saved) != ranked("example:open")


def test_two_lists_are_compared_and_a_match_is_changed(page):
    page.click("[data-example=league]")
    page.get_by_role("button", name="0–4").click()
    expect(page.locator(".warnings")).to_contain_text("is set to 0-4")
    tab(page, "Compare")
    page.get_by_label("Against another list").fill("EDE")
    page.keyboard.press("Enter")
    expect(page.locator("#result table").first.locator("tbody tr")).to_have_count(2)
    saved = download(page, "TRF26").path()
    assert ranked(saved)[0]["points"] == 8  # Rowan had 7, with that match drawn
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#changes li")).to_have_count(0)
    assert download(page, "TRF26").suggested_filename == "league-trf26.trf"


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
    page.get_by_role("button", name="½–½").click()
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


@pytest.mark.parametrize(
    ("viewport", "scheme", "views"),
    # The reports' own tests take every article to a phone.
    [(PHONE, "light", "Outlook Standings"), (DESKTOP, "dark", "Outlook Compare Audit Standings")],
)
def test_every_view_is_usable(visit, server, viewport, scheme, views):
    page = visit(server.url, viewport, color_scheme=scheme)
    assert_usable(page)
    page.click("[data-example=last-round]")
    for view in views.split():
        tab(page, view)
        expect(page.locator("#result .report, [role=alert]:visible")).to_be_visible()
        if view == "Standings":
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert_usable(page)


def test_the_screenshot_can_be_made(browser, server, tmp_path):
    screenshot.take(browser, server.url, tmp_path / "page.png")
    assert (tmp_path / "page.png").read_bytes().startswith(b"\x89PNG")
