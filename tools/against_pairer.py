"""How often the model of the Dutch system pairs as py4swiss does, and how much faster it is."""

import argparse
import random
import sys
import time
from collections import Counter
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tiebreak.analysis.simulation.pairer import Pairer


class PeerEvent:
    """An event that py4swiss pairs, through its command. Players are rows, strongest first."""

    def __init__(self, ratings: list[int], rounds: int) -> None:
        self.ratings, self.rounds = ratings, rounds
        self.cells: list[list[str]] = [[] for _ in ratings]
        self.model = Pairer(len(ratings))  # with the same rounds entered, in half points

    def game(self, white: int, black: int, halves: int) -> None:
        """Enter a game in which White took so many half points."""
        self.cells[white].append(f"{black + 1:4} w {'0=1'[halves]}")
        self.cells[black].append(f"{white + 1:4} b {'1=0'[halves]}")
        self.model.game(white, black, halves, 2 - halves)

    def bye(self, player: int) -> None:
        """Enter the pairing bye."""
        self.cells[player].append("0000 - U")
        self.model.unplayed(player, 2, bars_bye=True)

    def trf(self) -> str:
        """The rounds so far."""
        lines = [
            f"001 {row + 1:4}      {f'Player {row + 1}':33} {rating:4}{'':28}"
            f"{self.model.scores[row] / 2:4.1f} {row + 1:4}  {'  '.join(self.cells[row])}"
            for row, rating in enumerate(self.ratings)
        ]
        return "\n".join(["012 Made-up Swiss", f"XXR {self.rounds}", *lines, ""])

    def pair(self) -> tuple[list[tuple[int, int]], int | None]:
        """The next round's games as White and Black, and who has the bye."""
        (command,) = entry_points(group="console_scripts", name="py4swiss")
        with TemporaryDirectory() as folder:
            event, paired = Path(folder, "event.trf"), Path(folder, "pairings.txt")
            event.write_text(self.trf())
            with patch.object(sys, "argv", ["py4swiss", "-t", str(event), "-p", str(paired)]):
                command.load()()
            rows = [[int(n) - 1 for n in line.split()] for line in paired.read_text().splitlines()]
        byes = [white for white, black in rows[1:] if black < 0]
        return [(w, b) for w, b in rows[1:] if b >= 0], byes[0] if byes else None

    def play(self, pairs: list[tuple[int, int]], bye: int | None, rng: random.Random) -> None:
        """Enter a round with results that go by the ratings. A quarter of even games are drawn."""
        for white, black in pairs:
            expected = 1 / (1 + 10 ** ((self.ratings[black] - self.ratings[white]) / 400))
            draw, luck = expected * (1 - expected), rng.random()
            self.game(white, black, (luck < expected - draw / 2) + (luck < expected + draw / 2))
        if bye is not None:
            self.bye(bye)


def agreement(players: int, rounds: int, seed: int) -> Counter[str]:
    """Both pair each round of one event, which goes on with the peer's pairings."""
    rng, found = random.Random(seed), Counter[str]()
    event = PeerEvent(sorted(rng.sample(range(1400, 2400), players), reverse=True), rounds)
    for _ in range(rounds):
        start = time.process_time_ns()
        ours, _ = event.model.pair(range(players))
        middle = time.process_time_ns()
        theirs, bye = event.pair()
        found.update(our_time=middle - start, their_time=time.process_time_ns() - middle)
        found.update(games=len(theirs), same=len({*ours} & {*theirs}))
        found.update(top_games=3, same_top=len({*ours} & {*theirs[:3]}))
        event.play(theirs, bye, rng)
    return found


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=5, help="of each size")
    events = parser.parse_args().events
    for players, rounds in ((13, 5), (32, 7), (55, 7), (100, 9)):
        found = sum((agreement(players, rounds, seed) for seed in range(events)), Counter())
        print(
            f"{players} x {rounds}: the same pair and colours in "
            f"{found['same'] / found['games']:.0%} of games, and "
            f"{found['same_top'] / found['top_games']:.0%} on the top three boards; "
            f"{found['our_time'] / events / rounds / 1e6:.2f} ms a round, "
            f"{found['their_time'] / found['our_time']:.0f} times as fast"
        )


if __name__ == "__main__":
    main()
