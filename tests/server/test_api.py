"""The API gives what the commands give."""

import json
import re
import shlex
import shutil
from io import BytesIO
from urllib.parse import quote

import openpyxl
import pytest
import schemathesis
from hypothesis import HealthCheck, assume, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from tests.support import CASES, run
from tiebreak.commands.table import COMMANDS
from tiebreak.examples import EXAMPLES, example
from tiebreak.server.schemas import ANSWERS

POSTED = [name for name, command in COMMANDS.items() if command.reads_event]
OPEN = example("open").path.read_bytes()
FILES = {
    "ratings.csv": "Name,Rating\nHeron,1000\nAvocet,2900\n",
    "scores.csv": "No.,Name,Points\n1,A,3\n2,B,9\n",
    "two.csv": "Round,White,Black,Result\n1,A,B,1-0\n",
    "clubs.csv": "Name,Club\nHeron,Reeds\nAvocet,Reeds\nPlover,Shore\n",
    "places.csv": "Rank,Name,Pts,TB1\n1,A,3,4\n2,B,3,5\n",
    "fund.toml": "places = [300, 200]\n",
    "total.trf": OPEN.decode().replace("6.0    1", "5.0    1"),
}
LINES = """
standings open.trf
standings open.trf --tiebreaks 'SB,BH DE' --rules fide-2009 --round 5 --crosstable --lots 7
standings open.trf --set 7:1:2=-/+ --set 7:3:6=0-1 --system swiss --input-format trf
standings open.trf --tiebreaks ARO --ratings ratings.csv --unrated 1400 --encoding cp1252
standings open.trf --clubs 2 --club-list clubs.csv --club-minimum 2
standings open.trf --clubs 2 --crosstable
standings open.trf --club-minimum 2
standings open.trf --board 1
standings open.trf --tiebreaks NONSENSE
standings two.csv --scores scores.csv
standings total.trf
standings total.trf --trust points
standings league.trf --primary GP
standings league.trf --players
standings league.trf --players --board 1 --min-games 2
explain open.trf Avocet --versus 1
explain open.trf Nobody
audit published.csv --strict
audit classroom.trf --published classroom.published.csv --rules fide-2024
audit total.trf
audit places.csv
compare open.trf
compare open.trf --rules fide-2009 --rules fide-2024 --tiebreaks BH --tiebreaks SB --top 1
compare open.trf --sensitive
outlook last-round.trf --top 2 --player Heron --odds equal --set 7:1:2=1-0 --budget 30
outlook league.trf --reopen --seed 3 --scenarios 500 --budget 30
advise open.trf --events 9 --tiebreaks PS --tiebreaks 'BH SB' --draws 0.3
prizes open.trf --fund '300 200 100' --method hort
prizes open.trf --fund fund.toml --method equal
prizes published.csv --fund 300 --method tiebreak --accept tiebreaks-guessed,system-guessed
prizes open.trf --fund 300
prizes open.trf --method hort
""".strip().splitlines()


@pytest.fixture
def both(api, tmp_path, monkeypatch):
    """`both(line)` runs a command line, and sends the request that stands for it."""
    for path in (*CASES.glob("classroom.*"), *(each.path for each in EXAMPLES)):
        shutil.copy(path, tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)

    def compare(line):
        command, file, *words = shlex.split(line)
        options, files = [], {"file": (file, (tmp_path / file).read_bytes())}
        for before, word, after in zip(["", *words], words, [*words[1:], "--"], strict=False):
            name = word[2:].replace("-", "_")
            if not word.startswith("--"):
                options += [("player", word)] * (not before)
            elif (tmp_path / after).is_file():
                files[name] = (after, (tmp_path / after).read_bytes())
            else:
                options.append((name, "true" if after.startswith("--") else after))
        return run(*shlex.split(line), "-o", "out"), api.post(command, params=options, files=files)

    return compare


@pytest.mark.parametrize("line", LINES)
def test_the_same_json_or_the_same_words(both, tmp_path, line):
    result, answer = both(f"{line} --format json")
    if result.exit_code == 2:
        assert answer.status_code == 422
        said = result.stderr.splitlines()
        for error, problem, line in zip(*answer.json().values(), said, strict=True):
            assert "--" not in error and all(
                f"`{r['setting']}" in error for r in problem["remedies"]
            )
            assert set(re.findall(r"\w+", problem["text"].split(". ")[0])) <= set(
                re.findall(r"\w+", line)
            )
    else:
        assert answer.text == (tmp_path / "out").read_text()
        ANSWERS[line.split()[0]].model_validate_json(answer.text, strict=True)


@pytest.mark.parametrize(
    "line",
    [
        *(f"standings open.trf --format {each}" for each in ("html", "csv", "markdown", "table")),
        *(f"convert published.csv --format {each}" for each in ("trf26", "trf16", "csv")),
        "convert open.trf --set 7:1:2=0-1 --tiebreaks SB --format trf26",
        "standings league.trf --players --format html",
        "explain open.trf 1 --format csv",
        "audit published.csv --format html",
        "compare open.trf --format csv",
        "outlook last-round.trf --budget 30 --format csv",
        "prizes open.trf --fund 300 --method equal --format csv",
    ],
)
def test_the_same_exports(both, tmp_path, line):
    _, answer = both(line)
    assert answer.content == (tmp_path / "out").read_bytes()


def test_a_workbook_the_catalogue_and_the_notes_of_a_conversion(api):
    answer = api.post("standings?example=open&format=xlsx")
    assert 'filename="open-standings.xlsx"' in answer.headers["content-disposition"]
    assert any(
        "Heron" in row for row in openpyxl.load_workbook(BytesIO(answer.content)).active.values
    )
    assert api.get("list").text == run("list", "--format", "json").stdout
    notes = json.loads(api.post("convert?example=open&format=trf16").headers["tiebreak-notes"])
    told = run("convert", "example:open", "--format", "trf16").stderr
    assert notes and all(note["text"] in told for note in notes)


@pytest.mark.parametrize("command", POSTED)
def test_each_route_takes_the_options_of_its_command(api, command):
    typed = {
        f.replace("-", "_") for f in re.findall(r" --([a-z-]+)", run(command, "--help").stdout)
    }
    route = api.get("openapi.json").json()["paths"][f"/api/v1/{command}"]["post"]
    form = route["requestBody"]["content"]["multipart/form-data"]["schema"]["properties"]
    taken = {*form, *(each["name"] for each in route["parameters"])}
    taken -= {"example", "link", "name", "file", "player"}
    assert taken == typed - {"output", "watch", "help", "player"}


def test_the_file_may_be_the_body_as_curl_sends_it(api):
    headers = {"content-type": "application/x-www-form-urlencoded"}
    answer = api.post("standings?rules=fide-2024", content=OPEN, headers=headers)
    assert answer.json()["standings"][0]["name"] == "Avocet"


@pytest.mark.parametrize(
    ("address", "sent", "words"),
    [
        ("standings", {}, "There is no file"),
        ("standings?example=open", {"content": OPEN}, "not both"),
        ("standings?example=open&rule=fide-2024", {}, "'rule' is not an option"),
        ("standings?example=open&rules=papi&rules=lichess", {}, "Give `rules` once"),
        ("standings?example=open&round=last", {}, "`round` takes a whole number"),
        ("explain?example=open", {}, "Give `player`"),
        ("standings", {"files": {"file": OPEN}, "data": {"rules": "papi"}}, "go in the address"),
        ("standings", {"files": [("file", OPEN), ("file", OPEN)]}, "twice"),
        ("outlook?example=open&scenarios=2000001", {}, "limit for `scenarios` is 2,000,000"),
        ("advise?players=9&rounds=4&events=10001", {}, "limit for `events` is 10,000"),
        ("advise?players=9&name=x", {}, "Give `rounds`"),
        ("outlook?example=open&budget=31", {}, "limit for `budget` is 30"),
    ],
)
def test_nothing_that_is_sent_is_passed_over(api, address, sent, words):
    answer = api.post(address, **sent)
    assert answer.status_code == 422 and words in answer.json()["errors"][0]


def test_a_form_that_is_cut_short_is_not_ranked(api):
    whole = api.build_request("POST", "standings", files={"file": OPEN})
    headers = {"content-type": whole.headers["content-type"]}
    answer = api.post("standings", content=whole.read()[:-45], headers=headers)
    assert "cut short" in answer.json()["errors"][0]


@pytest.mark.parametrize("command", POSTED)
def test_schemathesis_finds_no_server_error(api, command):
    operation = schemathesis.openapi.from_dict(api.get("openapi.json").json())[f"/api/v1/{command}"]
    modes = [operation["POST"].as_strategy(generation_mode=m) for m in schemathesis.GenerationMode]
    base = str(api.base_url.copy_with(path="/"))
    needed = {"explain": {"player": "1"}, "convert": {"format": "trf26"}}.get(command, {})
    needed |= {"prizes": {"fund": "9", "method": "hort"}}.get(command, {})
    needed |= {"advise": {"events": 3}, "outlook": {"budget": 0.5}}.get(command, {})
    statuses = set()

    @seed(1)
    @settings(
        max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.one_of(modes))
    def check(case):
        # Uvicorn hangs up on an address of more than 64 kB, before we see it.
        assume(len(quote(repr(case.query), errors="replace")) < 20_000)
        case.validate_response(case.call(base), checks=[not_a_server_error])
        # Random bytes are no tournament, so each option is also tried on a real one.
        for name, value in list(case.query.items() if isinstance(case.query, dict) else ())[:3]:
            options = needed | {name: value, "example": "open"}
            real = operation["POST"].Case(query=options)
            answer = real.call(base)
            real.validate_response(answer, checks=[not_a_server_error])
            statuses.add(answer.status_code)

    check()
    assert statuses == {200, 422}
