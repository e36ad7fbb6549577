import csv
import io
import json

import openpyxl
import pytest

import tiebreak
from tests.support import CASES, generated, read_text, run
from tiebreak.examples import example
from tiebreak.report.documents import explain, standings
from tiebreak.report.renderers.printable import width
from tiebreak.report.rendering import render

CLASSROOM = CASES / "classroom.trf"
HOSTILE = [
    "=1+1",
    "+SUM(A1)",
    "-2",
    "@x",
    "a\x1b[31mb\x07\x9b\u202e",
    "<b>|*x*_[y](z)",
    "007",
    "李娜",
]


def table_of(names):
    games = [(1, white, black, "1-0") for white, black in zip(names[::2], names[1::2], strict=True)]
    event = tiebreak.Tournament.from_games(games, name=names[0] + names[-1])
    return tiebreak.rank(event, "BH DE")


def cells(content):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()]


def test_json_has_the_promised_fields():
    data = json.loads(run("standings", CLASSROOM, "-t", "sb,de,de", "--format", "json").stdout)
    assert data["tiebreaks"] == ["SB", "DE", "DE#2"]
    settings = [data[key] for key in ("rules", "system", "round", "provisional")]
    assert settings == ["fide-2024", "swiss", 3, False]
    assert data["columns"]["DE"] == {
        "name": "Direct encounter",
        "rules": "fide-2024",
        "kind": "place",
        "source": "results",
        "ranks": True,
    }
    assert data["notes"][0]["code"] == "rules-from-date"
    assert data["standings"][2] == {
        "rank": 3,
        "number": 3,
        "name": "Player C",
        "points": 2,
        "values": {"SB": 2.25, "DE": 0, "DE#2": 0},
        "decided_by": "SB",
        "rating": 1980,
    }


def test_an_undefined_value_is_not_zero():
    games = [(1, "A", "B", "1-0"), (1, "C", None, "bye")]
    event = tiebreak.Tournament.from_games(games, ratings={"A": 1500, "B": 1600, "C": 1700})
    table = tiebreak.rank(event, "ARO")
    assert standings.data(table)["standings"][1]["values"] == {"ARO": None}
    assert render(standings.document(table), "csv").splitlines()[2] == "2,3,C,1700,1,"


@pytest.mark.parametrize("format", ["table", "markdown", "xlsx", "html"])
def test_what_people_read_states_rules_list_status_and_guesses(format):
    event = tiebreak.read(CLASSROOM).with_result(3, 4, 1, "*")
    content = render(standings.document(tiebreak.rank(event)), format)
    if format == "xlsx":
        content = " ".join(str(cell.value) for row in cells(content) for cell in row)
    for words in ("fide-2024", "BH/C1 BH SB DE", "PROVISIONAL", "our guess", "What if"):
        assert words in " ".join(content.split())


def test_the_deciding_value_is_marked():
    args = ("standings", CLASSROOM, "-t", "PS SB")
    lines = {line[11:19]: line.split()[-2:] for line in run(*args).stdout.splitlines() if line}
    assert lines["Player B"] == ["4.5", "3.75"]
    assert lines["Player C"] == ["4.5", "2.25*"]
    assert lines["Player G"] == ["3*", "0.5"]
    assert "| 4.5 | **2.25** |" in run(*args, "--format", "markdown").stdout


def test_crosstable_adds_the_rounds():
    lines = run("standings", CLASSROOM, "-t", "SB", "--crosstable", "--format", "csv").stdout
    assert lines.splitlines()[0] == "Rank,No.,Name,Rating,R1,R2,R3,Pts,SB"
    assert lines.splitlines()[2] == "2,2,Player B,1990,7b1,4w½,3b½,2,3.75"


@pytest.mark.parametrize("format", ["table", "markdown", "csv", "xlsx"])
@pytest.mark.parametrize("seed", range(4))
def test_a_crosstable_reads_back_as_the_same_standings(format, seed):
    event = generated(15, 5, seed, unplayed=0.2).with_result(5, *last_pairing(seed), "*")
    table = tiebreak.rank(event, "BH/C1 SB WON", rules="fide-2026")
    again = read_text(render(standings.document(table, crosstable=True), format))
    assert list(tiebreak.rank(again, "BH/C1 SB WON", rules="fide-2026")) == list(table)


def last_pairing(seed):
    players = generated(15, 5, seed, unplayed=0.2).participants
    return next((who.number, who.entry(5).opponent) for who in players if who.entry(5).opponent)


def test_values_that_differ_never_look_alike():
    from fractions import Fraction

    shown = standings._cells(
        [Fraction(1001, 300), Fraction(1002, 301), Fraction(1003, 301)], [0] * 3
    )
    assert [cell.text for cell in shown] == ["3.337", "3.329", "3.332"]


@pytest.mark.parametrize("format", ["table", "markdown", "csv"])
def test_control_characters_never_come_out(format):
    table = table_of(HOSTILE)
    for document in (standings.document(table), explain.document(tiebreak.explain(table, 7, 1))):
        assert render(document, format).replace("\n", "").isprintable()


def test_names_are_not_formulas_in_csv():
    rows = csv.DictReader(io.StringIO(render(standings.document(table_of(HOSTILE)), "csv")))
    assert {"'=1+1", "'+SUM(A1)", "'-2", "'@x", "007"} <= {row["Name"] for row in rows}


def test_a_workbook_keeps_names_as_text_and_points_as_numbers():
    rows = cells(render(standings.document(table_of(HOSTILE)), "xlsx"))
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    points = {row[2].value: row[3].value for row in rows if isinstance(row[0].value, int)}
    assert {"=1+1": 1, "+SUM(A1)": 0, "-2": 1, "@x": 0, "007": 1}.items() <= points.items()


def test_markdown_keeps_markup_as_text():
    assert r"| &lt;b&gt;\|\*x\*\_\[y\](z) |" in render(
        standings.document(table_of(HOSTILE)), "markdown"
    )


def test_wide_letters_keep_the_columns_in_line():
    lines = render(standings.document(table_of(["李娜", "Zoë", "Ze\u0301", "Bob"])), "table")
    assert width("李娜") == 4 and width("e\u0301") == 1
    assert len({width(line) for line in lines.splitlines()[3:8]}) == 1


def test_a_prize_report_names_the_method_in_words_and_json_by_its_code():
    asked = "prizes", example("open").path, "--fund", "300 200", "--method", "hort", "-t", "BH"
    assert "Method: Hort system" in run(*asked).stdout
    assert json.loads(run(*asked, "--format", "json").stdout)["method"] == "hort"
