"""The outlook's chances with three rounds to go, beside those got by pairing with py4swiss."""

import argparse
import io
import random
from collections import Counter
from copy import deepcopy
from math import sqrt

import tiebreak
from tiebreak.analysis.outlook.odds import game_odds
from tools.against_pairer import PeerEvent

LIST, TOP, TO_GO = "BH/C1 BH SB DE", 3, 3
_ENDINGS = 8  # of the last round, for each set of pairings


def under_way(players: int, rounds: int, seed: int) -> PeerEvent:
    """A made-up event with three rounds to go."""
    rng = random.Random(seed)
    event = PeerEvent(sorted(rng.sample(range(1600, 2400), players), reverse=True), rounds)
    for _ in range(rounds - TO_GO):
        event.play(*event.pair(), rng)
    return event


def read(event: PeerEvent) -> tiebreak.Tournament:
    """As we read it."""
    return tiebreak.read(io.BytesIO(event.trf().encode()), format="trf", encoding="utf-8")


def after(event: PeerEvent, paired, rng: random.Random) -> PeerEvent:
    """One more round, with the outlook's own odds."""
    event, (pairs, bye) = deepcopy(event), paired
    for white, black in pairs:
        odds = game_odds(event.ratings[white], event.ratings[black])
        event.game(white, black, rng.choices((2, 1, 0), odds)[0])
    if bye is not None:
        event.bye(bye)
    return event


def largest_gap(players: int, paths: int, seed: int) -> tuple[float, float]:
    """In percentage points: as measured, and beyond both samples' 95% margins."""
    start, rng = under_way(players, 7, seed), random.Random(seed)
    found = tiebreak.outlook(read(start), LIST, top=TOP, system="swiss", scenarios=50_000)
    first, total, squares = start.pair(), Counter(), Counter()
    for _ in range(paths):
        event = after(start, first, rng)
        event = after(event, event.pair(), rng)
        last, reached = event.pair(), Counter()
        for _ in range(_ENDINGS):
            table = tiebreak.rank(read(after(event, last, rng)), LIST, system="swiss")
            reached.update(row.number for row in table if row.rank <= TOP)
        total.update({number: times / _ENDINGS for number, times in reached.items()})
        squares.update({number: (times / _ENDINGS) ** 2 for number, times in reached.items()})
    gaps = []
    for each in found.players:
        theirs = total[each.number] / paths
        margin = 1.96 * sqrt(max(squares[each.number] / paths - theirs**2, 0) / paths)
        gap = abs(each.chance - theirs)
        gaps.append((gap, max(gap - sqrt(margin**2 + found.margin**2), 0)))
    return 100 * max(gap for gap, _ in gaps), 100 * max(beyond for _, beyond in gaps)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--paths", type=int, default=300, help="sets of pairings by py4swiss")
    parser.add_argument("--players", type=int, nargs="+", default=[30, 45, 60])
    given = parser.parse_args()
    for players in given.players:
        gap, beyond = largest_gap(players, given.paths, seed=players)
        print(
            f"{players} players: {gap:.1f} points, {beyond:.1f} beyond sampling error", flush=True
        )


if __name__ == "__main__":
    main()
