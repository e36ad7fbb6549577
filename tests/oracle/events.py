"""Small seeded events, far odder than real ones, so that every rare rule comes up often."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import count

from tiebreak import Adjustment, Colour, Entry, Participant, Result, Scoring, TeamPlay, Tournament
from tiebreak.model.matches import match_entry

WIN, DRAW, LOSS, FORFEIT_WIN, FORFEIT_DRAW, FORFEIT_LOSS = list(Result)[:6]
SCALES = (
    *[Scoring()] * 5,
    *[Scoring(3, 1, 0)] * 2,
    Scoring(2, 1, 0),
    Scoring(3, 2, 1),
    Scoring(1, "0.4", 0),
    Scoring(pairing_bye="0.5"),
    Scoring(3, 1, 0, pairing_bye=2),
)
MATCH_SCALES = (
    *[Scoring(2, 1, 0)] * 2,
    Scoring(2, 1, 0, pairing_bye=1),
    Scoring(3, 1, 0),
    Scoring(),
)
GAMES = ((WIN, LOSS), (WIN, LOSS), (DRAW, DRAW))
ODD_GAMES = (
    *[(FORFEIT_WIN, FORFEIT_LOSS)] * 8,
    *[(FORFEIT_LOSS, FORFEIT_LOSS)] * 2,
    (FORFEIT_DRAW, FORFEIT_DRAW),
    (LOSS, LOSS),
    (DRAW, LOSS),
)
MISSED = (*[Result.HALF_BYE, Result.ZERO_BYE] * 4, Result.FULL_BYE, FORFEIT_WIN, FORFEIT_LOSS)


class _Maker:
    def __init__(self, seed, teams):
        self.rng = rng = random.Random(seed)
        self.scoring = rng.choice(MATCH_SCALES if teams else SCALES)
        game_scoring = rng.choice((Scoring(), Scoring(), Scoring(3, 1, 0)))
        primary = rng.choice(("MP", "MP", "GP"))
        self.teams = TeamPlay(rng.choice((2, 3, 4, 6)), game_scoring, primary) if teams else None
        self.odd = rng.choice((0, 0.1, 0.3))

    def chance(self, times=1):
        return self.rng.random() < self.odd * times

    def entry(self, result, opponent=None, colour=None):
        entry = Entry(result, self.scoring.points(result), opponent, colour)
        if not self.teams:
            return entry
        halved = result is Result.PAIRING_BYE and self.scoring.pairing_bye < self.scoring.win
        each = self.teams.game_scoring.points(DRAW if halved else result)
        return entry._replace(game_points=each * self.teams.boards)

    def results(self, games):
        return self.rng.choice(games)[:: self.rng.choice((1, -1))]

    def game(self, white, black, in_play):
        sides = ((black, Colour.WHITE), (white, Colour.BLACK))
        results = self.results(ODD_GAMES if self.chance() else GAMES)
        if in_play and self.rng.random() < 0.4:
            results = (Result.PLAYING, Result.PLAYING)
        if not (self.teams and results[0].is_game):
            return [self.entry(result, *side) for result, side in zip(results, sides, strict=True)]
        boards = [
            map(self.teams.game_scoring.points, self.results(ODD_GAMES if self.chance() else GAMES))
            for _ in range(self.teams.boards)
        ]
        own, theirs = zip(*boards, strict=True)
        return [
            match_entry(self.scoring, black, own, theirs, Colour.WHITE),
            match_entry(self.scoring, white, theirs, own, Colour.BLACK),
        ]

    def swiss(self, numbers, rounds):
        """Each round's pairs and byes. Pairs are drawn at random, so some meet again."""
        leaves = {p: self.rng.randint(1, rounds) if self.chance() else rounds + 1 for p in numbers}
        for round in range(1, rounds + 1):
            byes = {p: self.rng.choice(MISSED) for p in numbers[2:] if self.chance(0.7)}
            byes |= {p: Result.ZERO_BYE for p in numbers[2:] if round >= leaves[p]}
            present = [p for p in numbers if p not in byes]
            self.rng.shuffle(present)
            if len(present) % 2:
                byes[present.pop()] = Result.PAIRING_BYE
            yield list(zip(present[::2], present[1::2], strict=True)), byes

    def round_robin(self, numbers, cycles):
        ring = [*numbers, None][: len(numbers) + len(numbers) % 2]
        for _ in range(cycles * (len(ring) - 1)):
            pairs = [(ring[i], ring[-1 - i]) for i in range(len(ring) // 2)]
            rest = {a or b: Result.ZERO_BYE for a, b in pairs if not (a and b)}
            yield [self.rng.sample(pair, 2) for pair in pairs if all(pair)], rest
            ring.insert(1, ring.pop())

    def penalties(self, rounds):
        if not self.chance(0.5):
            return ()
        points = self.rng.choice((Fraction(-1), Fraction(-1, 2), Fraction(1, 4), Fraction(1)))
        round = self.rng.choice((None, self.rng.randint(1, rounds)))
        return (Adjustment(points, round, self.rng.choice((0, 2)) * points * bool(self.teams)),)


def odd_event(seed, teams=False):
    """A Swiss, or a single or double round robin, of 3 to 14 players or teams."""
    maker = _Maker(seed, teams)
    rng = maker.rng
    cycles = rng.choice((0, 0, 0, 0, 1, 1, 2))
    numbers = rng.sample(range(1, 40), rng.randint(3, 14 // (cycles + 1) + cycles))
    length = rng.choice((1, 2, 3, 4, 4, 5, 5, 6, 7, 9, 13))
    schedule = list(maker.round_robin(numbers, cycles) if cycles else maker.swiss(numbers, length))
    in_play = len(schedule) - rng.choice((0, 0, 0, 0, 0, 1, 2))
    entries = {p: [] for p in numbers}
    for round, (pairs, byes) in zip(count(1), schedule):
        for p, result in byes.items():
            entries[p].append(maker.entry(result))
        for pair in pairs:
            for p, entry in zip(pair, maker.game(*pair, round > in_play), strict=True):
                entries[p].append(entry)
    spread = rng.choice((3, 200, 700))
    participants = tuple(
        Participant(
            p,
            f"Entrant {p}",
            tuple(entries[p]),
            rating=1900 + rng.randint(-spread, spread),
            adjustments=maker.penalties(len(schedule)),
        )
        for p in numbers
    )
    return Tournament(
        participants=participants,
        scoring=maker.scoring,
        system="round-robin" if cycles else "swiss",
        planned_rounds=rng.choice((None, len(schedule), len(schedule) + (not cycles))),
        teams=maker.teams,
    )


def renumbered(event, new):
    """The same event with each number `n` turned into `new[n]`."""
    participants = tuple(
        replace(
            each,
            number=new[each.number],
            entries=tuple(
                entry._replace(opponent=new.get(entry.opponent)) for entry in each.entries
            ),
        )
        for each in event.participants
    )
    return replace(event, participants=participants)
