"""Criteria that use a team's two scores (Art. 13)."""

from collections.abc import Callable, Generator, Sequence
from fractions import Fraction
from functools import partial

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.criteria.encounter import direct_encounter
from tiebreak.engine.criteria.opponents import games_each, schedule
from tiebreak.engine.criteria.results import points
from tiebreak.engine.dependence import (
    MUTUAL_RESULTS,
    OPPONENTS_RESULTS,
    OWN_RESULTS,
    scores_times_points,
)
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step, anyone, sizes
from tiebreak.engine.registry import F, also_called, define
from tiebreak.engine.terms import Reduction, Terms, Values, written_sum
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Message
from tiebreak.model.tournament import Score

for_teams = partial(define, needs=("teams",))
team_score = partial(for_teams, type="B", rises_with=OWN_RESULTS)
sonneborn_berger_family = partial(for_teams, type="BC", options="CMP", printed_as=("SB",))


def extended_sb(code: str, scores: Score, points: Score, article: str) -> Callable[[F], F]:
    """Define the sum of the opponents' `scores` times the `points` taken from them."""
    name = f"Extended Sonneborn-Berger {scores} × {points}"
    rises_with = scores_times_points(scores, points)
    return sonneborn_berger_family(code, name, article=article, rises_with=rises_with)


@team_score("MPTS", "Match points", article="11.1", score="MP", printed_as=("PTS",))
@also_called("MP", "match-points")
def match_points(grid: Grid) -> Terms:
    """A team's match points.

    Rewards winning matches. Put first in a list, it makes match points the score that ranks.
    """
    return points(grid.on("MP"))


@team_score("GPTS", "Game points", article="11.1", score="GP", printed_as=("PTS",))
@also_called("GP", "game-points")
def game_points(grid: Grid) -> Terms:
    """The points of all a team's boards.

    Rewards big wins. Put first in a list, it makes game points the score that ranks.
    """
    return points(grid.on("GP"))


@team_score(
    "MPvGP",
    "Secondary score",
    article="13.1",
    score="secondary",
    printed_as=("PTS", "MPTS", "GPTS"),
)
def secondary_score(grid: Grid) -> Terms:
    """Game points where match points rank, and match points where game points rank.

    Rewards doing well by both counts. The usual first choice for teams.
    """
    return points(grid.secondary)


@extended_sb("EMMSB", "MP", "MP", article="13.2.1")
@also_called("ESB")
def match_by_match(grid: Grid) -> Terms:
    """Each opponent's match points times the match points taken from them.

    Rewards beating strong teams, by any margin.
    """
    return grid.on("MP").score_of_each_opponent.times(grid.on("MP").points_taken).added_up()


@extended_sb("EMGSB", "MP", "GP", article="13.2.2")
def match_by_game(grid: Grid) -> Terms:
    """Each opponent's match points times the game points taken from them.

    Rewards big scores against strong teams. With /C1 it is the Olympiad's first tie-break.
    """
    return grid.on("MP").score_of_each_opponent.times(grid.on("GP").points_taken).added_up()


@extended_sb("EGMSB", "GP", "MP", article="13.2.3")
def game_by_match(grid: Grid) -> Terms:
    """Each opponent's game points times the match points taken from them.

    Rewards beating teams that scored heavily, by any margin.
    """
    return grid.on("GP").score_of_each_opponent.times(grid.on("MP").points_taken).added_up()


@extended_sb("EGGSB", "GP", "GP", article="13.2.4")
def game_by_game(grid: Grid) -> Terms:
    """Each opponent's game points times the game points taken from them.

    Rewards every board against strong teams. It leaves the fewest ties of the four.
    """
    return grid.on("GP").score_of_each_opponent.times(grid.on("GP").points_taken).added_up()


@for_teams(
    "EDE",
    "Extended direct encounter",
    article="13.3",
    type="A",
    splits=True,
    options="P",
    printed_as=("DE",),
    rises_with=MUTUAL_RESULTS,
)
def extended_encounter(grid: Grid, ahead: Ints, active: Mask) -> Generator[Step, None, Ints]:
    """Direct encounter on the score that ranks and, where that splits nobody, on the other.

    Rewards beating your rivals. Best in leagues, where every team meets every other.
    """
    while active.any():
        before = yield from direct_encounter(grid, ahead, active)
        active = active & (sizes(before) > 1)
        ahead = yield from direct_encounter(grid.secondary, before, active)
        active = anyone(before, ahead != before) & (sizes(ahead) > 1)
    return ahead


@for_teams(
    "SSSC",
    "Score and schedule strength",
    article="13.4",
    type="BC",
    options="FKP",
    rises_with=OPPONENTS_RESULTS,
)
def score_and_schedule(grid: Grid) -> Terms:
    """The secondary score, plus Buchholz divided by a factor that puts the two on one scale.

    Rewards big wins and a hard schedule together. For a team Swiss; /K sets the factor.
    """
    other = grid.secondary
    divisor = grid.modifiers.divisor or games_each(grid) * grid.scale.win // other.scale.win
    if not divisor:
        sentence = "With so few rounds its divisor is 0. Give it one, as in SSSC/K1."
        raise MissingFactError(Message("divisor-zero", sentence))

    def words(row: int, terms: Sequence[Fraction]) -> str:
        return f"{other.written(other.scores, row)} + ({written_sum(terms)}) / {divisor}"

    def apply(terms: Terms) -> Values:
        return Values(other.scores * divisor + terms.sum(), divisor * grid.unit)

    return schedule(grid).but(reduction=Reduction("score-and-schedule", apply, words))
