"""One record of settings serves every front end."""

import inspect
import subprocess
import sys

import pytest

import tiebreak
from tests.support import CASES, read_text, run
from tiebreak.commands.table import COMMANDS


def test_the_page_needs_no_framework():
    script = (
        "import sys; sys.modules.update(dict.fromkeys('click pydantic fastapi starlette'.split()));"
        "from tiebreak.page import controls, downloads, requests, views;"
        "from tiebreak.commands.table import COMMANDS; command = COMMANDS['standings'];"
        "values = requests.values_of(command, [('example', 'open'), ('round', '3')]);"
        "print(controls.index(1), views.view(requests.job_of(command, values, [])))"
    )
    done = subprocess.run([sys.executable, "-Xutf8", "-c", script], capture_output=True, check=True)
    assert b"after round 3" in done.stdout and b'data-option="min_games"' in done.stdout


def test_plain_standings_load_nothing_that_they_do_not_use():
    script = (
        "import atexit, sys; before = set(sys.modules); from tiebreak.cli import main;"
        "atexit.register(lambda: print(*set(sys.modules) - before)); main()"
    )
    command = [sys.executable, "-Xutf8", "-c", script, "standings", "example:open"]
    loaded = set(subprocess.check_output(command).decode().splitlines()[-1].split())
    own = {name.removeprefix("tiebreak.") for name in loaded}
    assert "engine.standings" in own
    unused = "model.games model.endings model.notation formats.cells analysis.audit report.html"
    assert own.isdisjoint([*unused.split(), "rich", "jinja2", "pydantic"])


@pytest.mark.parametrize("name", ["compare", "outlook", "advise"])
def test_the_library_has_the_same_defaults(name):
    keywords = inspect.signature(getattr(tiebreak, name)).parameters
    options = COMMANDS[name].options
    shared = [key for key in keywords if key in options and not options[key].repeats]
    shared = [key for key in shared if options[key].kind]  # and not a front end's file
    assert "top" in shared
    assert [keywords[key].default for key in shared] == [options[key].default for key in shared]


def test_convert_writes_a_changed_result_and_the_list():
    args = ("convert", "example:open", "--format", "trf26")
    result = run(*args, "--set", "7:1:2=0-1", "-t", "sb de")
    before, after = read_text(run(*args).stdout), read_text(result.stdout)
    assert before.participant(1).entry(7).result is tiebreak.Result.WIN
    assert after.participant(1).entry(7).result is tiebreak.Result.LOSS
    assert tiebreak.rank(after).tiebreaks == ("SB", "DE") and "What if" in result.stderr


@pytest.mark.parametrize("format", ["html", "markdown", "json"])
def test_a_report_names_no_flag(format):
    result = run("standings", CASES / "classroom.trf", "--format", format)
    assert "are our guess" in result.stdout and "with -t" not in result.stdout
    assert "Give the event's own with -t." in result.stderr
