"""The reports as text, without a browser."""

import json
from base64 import b64encode
from hashlib import sha256

import pytest
from lxml import html

from tests.browsing import HOSTILE, hostile_games
from tests.support import CASES, generated, read_text, run
from tiebreak import audit, rank, read, read_published, render
from tiebreak.examples import example
from tiebreak.model.notes import Note
from tiebreak.page.controls import on_page
from tiebreak.report.document import (
    Bar,
    Bars,
    Caution,
    Cell,
    Document,
    Heading,
    Items,
    Slopes,
    Table,
)
from tiebreak.report.documents.audit import document as audit_document
from tiebreak.report.html import fragment, page
from tiebreak.report.html.slopes import lay_out
from tiebreak.report.html.workings import MOST_STOPS, workings

WALKOVER = CASES / "walkover.trf"


def report(*args, input=None):
    return html.fromstring(run(*args, "--format", "html", input=input).stdout)


def test_the_table_is_in_the_markup_with_the_deciding_values_marked():
    options = (WALKOVER, "-t", "BH SB", "--rules", "draw-against-self")
    expected = json.loads(run("standings", *options, "--format", "json").stdout)["standings"]
    tree = report("standings", *options)
    headings = [each.text_content().split()[0] for each in tree.xpath("//thead//th")]
    for row, want in zip(tree.xpath("//tbody/tr"), expected, strict=True):
        cells = dict(zip(headings, row, strict=True))
        assert (cells["Rank"].text, cells["Name"][0].text) == (str(want["rank"]), want["name"])
        marked = [heading for heading, cell in cells.items() if cell.find("mark") is not None]
        assert marked == [want["decided_by"]] * (want["decided_by"] in ("BH", "SB"))
    assert tree.xpath("//tbody//mark/text()")[0] == "32"  # second, on the published Buchholz


def test_it_states_definitions_rules_notes_and_checksum_but_no_folder():
    tree = report("standings", WALKOVER, "-t", "BH/C1 DE SB@fide-2024")
    text = tree.find(".//article").text_content()
    for link in tree.xpath("//thead//a"):
        assert link.text in tree.get_element_by_id(link.get("href")[1:]).text_content()
    assert len(tree.xpath("//thead//a")) == 4
    assert "The weakest opponent is left out" in text and "Under the rules fide-2024" in text
    assert "Rules fide-2009 chosen by the start date" in text
    assert sha256(WALKOVER.read_bytes()).hexdigest() in text
    assert "walkover.trf" in text and str(CASES) not in text


@pytest.mark.parametrize("command", ["standings", "compare"])
def test_the_policy_admits_its_own_style_and_script_and_no_more(command):
    tree = report(command, "example:open")
    (policy,) = tree.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")
    own = tree.xpath("//style/text() | //script[not(@type)]/text()")
    hashes = {f"'sha256-{b64encode(sha256(each.encode()).digest()).decode()}'" for each in own}
    sources = {word for part in policy.split(";") for word in part.split()[1:]}
    assert policy.startswith("default-src 'none'") and sources == {"'none'", "data:", *hashes}
    assert all(link.startswith(("#", "data:")) for link in tree.xpath("//@href | //@src"))


@pytest.mark.parametrize("name", HOSTILE)
def test_text_stays_text_in_every_block(name):
    blocks = [
        Items([name]),
        Table([Heading(name, hint=name + "!")], [[name], [Cell(name, mark="wrong")]], [name]),
        Bars([Bar(name, 0.5, name, 0.25)], name),
        Slopes([name], [(name, [1])], name),
    ]
    tree = html.fromstring(page(Document(name, [(name, name)], blocks, [Note("x", name, True)])))
    assert not tree.xpath("//script | //img | //@onerror")
    assert tree.findtext(".//title") == tree.findtext(".//h1") == tree.findtext(".//td") == name
    assert tree.xpath("//*[@class='slopes']/@aria-label") == [name]
    assert tree.xpath("//*[@class='bars']//rect/@width") == ["100%", "50.00%", "25.00%"]


def test_a_name_cannot_end_the_data_or_turn_the_text():
    tree = report("standings", "-", input=hostile_games().replace("Plain", "Pl\u202eain"))
    data = json.loads(tree.get_element_by_id("workings").text)
    assert set(HOSTILE) < {person["name"] for person in data["people"].values()}
    assert len(tree.xpath("//script")) == 2 and "\u202e" not in tree.text_content()


def test_those_who_share_a_place_get_lines_of_their_own():
    lines = [("A", [1, 2]), ("B", [1, 1]), ("C", [3, 3])]
    a, b, c = lay_out(Slopes(["x", "y"], lines)).lines
    assert a.points[0][1] < b.points[0][1] < a.points[1][1] < c.points[0][1] == c.points[1][1]
    assert (bool(a.hue), b.hue, c.hue) == (True, 0, 0)


def test_rank_by_round_is_the_ranking_after_each_round():
    event = generated(12, 5)
    data = json.loads(workings(rank(event, "BH SB")))
    assert data["rounds"] == [1, 2, 3, 4, 5]
    for round in data["rounds"]:
        for row in rank(event, "BH SB", round=round):
            assert data["people"][str(row.number)]["history"][round - 1] == row.rank


def test_a_long_event_shows_some_rounds_and_supplied_scores_none():
    rounds = json.loads(workings(rank(generated(16, 30, system="drr"), "SB")))["rounds"]
    assert len(rounds) <= MOST_STOPS and rounds[-1] == 30
    table = rank(read_text(hostile_games()), "SB", scores={1: 9, 2: 8, 3: 8, 4: 1})
    assert json.loads(workings(table))["rounds"] == []


def test_a_round_that_cannot_be_ranked_is_left_out_of_the_picture():
    rounds = json.loads(workings(rank(read(example("league").path), "SSSC")))["rounds"]
    assert rounds[0] > 1 and len(rounds) > 1


def test_a_thousand_players_fit_in_three_megabytes():
    assert len(render(rank(generated(1000, 11), "BH/C1 BH SB DE"), "html").encode()) < 3_000_000


def test_the_score_of_teams_is_defined_under_its_own_name():
    text = report("standings", "example:league")
    assert "Match points" in text.get_element_by_id("column-0").text_content()


def test_the_audits_correction_is_a_button_on_the_page_and_no_advice_in_a_report():
    event = read(example("open").path)
    found = audit(event.with_result(1, 1, 13, "0-1"), read_published(example("published").path))
    published = html.fromstring(fragment(audit_document(found)))
    assert "the table fits 0-1." in published.text_content()
    assert "Try it" not in published.text_content() and not published.xpath("//button")
    served = audit_document(found)._replace(wording=on_page("audit"))
    tree = html.fromstring(fragment(served))
    assert tree.xpath("//button[@data-setting='set']/@data-value") == ["1:13:1=0-1"]


def test_a_colon_in_the_subject_stays_there_and_only_a_caution_stands_out():
    event = read(example("open").path)
    facts = [("Table", "PROVISIONAL"), ("Status", Caution("Unfinished"))]
    tree = html.fromstring(fragment(Document("outlook: first place", facts, (), event=event)))
    assert tree.xpath("//h1/text()") == ["Made-up Marsh Open"]
    assert tree.xpath("//*[@class='what']/text()") == ["outlook: first place"]
    assert tree.xpath("//*[@class='provisional']/dd/text()") == ["Unfinished"]


def test_a_categorys_report_lists_its_own_rows_with_everybodys_working():
    tree = report("standings", "example:open", "--category", "U2200")
    (table,) = tree.xpath("//table[@data-part]")
    # Heron and Avocet, who are ahead in the whole field, are rated above 2200.
    assert (table.xpath(".//tr/@data-rank")[0], table.xpath(".//th/button")[0].text) == (
        "1",
        "Plover",
    )
    assert len(json.loads(tree.get_element_by_id("workings").text)["people"]) == 24
