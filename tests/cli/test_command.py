import json
import os
import shutil
import subprocess
import sys

import pytest

import tiebreak
from tests.support import CASES, run
from tiebreak.cli.app import SUMMARIES
from tiebreak.examples import EXAMPLES

CLASSROOM = CASES / "classroom.trf"


def as_process(*args, **options):
    command = [sys.executable, "-m", "tiebreak", *map(str, args)]
    return subprocess.run(command, capture_output=True, check=False, **options)


def ranked(*args):
    return json.loads(run("standings", *args, "--format", "json").stdout)


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_command_has_help(name):
    assert name in run("--help").stdout
    assert f"{name} [OPTIONS]" in run(name, "--help").stdout


def test_results_go_to_stdout_and_notes_to_stderr():
    done = as_process("standings", "-", "--format", "csv", input=CLASSROOM.read_bytes())
    assert done.returncode == 0
    assert done.stdout.splitlines()[1].startswith(b"1,1,Player A,")
    assert b"fide-2024 chosen by the start date" in done.stderr and b"Note" not in done.stdout


def test_a_narrow_code_page_does_not_stop_the_output():
    games = "round,white,black,result\n1,Łukasz,李娜,*\n".encode()
    done = as_process(
        "standings", "-", input=games, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 0 and "李娜" in done.stdout.decode()


def test_ranking_a_trf_loads_nothing_heavy():
    profile = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    lines = as_process("standings", CLASSROOM, env=profile).stderr.decode().splitlines()
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    heavy = {"rich", "jinja2", "xlsxwriter", "fastapi"}
    assert "numpy" in loaded and not loaded & heavy


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["standings", "missing.trf"], "missing.trf"),
        (["standings", CASES], "folder"),
        (["standings", "example:nothing"], "example:open"),
        (["standing", CLASSROOM], "Did you mean standings?"),
        (["standings", CLASSROOM, "-t", "BH", "SB"], '-t "BH SB"'),
        (["standings", CLASSROOM, "-t", "buchols"], "Did you mean buchholz?"),
        (["standings", CLASSROOM, "--rules", "fide-2062"], "Did you mean fide-2026?"),
        (["standings", CLASSROOM, "--rules", "papi", "--rules", "2024"], "Give --rules once"),
        (["standings", CLASSROOM, "--round", "4"], "Rounds 1 to 3"),
        (["standings", CLASSROOM, "--set", "nonsense"], "9:4:1=1-0"),
        (["standings", CLASSROOM, "--set", "1:1:2=1-0"], "were not paired"),
        (["standings", CLASSROOM, "--set", "2:1:8=1-0"], "were paired in round 1"),
        (["standings", CLASSROOM, "--set", "1:1:8=2-0"], "is not a result"),
        (["standings", CLASSROOM, "--set", "1:1:8=1-1"], "more than one game"),
        (["standings", CLASSROOM, "--players"], "team events"),
        (["standings", CLASSROOM, "-o", "table.pdf"], "cannot write .pdf"),
        (["standings", CLASSROOM, "-o", "no/such/folder/a.csv"], "cannot be written"),
        (["standings", "-", "--ratings", "-"], "FILE or --ratings, but not both"),
        (["standings", CLASSROOM, "--clubs", "0"], "--clubs takes a whole number from 1 up"),
        (["list", "XYZ\x1b[2J"], "Unknown tie-break"),
    ],
)
def test_bad_usage_gets_a_remedy_and_status_2(args, message):
    result = run(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr and "\x1b" not in result.stderr


def test_set_changes_the_table_but_not_the_file():
    before = CLASSROOM.read_bytes()
    data = ranked(CLASSROOM, "--set", "3:4:1=1-0", "-t", "BH")
    assert next((row["name"], row["points"]) for row in data["standings"]) == ("Player D", 2.5)
    assert "result-set" in [note["code"] for note in data["notes"]]
    assert CLASSROOM.read_bytes() == before


def test_a_walkover_can_be_set_as_a_game_played():
    args = (CASES / "walkover.trf", "-t", "BH BPG", "--rules", "fide-2024", "--set", "1:1:17=1-0")
    # The stand-in was worth 6 of 34. The opponent scored nothing, and missed six rounds at the end.
    row = next(row for row in ranked(*args)["standings"] if row["number"] == 1)
    opponent = tiebreak.read(args[0]).participant(17)
    missed = sum(opponent.entry(round).result.is_bye for round in range(2, 8))
    assert row["values"]["BH"] == 34 - 6 + missed / 2


def test_scores_from_a_second_file_replace_the_points(tmp_path):
    scores = tmp_path / "keizer.csv"
    lines = [f"Player {letter};{n},5" for n, letter in enumerate("ABCDEFGH")]
    scores.write_text("\n".join(["Name;Score", *lines]))
    data = ranked(CLASSROOM, "--system", "keizer", "--scores", scores)
    assert data["tiebreaks"] == ["GAMES", "DE", "WON"]
    assert (data["standings"][0]["name"], data["standings"][0]["points"]) == ("Player H", 7.5)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.json", b"{"), ("a.CSV", b"Rank,"), ("a.md", b"# "), ("a.xlsx", b"PK"), ("a", b"Class")],
)
def test_the_format_follows_the_output_name(tmp_path, name, start):
    assert run("standings", CLASSROOM, "-o", tmp_path / name).stdout == ""
    assert (tmp_path / name).read_bytes().startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_input_is_never_replaced(tmp_path, link):
    source = target = shutil.copy(CLASSROOM, tmp_path / "event.txt")
    if link:
        link(source, target := tmp_path / "other.txt")
    assert "is being read" in run("standings", source, "-o", target).stderr
    assert source.read_bytes() == CLASSROOM.read_bytes()


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (old := tmp_path / "table.csv").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in run("standings", CLASSROOM, "-o", old).stderr
    assert old.read_text() == "old" and list(tmp_path.iterdir()) == [old]


def test_list_describes_each_of_fides_criteria():
    found = {
        each["code"]: each
        for each in json.loads(run("list", "--format", "json").stdout)["criteria"]
    }
    for (
        code
    ) in "DE WIN WON BPG BWG PS REP STD TPN BH AOB FB SB KS ARO TPR PTP APRO APPO RTNG".split():
        assert all(found[code][field] for field in ("article", "type", "summary", "advice"))
    assert (found["BH"]["article"], found["BH"]["type"]) == ("8.1", "C")
    assert "Also called sonneborn-berger or neustadtl" in run("list", "neustadtl").stdout


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.name)
def test_every_example_ranks_and_says_it_is_made_up(example):
    assert "made-up" in ranked(f"example:{example.name}")["name"].lower()
