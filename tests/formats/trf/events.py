"""Seeded events to write: odd results, odd names, and teams with reserves and empty boards."""

import random
from dataclasses import replace
from datetime import date
from fractions import Fraction

from tests.oracle.events import odd_event
from tiebreak import Adjustment, Colour, Entry, Participant, Result, Scoring, Tournament
from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.model.results import ABSENT

NAMES = (
    *("Müller, Anna", "O'Neil, Pat", 'Smith, "Jo"', "Иванов, Сергей", "李明", "=1+1", "-Dash"),
    *("001", "Bye, Tom", "A; B", "Ng 2100", "x" * 28, "Rook ♜", "12 w 1", "### Hash"),
)
_BOARD_RESULTS = (
    *[(Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN), (Result.DRAW, Result.DRAW)] * 6,
    (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
    (Result.LOSS, Result.LOSS),
)


def individual_event(seed):
    """Anything that TRF26 has a sign for: no drawn forfeits, and no forfeits against nobody."""
    rng, event = random.Random(seed), odd_event(seed)

    def writable(entry):
        if entry.result is Result.FORFEIT_DRAW:
            return entry._replace(result=Result.DRAW, rated=False)
        if entry.result.is_forfeit and entry.opponent is None:
            return Entry(Result.FULL_BYE, event.scoring.full_bye)
        return entry

    participants = tuple(
        replace(
            who,
            name=f"{rng.choice(NAMES)} {who.number}",
            entries=tuple(map(writable, who.entries)),
            rating=rng.choice((who.rating, None)),
            title=rng.choice((None, "GM", "WFM")),
            federation=rng.choice((None, "NOR")),
            fide_id=rng.choice((None, 10**10 + who.number)),
            sex=rng.choice((None, "m", "f")),
            born=rng.choice((None, 1990, date(2011, 2, 3))),
        )
        for who in event.participants
    )
    return replace(
        event,
        participants=participants,
        name=rng.choice(("", "Öpen, 2026")),
        start_date=rng.choice((None, date(2025, 3, 4))),
        tiebreaks=rng.choice(((), ("BH/C1", "SB"), ("WIN", "PTS"))),
    )


def team_event(seed, plain=False):
    """A Swiss of teams. `plain` keeps to what FIDE's checker can read: full, finished matches."""
    rng = random.Random(seed)
    boards, count, rounds = rng.choice((2, 4, 5)), rng.randint(4, 9), rng.randint(1, 5)
    games = Scoring() if plain else rng.choice((Scoring(), Scoring(3, 1, 0)))
    scoring = rng.choice((Scoring(2, 1, 0), Scoring(3, 1, 0), Scoring(2, 1, 0, pairing_bye=1)))
    numbers = iter(rng.sample(range(1, 200), count * (boards + 1)))
    rosters = {team: [next(numbers) for _ in range(boards + 1)] for team in range(1, count + 1)}
    entries = {player: [ABSENT] * rounds for roster in rosters.values() for player in roster}
    declared = {}

    def unplayed(team, round, result, *pairing):
        pay = boards * games.points(result)
        if not plain and scoring.points(result) and rng.random() < 0.2:
            pay = Fraction(3, 2)
        declared[team, round] = Entry(result, scoring.points(result), *pairing, game_points=pay)

    def play(white, black, round):
        lineups = [rng.sample(rosters[team], boards) for team in (white, black)]
        for board, pair in enumerate(zip(*lineups, strict=True), 1):
            results, odd = rng.choice(_BOARD_RESULTS), not plain and rng.random() < 0.05
            if board == 1:
                results = rng.choice(_BOARD_RESULTS[:3])
            elif odd and round < rounds:  # the other chair is empty
                win = Entry(Result.FORFEIT_WIN, games.win, board=board)
                entries[rng.choice(pair)][round - 1] = win
                continue
            elif odd:
                results = (Result.PLAYING, Result.PLAYING)
            colours = list(Colour)[:: 1 if board % 2 else -1]
            for own, other, result, colour in zip(pair, pair[::-1], results, colours, strict=True):
                entries[own][round - 1] = Entry(result, games.points(result), other, colour, board)

    for round in range(1, rounds + 1):
        waiting = rng.sample(list(rosters), count)
        play(waiting.pop(), waiting.pop(), round)
        if rng.random() < 0.4:
            bye = rng.choice((Result.FULL_BYE, Result.HALF_BYE, Result.ZERO_BYE))
            unplayed(waiting.pop(), round, bye)
        while len(waiting) > 1:
            white, black = waiting.pop(), waiting.pop()
            if rng.random() < 0.15:
                results = rng.choice(_BOARD_RESULTS[-3:-1])[:: rng.choice((1, -1))]
                unplayed(white, round, results[0], black, Colour.WHITE)
                unplayed(black, round, results[1], white, Colour.BLACK)
            else:
                play(white, black, round)
        if waiting:
            unplayed(waiting.pop(), round, Result.PAIRING_BYE)
    field = tuple(Participant(n, f"Player {n}", tuple(own)) for n, own in entries.items())
    event = teams_from_players(
        Tournament(participants=field, scoring=games, system="swiss", planned_rounds=rounds),
        [(team, f"{rng.choice(NAMES)} {team}", roster) for team, roster in rosters.items()],
        scoring=scoring,
        boards=boards,
        primary="MP" if plain else rng.choice(("MP", "GP")),
        declared=declared,
        bye=None,
    )
    first, *rest = event.participants
    if not plain and rng.random() < 0.3:
        first = replace(first, adjustments=(Adjustment(Fraction(-1), 1, Fraction(-1, 2)),))
    return replace(event, participants=(first, *rest))
