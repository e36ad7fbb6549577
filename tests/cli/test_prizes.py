"""`tiebreak prizes`, and the club and board lists of `tiebreak standings`."""

import csv
import io
import json

import openpyxl
import pytest

from tests.support import run

FUND = """\
places = [100, 50, 50]
trophies = 1
[[category]]
name = "=Over <80>"
prizes = [40]
age_from = 80
age_on = 2026-01-01
"""


@pytest.fixture
def prizes(tmp_path):
    (tmp_path / "prizes.toml").write_text(FUND)
    start = ("prizes", "example:open", "--fund", tmp_path / "prizes.toml", "--method", "equal")
    return lambda *more: run(*start, *more)


@pytest.mark.parametrize("format", ["table", "markdown", "html"])
def test_the_list_to_read_out(prizes, format):
    text = " ".join(prizes("--format", format).stdout.split())
    assert "Of a fund of 240.00, 200.00 is paid and 40.00 could not be awarded." in text
    assert "One odd cent each goes to Heron and Avocet." in text
    assert "nobody is eligible" in text
    assert ("<80>" in text) == (format == "table")


def test_csv_holds_every_prize_and_its_working(prizes):
    rows = list(csv.DictReader(io.StringIO(prizes("--format", "csv").stdout)))
    assert [(row["Kind"], row["Name"], row["Amount"]) for row in rows] == [
        *[("cash", "Heron", "66.67"), ("cash", "Avocet", "66.67"), ("cash", "Plover", "66.66")],
        *[("trophy", "Heron", ""), ("not awarded", "", "40.00")],
    ]
    assert rows[0]["Working"].startswith("(100 [1st place] + 50 [2nd place] + 50 [3rd place]) / 3")
    assert not rows[-1]["Prize"].startswith("=")


def test_json(prizes):
    data = json.loads(prizes("--format", "json").stdout)
    assert (data["method"], data["fund"], data["paid"]) == ("equal", 240, 200)
    assert [(each["number"], each["amount"], each["odd_cent"]) for each in data["awards"]] == [
        *[(1, 66.67, True), (3, 66.67, True), (4, 66.66, False)]
    ]
    assert data["unawarded"] == [
        {"title": "=Over <80>", "amount": 40, "reason": "nobody is eligible"}
    ]


def test_amounts_are_numbers_in_a_workbook(prizes, tmp_path):
    prizes("-o", tmp_path / "prizes.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "prizes.xlsx").active.values
    assert (1, 4, "Plover", 6, 66.66) in [row[:5] for row in rows]


def test_the_fund_is_not_overwritten(prizes, tmp_path):
    assert prizes("-o", tmp_path / "prizes.toml").exit_code == 2
    assert (tmp_path / "prizes.toml").read_text() == FUND


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("prizes example:open --method equal", "Give --fund once"),
        ("prizes example:open --fund 300", "Give --method"),
        ("prizes example:open --fund 1,000,500 --method equal", "ambiguous"),
        ("prizes example:open --fund prize.toml --method equal", "no such file"),
        ("prizes example:open --fund 300 200 --method equal", "Put quotes"),
        ("prizes example:last-round --fund 300 --method equal", "--set 7:"),
        ("standings example:open --clubs 4", "Give --club-list"),
        ("standings example:open --clubs 4 --min-games 2", "does not go with"),
        ("standings example:open --club-minimum 2", "--clubs 4"),
        ("standings example:league --board 1", "Add --players"),
        ("standings example:league --players --board 5", "no board 5"),
    ],
)
def test_refusals_print_nothing_and_say_what_to_do(command, message):
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_clubs_as_json(tmp_path):
    (tmp_path / "clubs.csv").write_text("Name,Club\nHeron,A\nKestrel,A\nTeal,A\nAvocet,B\n")
    args = ("--clubs", 2, "--club-list", tmp_path / "clubs.csv", "--format", "json")
    clubs = json.loads(run("standings", "example:open", *args).stdout)["clubs"]
    assert [(club["name"], club["points"], club["entrants"]) for club in clubs] == [
        *[("A", 6 + 4, 3), ("B", 6, 1)]
    ]
    assert [player["name"] for player in clubs[0]["players"]] == ["Heron", "Kestrel"]


def test_a_board_as_json():
    args = ("--players", "--board", 2, "--crosstable", "--format", "json")
    rows = json.loads(run("standings", "example:league", *args).stdout)["standings"]
    assert {(row["board"], row["games"], len(row["rounds"])) for row in rows} == {(2, 5, 5)}
    assert (len(rows), rows[0]["rank"], rows[0]["team"]) == (6, 1, "Alder")
