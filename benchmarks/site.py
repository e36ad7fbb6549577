"""The static site in Chromium: its size, its start, and the page during a long search."""

import gzip
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.events import swiss
from benchmarks.measuring import Figure, against
from tools.make_site.__main__ import keep_offline, make_site
from tools.serving import chromium, hosted

REPEATS = 7
LONGEST_STALL = 200  # milliseconds; a tap that is answered within this feels prompt

_BARE = {
    "index.html": """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => {
  document.body.innerHTML = "<p id=imported>";
  navigator.serviceWorker.register("offline.js");
};
</script>""",
    "bare.js": """import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";
const numpy = fetch("numpy.zip").then((answer) => answer.arrayBuffer());
const python = await loadPyodide({ indexURL: new URL("pyodide/", location).href, createPyodideModule });
python.unpackArchive(await numpy, "zip", { extractDir: "/packages" });
python.runPython("import sys; sys.path.insert(0, '/packages'); import numpy");
postMessage(0);""",  # noqa: E501
}
# Milliseconds from the navigation until the frame after the one that holds `selector`.
_SHOWN = """async (selector) => {
  while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  return performance.now();
}"""
# The longest wait of a timer on the page's thread, from a click until its answer is drawn.
_STALL = """async (tab) => {
  const start = performance.now();
  let [before, longest, frames] = [start, 0, 5];
  tab.click();
  while (document.body.matches(".busy") || frames--) {
    await new Promise((go) => setTimeout(go, 10));
    longest = Math.max(longest, -before + (before = performance.now()));
  }
  return [longest, before - start];
}"""


def _bare(site: Path, folder: Path) -> None:
    """The site's own Pyodide and compiled NumPy, kept in the same way, and nothing else."""
    shutil.copytree(site / "pyodide", folder / "pyodide")
    with (
        zipfile.ZipFile(site / "packages.zip") as packages,
        zipfile.ZipFile(folder / "numpy.zip", "w") as numpy,
    ):
        for entry in packages.infolist():
            if entry.filename.startswith("numpy/"):
                numpy.writestr(entry, packages.read(entry))
    for name, text in _BARE.items():
        (folder / name).write_text(text)
    keep_offline(folder)


def _visit(context, url: str, shown: str, event: Path | None = None):
    """A new tab, and the seconds until it shows something. A file is chosen at once."""
    page = context.new_page()
    page.goto(url)
    if event:
        page.get_by_label("Choose a file").set_input_files(event)
    took = page.evaluate(_SHOWN, shown) / 1000
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    return page, took


def figures(folder: Path) -> Iterator[Figure]:
    """The two starts take turns, and the best of each counts. The first visit fills the cache."""
    make_site(site := folder / "host" / "site")
    files = [path for path in site.rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6
    yield Figure("The site, compressed", f"{len(files)} files, gzip -6", size, " MB", at_most=15)

    _bare(site, site.with_name("bare"))
    table = (".standings tbody tr:nth-child(200)", swiss(folder, 200, 9))
    with hosted(site) as url, chromium() as browser:
        context, times = browser.new_context(), ([], [])
        sides = ((url, *table), (f"{url}../bare/", "#imported"))
        for _ in range(1 + REPEATS):
            for side, own in zip(sides, times, strict=True):
                page, took = _visit(context, *side)
                own.append(took)
                page.close()
        ours, bare = (min(own[1:]) for own in times)
        what = "The site, from a warm cache to a 200 x 9 table"
        yield Figure(what, against(ours, bare, "Pyodide and NumPy"), ours / bare, at_most=2)

        # With rounds still to be paired, the search uses all of its ten seconds.
        unfinished = folder / "unfinished.trf"
        unfinished.write_text("XXR 13\n" + table[1].read_text())
        page, _ = _visit(context, url, table[0], unfinished)
        stall, took = page.get_by_role("tab", name="Outlook").evaluate(_STALL)
        assert took > 5000 and page.locator("#result table").count()
    what, measured = "The site's longest stall in an outlook", f"in {took / 1000:.0f} s"
    yield Figure(what, measured, stall, " ms", at_most=LONGEST_STALL)
