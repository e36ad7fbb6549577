"""Pages in a real browser. Each fails its test on a console error or an outside request."""

import os
import shutil
import sys
from urllib.parse import urljoin

import pytest
from filelock import FileLock

from tests.support import skip_outside_ci
from tools.make_site.__main__ import make_site
from tools.serving import chromium, chromium_path, served

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 860}
# Milliseconds. Only a failing test waits this long, however busy the machine.
PATIENCE = int(os.environ.get("PATIENCE", 60_000))
HOSTILE = ("<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "</script><b>{{7*7}}")


def hostile_games():
    """A round robin of four in which the three hostile names tie, each beating the next."""
    a, b, c = ('"' + name.replace('"', '""') + '"' for name in HOSTILE)
    games = [(1, a, b), (1, c, "Plain"), (2, b, c), (2, a, "Plain"), (3, c, a), (3, b, "Plain")]
    return "Round,White,Black,Result\n" + "".join(f"{r},{w},{k},1-0\n" for r, w, k in games)


@pytest.fixture(scope="session")
def server():
    with served() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the static site, built once for all the workers of a run."""
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the site brings its own Python, so one build is enough")
    if not shutil.which("npm"):
        skip_outside_ci("npm is not installed")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host" / "site"
    with FileLock(folder.parent.with_suffix(".lock")):
        if not folder.exists():
            make_site(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        skip_outside_ci("Chromium is not installed")
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """`visit(url, ...)` opens a page that may ask for nothing outside `url`."""
    faults, contexts = [], []

    def open_page(url, viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        own = (url, "data:", f"blob:{urljoin(url, '/')}")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def assert_usable(page):
    """Nothing serious for axe-core, and nothing that makes the whole page scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    wide = "[document.documentElement, ...document.querySelectorAll('dialog')]"
    assert page.evaluate(f"{wide}.every(each => each.scrollWidth <= each.clientWidth)")


def names(page):
    """The names in the standings, from the top."""
    return page.locator(".standings tbody th button").all_text_contents()
