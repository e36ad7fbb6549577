"""Runs a trial on many seeds, on every core, and adds up what it counts."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor


def run_trials(
    tool: str,
    description: str,
    trial: Callable[[int], Counter],
    faults: Callable[[Counter], Iterable[str]],
    always_shown: Iterable[str] = (),
) -> Counter:
    """Read the options, name each seed with `faults`, and print and return the totals."""
    parser = argparse.ArgumentParser(prog=f"python -m tools.{tool}", description=description)
    parser.add_argument("--events", type=int, default=500, help="default 500")
    parser.add_argument("--first-seed", type=int, default=0, help="default 0")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.events)
    totals = Counter(dict.fromkeys(always_shown, 0))
    with ProcessPoolExecutor(args.jobs) as pool:
        for seed, counts in zip(seeds, pool.map(trial, seeds), strict=True):
            totals.update(counts)
            for fault in faults(counts):
                print(f"seed {seed}: {fault}", file=sys.stderr)
    for name, count in sorted(totals.items()):
        print(f"{count:6}  {name}")
    return totals
