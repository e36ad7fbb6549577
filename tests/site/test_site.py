"""What only the static site has: a start, a worker, a cache and other people's code."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browsing import PATIENCE, PHONE, assert_usable, names
from tests.support import generated_trf, run
from tiebreak.examples import example
from tools.make_site.__main__ import keep_offline
from tools.make_site.runtime import PACKAGES
from tools.serving import hosted

LEADERS = ["Heron", "Avocet", "Plover"]
_CLICK_AND_SEE_IT_SENT = """(tab) => new Promise((sent) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) { sent(postMessage.call(this, message)); };
    tab.click();
})"""


@pytest.fixture
def copy(site, tmp_path):
    """A site that the test may change."""
    return shutil.copytree(site, tmp_path / "site")


def rank_the_example(page):
    page.get_by_label("Choose a file").set_input_files(example("open").path)
    expect(page.locator(".standings")).to_be_visible()
    assert names(page)[:3] == LEADERS


def wait_until_kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")


def test_it_is_small(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 15e6


def test_it_has_the_licence_of_all_that_it_ships(site):
    text = (site / "licences.txt").read_text("utf-8-sig")
    for package in PACKAGES:
        assert f"==== {package.replace('-', '_').replace('==', '-')}: " in text
    for built_in in ("Emscripten: MIT", "\ncalamine ", "Mozilla Public License Version 2.0"):
        assert built_in in text
    for name in ("MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "Zlib", "bzip2-1.0.6"):
        assert f"==== {name}, as named above" in text


def test_it_works_offline_after_one_visit(visit, site):
    with hosted(site) as url:
        page = visit(url, PHONE)
        wait_until_kept(page)
    page.reload()  # the server has gone
    rank_the_example(page)
    assert_usable(page)
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as started:
        page.locator("#downloads").get_by_role("button", name="CSV").first.click()
    printed = run("standings", "example:open", "--format", "csv").stdout
    assert started.value.path().read_text("utf-8").splitlines() == printed.splitlines()


def test_it_shows_how_much_has_loaded(visit, site):
    with hosted(site) as url:
        page = visit(url, PHONE)
        page.add_init_script("""window.said = new Set();
            new MutationObserver(() => said.add(document.querySelector(".starting span")?.textContent))
                .observe(document, {subtree: true, childList: true});""")  # noqa: E501
        page.reload()
        rank_the_example(page)
        expect(page.locator(".starting")).to_be_hidden()
        said = [each for each in page.evaluate("[...said]") if each]
    assert (said[0], said[-1]) == ("Loading…", "Starting…")
    assert re.fullmatch(r"Loading, \d+%", said[1])


@pytest.mark.parametrize(
    ("name", "content"),
    [("packages.zip", None), ("pyodide/pyodide.asm.wasm", None), ("pyodide/pyodide.asm.wasm", b"")],
)
def test_a_start_that_fails_says_so_and_can_be_tried_again(browser, site, copy, name, content):
    (copy / name).unlink() if content is None else (copy / name).write_bytes(content)
    with hosted(copy) as url, browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()  # whose console rightly has errors
        page.goto(url)
        expect(page.get_by_text("Could not start.", exact=True)).to_be_visible()
        shutil.copy(site / name, copy / name)
        with page.expect_event("load"):
            page.get_by_role("button", name="Try again").click()
        rank_the_example(page)


def test_a_host_need_not_know_the_type_of_webassembly(visit, site):
    with hosted(site) as url:
        page = visit(url)
        wasm = site / "pyodide" / "pyodide.asm.wasm"
        untyped = {"path": wasm, "content_type": "application/octet-stream"}
        page.context.route("**/*.wasm", lambda route: route.fulfill(**untyped))
        with page.expect_response(lambda got: "octet-stream" in got.headers["content-type"]):
            page.reload()
        rank_the_example(page)


def test_a_search_that_is_given_up_is_stopped_and_the_page_says_so(visit, site):
    with hosted(site) as url:
        page = visit(url, PHONE)
        unfinished = ("XXR 13\n" + generated_trf(200, 9)).encode()
        file = {"name": "long.trf", "mimeType": "text/plain", "buffer": unfinished}
        page.get_by_label("Choose a file").set_input_files(file)
        expect(page.locator(".standings")).to_be_visible()
        page.get_by_role("tab", name="Outlook").evaluate(_CLICK_AND_SEE_IT_SENT)
        page.get_by_role("tab", name="Standings").click()
        expect(page.get_by_text("Stopping the last search…")).to_be_visible()
        expect(page.locator(".standings")).to_be_visible()
        expect(page.locator(".starting")).to_be_hidden()


def test_a_new_build_takes_over_at_a_reload_once_no_other_tab_is_open(visit, copy):
    with hosted(copy) as url:
        page = visit(url)
        rank_the_example(page)
        wait_until_kept(page)
        index = copy / "index.html"
        index.write_bytes(index.read_bytes().replace(b"<html ", b"<html data-new "))
        (copy / "offline.js").unlink()
        keep_offline(copy)
        page.evaluate("""async () => {
            const kept = await (await navigator.serviceWorker.ready).update();
            while (!kept.waiting) await new Promise((go) => setTimeout(go, 50));
        }""")

        other = page.context.new_page()
        other.goto(url)
        rank_the_example(other)
        expect(other.locator("html[data-new]")).to_have_count(0)
        other.close()

        page.reload()
        expect(page.locator("html[data-new] .standings")).to_be_visible()
        assert len(page.evaluate("caches.keys()")) == 1
