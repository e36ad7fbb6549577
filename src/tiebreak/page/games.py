"""The games of one round, for entering results. Nothing that is entered changes their order."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tiebreak.analysis.outlook.reopening import reopened
from tiebreak.analysis.outlook.schedule import Remainder
from tiebreak.commands.job import Job
from tiebreak.model.endings import BoardPoints
from tiebreak.model.errors import TiebreakError
from tiebreak.model.matches import match_scores
from tiebreak.model.notation import GAME_RESULTS
from tiebreak.model.pairings import Pairing, pairings, written_result
from tiebreak.model.round_robin import round_robin_of
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import figure
from tiebreak.page.offers import of_event
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable
from tiebreak.rules.defaults import choose_system
from tiebreak.rules.facts import with_facts
from tiebreak.rules.what_if import what_if

MOST_UNLISTED = 2_000  # games of a round robin that are offered though the file lacks them


def games_view(job: Job[Any]) -> str:
    """JSON. The round is the one asked for, else the first with a game open, else the last."""
    filed = now = _as_reopened(job, with_facts(job.as_read, replace(job.asked, correct=())))
    with suppress(TiebreakError):  # the list stays, so that what is wrong can be taken back
        now = _as_reopened(job, with_facts(job.as_read, job.asked))
        now = what_if(now, job.changes, job.asked.system)
    whole = _with_every_pairing(filed, job.asked.system)
    games, entered = list(pairings(whole)), {_key(game): game for game in pairings(now)}
    rounds = dict.fromkeys(sorted({game.round for game in games}), 0)
    for game in games:
        rounds[game.round] += entered.get(_key(game), game).is_open
    listed = {_key(game) for game in pairings(filed)}
    still_open = (round for round, left in rounds.items() if left and round >= filed.rounds)
    round = job.asked.round if job.asked.round in rounds else None
    round = round or next(still_open, max(rounds, default=0))
    seats = _seats(filed, round)
    shown = [
        _game(whole, game, entered.get(_key(game), game), seats)
        | {"unlisted": _key(game) not in listed}
        for game in _in_order(whole, [game for game in games if game.round == round])
    ]
    byes = list(_byes(whole, now, round)) if round <= filed.rounds else []
    about = {"event": of_event(job.as_read), "endings": _endings(filed), "rounds": rounds}
    return json.dumps(about | {"round": round, "games": shown, "byes": byes})


def _as_reopened(job: Job[Any], event: Tournament) -> Tournament:
    return reopened(event, event.rounds) if job.own.reopen else event


def _with_every_pairing(event: Tournament, system: str | None) -> Tournament:
    """A round robin's other games come in the rounds that the outlook gives them."""
    if choose_system(event, system)[0] != "round-robin" or event.of_team_players:
        return event
    if not 0 < round_robin_of(event).count_left <= MOST_UNLISTED:
        return event
    return Remainder(event).entered()[0]


def _key(game: Pairing) -> tuple[int, ...]:
    return game.round, *sorted(game.numbers)


def _in_order(event: Tournament, games: list[Pairing]) -> list[Pairing]:
    """As in the hall: by table, or else by the points with which the sides came to the round."""

    def before(game: Pairing) -> list[Any]:
        sides = zip(game.rows, game.slots, strict=True)
        earlier = (event.participants[row].entries[:slot] for row, slot in sides)
        return sorted(-sum(entry.points for entry in entries) for entries in earlier)

    if not event.of_team_players and all(game.entries[0].board for game in games):
        return sorted(games, key=lambda game: game.entries[0].board or 0)
    return sorted(games, key=lambda game: (before(game), min(game.numbers)))


def _game(event: Tournament, filed: Pairing, now: Pairing, seats: dict[Any, str]) -> Data:
    now = now if now.numbers == filed.numbers else now.reversed()
    shown: Data = {
        "sides": filed.numbers,
        "result": written_result(event, now.entries),
        "filed": written_result(event, filed.entries),
    }
    if event.teams and (now.is_open or None not in event.stakes.boards_of(*now.entries)):
        teams = [event.participant(number).name for number in filed.numbers]
        results = zip(_boards(event, now), _boards(event, filed), strict=True)
        shown["boards"] = [
            {"names": [seats.get((team, n), "") for team in teams], "result": result, "filed": was}
            for n, (result, was) in enumerate(results, 1)
        ]
    return shown


def _boards(event: Tournament, game: Pairing) -> Iterator[str]:
    for board in event.stakes.boards_of(*game.entries):
        if event.stakes.results_on(board):
            yield event.stakes.written(BoardPoints((board,)))
        else:
            yield "-".join(map(figure, board or ()))


def _seats(event: Tournament, round: int) -> dict[Any, str]:
    """Who sat where, by team and board."""
    players = event.teams.players.participants if event.teams and event.teams.players else ()
    return {(who.club, who.entry(round).board): printable(who.name) for who in players}


def _byes(filed: Tournament, now: Tournament, round: int) -> Iterator[Data]:
    if not filed.has_rounds or filed.of_team_players:
        return
    for who in filed.participants:
        entries = now.participant(who.number).entry(round), who.entry(round)
        if not (any(entry.opponent for entry in entries) or who.number in filed.struck):
            result, was = (written_result(filed, [entry]) for entry in entries)
            yield {"sides": [who.number], "result": result, "filed": was}


def _endings(event: Tournament) -> list[str]:
    """How a game, or a match, can end over the board."""
    if not event.teams:
        return list(GAME_RESULTS)
    scores = match_scores(event.teams.game_scoring, event.teams.boards)
    return [f"{figure(own)}-{figure(other)}" for own, other in scores]
