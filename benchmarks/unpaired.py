"""Playing out the last three rounds, beside pairing them with py4swiss."""

import random
from collections.abc import Iterator
from pathlib import Path

import tiebreak
from benchmarks.measuring import Figure, seconds
from tiebreak.analysis.outlook.unpaired import ENDINGS
from tools.outlook_against_pairer import LIST, TO_GO, TOP, after, read, under_way


def figures(folder: Path) -> Iterator[Figure]:
    """Only sets of pairings count as events here, and the peer is not charged for ranking."""
    start, found = under_way(100, 9, seed=1), []

    def ours() -> None:
        found.append(tiebreak.outlook(read(start), LIST, top=TOP, system="swiss"))

    def theirs() -> None:
        event = start
        for _ in range(TO_GO):
            event = after(event, event.pair(), random.Random(1))

    whole, peer = seconds([ours, theirs], 1)
    rate, what = found[0].scenarios / ENDINGS / whole, "100 x 9, outlook with three rounds to pair"
    measured = f"{rate:,.0f}, each with {ENDINGS} endings; py4swiss {1 / peer:.1f}"
    yield Figure(f"{what}: events a second, times py4swiss", measured, rate * peer, at_least=30)
    margin = 100 * found[0].margin
    yield Figure(f"{what}: margin in the default budget", "", margin, " points", at_most=2)
