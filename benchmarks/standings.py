"""Ranking: whole commands, and the engine alone."""

import sys
from collections.abc import Iterator
from pathlib import Path

import tiebreak
from benchmarks.events import USUAL_LIST, swiss
from benchmarks.measuring import (
    TIEBREAK,
    Command,
    Figure,
    against,
    peak_megabytes,
    process,
    seconds,
)
from benchmarks.peers import CRITERIA, core_ranking, gacrux_command, gacrux_ranking


def standings(path: Path, *options: str) -> Command:
    """The whole command on the usual list."""
    return [*TIEBREAK, "standings", path, "-t", USUAL_LIST, *options]


def figures(folder: Path) -> Iterator[Figure]:
    """Beside the checker, beside the faster peer, beside NumPy's import, and at ten times."""
    small, large, huge = swiss(folder, 100, 9), swiss(folder, 1000, 11), swiss(folder, 9999, 11)
    for format in ("table", "json"):
        checker = gacrux_command(large, USUAL_LIST.split(), table=format == "table")
        ours, theirs = seconds([process(standings(large, "--format", format)), process(checker)], 5)
        what = f"1,000 x 11, whole command, {format}: times faster"
        yield Figure(what, against(ours, theirs, "gacrux"), theirs / ours, at_least=10)
    yield from _engine(large)
    ours, numpy = seconds(
        [process(standings(small)), process([sys.executable, "-c", "import numpy"])], 21
    )
    what = "100 x 9, whole command: times `import numpy`"
    yield Figure(what, against(ours, numpy, "NumPy"), ours / numpy, at_most=2)
    most, usual = seconds([process(standings(huge)), process(standings(large))], 5)
    what = "9,999 x 11, whole command: times 1,000 x 11"
    yield Figure(what, against(most, usual, "1,000 x 11"), most / usual, at_most=12)
    peak = peak_megabytes(standings(huge))
    yield Figure("9,999 x 11, whole command: memory", "", peak, " MB", at_most=200)


def _engine(path: Path) -> Iterator[Figure]:
    event, codes, repeats = tiebreak.read(path), list(CRITERIA), 9
    calls = [
        lambda: [row.rank for row in tiebreak.rank(event, codes)],
        lambda: [dict(row.values) for row in tiebreak.rank(event, codes)],
        gacrux_ranking(path, codes, repeats),
        core_ranking(event, codes),
    ]
    ours, exact, gacrux, core = seconds(calls, repeats)
    best, name = min((gacrux, "gacrux"), (core, "tiebreak-core"))
    what = f"1,000 x 11, {len(codes)} criteria, parsed event to ranks: times faster"
    yield Figure(what, against(ours, best, name), best / ours, at_least=50)
    what = "The same, and every value read as a `Fraction`: times faster"
    yield Figure(what, against(exact, best, name), best / exact)
