"""The smallest change of one result that would have put two in the other order."""

from collections.abc import Iterator
from fractions import Fraction

from tiebreak.analysis.scenarios import Supposition, suppose, with_each
from tiebreak.engine.given import source_of
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import stages
from tiebreak.engine.standings import Standings
from tiebreak.model.endings import GAMES, Ending, MatchScore
from tiebreak.model.errors import TiebreakError
from tiebreak.model.matches import match_scores
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.pairings import Pairing, pairings
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores

MOST_CELLS = 4_000_000  # participants × rounds × changes tried, which bounds time and memory
_SLOW = ("RP", "ARPO", "RBH")  # each change would need the whole field's equations solved


def turning(table: Standings, ahead: int, behind: int) -> Iterator[Message]:
    """One game of theirs or of an opponent's, if there is one. The pairings stay as they were."""
    calculation, event = table.calculation, table.event
    plan, sheet = calculation.plan.from_results(), calculation.sheet
    decider = calculation.decider(ahead, behind)
    if not decider or source_of(decider.column) != "results" or has_supplied_scores(event):
        return
    if any(decider.figure(row) != decider.value(row) for row in (ahead, behind)):
        return
    # A changed match has no boards, so the list is followed only as far as it can be.
    order = []
    for column in plan.order:
        if "boards" in column.criterion.needs or column.criterion.code in _SLOW:
            break
        order.append(column)
    pair = {ahead, behind}
    near = set(pair)
    if not decider.column.is_ranking_score(sheet):
        near |= set(sheet.opponents[:, [ahead, behind]].ravel().tolist())
    changes = [
        (game, suppose(event.stakes, game, ending))
        for game in pairings(event, table.round)
        if near & set(game.rows) and all(entry.result.is_game for entry in game.entries)
        for ending in _endings(table, game)
    ]
    changes = [(game, new) for game, new in changes if _size(game, new)]
    # Their own games come last, since it is no news that another score gives another place.
    changes.sort(key=lambda each: (bool(pair & set(each[0].rows)), _size(*each), -each[0].round))
    changes = changes[: MOST_CELLS // (sheet.size * max(sheet.rounds, 1))]
    if not (changes and order):
        return
    try:
        now = stages(order, plan.grid())[-1].after
        varied = with_each(sheet, [new for _, new in changes])
        after = stages(order, Grid(varied, plan.rules))[-1].after
    except TiebreakError:
        return
    turned = after[behind] < after[ahead]
    if now[ahead, 0] < now[behind, 0] and turned.any():
        yield _told(table, behind, *changes[int(turned.argmax())])


def _endings(table: Standings, game: Pairing) -> list[Ending]:
    if not (teams := table.event.teams):
        return list(GAMES)
    if any(entry.game_points is None for entry in game.entries):
        return []
    return [MatchScore(*each) for each in match_scores(teams.game_scoring, teams.boards)]


def _size(game: Pairing, new: Supposition) -> Fraction | int:
    """How far a result moves: in game points, or in steps from a win through a draw to a loss."""
    was, now = game.entries[0], new.entries[0]
    if was.game_points is not None and now.game_points is not None:
        return abs(was.game_points - now.game_points)
    return abs(was.result - now.result)


def _told(table: Standings, behind: int, game: Pairing, new: Supposition) -> Message:
    gains = (new.entries[0].game_points or 0, -new.entries[0].result) > (
        game.entries[0].game_points or 0,
        -game.entries[0].result,
    )
    side, who = int(not gains), table.event.participants
    was, now = game.entries[side], new.entries[side]
    sentence = "{drew:?drawn with|{won:?beaten|lost to}} {other}{teams:? {own}-{theirs}|}"
    return Message(
        "turning",
        "One result would have turned it: {behind} would be ahead if {gainer} had {result}"
        "{round:? in round {round}|}, instead of {teams:?{was_own}-{was_theirs}"
        "|{lost:?losing|drawing}}.",
        behind=who[behind].name,
        gainer=who[game.rows[side]].name,
        result=Phrase(
            sentence,
            drew=now.result is Result.DRAW,
            won=now.result is Result.WIN,
            other=who[game.rows[1 - side]].name,
            teams=bool(table.event.teams),
            own=now.game_points,
            theirs=new.entries[1 - side].game_points,
        ),
        round=game.round if table.event.has_rounds else None,
        teams=bool(table.event.teams),
        was_own=was.game_points,
        was_theirs=game.entries[1 - side].game_points,
        lost=was.result is Result.LOSS,
    )
