"""Plays one event out, and keeps what would have happened in the games that were not played."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tiebreak.analysis.advise.model import Model
from tiebreak.analysis.simulation.pairer import Pair, Pairer
from tiebreak.model.results import ABSENT, HALF, ONE, ZERO, Colour, Entry, Result
from tiebreak.model.round_robin import berger_round

_BY_HALVES = ((Result.LOSS, ZERO), (Result.DRAW, HALF), (Result.WIN, ONE))
_BYE = Entry(Result.PAIRING_BYE, ONE)


def game(halves: int, opponent: int | None, colour: Colour | None) -> Entry:
    """One side of a game in which it took so many half points."""
    return Entry(*_BY_HALVES[halves], opponent, colour)


class Missed(NamedTuple):
    """One player's round without a game, and the half points that they would have taken."""

    slot: int
    row: int
    opponent: int
    halves: int


class Playout:
    """Players are rows, and have start numbers from `first` on. `seed` fixes all that happens."""

    def __init__(self, model: Model, seed: str, first: int) -> None:
        self._model, self._random, self.first = model, Random(seed), first
        self.strengths = [self._random.gauss(each, model.rating_error) for each in model.ratings]
        self.entries = [[ABSENT] * model.rounds for _ in model.ratings]
        self.walkovers: list[Missed] = []
        self.absences: list[Missed] = []  # of those who left a Swiss, against a likely opponent
        self.last_games: list[tuple[int, int, int]] = []  # White, Black and White's half points
        self.stays = [self._stay() for _ in model.ratings]  # for how many rounds
        self._pairer = Pairer(len(model.ratings))
        rounds = self._swiss() if model.system == "swiss" else self._round_robin()
        for slot, pairs in enumerate(rounds):
            for white, black in pairs:
                self._play(slot, white, black)

    def _stay(self) -> int:
        """Nobody leaves a round robin so early that their results would be struck."""
        rounds, leaves = self._model.rounds, self._random.random() < self._model.withdrawals
        least = 1 if self._model.system == "swiss" else rounds // 2 + 1
        return self._random.randrange(least, rounds) if leaves and least < rounds else rounds

    def _swiss(self) -> Iterator[list[Pair]]:
        pairer, scores = self._pairer, self._pairer.scores
        for slot in range(self._model.rounds):
            present = [row for row, stay in enumerate(self.stays) if stay > slot]
            for row, stay in enumerate(self.stays):
                if stay <= slot and present:
                    peer = min(present, key=lambda n: (abs(scores[n] - scores[row]), abs(n - row)))
                    self.absences.append(Missed(slot, row, peer, self._halves(row, peer)))
            pairs, bye = pairer.pair(present)
            if bye is not None:
                self.entries[bye][slot] = _BYE
                pairer.unplayed(bye, 2, bars_bye=True)
            yield pairs

    def _round_robin(self) -> Iterator[list[Pair]]:
        """Berger's tables, with the seats drawn by lot."""
        size = len(self.stays)
        seats = self._random.sample(range(size), size)
        for slot in range(self._model.rounds):
            yield [(seats[white], seats[black]) for white, black in berger_round(size, slot)]

    def _halves(self, one: int, other: int) -> int:
        """A draw at the rate given, and otherwise a win at Elo's odds on the true strengths."""
        luck, draws = self._random.random(), self._model.draws
        wins = (1 - draws) / (1 + 10 ** ((self.strengths[other] - self.strengths[one]) / 400))
        return (luck < wins) + (luck < wins + draws)

    def _play(self, slot: int, white: int, black: int) -> None:
        halves = self._halves(white, black)
        away = {row for row in (white, black) if self.stays[row] <= slot}
        if not away and self._random.random() < self._model.forfeits:
            away = {self._random.choice((white, black))}
        for row, other, colour, taken in (
            (white, black, Colour.WHITE, halves),
            (black, white, Colour.BLACK, 2 - halves),
        ):
            if not away:
                self.entries[row][slot] = game(taken, self.first + other, colour)
                continue
            won = row not in away
            result = (Result.FORFEIT_WIN, ONE) if won else (Result.FORFEIT_LOSS, ZERO)
            self.entries[row][slot] = Entry(*result, self.first + other, colour)
            self._pairer.unplayed(row, 2 * won, bars_bye=won)
            self.walkovers.append(Missed(slot, row, other, taken))
        if not away:
            self._pairer.game(white, black, halves, 2 - halves)
            if slot == self._model.rounds - 1:
                self.last_games.append((white, black, halves))
