"""Standings that follow a published table, beside those with the list given."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.audit import with_table
from benchmarks.measuring import TIEBREAK, Figure, against, process, seconds


def figures(folder: Path) -> Iterator[Figure]:
    """Whole commands. A file that prints no values should cost no more than with a list."""
    event, published = with_table(folder)
    options = (
        ("--published", published),
        ("-t", "BH/C1 BH SB ARO WON"),
        (),
        ("-t", "BH/C1 BH SB DE"),
    )
    calls = [process([*TIEBREAK, "standings", event, *each]) for each in options]
    followed, given, bare, usual = seconds(calls, 9)
    what = "200 x 9, standings as published: times with a list given"
    yield Figure(what, against(followed, given, "list given"), followed / given, at_most=3)
    what = "200 x 9, standings of a file that prints no values: times with a list given"
    yield Figure(what, against(bare, usual, "list given"), bare / usual, at_most=1.1)
