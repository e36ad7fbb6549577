"""The decided games of an event, and the other results that each could have been entered as."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiebreak.model.matches import most_game_points
from tiebreak.model.notation import GAME_RESULTS, write_result
from tiebreak.model.results import ZERO, Colour, Entry, Result
from tiebreak.model.tournament import TeamPlay, Tournament
from tiebreak.model.words import figure

_FORFEITS = ("+/-", "-/+")


class Pairing(NamedTuple):
    """A game or match, White first. Without rounds, `round` counts the meetings of the two."""

    round: int
    numbers: tuple[int, int]
    slots: tuple[int, int]
    entries: tuple[Entry, Entry]


def pairings(event: Tournament, rounds: int, unfinished: bool = False) -> Iterator[Pairing]:
    """Each game and forfeit between two participants in the first `rounds` slots."""
    waiting: dict[tuple[int, int, int], tuple[int, Entry]] = {}
    for who in event.participants:
        meetings: Counter[int] = Counter()
        for slot, entry in enumerate(who.entries[:rounds]):
            if entry.opponent is None:
                continue
            meetings[entry.opponent] += 1
            round = slot + 1 if event.has_rounds else meetings[entry.opponent]
            other = waiting.pop((entry.opponent, who.number, round), None)
            if other is None:
                waiting[who.number, entry.opponent, round] = slot, entry
            elif unfinished or entry.result is not Result.PLAYING:
                sides = [(entry.opponent, *other), (who.number, slot, entry)]
                first, second = sides[::-1] if entry.colour is Colour.WHITE else sides
                yield Pairing(round, *zip(first, second, strict=True))  # type: ignore[arg-type]


def written_result(event: Tournament, entries: Sequence[Entry]) -> str:
    """`1-0`, `+/-`, or for a match `2.5-1.5`."""
    own, other = entries
    if event.teams and own.result.is_game:
        return f"{figure(own.game_points)}-{figure(other.game_points)}"
    return write_result(own.result, other.result)


def other_results(event: Tournament, entries: Sequence[Entry]) -> list[str]:
    """A game's other two results. A forfeit may also have been played, or gone the other way.

    In a match, one board at a time ends otherwise.
    """
    played = entries[0].result.is_game
    if not event.teams:
        choices = [*GAME_RESULTS, *_FORFEITS * (not played)]
    elif not played:
        sweeps = (",".join([game] * event.teams.boards) for game in GAME_RESULTS[::2])
        choices = [*sweeps, *_FORFEITS]
    elif entries[0].boards:
        return _with_one_board_changed(event.teams, entries)
    else:
        return _with_one_game_changed(event.teams, entries)
    return [each for each in choices if each != written_result(event, entries)]


def _with_one_board_changed(teams: TeamPlay, entries: Sequence[Entry]) -> list[str]:
    results = (Result.FORFEIT_LOSS, Result.LOSS, Result.DRAW, Result.WIN)
    by_points: dict[Fraction | None, Result] = {teams.game_scoring.points(r): r for r in results}
    sides = list(zip(*(entry.boards for entry in entries), strict=True))
    if any(points not in by_points for side in sides for points in side):
        return []
    boards = [write_result(by_points[own], by_points[other]) for own, other in sides]
    return [
        ",".join([*boards[:board], game, *boards[board + 1 :]])
        for board, entered in enumerate(boards)
        for game in GAME_RESULTS
        if game != entered
    ]


def _with_one_game_changed(teams: TeamPlay, entries: Sequence[Entry]) -> list[str]:
    pay = teams.game_scoring
    games = ((pay.win, pay.loss), (pay.draw, pay.draw), (pay.loss, pay.win))
    own, other = (entry.game_points or ZERO for entry in entries)
    scores = {
        (own - old[0] + new[0], other - old[1] + new[1])
        for old in games
        for new in games
        if old != new and own >= old[0] and other >= old[1]
    }
    most = most_game_points(pay, teams.boards)
    return [f"{figure(a)}-{figure(b)}" for a, b in sorted(scores, reverse=True) if a + b <= most]
