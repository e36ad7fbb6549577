"""Playing out and ranking events, beside only pairing them with py4swiss."""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import TIEBREAK, Figure, peak_megabytes, process, seconds
from tools.against_pairer import PeerEvent

PLAYERS, ROUNDS, EVENTS, PEER_EVENTS = 32, 7, 2000, 10


def _paired_by_peer() -> None:
    rng = random.Random(0)
    for _ in range(PEER_EVENTS):
        event = PeerEvent(sorted(rng.sample(range(1400, 2200), PLAYERS), reverse=True), ROUNDS)
        for _ in range(ROUNDS):
            event.play(*event.pair(), rng)


def figures(folder: Path) -> Iterator[Figure]:
    """Ours is the whole command, with its six usual lists. The peer's time is scaled up."""
    command = [*TIEBREAK, "advise", "--players", str(PLAYERS), "--rounds", str(ROUNDS), "--events"]
    ours, theirs = seconds([process([*command, str(EVENTS)]), _paired_by_peer], 1)
    theirs *= EVENTS / PEER_EVENTS
    yield Figure(
        "32 x 7, advice from 2,000 events under six lists: times as fast as pairing them",
        f"{ours:.1f} s on {os.cpu_count()} cores; py4swiss {theirs:,.0f} s",
        theirs / ours,
        at_least=20,
    )
    few, many = (peak_megabytes([*command, str(events)]) for events in (500, 5000))
    yield Figure(
        "32 x 7, advice from 5,000 events: peak memory of a process, times that from 500",
        f"{many:.0f} MB; {few:.0f} MB",
        many / few,
        at_most=1.2,
    )
