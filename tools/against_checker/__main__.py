"""Compare values and ranks with FIDE's checker, gacrux, on seeded events."""

import argparse
import sys
from collections import Counter

from tools.against_checker.comparison import has_unplayed_rounds, outcomes
from tools.against_checker.events import case


def report(count: int, teams: bool, first: int) -> int:
    """Print the tally of `count` events, and give the number of unexplained tables."""
    tables: Counter[str] = Counter()
    departures: Counter[str] = Counter()
    unplayed = 0
    for seed in range(first, first + count):
        one = case(seed, teams)
        unplayed += has_unplayed_rounds(one)
        for codes, equal, names in outcomes(one):
            tables["equal" if equal else "departures" if names else "unexplained"] += 1
            departures.update(names)
            if not (equal or names):
                print(f"unexplained: seed {seed}, {' '.join(codes)}")
    print(
        f"{count} {'team' if teams else 'individual'} events ({unplayed} with unplayed rounds), "
        f"{tables.total()} tables: "
        f"{tables['equal']} equal, {tables['departures']} with known departures, "
        f"{tables['unexplained']} unexplained"
    )
    for name, times in departures.most_common():
        print(f"{times:>7}  {name}")
    return tables["unexplained"]


def main() -> int:
    """Run the command. The status is 1 if a difference is unexplained."""
    parser = argparse.ArgumentParser(prog="python -m tools.against_checker", description=__doc__)
    parser.add_argument("--events", type=int, default=600, help="individual events (600)")
    parser.add_argument("--team-events", type=int, default=240, help="team events (240)")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    unexplained = report(args.events, False, args.first_seed)
    unexplained += report(args.team_events, True, args.first_seed)
    return int(unexplained > 0)


if __name__ == "__main__":
    sys.exit(main())
