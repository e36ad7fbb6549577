"""The reports, opened from disk."""

import json
from itertools import chain, islice, permutations

import pytest
from playwright.sync_api import expect

from tests.analysis.test_doubts import EIGHT_AS_CSV
from tests.browsing import DESKTOP, HOSTILE, PHONE, assert_usable, hostile_games, names
from tests.support import CASES, generated, run
from tiebreak import explain, rank, read
from tiebreak.examples import example
from tiebreak.report.document import cell
from tiebreak.report.documents.working import attempt_sentence, term_reason
from tiebreak.report.html.workings import workings

WALKOVER = ("standings", CASES / "walkover.trf", "-t", "BH BH/C1", "--rules", "draw-against-self")


@pytest.fixture
def report(visit, tmp_path):
    def open_report(*args, input=None, **options):
        run(*args, "-o", tmp_path / "report.html", input=input)
        return visit((tmp_path / "report.html").as_uri(), **options)

    return open_report


def test_a_row_opens_into_its_working_and_two_go_side_by_side(report):
    page = report(*WALKOVER)
    page.get_by_role("button", name="Player 03").press("Enter")
    panel = page.get_by_role("dialog", name="Player 03")
    expect(panel.locator(".lead")).to_contain_text("Player 03 is 2nd of")
    panel.get_by_label("Side by side with").select_option("1")
    expect(panel.locator(".lead")).to_have_text(
        "Player 01 is ahead of Player 03 because Player 01's opponents scored more points: "
        "33.5 to 32. That is Buchholz."
    )
    expect(panel.locator(".reasons")).to_contain_text("Player 01 did not play in round 1")
    expect(panel.locator("details[open] tfoot .n")).to_have_text(["33.5", "32"])
    expect(panel.locator(".history polyline")).to_have_count(2)

    panel.get_by_role("heading", name="Buchholz Cut-1").click()
    for bar in panel.locator("details").last.locator(".stacks > div").all():
        blocks = bar.locator("i:not(.cut)").evaluate_all("all => all.map(each => each.title)")
        assert sum(float(each.split()[-1]) for each in blocks) == float(
            bar.locator("b").inner_text()
        )
        expect(bar.locator("i.cut")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Player 03")).to_be_focused()


def test_on_a_wide_screen_a_click_beside_the_panel_opens_another_row(report):
    page = report("standings", "example:open", viewport={"width": 1920, "height": 1000})
    page.get_by_role("button", name="Avocet").click()
    expect(page.locator(".lead")).to_contain_text("Avocet is 2nd")
    box = page.locator("[data-number='4'] th").bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    expect(page.locator("dialog[open] .lead")).to_contain_text("Plover is 3rd")


def tables():
    for seed, tiebreaks in enumerate(("DE BH/C1 DE WON", "WON DE", "KS TPN/R", "BPG", "ARO AOB")):
        yield rank(
            generated(18, 4, seed, unplayed=0.25), tiebreaks, lots=seed if seed == 3 else None
        )
        yield rank(generated(9, 9, seed, "rr", unplayed=0.2), tiebreaks)
        yield rank(generated(6, 10, seed, "drr"), f"WIN {tiebreaks} PTS")
    for round in (1, 2, 3, None):
        for tiebreaks in (
            "EDE BC TBR BBE",
            "MPvGP EDEBT SSSC/K1",
            "GPTS DE EMGSB/C1",
            "BC",
            "TBR DE",
        ):
            yield rank(read(example("league").path), tiebreaks, round=round)


def test_any_two_get_the_sentences_that_explain_gives(report):
    page = report(*WALKOVER)
    script = """([text, pairs]) => {
        const data = JSON.parse(text);
        const found = pairs.map(([a, b]) => verdictOf(data, data.people[a], data.people[b]));
        return JSON.stringify(found.map((each) => [each.answer, ...each.reasons]));
    }"""
    for table in tables():
        pairs = list(permutations([row.number for row in table], 2))
        shown = json.loads(page.evaluate(script, [workings(table), pairs]))
        for pair, sentences in zip(pairs, shown, strict=True):
            found = explain(table, *pair)
            assert sentences == [found.answer, *found.reasons]


def test_everybody_gets_the_working_that_explain_gives(report):
    page = report(*WALKOVER)
    script = """(text) => {
        const data = JSON.parse(text);
        const said = (person) => data.columns.map((_, column) =>
            make("div", sumOf(data, person, column)).querySelectorAll("p, tbody td, tfoot td"));
        const texts = (person) => said(person).map((all) => [...all].map((e) => e.textContent));
        return JSON.stringify(Object.values(data.people).map(texts));
    }"""

    def cells(terms, sum, total):
        rows = [
            (
                str(t.round or ""),
                f"{t.opponent_name} {term_reason(t)}",
                t.result,
                cell(t.value).text,
            )
            for t in terms
        ]
        return [*chain(*rows), sum, cell(total).text] if terms else []

    for table in tables():
        shown = json.loads(page.evaluate(script, workings(table)))
        for who, columns in zip(table.event.participants, shown, strict=True):
            for own, texts in zip(explain(table, who.number).player.workings, columns, strict=True):
                tries = [
                    [attempt_sentence(a).words(), *cells(a.terms, "Total", a.total)]
                    for a in own.attempts
                ]
                last = f"{own.arithmetic[0].upper()}{own.arithmetic[1:]}."
                terms = cells(own.terms, own.arithmetic, own.value)
                assert texts == (terms or [*chain(*tries), last])


def test_everybody_gets_the_place_and_the_details_that_explain_gives(report):
    page = report(*WALKOVER)
    script = """(texts) => texts.map(([number, text]) => {
        const account = make("div", accountOf(JSON.parse(text), number, "", 600));
        return [...account.querySelectorAll(".lead, .reasons li")].map((each) => each.textContent);
    })"""
    # In the last, more share each place than a panel has neighbours.
    for table in (*islice(tables(), 0, None, 4), rank(generated(40, 3), "WON", round=2)):
        whole, row_of = workings(table), table.calculation.row_of
        for row in table[::3]:
            found = explain(table, row.number)
            texts = [[row.number, whole], [row.number, workings(table, [row_of(row.number)])]]
            in_report, on_page = page.evaluate(script, texts)
            assert on_page == [found.answer, *found.reasons, *found.details]
            searched = all(table.calculation.rank_of(n or 0) <= 10 for n in found.rows)
            assert in_report == on_page or (not searched and in_report == on_page[:-1])


def test_a_panel_carries_the_warnings_that_bear_on_it(report):
    page = report("standings", "-", "-t", "BH", "--set", "3:Gus:Hal=0-1", input=EIGHT_AS_CSV)
    page.get_by_role("button", name="Gus").click()
    expect(page.get_by_role("note", name="Warnings")).to_contain_text("What if: round 3, Gus")
    assert_usable(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Ann").click()
    expect(page.locator(".lead")).to_contain_text("Ann is 1st")
    expect(page.get_by_role("note", name="Warnings")).to_have_count(0)
    page.get_by_label("Side by side with").select_option(label="8. Gus")
    expect(page.get_by_role("note", name="Warnings")).to_contain_text("What if")


def test_the_table_reads_without_script(report):
    page = report(*WALKOVER, java_script_enabled=False)
    assert names(page)[:2] == ["Player 01", "Player 03"]
    expect(page.get_by_text("Choose a name")).to_be_hidden()


def test_finding_a_player(report):
    page = report("standings", "example:open")
    page.get_by_label("Find a player").fill("AVÓC")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
    page.get_by_label("Find a player").fill("nobody")
    expect(page.get_by_text("No player has that name")).to_be_visible()


def test_paper_gets_the_table_or_the_open_working_with_its_origin(report):
    page = report(*WALKOVER)
    page.emulate_media(media="print")
    expect(page.get_by_label("Find a player")).to_be_hidden()
    page.get_by_role("button", name="Player 03").click()
    expect(page.locator("dialog .origin")).to_be_visible()
    expect(page.locator(".standings")).to_be_hidden()


def test_hostile_names_stay_text_in_the_panel_and_its_charts(report):
    page = report("standings", "-", "-t", "SB DE", input=hostile_games())
    assert set(names(page)[:3]) == set(HOSTILE)
    page.get_by_role("button", name=HOSTILE[0]).click()
    page.get_by_label("Side by side with").select_option(label=f"1. {HOSTILE[1]}")
    expect(page.locator(".lead")).to_contain_text(f"{HOSTILE[0]} and {HOSTILE[1]} share 1st place")
    expect(page.locator(".history figcaption b")).to_have_text(list(HOSTILE[:2]))
    expect(page.locator("img, main script, dialog script")).to_have_count(0)


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_standings_are_usable(report, viewport, scheme):
    page = report("standings", "example:open", viewport=viewport, color_scheme=scheme)
    assert_usable(page)
    page.get_by_role("button", name="Avocet").click()
    page.get_by_label("Side by side with").select_option("1")
    expect(page.locator("dialog.two")).to_be_visible()
    assert_usable(page)


@pytest.mark.parametrize(
    ("command", "drawn"),
    [
        ("audit example:published", ".wrong"),
        ("compare example:open", ".slopes polyline"),
        ("outlook example:last-round", ".bars .inner"),
        ("prizes example:open --fund 300 --method hort", "td"),
    ],
)
def test_the_other_reports_are_usable_on_a_phone(report, command, drawn):
    page = report(*command.split(), viewport=PHONE)
    assert page.locator(drawn).count() > 0
    assert_usable(page)
