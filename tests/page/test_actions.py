"""A finding leads to its action."""

import json

from playwright.sync_api import expect

from tests.page.desk import (
    download,
    more_options,
    tab,
    upload,
)
from tests.support import CASES, run


def test_an_audit_against_a_second_file(page):
    page.get_by_label("Choose a file").set_input_files(CASES / "walkover.trf")
    tab(page, "Audit")
    more_options(page)
    page.get_by_label("The published table").set_input_files(CASES / "walkover.published.csv")
    expect(page.locator("#result table").first).to_contain_text("draw-against-self")
    found = json.loads(download(page, "JSON").path().read_text())
    assert found["columns"][0]["fits"][0]["rules"] == "draw-against-self"


def test_the_result_that_an_audit_suspects_can_be_tried(page):
    table = run("standings", "example:open", "--set", "1:1:13=1/2-1/2", "--format", "csv").stdout
    page.click("[data-example=open]")
    tab(page, "Audit")
    upload(page.get_by_label("The published table"), "table.csv", table.encode())
    page.get_by_role("button", name="Change a result: 1:").click()
    expect(page.locator("#result .lead")).to_contain_text("The table is accounted for")
    expect(page.locator("#changes")).to_contain_text("R1 Gannet ½–½ Heron")
