"""Compare the engine with the tests' plain oracle on many seeded events."""

import argparse
import sys

from tests.oracle.agreement import differences


def main() -> int:
    """Run the command. The status is 1 if anything differs."""
    parser = argparse.ArgumentParser(prog="python -m tools.against_oracle", description=__doc__)
    parser.add_argument("--events", type=int, default=1000, help="of each kind (1000)")
    count = parser.parse_args().events
    failed = 0
    for teams, kind in ((False, "individual"), (True, "team")):
        found = [line for seed in range(count) if (line := next(differences(seed, teams), None))]
        print(*found, f"{count} {kind} events, {len(found)} with a difference", sep="\n")
        failed += len(found)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
