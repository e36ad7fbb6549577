"""The manual names every code and rulebook, and only names that exist."""

import re

import tiebreak
from tests.support import ROOT
from tiebreak.rules.rulebooks import RULEBOOKS
from tools.against_checker.departures import DEPARTURES


def quoted(page):
    return set(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text(encoding="utf-8")))


def test_every_criterion_is_in_the_manual():
    assert {each.code for each in tiebreak.criteria()} <= quoted("tie-breaks.md")


def test_every_rulebook_and_departure_is_in_the_manual():
    assert {*RULEBOOKS, *(each.name for each in DEPARTURES)} <= quoted("rulebooks.md")


def test_the_other_names_in_the_manual_mean_their_rows_code():
    page = (ROOT / "docs" / "tie-breaks.md").read_text(encoding="utf-8")
    table = page.partition("## Individual criteria")[2].partition("###")[0]
    rows = re.findall(r"^\| `(\w+)` .*\|([^|]*)\|$", table, re.MULTILINE)
    assert len(rows) > 20
    for code, names in rows:
        assert {tiebreak.lookup(name).code for name in re.findall(r"`(.+?)`", names)} <= {code}
