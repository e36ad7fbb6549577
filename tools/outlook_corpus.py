"""Reopen the last round of every finished Swiss in a folder, and check the outlook against it."""

import argparse
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import tiebreak
from tiebreak import Tournament
from tiebreak.analysis.outlook import Outlook

CORPUS = Path(__file__).parent.parent.parent / "shared" / "corpus"


def finished_swisses(folder: Path) -> Iterator[tuple[str, Tournament]]:
    """Each file that reads as a Swiss with every round paired and every game over."""
    for path in sorted(folder.rglob("*")):
        if not path.is_file() or path.name.endswith((".published.csv", "README.md")):
            continue
        try:
            event = tiebreak.read(path)
            table = tiebreak.rank(event)
        except tiebreak.TiebreakError as error:
            print(f"{path.name}: not read. {error.problems[0][:100]}", file=sys.stderr)
            continue
        over = not table.provisional and event.rounds >= (event.planned_rounds or 1)
        if table.system == "swiss" and event.has_rounds and over:
            yield path.name, event


def cut_short(event: Tournament, rounds: int) -> Tournament:
    """The event before its last `rounds` rounds were paired."""
    kept = event.rounds - rounds
    field = tuple(replace(p, entries=p.entries[:kept], last_round=None) for p in event.participants)
    return replace(event, participants=field, planned_rounds=event.rounds, published=None)


def faults(event: Tournament, found: Outlook) -> Iterator[str]:
    """What the real result contradicts, and whoever is left undecided."""
    table = tiebreak.rank(event)
    for each in found.players:
        reached = table.row(each.number).rank <= found.top
        unsettled = each.status == "undecided" and not found.unpaired_rounds
        if unsettled or each.status == ("impossible" if reached else "certain"):
            yield f"{each.name} is {each.status}, and finished {table.row(each.number).rank}"


def main() -> int:
    """Run the command. The status is 1 if anybody is wrongly settled, or not settled."""
    parser = argparse.ArgumentParser(prog="python -m tools.outlook_corpus", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--top", type=int, nargs="+", default=[1, 3])
    parser.add_argument("--unpaired", type=int, default=0, help="take off so many rounds instead")
    parser.add_argument("--budget", type=float, default=10)
    args = parser.parse_args()
    events = failed = 0
    for name, event in finished_swisses(args.folder):
        events += 1
        for top in args.top:
            wall, cpu = time.perf_counter(), time.process_time()
            asked = cut_short(event, args.unpaired) if args.unpaired else event
            options = {"reopen": not args.unpaired, "budget": args.budget, "system": "swiss"}
            found = tiebreak.outlook(asked, top=top, **options)
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            live = sum(each.status != "impossible" for each in found.players)
            print(
                f"{name:42} top {top}: {len(found.open_games):3} open, {live:3} in it, "
                f"{wall:4.1f} s ({cpu:.1f} s CPU), {' '.join(found.tiebreaks)}",
                flush=True,
            )
            for fault in faults(event, found):
                print(f"  {fault}")
                failed += 1
    print(f"{events} events, {failed} faults")
    return int(failed > 0 or not events)


if __name__ == "__main__":
    sys.exit(main())
