"""`tiebreak audit`: one file or many, each format, and the exit status."""

import json
import shutil

import pytest

from tests.support import CASES, run
from tiebreak.cli import auditing
from tiebreak.report.rendering import FORMATS

WALKOVER, CLASSROOM = CASES / "walkover.trf", CASES / "classroom.trf"
STANDINGS = "Rank,Name,Pts,BH\n1,Ann,3,5\n2,Bob,2,4\n3,Cy,2,{}\n"


def prose(result):
    return " ".join(result.stdout.split())


def test_the_report_opens_with_the_verdict_and_proves_it():
    result = run("audit", WALKOVER, "--published", CASES / "walkover.published.csv")
    assert result.exit_code == 0
    assert result.stdout.startswith("The table is accounted for")
    assert "Player 03 has 32, not 33 under real-points" in prose(result)
    assert "(forfeit win in round 4)" in prose(result)
    assert run("audit", WALKOVER, "--strict").exit_code == 1


def test_json_has_the_promised_fields():
    result = run("audit", CLASSROOM, "--format", "json")
    data = json.loads(result.stdout)
    column = data["columns"][0]
    assert (result.exit_code, data["passed"]) == (1, False)
    assert (column["label"], column["compared"], column["matched"]) == ("SB", 3, 2)
    assert column["fits"][0] == {"code": "SB", "rules": "fide-2024"}
    expected = {"number": 3, "name": "Player C", "published": 3.5, "computed": 2.25}
    assert expected.items() <= column["differences"][0].items()
    assert data["notes"][0]["code"] == "table-beside"


def test_a_file_with_tie_breaks_of_its_own_is_preferred_to_the_table_beside_it(tmp_path):
    event = tmp_path / "event.csv"
    run("standings", "example:open", "--crosstable", "-t", "BH", "-o", event)
    run("standings", "example:open", "-t", "SB", "-o", tmp_path / "event.published.csv")
    data = json.loads(run("audit", event, "--format", "json").stdout)
    assert [column["label"] for column in data["columns"]] == ["BH"]
    assert data["notes"][0]["code"] == "table-own"


@pytest.mark.parametrize("format", ["table", "json", "html"])
@pytest.mark.parametrize("name", ["published", "last-round"])
def test_an_example_does_not_tell_where_it_is_installed(name, format):
    result = run("audit", f"example:{name}", "--format", format)
    assert "Made-up" in result.stdout and "examples" not in result.stdout + result.stderr


def test_the_title_tells_of_a_round_in_play():
    assert "audit during round 7" in run("audit", "example:last-round").stdout


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_written(format, tmp_path):
    target = tmp_path / f"audit{FORMATS[format].suffix}"
    assert run("audit", CLASSROOM, "-o", target).exit_code == 1
    assert (b"PK" if format == "xlsx" else b"Cumulative") in target.read_bytes()


def spoilt_total():
    """The classroom's file, with 2.5 stated for Player A's three wins."""
    return CLASSROOM.read_text().replace(" 3.0    1", " 2.5    1")


def test_a_wrong_total_is_a_finding_and_not_a_refusal():
    assert run("standings", "-", input=spoilt_total()).exit_code == 2
    result = run("audit", "-", "--format", "json", input=spoilt_total())
    (wrong,) = json.loads(result.stdout)["points"]["differences"]
    assert (result.exit_code, wrong["published"], wrong["computed"]) == (1, 2.5, 3)


@pytest.mark.parametrize(("last", "status"), [(3, 0), (6, 1)])
def test_standings_without_games_have_their_order_checked(last, status):
    result = run("audit", "-", input=STANDINGS.format(last))
    assert result.exit_code == status
    assert result.stdout.startswith("There are no games")
    assert ("Bob (place 2) stands above Cy (place 3)" in prose(result)) == bool(status)


def test_the_suggested_change_can_be_tried(tmp_path):
    table = tmp_path / "table.csv"
    run("standings", "example:open", "--set", "1:1:13=1/2-1/2", "-o", table)
    result = run("audit", "example:open", "--published", table, "--format", "json")
    (correction,) = json.loads(result.stdout)["corrections"]
    again = run("audit", "example:open", "--published", table, "--set", correction["change"])
    assert (result.exit_code, again.exit_code) == (1, 0)


@pytest.fixture
def folder(tmp_path):
    for name in ("walkover", "classroom"):
        for suffix in (".trf", ".published.csv"):
            shutil.copy(CASES / f"{name}{suffix}", tmp_path)
    (tmp_path / "broken.trf").write_bytes(b"%PDF-1.4")
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "standings.csv").write_text(STANDINGS.format(3))
    (tmp_path / "README.md").write_text("Not a tournament.")
    return tmp_path


def test_a_folder_gives_a_line_each_and_a_bad_file_stops_nothing(folder):
    result = run("audit", folder)
    lines = [line.replace("\\", "/").split()[:2] for line in result.stdout.splitlines()[-4:]]
    assert result.exit_code == 2
    assert lines == [
        ["broken.trf", "error"],
        ["classroom.trf", "differs"],
        ["more/standings.csv", "ok"],
        ["walkover.trf", "ok"],
    ]


def test_several_files_give_the_worst_status(folder):
    good = folder / "walkover.trf", folder / "more"
    assert run("audit", *good).exit_code == 0
    assert run("audit", *good, "--strict").exit_code == 1
    result = run("audit", *folder.glob("*r*.*csv"), *folder.glob("[cw]*.trf"), "--format", "json")
    files = json.loads(result.stdout)["files"]
    assert result.exit_code == 1
    assert sorted(each["audit"]["columns"][0]["label"] for each in files) == ["SB", "TB1"]


def test_an_unforeseen_fault_costs_only_its_own_line(folder, monkeypatch):
    real = auditing.audit.audited
    monkeypatch.setattr(
        auditing.audit,
        "audited",
        lambda job: 1 / 0 if "class" in job.inputs.file.name else real(job),
    )
    result = run("audit", folder / "classroom.trf", folder / "walkover.trf")
    assert "1 accounted for and 1 not audited" in result.stdout


@pytest.mark.parametrize("target", ["walkover.trf", "."])
def test_a_table_found_beside_its_file_is_never_overwritten(folder, target):
    table = folder / "walkover.published.csv"
    before = table.read_bytes()
    assert run("audit", folder / target, "-o", table).exit_code == 2
    assert table.read_bytes() == before


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((WALKOVER, CLASSROOM, "--published", CLASSROOM), "for one file"),
        ((WALKOVER, "-"), "Standard input"),
        (("-", "--published", "-"), "not both"),
        ((WALKOVER, CLASSROOM, "--rules", "fide-2025"), "Unknown rulebook"),
        (("no-such-file.trf",), "no-such-file.trf"),
    ],
)
def test_bad_usage_has_status_two(args, message):
    result = run("audit", *args)
    assert result.exit_code == 2
    assert message in result.stderr
