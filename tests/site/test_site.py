"""The static site: built for real, and opened from a subfolder of a plain server."""

import gzip
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, browser, names, visit
from tests.support import corpus, run, skip_outside_ci
from tiebreak.examples import example
from tools.against_pyodide import differences, seeded
from tools.make_site.__main__ import make_site
from tools.serving import hosted

__all__ = ["browser", "visit"]


def test_the_site_is_small_agrees_with_native_python_and_works_offline(visit, tmp_path):
    """One test, since every worker of a parallel run would otherwise build the site again."""
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the site brings its own Python, so one build is enough")
    if not shutil.which("npm"):
        skip_outside_ci("npm is not installed")
    make_site(site := tmp_path / "site")
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 15e6
    assert "Mozilla Public License Version 2.0" in (site / "licences.txt").read_text("utf-8")

    with hosted(site) as url:
        page = visit(url, PHONE)
        real = ("chess-results-xlsx/keshmat-2024-07-rapid.xlsx",)
        questions = [("standings?format=json", name, corpus(name).read_bytes()) for name in real]
        assert list(differences(page, [*seeded(24, 5), *questions])) == []
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")

    page.reload()  # the server has gone
    page.get_by_label("Choose a file").set_input_files(example("open").path)
    expect(page.locator(".standings")).to_be_visible()
    assert names(page)[:3] == ["Heron", "Avocet", "Plover"]
    assert_usable(page)
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as started:
        page.locator("#downloads").get_by_role("button", name="CSV").first.click()
    printed = run("standings", "example:open", "--format", "csv").stdout
    assert started.value.path().read_text("utf-8").splitlines() == printed.splitlines()
