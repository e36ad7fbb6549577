"""The list, the rules and the round, and what is said about them."""

import json

from playwright.sync_api import expect

from tests.browsing import names
from tests.page.desk import (
    choose_bare_games,
    download,
    facts,
    ranked,
    settings,
    tab,
    upload,
)
from tests.support import corpus, run


def test_from_a_real_workbook_to_a_report_on_disk(page, visit, tmp_path):
    workbook = corpus("chess-results-xlsx/keshmat-2024-07-rapid.xlsx")
    page.get_by_label("Choose a file").set_input_files(workbook)
    expect(facts(page)).to_contain_text("as published")
    settings(page).get_by_label("Rulebook").select_option("fide-2023")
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

    settings(page).get_by_label("Rulebook").select_option("fide-2009")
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
    game = settings(page).get_by_label("Game", exact=True).input_value()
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
    up = settings(page).get_by_role("button", name="Move Sonneborn-Berger up")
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
    settings(page).get_by_label("Rank after").select_option("3")
    expect(page.locator("#result h1")).to_contain_text("after round 3")
    page.get_by_role("tab", name="Standings").press("ArrowRight")
    expect(page.get_by_role("tab", name="Audit")).to_have_attribute("aria-selected", "true")


def test_an_error_in_an_option_stands_beside_it_and_takes_the_table_away(page):
    page.get_by_role("button", name="Paste a table").click()
    page.locator("#paste textarea").fill("Round\tWhite\tBlack\tResult\n1\tAda\tBen\t1-0\n")
    page.get_by_role("button", name="Rank it").click()
    settings(page).get_by_label("Tie-break to add").select_option("ARO")
    page.get_by_role("button", name="Add", exact=True).click()
    problem = page.locator("#list + [role=alert]")
    expect(problem).to_contain_text("needs ratings")
    expect(page.locator(".standings")).to_have_count(0)
    problem.get_by_role("button", name="The unrated count as").click()
    expect(problem.get_by_label("The unrated count as")).to_be_focused()
    ratings = b"Name,Rating\nAda,1500\nBen,1723\n"
    upload(problem.get_by_label("Ratings from a second file"), "ratings.csv", ratings)
    expect(page.locator(".standings tbody td:last-child")).to_have_text(["1723", "1500"])


def test_a_warning_names_the_control_and_not_the_flag(page):
    choose_bare_games(page)
    warnings = page.locator(".warnings")
    expect(warnings).to_contain_text("Give the event's own with “Tie-breaks, in order”.")
    warnings.get_by_role("button").click()
    expect(page.get_by_label("Tie-break to add")).to_be_focused()
    teams = corpus("trf/crete-friendship-cup-2024-teams.trf")
    page.get_by_label("Choose a file").set_input_files(teams)
    expect(warnings).to_contain_text("give “If points and results differ: Trust the results”.")


def test_a_tiebreak_in_the_list_opens_into_its_worked_sum(page):
    choose_bare_games(page)
    settings(page).get_by_role("button", name="How Sonneborn-Berger works").click()
    panel = page.get_by_role("dialog", name="Sonneborn-Berger")
    expect(panel).to_contain_text("1.5 + 0 + 1.5")
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_have_count(0)


def test_two_lists_are_compared_and_a_match_is_changed(page):
    page.click("[data-example=league]")
    settings(page).get_by_role("button", name="0–4").click()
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


def test_a_download_holds_the_changed_result(page):
    page.click("[data-example=open]")
    settings(page).get_by_role("button", name="½–½").click()
    expect(page.locator(".warnings")).to_contain_text("What if")
    saved = download(page, "TRF26").path()
    assert names(page) == [row["name"] for row in ranked(saved)]
    assert ranked(saved) != ranked("example:open")
