"""What the games and rounds still to be played can do to the prizes."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product

from tiebreak.analysis.prizes.contest import Contest
from tiebreak.analysis.prizes.ladder import Ladder
from tiebreak.analysis.scenarios import suppose, with_all
from tiebreak.engine.standings import Standings
from tiebreak.model.endings import GAMES, Board, BoardPoints, Ending, Stakes
from tiebreak.model.pairings import Pairing, pairings
from tiebreak.model.results import ZERO
from tiebreak.model.round_robin import games_missing
from tiebreak.model.tournament import Tournament, has_supplied_scores

ROUNDS_TO_COME = "rounds-to-come"
MOST_GAMES_TRIED = 5
_MOST_ENTRIES_RANKED = 500_000  # over all the endings


def open_games(table: Standings) -> list[Pairing]:
    """Each game or match without a result, the lower start number first."""
    games = pairings(table.event, table.round, only_open=True)
    return [game if game.rows[0] < game.rows[1] else game.reversed() for game in games]


def rounds_to_come(table: Standings) -> dict[int, int]:
    """By number, the most games that have yet to be paired. Empty if the event is over."""
    event = table.event
    numbers = [who.number for who in event.participants]
    left = max(event.planned_rounds or 0, event.rounds) - table.round if table.round else 0
    if left or not any(note.code == ROUNDS_TO_COME for note in table.notes):
        return dict.fromkeys(numbers, left) if left else {}
    if event.of_team_players:
        return dict.fromkeys(numbers, len({who.club for who in event.participants}) - 1)
    return games_missing(event)


def within_reach(
    contest: Contest, table: Standings, ladder: Ladder, games_left: Mapping[int, int]
) -> list[int]:
    """Rivals for one list whose order on points may yet change. A number may repeat."""
    sheet = table.calculation.sheet
    if not table.calculation.on_points or has_supplied_scores(table.event):
        return list(contest.outcome(ladder))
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
    return moved


def _overlapping(
    rivals: Sequence[int], low: Mapping[int, Fraction], high: Mapping[int, Fraction]
) -> Iterator[int]:
    """Of rivals in order of points, each who can reach the one above, and that one."""
    for above, below in pairwise(rivals):
        still_playing = high[above] > low[above] or high[below] > low[below]
        if still_playing and high[below] >= low[above]:
            yield from (above, below)


def endings(table: Standings, games: Sequence[Pairing]) -> Iterator[Tournament] | None:
    """The event after each win, draw or loss of the open games; None if they are too many."""
    event, stakes = table.event, table.event.stakes
    count = sum(_boards(stakes, game).count(None) or 1 for game in games)
    size = len(event.participants) * max(event.rounds, 1)
    if count > MOST_GAMES_TRIED or (count > 1 and 3**count * size > _MOST_ENTRIES_RANKED):
        return None
    choices = ([suppose(stakes, game, each) for each in _endings(stakes, game)] for game in games)
    return (with_all(event, chosen) for chosen in product(*choices))


def _boards(stakes: Stakes, game: Pairing) -> tuple[Board, ...]:
    boards = stakes.boards_of(*game.entries)
    return boards if None in boards else (None,) * stakes.boards


def _endings(stakes: Stakes, game: Pairing) -> Sequence[Ending]:
    """The decisive results come first, since they are the likeliest to move a prize."""
    if not stakes.boards:
        return GAMES[0], GAMES[2], GAMES[1]
    win, draw, loss = stakes.board_outcomes
    choices = ([board] if board else [win, loss, draw] for board in _boards(stakes, game))
    return [BoardPoints(boards) for boards in product(*choices)]
