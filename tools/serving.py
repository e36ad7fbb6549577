"""A real local server and a real browser, for the tests, the benchmark and the screenshot."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil

SERVE = (sys.executable, "-m", "tiebreak", "serve", "--port", "0", "--no-browser")
_QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync "
    "--disable-quic --no-first-run"
)


class Server(NamedTuple):
    """`url` ends in a slash."""

    url: str
    process: subprocess.Popen


@contextmanager
def served(command=SERVE, **options):
    """Run a server on a free port, from when it prints its address."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            found = re.search(r"http://\S+/", process.stdout.readline())
            if not found:
                raise RuntimeError("the server did not start")
            yield Server(found[0], process)
        finally:
            _stop(process)


@contextmanager
def hosted(site):
    """The address of a built site, in a subfolder of a plain static server."""
    plain = (sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", site.parent)
    with served(plain, stderr=subprocess.DEVNULL) as server:
        yield f"{server.url}{site.name}/"


def _stop(process):
    """A worker in the middle of a job would outlive a server that had to be killed."""
    family = []
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(30)
    for each in (process, *family):
        with suppress(psutil.NoSuchProcess):
            each.kill()


def chromium_path():
    """The system's Chromium, or None."""
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    """The system's Chromium, with its own traffic turned off."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET.split())
