"""What the games and rounds still to be played can do to the prizes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.ladder import Ladder
from tiebreak.engine.standings import Standings
from tiebreak.model.matches import match_entry
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import Participant, Tournament, has_supplied_scores, with_rounds

MOST_GAMES_TRIED = 5
_MOST_ENTRIES_RANKED = 500_000  # over all the endings

Game = tuple[tuple[int, int], tuple[int, int]]  # each side's number and slot


def open_games(table: Standings) -> list[Game]:
    """Both sides of each game or match without a result."""
    waiting: dict[tuple[int, int | None], list[int]] = {}
    games = []
    for who in table.event.participants:
        for slot, entry in enumerate(who.entries[: table.round]):
            if entry.result is not Result.PLAYING or entry.opponent is None:
                continue
            if slots := waiting.get((entry.opponent, who.number)):
                games.append(((entry.opponent, slots.pop(0)), (who.number, slot)))
            else:
                waiting.setdefault((who.number, entry.opponent), []).append(slot)
    return games


def rounds_to_come(table: Standings) -> dict[int, int]:
    """By number, the most games that have yet to be paired. Empty if the event is over."""
    event = table.event
    numbers = [who.number for who in event.participants]
    left = max(event.planned_rounds or 0, event.rounds) - table.round if table.round else 0
    if left or not any(note.code == "rounds-to-come" for note in table.notes):
        return dict.fromkeys(numbers, left) if left else {}
    if event.of_team_players:
        return dict.fromkeys(numbers, len({who.club for who in event.participants}) - 1)
    met = {
        who.number: Counter(each.opponent for each in who.entries if each.opponent)
        for who in event.participants
    }
    met = {number: opponents for number, opponents in met.items() if opponents}
    games = max(max(opponents.values()) for opponents in met.values()) * (len(met) - 1)
    return {number: games - opponents.total() for number, opponents in met.items()}


def within_reach(
    contest: Contest, table: Standings, ladder: Ladder, games_left: Mapping[int, int]
) -> list[int]:
    """Rivals for one list whose order on points may yet change."""
    sheet = table.calculation.plan.sheet
    by_points = table.calculation.plan.order[0].key in ("PTS", f"{sheet.primary}TS")
    if not by_points or has_supplied_scores(table.event):
        return contest.outcome(ladder).winners
    win, _, loss = (Fraction(each, sheet.unit) for each in sheet.scale(sheet.primary))
    fall = min(loss, ZERO)  # on some scales a loss costs points
    low = {row.number: row.points + fall * games_left.get(row.number, 0) for row in table}
    high = {row.number: row.points + win * games_left.get(row.number, 0) for row in table}
    furthest = fall * max(games_left.values(), default=0)
    moved: list[int] = []
    for category, group in contest.last_groups(ladder).items():
        # Those who cannot reach a list's last winner can do nothing to it.
        floor = None if group is None else table[group - 1].points + furthest
        rivals = [
            runner.number
            for runner in ladder
            if runner.lists >> category & 1
            and (runner.takes_cash or contest.categories[category].trophies)
            and (floor is None or high[runner.number] >= floor)
        ]
        moved += _overlapping(rivals, low, high)
    return list(dict.fromkeys(moved))


def _overlapping(
    rivals: Sequence[int], low: Mapping[int, Fraction], high: Mapping[int, Fraction]
) -> Iterator[int]:
    """Of rivals in order of points, each who can reach the one above, and that one."""
    for above, below in pairwise(rivals):
        still_playing = high[above] > low[above] or high[below] > low[below]
        if still_playing and high[below] >= low[above]:
            yield from (above, below)


def endings(table: Standings, games: Sequence[Game]) -> Iterator[Tournament] | None:
    """The event after each win, draw or loss of the open games; None if they are too many."""
    event = table.event
    sides = [[event.participant(n).entries[slot] for n, slot in game] for game in games]
    count = sum(_boards(event, own).count(None) for own, _ in sides)
    size = len(event.participants) * max(event.rounds, 1)
    if count > MOST_GAMES_TRIED or (count > 1 and 3**count * size > _MOST_ENTRIES_RANKED):
        return None
    return (
        _finished(event, games, results)
        for results in product(*(list(_results(event, *pair)) for pair in sides))
    )


def _boards(event: Tournament, entry: Entry) -> tuple[Fraction | None, ...]:
    return (
        entry.boards
        if None in entry.boards
        else (None,) * (event.teams.boards if event.teams else 1)
    )


def _results(event: Tournament, own: Entry, other: Entry) -> Iterator[tuple[Entry, Entry]]:
    ends = ((Result.WIN, Result.LOSS), (Result.LOSS, Result.WIN), (Result.DRAW, Result.DRAW))
    if not event.teams:
        for first, second in ends:
            yield (
                own._replace(result=first, points=event.scoring.points(first)),
                other._replace(result=second, points=event.scoring.points(second)),
            )
        return
    pay = event.teams.game_scoring.points
    choices = [
        [(pay(a), pay(b)) for a, b in ends] if mine is None else [(mine, theirs)]
        for mine, theirs in zip(_boards(event, own), _boards(event, other), strict=True)
    ]
    for boards in product(*choices):
        ours, others = zip(*boards, strict=True)
        yield (
            match_entry(event.scoring, own.opponent or 0, ours, others, own.colour),
            match_entry(event.scoring, other.opponent or 0, others, ours, other.colour),
        )


def _finished(
    event: Tournament, games: Sequence[Game], results: Sequence[tuple[Entry, Entry]]
) -> Tournament:
    changed: dict[int, Participant] = {}
    for seats, entries in zip(games, results, strict=True):
        for (number, slot), entry in zip(seats, entries, strict=True):
            who = changed.get(number) or event.participant(number)
            changed[number] = with_rounds(who, {slot + 1: entry})
    field = tuple(changed.get(who.number, who) for who in event.participants)
    return replace(event, participants=field)
