"""The list, the rules and the round, and what is said about them."""

import json

from playwright.sync_api import expect

from tests.browsing import assert_usable, names
from tests.page.desk import (
    change_result,
    choose_bare_games,
    download,
    drop,
    facts,
    game,
    more_options,
    ranked,
    settings,
    tab,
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
    expect(page.locator("dialog .reasons li")).to_contain_text([*why["reasons"], *why["details"]])
    expect(page.locator("dialog").get_by_role("note")).to_contain_text("are our guess")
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
    has_white = game(page, first[0]).inner_text().startswith(first[0])
    change_result(page, first[0], "0–1" if has_white else "1–0")  # the winner loses
    expect(page.locator(".warnings")).to_contain_text("What if: round 7")
    changed, change = names(page), page.locator("[data-option=set] input").input_value()
    what_if = ranked(workbook, "--rules", "fide-2009", "--set", change)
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
    page.click("[data-example=open]")
    more_options(page).get_by_label("Tie-break codes").fill("BH XYZ")
    page.keyboard.press("Enter")
    expect(page.locator("[data-option=tiebreaks] + [role=alert]")).to_contain_text("XYZ")
    expect(page.locator(".standings")).to_have_count(0)


def test_editing_the_list_keeps_a_tiebreak_that_waits_for_ratings(page):
    games = "Round,White,Black,Result\n1,Ada,Ben,1-0\n"
    drop(page, ("games.csv", games))
    settings(page).get_by_label("Tie-break to add").wait_for()
    trf = download(page, "TRF26").path().read_text("utf-8")
    drop(page, ("unrated.trf", "202 BH,ARO,SB\n" + trf))
    expect(page.locator("#source")).to_have_text("unrated.trf")
    listed = settings(page).locator("#list li")
    expect(listed).to_contain_text(["BH", "it needs ratings", "SB"])
    page.get_by_role("button", name="Remove Buchholz").click()
    expect(facts(page)).not_to_contain_text("BH")
    expect(listed).to_contain_text(["it needs ratings", "SB"])
    expect(page.locator(".warnings")).to_contain_text("needs ratings")

    drop(page, ("ratings.csv", "Name,Rating\nAda,1500\nBen,1723\n"))
    expect(facts(page)).to_contain_text("ARO SB")
    expect(page.locator(".standings tbody tr").first).to_contain_text("1723")
    expect(page.locator("#list")).not_to_contain_text("needs")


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
    change_result(page, "Rowan", "0–4")
    expect(page.locator(".warnings")).to_contain_text("is set to 0-4")
    tab(page, "Compare")
    page.get_by_label("Against another list").fill("EDE")
    page.keyboard.press("Enter")
    expect(page.locator("#result table").first.locator("tbody tr")).to_have_count(2)
    saved = download(page, "TRF26").path()
    assert ranked(saved)[0]["points"] == 8  # Rowan had 7, with that match drawn
    settings(page).get_by_role("button", name="Undo").click()
    expect(page.locator("#changes li")).to_have_count(0)
    assert download(page, "TRF26").suggested_filename == "league-trf26.trf"


def test_a_download_holds_the_changed_result(page):
    page.click("[data-example=open]")
    change_result(page, "Heron", "½–½")
    expect(page.locator(".warnings")).to_contain_text("What if")
    saved = download(page, "TRF26").path()
    assert names(page) == [row["name"] for row in ranked(saved)]
    assert ranked(saved) != ranked("example:open")


def test_the_organisers_decisions_are_entered_by_controls(page):
    page.click("[data-example=open]")
    settings(page).get_by_text("Penalties, leavers, play-off").click()

    def decide(who, what, points=None):
        page.get_by_role("combobox", name="Who", exact=True).select_option(label=who)
        page.get_by_role("combobox", name="Decision").select_option(label=what)
        if points:
            page.get_by_label("Points", exact=True).fill(points)
            page.get_by_label("Reason").fill("telephone; twice")
        page.get_by_role("button", name="Enter it").click()

    leaders = page.locator(".standings tbody tr:nth-child(-n+2) th button")
    decide("Plover", "Is next in the play-off’s order")  # Heron, Avocet and Plover have 6 each
    expect(page.locator("#decided")).to_contain_text("once you add who came next")
    decide("Avocet", "Is next in the play-off’s order")
    decide("Heron", "Loses points", "0.5")
    expect(page.locator("#decided")).to_contain_text("Heron: 0.5 taken off, telephone, twice")
    expect(leaders).to_have_text(["Plover", "Avocet"])
    expect(page.locator(".standings .points").nth(2)).to_have_text("5.5")
    assert_usable(page)
    for place in (2, 1):
        page.get_by_role("button", name=f"Undo Play-off, place {place}").click()
    decide("Plover", "Gets no place or prize")
    expect(leaders).to_have_text(["Avocet", "Heron"])


def test_tiebreaks_are_chosen_before_there_is_an_event(page):
    page.get_by_role("button", name="Choose its tie-breaks").click()
    page.locator("[data-only=advise]").get_by_text("How it is worked out").click()
    for label, number in (("Events to play", "20"), ("Players", "10"), ("Rounds", "4")):
        page.get_by_label(label, exact=True).fill(number)
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("10 players")
    expect(page.get_by_role("tab")).to_have_text(["Advise"])
    assert_usable(page)
    asked = ("--players", "10", "--rounds", "4", "--events", "20", "--format", "json")
    saved = json.loads(download(page, "JSON").path().read_text("utf-8"))
    assert saved == json.loads(run("advise", *asked).stdout)


def test_a_second_list_is_compared_with_the_one_in_force_after_a_reload(page):
    page.click("[data-example=open]")
    tab(page, "Compare")
    page.get_by_label("Against another list").fill("SB DE")
    page.keyboard.press("Enter")
    orders = page.locator("#result table").first.locator("tbody tr")
    expect(orders).to_have_count(2)
    page.reload()
    expect(orders).to_contain_text(["BH/C1 BH SB DE", "SB DE"])
