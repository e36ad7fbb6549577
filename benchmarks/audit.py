"""An audit of five unlabelled columns, beside plain standings."""

from collections.abc import Iterator
from pathlib import Path

import tiebreak
from benchmarks.events import swiss
from benchmarks.measuring import TIEBREAK, Figure, against, process, seconds
from benchmarks.standings import standings


def with_table(folder: Path) -> tuple[Path, Path]:
    """An event, and its table under other rules than the date implies."""
    event, published = swiss(folder, 200, 9), folder / "published.csv"
    lines = ["Rank,No.,Name,Pts,TB1,TB2,TB3,TB4,TB5"]
    for row in tiebreak.rank(tiebreak.read(event), "BH/C1 BH SB ARO WON", rules="fide-2009"):
        values = (f"{float(value or 0):g}" for value in (row.points, *row.values.values()))
        lines.append(f'{row.rank},{row.number},"{row.name}",{",".join(values)}')
    published.write_text("\n".join(lines))
    return event, published


def figures(folder: Path) -> Iterator[Figure]:
    """The whole command."""
    event, published = with_table(folder)
    audit = process([*TIEBREAK, "audit", event, "--published", published])
    ours, plain = seconds([audit, process(standings(event))], 9)
    what = "200 x 9, audit of five columns: times `standings`"
    yield Figure(what, against(ours, plain, "standings"), ours / plain, at_most=3)
