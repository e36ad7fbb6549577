"""Ranking through the API of a real local server, and the size and time of a large report."""

import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from benchmarks.events import USUAL_LIST, swiss
from benchmarks.measuring import Command, Figure, against, milliseconds, process, seconds
from benchmarks.standings import standings
from tools.serving import served


def figures(folder: Path) -> Iterator[Figure]:
    """Each request sends the whole file on a new connection, and the server caches nothing."""
    event = swiss(folder, 200, 9)
    content, direct = event.read_bytes(), build_opener(ProxyHandler({}))
    rulebooks = cycle(("fide-2026", "fide-2024", "fide-2009"))
    with served() as server:

        def rerank() -> None:
            options = urlencode({"tiebreaks": USUAL_LIST, "rules": next(rulebooks)})
            with direct.open(f"{server.url}api/v1/standings?{options}", content) as answer:
                assert len(json.load(answer)["standings"]) == 200

        ours, whole = seconds([rerank, process(standings(event))], 15)
    what = "200 x 9, re-ranked through the API: share of the command's time"
    yield Figure(what, against(ours, whole, "command"), 100 * ours / whole, "%", at_most=100 / 3)

    report = folder / "report.html"
    plain = standings(swiss(folder, 1000, 11))
    ours, usual = seconds([process(_as_report(plain, report)), process(plain)], 9)
    size, what = report.stat().st_size / 1e6, "1,000 x 11, HTML report"
    yield Figure(what, f"made in {milliseconds(ours)}", size, " MB", at_most=3)
    measured = against(ours, usual, "standings")
    yield Figure(f"{what}: times `standings`", measured, ours / usual, at_most=4)
    (most,) = seconds([process(_as_report(standings(swiss(folder, 9999, 11)), report))], 2)
    what = "9,999 x 11, HTML report: times 1,000 x 11"
    yield Figure(what, against(most, ours, "1,000 x 11"), most / ours, at_most=12)


def _as_report(command: Command, path: Path) -> Command:
    return [*command, "--format", "html", "-o", path]
