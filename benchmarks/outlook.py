"""Scenarios a second and peak memory, beside calling a peer once a scenario."""

import os
from collections.abc import Iterator
from pathlib import Path

import tiebreak
from benchmarks.events import USUAL_LIST, swiss
from benchmarks.measuring import TIEBREAK, Figure, peak_megabytes, seconds
from benchmarks.peers import core_ranking, gacrux_ranking

SCENARIOS, PEER_CALLS, REPEATS = 3_000_000, 10, 3


def figures(folder: Path) -> Iterator[Figure]:
    """The time is that of the whole call, proofs and conditions included, with the last round open.

    A peer ranks the whole field, on one core, and is not charged for making its input.
    """
    path, codes = swiss(folder, 100, 9), USUAL_LIST.split()
    event = tiebreak.read(path)
    peers = {
        "gacrux": gacrux_ranking(path, codes, PEER_CALLS * REPEATS),
        "tiebreak-core": core_ranking(event, codes),
    }

    def ours() -> None:
        found = tiebreak.outlook(event, codes, top=3, reopen=True, scenarios=SCENARIOS)
        assert found.scenarios == SCENARIOS and not found.exact

    batches = [lambda peer=peer: [peer() for _ in range(PEER_CALLS)] for peer in peers.values()]
    whole, *theirs = seconds([ours, *batches], REPEATS)
    quickest, name = min(zip(theirs, peers, strict=True))
    rate, peer_rate = SCENARIOS / whole, PEER_CALLS / quickest
    yield Figure(
        "100 x 9, outlook for the top 3: scenarios a second, times the faster peer",
        f"{rate:,.0f} on {os.cpu_count()} cores; {name} {peer_rate:,.0f}",
        rate / peer_rate,
        at_least=1000,
    )
    command = [*TIEBREAK, "outlook", path, "-t", USUAL_LIST, "--top", "3", "--reopen"]
    few, many = (peak_megabytes([*command, "--scenarios", str(n)]) for n in (10**5, 10**7))
    yield Figure(
        "100 x 9, outlook from 10,000,000 scenarios: peak memory",
        f"{few:.0f} MB from 100,000",
        many,
        " MB",
        at_most=500,
    )
