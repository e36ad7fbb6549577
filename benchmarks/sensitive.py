"""The results that would change the top three, where everybody is tied."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import TIEBREAK, Figure, against, peak_megabytes, process, seconds


def _all_drawn(folder: Path, players: int) -> list[str | Path]:
    path, half = folder / f"drawn-{players}.csv", players // 2
    games = (
        f"{round},Player {n},Player {half + (n + round) % half},1/2-1/2\n"
        for round in range(1, 10)
        for n in range(half)
    )
    path.write_text("Round,White,Black,Result\n" + "".join(games))
    return [*TIEBREAK, "compare", path, "--sensitive", "--format", "json"]


def figures(folder: Path) -> Iterator[Figure]:
    """Every one of the results matters, so the output is as large as it can be."""
    large, small = _all_drawn(folder, 2000), _all_drawn(folder, 200)
    ours, base = seconds([process(large), process(small)], 2)
    what = "2,000 x 9, all drawn, `compare --sensitive`"
    yield Figure(f"{what}: times 200 x 9", against(ours, base, "200 x 9"), ours / base, at_most=15)
    yield Figure(f"{what}: memory", "", peak_megabytes(large), " MB", at_most=300)
