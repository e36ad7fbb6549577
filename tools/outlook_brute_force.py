"""Check the outlook against brute force through `tiebreak.rank`, and try to refute its bounds."""

import argparse
import sys

from tests.analysis.outlook.brute_force import differences
from tests.analysis.outlook.test_bounds import CODES, refutations


def main() -> int:
    """Run the command. The status is 1 if anything differs."""
    parser = argparse.ArgumentParser(
        prog="python -m tools.outlook_brute_force", description=__doc__
    )
    parser.add_argument("--events", type=int, default=400, help="for brute force (400)")
    parser.add_argument("--games", type=int, default=8, help="the most open in one event (8)")
    parser.add_argument("--bounds", type=int, default=100, help="events for each code (100)")
    args = parser.parse_args()
    failed = 0
    for seed in range(args.events):
        if line := next(differences(seed, most_games=1 + seed % args.games), None):
            print(line, flush=True)
            failed += 1
    print(f"{args.events} events with up to {args.games} games open, {failed} with a difference")
    found = [line for c in CODES for seed in range(args.bounds) for line in refutations(c, seed)]
    print(
        *found, f"{len(CODES)} codes on {args.bounds} events each, {len(found)} refuted", sep="\n"
    )
    return int(bool(failed or found))


if __name__ == "__main__":
    sys.exit(main())
