"""The event file: its keys, its sections, `init`, and what overrides it."""

import io
import json
import shutil
import tomllib

import openpyxl
import pytest

import tiebreak
from tests.support import ROOT, run
from tiebreak.examples import example

VERSION_1 = ROOT / "tests" / "event_files" / "version-1"
OPEN = 'version = 1\nresults = "open.trf"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The files are not in the working folder, so that a path must be taken from the event file."""
    shutil.copytree(VERSION_1, tmp_path / "event")
    shutil.copy(example("open").path, tmp_path / "event")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "event"


def save(text, name="e.toml"):
    with open(f"event/{name}", "wb") as file:  # noqa: PTH123
        file.write(text.encode() if isinstance(text, str) else text)
    return f"event/{name}"


def answer(*args):
    result = run(*args, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*args, **more):
    result = run(*args, **more)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.parametrize(
    "command", ["standings", "explain Heron", "compare", "prizes --fund 9 --method equal", "audit"]
)
def test_a_key_is_its_option(command):
    name, *more = command.split()
    file = save(OPEN + 'rules = "fide-2009"\ncorrections = ["7:1:2=0-1"]\nunrated = 1000\n')
    options = ("--rules", "fide-2009", "--correct", "7:1:2=0-1", "--unrated", 1000)
    by_file = run(name, file, *more, "--format", "csv")
    by_options = run(name, "event/open.trf", *more, *options, "--format", "csv")
    assert by_file.stdout == by_options.stdout != ""


def test_an_option_overrides_and_says_so():
    file = save(OPEN + 'tiebreaks = ["SB", "DE"]\npenalty = ["Heron=1"]\nrules = "fide-2009"\n')
    assert answer("standings", file)["tiebreaks"] == ["SB", "DE"]
    found = answer("standings", file, "-t", "WIN", "--penalty", "Avocet=1")
    assert (found["tiebreaks"], found["rules"]) == (["WIN"], "fide-2009")
    assert (found["standings"][0]["name"], found["standings"][0]["points"]) == ("Heron", 6)
    assert [note["code"] for note in found["notes"]].count("event-file-overridden") == 2


@pytest.mark.parametrize(
    "saved",
    [
        (OPEN + 'tiebreaks = "SB"').encode("utf-16"),
        (OPEN + "Tiebreaks = “SB”\n").replace("\n", "\r\n").encode("utf-8-sig"),
        b'# Z\xfcrich\nresults = ".\\\\open.trf"\ntiebreaks = "SB"',
    ],
)
def test_as_people_save_it(saved):
    assert answer("standings", save(saved))["tiebreaks"] == ["SB"]


def test_it_is_known_under_another_name():
    assert answer("standings", save(OPEN + 'tiebreaks = "SB"', "e.toml.txt"))["tiebreaks"] == ["SB"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('tiebreak = "SB"', "line 3: 'tiebreak' is not a known key. Did you mean tiebreaks?"),
        ("rounds = 7", "Did you mean total_rounds?"),
        ('playoff = ["A", "B"]', "Did you mean play_off?"),
        ('set = ["7:1:2=0-1"]', "Did you mean corrections?"),
        ("places = [1]", "It belongs below a line [prizes]."),
        ("[prize]\nplaces = [1]", "Did you mean prizes?"),
        ("[prizes]\nplcaes = [1]", "Did you mean places?"),
        ('[prizes]\nplaces = [1]\nrules = "fide-2009"', "line 5: rules comes after a heading"),
        ('[[penalty]]\nplayer = "Teal"\npoint = 1', "Did you mean points?"),
        ('[[penalty]]\nplayer = "Teal"', "needs a player and points"),
        ('[[penalty]]\nplayer = "Teal"\npoints = 1\nexclude = [1]', "exclude comes after"),
        ('total_rounds = "seven"', "line 3: total_rounds takes a whole number"),
        ('rules = ["a", "b"]', "rules takes a number, or text in quotes, and not a list"),
        ("tiebreaks = BH", "line 3: 'tiebreaks = BH' is not valid TOML"),
        ('entries = "club\\new.csv"', "Write / between folders"),
        ('entries = "none.csv"', "none.csv: there is no such file"),
        ('exclude = [1]\n[[section]]\nname = "A"', "exclude belongs to one section"),
        ('[[section]]\nname = "A"\n[[section]]\nname = "a"', "a name of its own"),
        ("[section.A]\nround = 1", "start each section with a line [[section]]"),
        ("#" + "x, " * 70_000, "limit of 200 kB"),
    ],
    ids=lambda each: each[:30],
)
def test_a_fault_is_named(text, said):
    assert said in refusal("standings", save(OPEN + text))


def test_a_later_version_is_refused_before_its_keys():
    said = refusal("standings", save("version = 2\nboards = 1"))
    assert "of version 2" in said and "boards" not in said


def test_the_output_spares_every_file_that_is_named(folder):
    before = (folder / "minor.csv").read_bytes()
    assert "is being read" in refusal("standings", "event/congress.toml", "-o", "event/minor.csv")
    assert (folder / "minor.csv").read_bytes() == before


def test_a_prize_file_can_be_named():
    save("places = [30, 20]", "fund.toml")
    file = save(OPEN + '[prizes]\nfund = "fund.toml"\nmethod = "tiebreak"')
    as_options = answer("prizes", "event/open.trf", "--fund", "30 20", "--method", "tiebreak")
    assert answer("prizes", file)["awards"] == as_options["awards"] != []


def test_the_teams_facts_are_not_their_players():
    file = save('results = "example:league"\nexclude = [1]\ntiebreaks = "GPTS"')
    plain = answer("standings", "example:league", "--players")
    assert answer("standings", file, "--players")["standings"] == plain["standings"]


def test_sections_together(tmp_path):
    names = ["Open", "Major", "Minor"]
    found = answer("standings", "event/congress.toml")["sections"]
    assert [each.pop("section") for each in found] == names
    assert found == [answer("standings", "event/congress.toml", "--section", n) for n in (1, 2, 3)]
    assert [each["tiebreaks"][-2:] for each in found] == [["BH", "SB"], ["SB", "DE"], ["SB", "DE"]]
    for suffix in ("xlsx", "html", "md", "csv"):
        assert run("standings", "event/congress.toml", "-o", f"all.{suffix}").exit_code == 0
    assert openpyxl.load_workbook("all.xlsx").sheetnames == ["1 Open", "2 Major", "3 Minor"]
    assert (tmp_path / "all.html").read_text("utf-8").count("<article") == 3
    assert "# Made-up Congress, Major: " in (tmp_path / "all.md").read_text("utf-8")
    assert "\nMinor,1,2,Lily,1550,2.5," in (tmp_path / "all.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "more",
    [
        "standings --exclude 1",
        "standings --results event/open.csv",
        "explain 1",
        "convert -o a.trf",
    ],
)
def test_what_is_of_one_section_needs_it_named(more):
    command, *options = more.split()
    assert "--section" in refusal(command, "event/congress.toml", *options)


def test_a_section_that_fails_is_named(folder):
    (folder / "major.csv").unlink()
    assert "Section Major: " in refusal("standings", "event/congress.toml")


def test_a_section_may_have_no_prizes(folder):
    text = (folder / "congress.toml").read_text("utf-8").replace("places = [150, 75.50]", "")
    found = answer("prizes", save(text))["sections"]
    assert [len(each["awards"]) for each in found] == [3, 0, 4]


@pytest.mark.parametrize("results", ["open.trf", "open.csv", "major.csv"])
def test_init_changes_nothing(results):
    assert run("init", f"event/{results}", "-o", "event/new.toml").exit_code == 0
    before, after = answer("standings", f"event/{results}"), answer("standings", "event/new.toml")
    assert after["standings"] == before["standings"]
    warnings = [[n["code"] for n in each["notes"] if n["warning"]] for each in (before, after)]
    assert warnings[0] == warnings[1]


def test_init_leaves_a_published_table_to_be_followed():
    run("init", "example:published", "-o", "event/new.toml")
    found = answer("standings", "event/new.toml")
    assert found["standings"] == answer("standings", "example:published")["standings"]


def test_init_keeps_options_and_never_replaces(folder):
    args = ("init", "event/minor.csv", "-o", "event/new.toml", "--exclude", "Rose")
    run(*args, "--entries", "event/entries.csv")
    text = (folder / "new.toml").read_text("utf-8")
    keys = {"version": 1, "results": "minor.csv", "entries": "entries.csv", "exclude": ["Rose"]}
    assert tomllib.loads(text) == keys and '# tiebreaks = "SB DE WON KS"' in text
    assert "is not replaced" in refusal(*args)


def test_in_the_library(folder):
    congress = tiebreak.EventFile(folder / "congress.toml")
    assert congress.sections == ("Open", "Major", "Minor")
    minor = congress.section("minor")
    assert [row.name for row in minor.rank()] == ["Lily", "Iris", "Poppy", "Rose"]
    assert list(tiebreak.rank(minor.event, **minor.settings)) == list(minor.rank())
    assert [award.amount for award in minor.prizes().awards] == [100, 50, 30, 20]
    other = tiebreak.EventFile(folder / "congress.toml", section=3, penalty="Lily=1")
    assert other.rank()[0].name == "Iris"
    with pytest.raises(tiebreak.UsageError, match="sections Open, Major and Minor"):
        congress.rank()
    with pytest.raises(tiebreak.UsageError, match="Did you mean rules"):
        tiebreak.EventFile(folder / "congress.toml", rule="fide-2009")


def test_from_a_stream_it_opens_nothing(folder):
    text = f'results = "{(folder / "open.trf").as_posix()}"'.encode()
    with pytest.raises(tiebreak.UsageError, match="opens no file"):
        tiebreak.EventFile(io.BytesIO(text))
    assert len(tiebreak.EventFile(io.BytesIO(text), results=folder / "minor.csv").rank()) == 4


def test_version_1_opens():
    found = answer("standings", "event/single.toml")
    assert [(row["name"], row["points"]) for row in found["standings"]] == [
        *[("Avocet", 2.5), ("Heron", 2.5), ("Plover", 2), ("Snipe", 0.5), ("Teal", 0)]
    ]
    assert [row["name"] for row in found["unranked"]] == ["Wren"]
    awards = answer("prizes", "event/single.toml")["awards"]
    assert [each["name"] for each in awards] == ["Avocet", "Heron", "Plover"]


def test_init_lists_the_sections_of_a_workbook(folder):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in ("open", "minor"):
        sheet = book.create_sheet(name.title())
        for line in (folder / f"{name}.csv").read_text("utf-8").split():
            sheet.append(line.split(","))
    book.save("both.xlsx")
    book["Minor"]["D2"] = "2-1"
    book.save("slip.xlsx")
    assert "'2-1' is not a result" in run("init", "slip.xlsx").stdout.split('name = "Minor"')[1]
    assert run("init", "both.xlsx", "-o", "event/new.toml").exit_code == 0
    found = answer("standings", "event/new.toml")["sections"]
    assert [(each["section"], len(each["standings"])) for each in found] == [
        ("Open", 6),
        ("Minor", 4),
    ]
