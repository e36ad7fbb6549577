"""A made-up congress from one event file. Every output agrees with the sums done here by hand."""

import csv
import io
import json
from itertools import pairwise

import lxml.html
import pytest

import tiebreak
from tests.commands.test_event_file import VERSION_1
from tests.support import run

CONGRESS = VERSION_1 / "congress.toml"
# Name, points and prize, in order.
# Open: the correction levels the two leaders. Heron has the better Buchholz, and lost the play-off.
# Major: Fir beat Ash and forfeited to Beech, so Beech would win with 4 if those were not struck.
# Minor: Iris would win on 2.5 but for the penalty. Poppy is the junior, and Rose is rated 1200.
PLACES = {
    "Open": [
        *[("Avocet", 2.5, 300), ("Heron", 2.5, 200), ("Plover", 2, 100)],
        *[("Teal", 1, 0), ("Snipe", 0.5, 0), ("Wren", 0.5, 0)],
    ],
    "Major": [
        *[("Ash", 3.5, 150), ("Beech", 3, 75.5), ("Cedar", 2.5, 0)],
        *[("Damson", 1, 0), ("Elm", 0, 0)],
    ],
    "Minor": [("Lily", 2.5, 100), ("Iris", 2, 50), ("Poppy", 1, 30), ("Rose", 0, 20)],
}
every_section = pytest.mark.parametrize("section", PLACES)


def written(command, format, *more):
    result = run(command, CONGRESS, *more, "--format", format)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def expected(section):
    return [(rank, name, points) for rank, (name, points, _) in enumerate(PLACES[section], 1)]


def test_standings():
    found = {each["section"]: each for each in json.loads(written("standings", "json"))["sections"]}
    for section in PLACES:
        rows = found[section]["standings"]
        assert [(row["rank"], row["name"], row["points"]) for row in rows] == expected(section)
    assert [row["name"] for row in found["Major"]["unranked"]] == ["Fir"]


@every_section
def test_explanations(section):
    for (first, *_), (second, *_) in pairwise(PLACES[section]):
        why = json.loads(written("explain", "json", second, "--versus", first))
        assert why["answer"].startswith(f"{first} is ahead of {second}")
        assert why["versus"]["rank"] + 1 == why["player"]["rank"]


def test_explanations_give_the_organisers_reasons():
    assert "play-off" in written("explain", "table", "Heron", "--versus", "Avocet").lower()
    assert "telephone" in written("explain", "table", "Iris", "--versus", "Lily")


def test_prizes():
    rows = csv.DictReader(io.StringIO(written("prizes", "csv")))
    amount = next(name for name in rows.fieldnames if name.startswith("Amount"))
    assert [(r["Section"], int(r["Rank"]), r["Name"], float(r[amount])) for r in rows] == [
        (section, rank, name, prize)
        for section, places in PLACES.items()
        for rank, (name, _, prize) in enumerate(places, 1)
        if prize
    ]


def test_the_report():
    articles = lxml.html.fromstring(written("standings", "html")).xpath("//article")
    for section, article in zip(PLACES, articles, strict=True):
        assert section in article.find(".//h1").text_content()
        rows = [[cell.text_content() for cell in row] for row in article.find(".//tbody")]
        places = [(int(row[0]), row[2].strip()) for row in rows if row[0].isdecimal()]
        assert places == [each[:2] for each in expected(section)]


@every_section
def test_the_trf(section, tmp_path):
    result = run("convert", CONGRESS, "-o", tmp_path / "{section}.trf")
    assert result.exit_code == 0, result.stderr
    path = tmp_path / f"{section}.trf"
    # In record 001, the name is in columns 15 to 47 and the rank in 86 to 89.
    lines = [line for line in path.read_text("utf-8").splitlines() if line.startswith("001")]
    stated = [(int(line[85:89]), line[14:47].strip()) for line in lines if line[85:89].strip()]
    assert sorted(stated) == [each[:2] for each in expected(section)]
    table = tiebreak.rank(tiebreak.read(path))
    assert [(row.rank, row.name, row.points) for row in table] == expected(section)
    assert list(table) == list(tiebreak.EventFile(CONGRESS, section=section).rank())
