"""Runs the examples in the README and the docs, follows their links, and holds them to the code."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import tiebreak
from tests.support import CASES, ROOT, run
from tiebreak.cli.app import app
from tiebreak.examples import EXAMPLES
from tools.against_checker.departures import DEPARTURES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def by_name(page):
    return page.name


def check_console(block):
    """Standard output, then standard error where the example shows a line of it."""
    for session in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = session.partition("\n")
        program, *args = shlex.split(command, comments=True)
        assert program == "tiebreak", f"put `{command}` in a sh block"
        result = run(*args)
        with_stderr = re.search(r"^(Note|Warning|Error): ", shown, re.MULTILINE)
        printed = result.stdout + (result.stderr if with_stderr else "")
        assert result.exit_code < 2 or "Error: " in shown, f"$ {command}\n{result.stderr}"
        pattern = "".join(
            r"(?:.*\n)*?" if line == "..." else re.escape(line.rstrip()) + r"\n"
            for line in shown.rstrip("\n").splitlines()
        )
        assert re.fullmatch(pattern, printed), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_examples_print_what_is_shown(page, tmp_path, monkeypatch):
    for path in (*CASES.iterdir(), *(example.path for example in EXAMPLES)):
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    python = []
    for language, title, block in FENCE.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).write_text(block, encoding="utf-8")
        elif language == "console":
            check_console(block)
        elif language == "pycon":
            python.append(block)
    if python:
        # In a process of its own, since an example may register a criterion.
        (tmp_path / "page.txt").write_text("\n".join(python), encoding="utf-8")
        assert doctest.DocTestParser().get_examples("\n".join(python))
        command = [sys.executable, "-X", "utf8", "-m", "doctest", "-o", "ELLIPSIS", "page.txt"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path}" not in readme] == []


def test_the_code_names_only_pages_that_exist():
    files = [path for part in ("src", "tests", "tools") for path in (ROOT / part).rglob("*.py")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_reference_is_up_to_date(tmp_path):
    # In a process of its own, since other tests register criteria.
    subprocess.run([sys.executable, "-m", "tools.reference", "-o", tmp_path], cwd=ROOT, check=True)

    def pages(folder):
        return {page.name: page.read_text(encoding="utf-8") for page in folder.iterdir()}

    assert pages(ROOT / "docs" / "reference") == pages(tmp_path), "run `make docs`"


def section(page, heading):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"^#+ {heading}$(.*?)(?=^#|\Z)", text, re.DOTALL | re.MULTILINE)[1]


def first_column(text):
    cells = re.findall(r"^\| ([^|]*)\|", text, re.MULTILINE)
    return set(re.findall(r"`(.+?)`", " ".join(cells)))


def test_every_departure_of_the_checker_is_argued():
    argued = first_column(section("rulebooks.md", "Departures of the checker"))
    assert argued == {each.name for each in DEPARTURES}


def test_every_public_name_is_described():
    table = section("library.md", "The names")
    assert first_column(table) <= set(tiebreak.__all__) <= set(re.findall(r"`(\w+)`", table))


@pytest.mark.parametrize(
    ("heading", "table"),
    [
        ("Keys at the top", ""),
        ("Keys of a category", "[[category]]"),
        ("Keys for schools and clubs", "[clubs]"),
    ],
)
def test_the_keys_of_a_prize_file_are_those_that_it_takes(heading, table):
    event = tiebreak.read(CASES / "classroom.trf")
    with pytest.raises(tiebreak.InputError) as refusal:
        tiebreak.prizes(event, f"{table}\nzzzz = 1", method="equal")
    taken = refusal.value.messages[0].facts["cause"].facts["advice"].facts["keys"]
    assert first_column(section("prizes.md", heading)) == set(taken)


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_every_option_that_is_named_exists(page):
    commands = [app.get_command(None, name) for name in app.list_commands(None)]
    flags = {flag for command in commands for each in command.params for flag in each.opts}
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    for tool in re.findall(r"python -m tools\.(\w+)", prose):
        for path in (*ROOT.glob(f"tools/{tool}.py"), *ROOT.glob(f"tools/{tool}/__main__.py")):
            flags |= set(re.findall(r'"(--[\w-]+)"', path.read_text(encoding="utf-8")))
    spans = [span for span in re.findall(r"`([^`]+)`", prose) if re.match("-|tiebreak ", span)]
    assert set(re.findall(r"--[a-z][a-z-]+", " ".join(spans))) <= flags | {"--help"}
