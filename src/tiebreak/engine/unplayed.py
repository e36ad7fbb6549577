"""What opponents and unplayed rounds are worth (Art. 15 and 16), as a rulebook's record says."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.rounds import Rounds
from tiebreak.engine.terms import Terms
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Message
from tiebreak.model.results import Result
from tiebreak.model.words import counted
from tiebreak.rules.treatments import CutTakes, StandIn, Weight, Worth

_ROUNDS_AS_DRAWS = {
    Worth.REAL: "",
    Worth.ADJUSTED: "missed at the end",
    Worth.ADJUSTED_AND_BYE: "with the bye or missed at the end",
    Worth.LAST_BYES: "missed at the end",
    Worth.UNPLAYED_AS_DRAWS: "not played",
    Worth.UNPAIRED_AS_DRAWS: "not paired",
}


def counted_as_draws(grid: Rounds) -> Mask:
    """The rounds that count as draws when others add up this participant's score."""
    match grid.unplayed_rules.opponent:
        case Worth.UNPLAYED_AS_DRAWS:
            return grid.unplayed
        case Worth.UNPAIRED_AS_DRAWS:
            return grid.between(Result.ZERO_BYE)
        case Worth.ADJUSTED:
            return _missed_at_the_end(grid, grid.voluntary)
        case Worth.LAST_BYES:
            return _missed_at_the_end(grid, grid.between(Result.HALF_BYE, Result.ZERO_BYE))
        case Worth.ADJUSTED_AND_BYE:
            return _missed_at_the_end(grid, grid.voluntary) | grid.between(Result.PAIRING_BYE)
    return np.zeros((1, 1, 1), bool)


def _missed_at_the_end(grid: Rounds, missed: Mask) -> Mask:
    """Art. 16.2.5: requested byes that are followed only by `missed` rounds."""
    if not grid.sheet.event.has_rounds:
        return np.zeros((1, 1, 1), bool)
    never_back: Mask = np.logical_and.accumulate(missed[::-1], axis=0)[::-1]
    return never_back & grid.between(Result.HALF_BYE, Result.ZERO_BYE)


def adjusted_score(grid: Rounds) -> Ints:
    """Art. 16.3: each participant's score as it enters their opponents' tie-breaks."""
    change = (grid.scale.draw - grid.awarded) * counted_as_draws(grid)
    adjusted: Ints = grid.scores + change.sum(axis=0, dtype=change.dtype)
    return adjusted


def gains(grid: Rounds) -> Ints:
    """What each round added to the score: its points, and the penalties dated to it."""
    gained: Ints = grid.points + grid.own(grid.sheet.dated_extras(grid.score), axis=1)
    return gained


class PointsTaken(Terms):
    """One term a round: the points scored in it."""

    def __init__(self, grid: Rounds) -> None:
        super().__init__(grid.points, unit=grid.unit, counted=grid.held)
        self.draw = grid.scale.draw


class _OpponentScores(Terms):
    """Opponents' scores, which are multiplied by the points taken as the treatment says."""

    as_draws: "Mask | None" = None  # the rounds that weigh as a draw, whatever they paid
    cuts_products = False

    def times(self, factors: Terms) -> Terms:
        drawn = self.as_draws
        if drawn is None or not isinstance(factors, PointsTaken):
            products = super().times(factors)
        else:
            weighed = super().times(
                factors.but(values=np.where(drawn, factors.draw, factors.values))
            )
            note = ", weighed as a draw"
            products = weighed.but(
                why=lambda *at: weighed.why(*at) + note * first_scenario(drawn, *at)
            )
        return products.but(significance=products.values) if self.cuts_products else products


class _StandIns(NamedTuple):
    values: Ints
    why: Callable[[int, int], str]


def opponents_and_stand_ins(grid: Rounds) -> Terms:
    """One term a round: the opponent's adjusted score, or where there was no game a stand-in's."""
    rules = grid.unplayed_rules
    real = grid.of_opponents(adjusted_score)
    why_real = _why_real(grid, real)
    values, present = real, grid.played
    used: list[tuple[Mask, _StandIns]] = []
    # `/P` cannot make a game of a forfeit whose opponent the source does not name.
    for rounds, rule in (
        (grid.forfeited & grid.paired, rules.forfeit),
        (grid.forfeited & ~grid.paired, grid.usual_rules.forfeit),
        (grid.between(Result.PAIRING_BYE, Result.FULL_BYE), rules.free_bye),
        (grid.between(Result.HALF_BYE, Result.ZERO_BYE), rules.requested_bye),
    ):
        if rule is not StandIn.NONE and rounds.any():
            stand_ins = _stand_ins(grid, rule, _StandIns(real, why_real))
            values, present = np.where(rounds, stand_ins.values, values), present | rounds
            used.append((rounds, stand_ins))

    @cache  # several columns share these terms
    def why(slot: int, row: int) -> str:
        for rounds, stand_ins in used:
            if first_scenario(rounds, slot, row):
                return stand_ins.why(slot, row)
        return why_real(slot, row)

    terms = _OpponentScores(values, unit=grid.unit, counted=present, why=why)
    as_games = grid.decided if rules.forfeit is StandIn.SCHEDULED else grid.played
    if rules.cut is CutTakes.MISSED:
        terms.voluntary = grid.voluntary & ~as_games
    if rules.weight is Weight.DRAW:
        terms.as_draws = grid.unplayed & ~as_games
    terms.cuts_products = rules.cut is CutTakes.PRODUCT
    return terms


def _why_real(grid: Rounds, real: Ints) -> Callable[[int, int], str]:
    @cache
    def facts() -> tuple[Ints, Ints]:
        rounds = grid.of_opponents(lambda g: (counted_as_draws(g) & g.held).sum(axis=0))
        return grid.of_opponents(lambda g: g.scores), rounds

    def why(slot: int, row: int) -> str:
        scores, rounds = facts()
        if first_scenario(scores, slot, row) == first_scenario(real, slot, row):
            return "what this opponent scored"
        count = first_scenario(rounds, slot, row)
        return (
            f"this opponent scored {grid.written(scores, slot, row)}, "
            f"but {counted(count, 'round')} {_ROUNDS_AS_DRAWS[grid.unplayed_rules.opponent]} "
            f"{'counts as a draw' if count == 1 else 'count as draws'}"
        )

    return why


def _stand_ins(grid: Rounds, rule: StandIn, real: _StandIns) -> _StandIns:
    match rule:
        case StandIn.SCHEDULED:
            return _StandIns(
                real.values,
                lambda slot, row: (
                    f"the forfeit counts as a game: {real.why(slot, row)}"
                    if first_scenario(grid.paired, slot, row)
                    else "not played, and the file names no opponent"
                ),
            )
        case StandIn.OWN_SCORE:
            why = f"no game, so the {grid.sheet.event.noun}'s own score stands in for an opponent's"
            return _StandIns(grid.scores, lambda *_: why)
        case StandIn.OWN_WORTH:
            return _StandIns(
                adjusted_score(grid),
                lambda _, row: (
                    f"no game, so the {grid.sheet.event.noun}'s own score stands in: "
                    f"{grid.written(grid.scores, row)}, recounted with unplayed rounds as draws"
                ),
            )
        case StandIn.CAPPED:
            return _capped(grid, real.values)
        case StandIn.VIRTUAL:
            return _virtual(grid)
    return _StandIns(np.zeros((1, 1), real.values.dtype), lambda *_: "no game, so 0")


def _capped(grid: Rounds, real: Ints) -> _StandIns:
    """Art. 16.4: one's own score, up to the paired opponent's, or for a bye up to all draws."""
    caps = np.where(grid.paired, real, grid.scale.draw * grid.sheet.rounds)

    def why(slot: int, row: int) -> str:
        paired = first_scenario(grid.paired, slot, row)
        cap = "the opponent's score" if paired else "what drawing every round would give"
        return (
            f"no game, so the {grid.sheet.event.noun}'s own score "
            f"({grid.written(grid.scores, row)}) stands in, but no more than {cap} "
            f"({grid.written(caps, slot, row)})"
        )

    return _StandIns(np.minimum(grid.scores, caps), why)


def _virtual(grid: Rounds) -> _StandIns:
    """Until 2023: one who is level before the round, gets the other result, then draws the rest."""
    if not grid.sheet.event.has_rounds:
        sentence = "The virtual opponent needs the round of each bye and forfeit."
        raise MissingFactError(Message("virtual-opponent-needs-rounds", sentence))
    win, draw, loss = grid.scale
    points = gains(grid)
    before = points.cumsum(axis=0, dtype=points.dtype) - points
    taken = np.where(grid.awarded == draw, draw, np.clip(win + loss - grid.awarded, loss, win))
    rest = draw * np.arange(len(points), dtype=points.dtype)[::-1, None, None]
    return _StandIns(
        before + taken + rest,
        lambda *cell: (
            "no game, so the rules imagine an opponent who had the same score until then "
            f"({grid.written(before, *cell)}), got {grid.written(taken, *cell)} in this round "
            f"and drew every later game ({grid.written(rest, *cell)})"
        ),
    )
