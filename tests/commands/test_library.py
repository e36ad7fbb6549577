"""The library writes what the command writes."""

import csv
import io
import json

import openpyxl
import pytest

import tiebreak
from tests.support import run
from tiebreak.examples import example

OPEN, LAST, PUBLISHED = (example(name).path for name in ("open", "last-round", "published"))
RESULTS = {
    "standings": (OPEN, (), tiebreak.rank),
    "explain": (OPEN, ("Heron",), lambda event: tiebreak.explain(tiebreak.rank(event), "Heron")),
    "compare": (OPEN, (), tiebreak.compare),
    "audit": (PUBLISHED, (), tiebreak.audit),
    "outlook": (LAST, ("--scenarios", 200), lambda event: tiebreak.outlook(event, scenarios=200)),
    "prizes": (
        OPEN,
        ("--fund", "30 20", "--method", "hort"),
        lambda event: tiebreak.prizes(event, [30, 20], method="hort"),
    ),
}


@pytest.mark.parametrize("command", RESULTS)
def test_every_result_in_every_format(command):
    path, options, make = RESULTS[command]
    result = make(tiebreak.read(path))
    for format in ("csv", "markdown", "html"):
        printed = run(command, path, *options, "--format", format).stdout
        assert tiebreak.render(result, format) == printed != ""
    data = json.loads(run(command, path, *options, "--format", "json").stdout)
    assert json.loads(tiebreak.render(result, "json")).keys() == data.keys()
    assert openpyxl.load_workbook(io.BytesIO(tiebreak.render(result, "xlsx"))).active.max_row > 3
    rows = list(csv.reader(io.StringIO(tiebreak.render(result, "csv"))))
    assert len(json.loads(json.dumps(tiebreak.records(result)))) == len(rows) - 1
    assert "<table" in result._repr_html_() and "<script" not in result._repr_html_()
    assert any(isinstance(result, kind) for kind in map(tiebreak.__getattr__, KINDS))


KINDS = ("Standings", "Explanation", "Comparison", "Audit", "Outlook", "PrizeList")


def test_a_category_and_the_clubs():
    players = [
        {"name": "Ash", "club": "Wood", "sex": "f"},
        {"name": "Beech", "club": "Wood", "sex": "m"},
    ]
    table = tiebreak.rank(tiebreak.Tournament.from_games([(1, "Ash", "Beech", 0)], players))
    assert [row["Name"] for row in tiebreak.records(tiebreak.category_list(table, "women"))] == [
        "Ash"
    ]
    assert "Wood" in tiebreak.club_standings(table, 2)._repr_html_()


def test_records_are_plain():
    event = tiebreak.Tournament.from_games(
        [(1, "=Ash", "<b>", "1/2-1/2"), (2, "<b>", "=Ash", "0-1")]
    )
    table = tiebreak.rank(event, "WON")
    assert tiebreak.records(table)[0] == {
        "Rank": 1,
        "No.": table[0].number,
        "Name": "=Ash",
        "Pts": 1.5,
        "WON": 1,
    }
    assert "<b>" not in table._repr_html_().replace("&lt;b&gt;", "")
    assert [row["Section"] for row in tiebreak.records({"A": table, "B": table})] == [*"AABB"]


def test_an_event_is_written_as_trf(tmp_path):
    event = tiebreak.read(PUBLISHED)
    tiebreak.write(event, tmp_path / "a.trf")
    assert (tmp_path / "a.trf").read_bytes() == run(
        "convert", PUBLISHED, "--format", "trf26"
    ).stdout_bytes
    assert [who.name for who in tiebreak.read(tmp_path / "a.trf").participants] == [
        who.name for who in event.participants
    ]


def test_what_cannot_be_written(tmp_path):
    table = tiebreak.rank(tiebreak.read(OPEN))
    for call in (
        lambda: tiebreak.render([1], "csv"),
        lambda: tiebreak.render(table, "trf"),
        lambda: tiebreak.write(table, tmp_path / "a.pdf"),
        lambda: tiebreak.write(table, tmp_path / "none" / "a.csv"),
        lambda: tiebreak.write(table, io.StringIO()),
    ):
        with pytest.raises(tiebreak.UsageError):
            call()


def test_rulebooks_and_default_lists():
    assert {"fide-2026", "us-chess"} <= {book.name for book in tiebreak.rulebooks()}
    event = tiebreak.Tournament.from_games([(1, "Ash", "Beech", "1-0")])
    for system in ("swiss", "round-robin"):
        for rules in ("fide-2026", "us-chess"):
            ranked = tiebreak.rank(event, system=system, rules=rules)
            assert tiebreak.default_tiebreaks(system, rules) == ranked.tiebreaks


def test_every_public_name_loads():
    assert all(getattr(tiebreak, name) for name in tiebreak.__all__)
