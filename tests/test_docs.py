"""Runs the examples in the README and the docs, and follows their links."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import CASES, ROOT, run
from tiebreak.examples import EXAMPLES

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
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []
