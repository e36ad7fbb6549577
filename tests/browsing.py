"""Pages in a real browser. Each fails its test on a console error or an outside request."""

import pytest

from tests.support import skip_outside_ci
from tools.serving import chromium, chromium_path

PHONE, DESKTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 860}
PATIENCE = 60_000  # milliseconds: only a failing test waits this long, however busy the machine
HOSTILE = ("<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "</script><b>{{7*7}}")


def hostile_games():
    """A round robin of four in which the three hostile names tie, each beating the next."""
    a, b, c = ('"' + name.replace('"', '""') + '"' for name in HOSTILE)
    games = [(1, a, b), (1, c, "Plain"), (2, b, c), (2, a, "Plain"), (3, c, a), (3, b, "Plain")]
    return "Round,White,Black,Result\n" + "".join(f"{r},{w},{k},1-0\n" for r, w, k in games)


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
        own = (url, "data:", f"blob:{url}")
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
