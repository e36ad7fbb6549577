"""Play-offs, exclusions, penalties and what-ifs, in the standings and the explanation."""

import csv
import io
import json

import openpyxl
import pytest

import tiebreak
from tests.support import run
from tiebreak.commands import outlook
from tiebreak.commands.inputs import Inputs, example_file
from tiebreak.commands.job import Job
from tiebreak.commands.standings import Settings
from tiebreak.examples import example
from tiebreak.page.games import games_view
from tiebreak.page.views import view
from tiebreak.rules.settings import Ranking

# Heron, Avocet and Plover have 6 points, in that order on tie-breaks. Merlin and Fulmar have 4.5.
OPEN = tiebreak.read(example("open").path)
FORMATS = ("table", "markdown", "html", "csv", "xlsx")


def written(tmp_path, format, *args):
    path = tmp_path / "out"
    assert run(*args, "--format", format, "-o", path).exit_code == 0
    if format != "xlsx":
        return path.read_text(encoding="utf-8")
    return str(list(openpyxl.load_workbook(io.BytesIO(path.read_bytes())).active.values))


def test_a_play_off_comes_before_the_tie_breaks():
    table = tiebreak.rank(OPEN, play_off=["Plover", "Avocet"])
    assert [(row.name, row.decided_by) for row in table[:3]] == [
        ("Plover", None),
        ("Avocet", "PLAY-OFF"),
        ("Heron", "PLAY-OFF"),
    ]
    assert table[3:] and [row.name for row in table[3:]] == [
        row.name for row in tiebreak.rank(OPEN)[3:]
    ]
    answer = tiebreak.explain(table, "Avocet", "Plover").answer
    assert answer == "Plover is ahead of Avocet by the play-off."


def test_several_play_offs_may_be_named_together():
    table = tiebreak.rank(OPEN, play_off=["Avocet", "Heron", "Fulmar", "Merlin"])
    assert [row.name for row in table[:5]] == ["Avocet", "Heron", "Plover", "Fulmar", "Merlin"]


def test_naming_players_who_are_not_level_is_an_error():
    with pytest.raises(tiebreak.UsageError, match=r"Plover has 6 and Merlin has 4\.5"):
        tiebreak.rank(OPEN, play_off=["Plover", "Merlin"])


def test_a_play_off_counts_neither_earlier_nor_after_a_what_if_parts_its_sides():
    sides = ["Plover", "Avocet"]
    assert "PLAY-OFF" not in tiebreak.rank(OPEN, play_off=sides, round=3).tiebreaks
    table = tiebreak.rank(OPEN.with_result(7, "Avocet", "Dunlin", "0-1"), play_off=sides)
    assert "play-off-not-level" in {note.code for note in table.notes if note.warning}


def test_the_excluded_keep_their_games_and_lose_their_place():
    before, table = tiebreak.rank(OPEN, "BH"), tiebreak.rank(OPEN, "BH", exclude="Heron")
    assert [(row.rank, row.name) for row in table[:2]] == [(1, "Avocet"), (2, "Plover")]
    assert all(row.values == before.row(row.number).values for row in table)
    assert (len(table), table.unranked) == (23, ((1, "Heron", 6, "excluded"),))
    with pytest.raises(tiebreak.UsageError, match="no place"):
        table.row("Heron")
    for found in (tiebreak.explain(table, "Heron"), tiebreak.explain(table, "Plover", "Heron")):
        assert str(found).startswith("Heron has no place")


def test_the_excluded_take_no_part_in_direct_encounter():
    # Each of the three beat one of the others. Without Heron, Avocet's win against Plover counts.
    table = tiebreak.rank(OPEN, "DE", exclude="Heron")
    assert [(row.rank, row.name) for row in table[:2]] == [(1, "Avocet"), (2, "Plover")]


def test_json_lists_the_unranked_apart():
    data = json.loads(run("standings", "example:open", "--exclude", 1, "--format", "json").stdout)
    assert "Heron" not in [row["name"] for row in data["standings"]]
    assert [(row["name"], row["why"]) for row in data["unranked"]] == [("Heron", "excluded")]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_lists_the_unranked(tmp_path, format):
    assert "Not ranked" in written(tmp_path, format, "standings", "example:open", "--exclude", 1)


def test_csv_gives_the_unranked_no_rank():
    text = run("standings", "example:open", "--exclude", 1, "--format", "csv").stdout
    *_, last = csv.DictReader(io.StringIO(text))
    assert [last[key] for key in ("Rank", "Name", "Pts", "Not ranked")] == [
        "",
        "Heron",
        "6",
        "excluded",
    ]


@pytest.mark.parametrize("command", [("standings",), ("explain", "Heron")])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_marks_a_what_if_and_not_a_correction(tmp_path, format, command):
    args = (command[0], "example:open", *command[1:])
    assert "what-if" in written(tmp_path, format, *args, "--set", "1:1:13=0-1").lower()
    assert "what-if" not in written(tmp_path, format, *args, "--correct", "1:1:13=0-1").lower()


def test_json_marks_a_what_if():
    for option, marked in (("--set", True), ("--correct", False)):
        said = run("standings", "example:open", option, "1:1:13=0-1", "--format", "json")
        assert json.loads(said.stdout)["what_if"] is marked


def test_an_explanation_gives_a_penalty_with_its_reason():
    table = tiebreak.rank(OPEN, penalty="2:Heron=0.5 telephone")
    told = "Heron has a penalty of 0.5 points from round 2: telephone."
    assert told in tiebreak.explain(table, "Heron").reasons
    assert told in tiebreak.explain(table, "Plover", "Heron").reasons


def test_the_page_lists_the_games_of_somebody_excluded():
    job = Job(
        "standings", Inputs(file=example_file("open")), Ranking(exclude=(1,)), Settings(), "html"
    )
    assert "1" not in json.loads(view(job))["ranking"]["ranks"]
    listed = Job("outlook", job.inputs, job.asked, outlook.Settings(), "html")
    assert sum(1 in game["sides"] for game in json.loads(games_view(listed))["games"]) == 1
