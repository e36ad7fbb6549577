"""An event file opens into the controls, and is saved again with what was changed."""

import json
import re
import tomllib

from playwright.sync_api import expect

from tests.browsing import assert_usable, names
from tests.page.desk import (
    GAMES,
    OPEN,
    change_result,
    download,
    drop,
    facts,
    more_options,
    settings,
    switch,
    tab,
)
from tests.support import run

MARSH = """version = 1
name = "Marsh Congress"
results = "round 7/marsh.trf"
tiebreaks = ["SB", "BH"]
rules = "fide-2024"
total_rounds = 7
corrections = ["7:Heron:Kestrel=1/2-1/2"]
exclude = ["Wren"]

[[penalty]]
player = "Teal"
points = 0.5
round = 2
reason = "telephone"

[prizes]
method = "equal"
places = [300, 200.50]

[[prizes.category]]
name = "Junior"
age_under = 18
age_on = 2026-01-01
prizes = [60]
"""
CONGRESS = """rules = "fide-2026"
[prizes]
method = "tiebreak"
[[section]]
name = "Open"
results = "marsh.trf"
[section.prizes]
places = [300]
[[section]]
name = "Juniors"
results = "games.csv"
tiebreaks = "PS"
entries = "pupils.csv"
exclude = ["Müller"]
"""


def printed(*args):
    return json.loads(run(*args, "--format", "json").stdout)


def test_what_is_saved_again_gives_the_same_answers(page, tmp_path):
    (tmp_path / "round 7").mkdir()
    (tmp_path / "round 7" / "marsh.trf").write_bytes(OPEN)
    (given := tmp_path / "given.toml").write_text(MARSH, "utf-8")
    drop(page, ("given.toml", MARSH), ("marsh.trf", OPEN.decode()))
    expect(page.locator("#result h1")).to_contain_text("Marsh Congress")
    assert names(page) == [row["name"] for row in printed("standings", given)["standings"]]
    expect(page.locator("#decided")).to_contain_text("Teal: 0.5 taken off in round 2, telephone")
    (saved := tmp_path / "saved.toml").write_bytes(download(page, "Event file").path().read_bytes())
    for command, key in (("standings", "standings"), ("prizes", "awards")):
        assert printed(command, saved)[key] == printed(command, given)[key] != []

    settings(page).get_by_role("button", name="Undo R7 Heron").click()
    expect(page.locator(".standings .points").nth(2)).to_have_text("6")
    again = tomllib.loads(download(page, "Event file").path().read_text("utf-8"))
    assert "corrections" not in again
    assert (again["name"], again["exclude"]) == ("Marsh Congress", ["Wren"])


def test_a_file_that_it_names_is_asked_for_and_never_opened(page, tmp_path):
    (tmp_path / "marsh.trf").write_bytes(OPEN)
    drop(page, ("event.toml", f"results = {json.dumps(str(tmp_path / 'marsh.trf'))}"))
    expect(page.locator("#problem.question")).to_contain_text("marsh.trf. Choose it")
    drop(page, ("junk.txt", "milk and eggs"))
    expect(page.locator("#problem")).to_contain_text("junk.txt was not opened")
    assert_usable(page)
    page.reload()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose the file").click()
    chooser.value.set_files({"name": "renamed.trf", "mimeType": "text/plain", "buffer": OPEN})
    page.get_by_role("button", name="Use renamed.trf").click()
    expect(page.locator("#result h1")).to_contain_text("Marsh Open")


def test_a_congress_with_a_file_for_each_section(page, tmp_path):
    drop(page, ("congress.toml", CONGRESS), ("marsh.trf", OPEN.decode()), ("games.csv", GAMES))
    expect(facts(page)).to_contain_text("fide-2026")
    switch(page, "Juniors")
    expect(page.locator("#problem")).to_contain_text("needs pupils.csv")
    drop(page, ("pupils.csv", "Name,School\nBen,Lincoln\n"))
    # Cy won first and Ben second, so their progressive scores are 2 and 1.
    expect(page.locator(".standings tbody th button")).to_have_text(["Cy", "Ben", "Di"])
    more_options(page).get_by_label("Name of the event").fill("Fen Congress")
    page.keyboard.press("Enter")
    expect(page.locator("#result h1")).to_contain_text("Fen Congress, Juniors")
    switch(page, "All sections")
    tab(page, "Prizes")
    expect(page.locator("#result tr", has_text="Heron").first).to_contain_text("300")

    (tmp_path / "congress.toml").write_bytes(download(page, "Event file").path().read_bytes())
    (tmp_path / "marsh.trf").write_bytes(OPEN)
    (tmp_path / "games.csv").write_text(GAMES, "utf-8")
    (tmp_path / "pupils.csv").write_text("Name,School\nBen,Lincoln\n")
    sections = printed("standings", tmp_path / "congress.toml")["sections"]
    assert [(each["section"], each["standings"][0]["name"]) for each in sections] == [
        ("Open", "Heron"),
        ("Juniors", "Cy"),
    ]


def test_a_faulty_event_file_leaves_the_open_event_alone(page):
    page.click("[data-example=open]")
    expect(page.locator(".standings")).to_be_visible()
    drop(page, ("slip.toml", 'results = "open.trf"\nplayoff = ["Heron", "Avocet"]\n'))
    expect(page.get_by_role("alert")).to_contain_text("slip.toml, line 2")
    expect(page.locator("#source")).to_have_text("open.trf")


def test_files_of_one_name_in_two_folders_are_asked_for_apart(page):
    sections = (f'[[section]]\nname = "{name}"\nresults = "{name}/games.csv"\n' for name in "AB")
    drop(page, ("two.toml", "".join(sections)), ("games.csv", GAMES))
    for name, leader in (("A", "Müller"), ("B", "Zoe")):
        switch(page, name)
        expect(page.locator("#problem")).to_contain_text(f"needs {name}/games.csv")
        drop(page, ("games.csv", GAMES.replace("Müller", leader)))
        expect(page.locator(".standings tbody th").first).to_contain_text(leader)
    switch(page, "All sections")
    expect(page.locator("#result tbody tr:first-child")).to_contain_text(["Müller", "Zoe"])


def test_the_board_of_an_event_file_is_the_one_that_is_paid(page):
    prizes = '[prizes]\nboard = 3\nmethod = "equal"\nplaces = [100]'
    drop(
        page, ("b.toml", f'results = "example:league"\nplayers = true\ntiebreaks = "PCT"\n{prizes}')
    )
    expect(page.locator("#result h1")).to_contain_text("oard 3")
    tab(page, "Prizes")
    expect(page.locator("#result tbody tr").first).to_contain_text(re.compile(r"[a-z] 3"))


def test_the_teams_corrections_are_saved_while_their_players_are_asked_about(page):
    page.click("[data-example=league]")
    change_result(page, "Rowan", "0–4")
    settings(page).get_by_role("button", name="Make official").click()
    switch(page, "Boards")
    tab(page, "Prizes")
    expect(page.locator("#result h1")).to_have_text("What are the prizes?")
    saved = tomllib.loads(download(page, "Event file").path().read_text("utf-8"))
    assert [each.partition("=")[2] for each in saved["corrections"]] == ["0-4"]
    assert "players" not in saved
