"""What a criterion sees: the rounds under one rulebook, and what the opponent in each is worth."""

from copy import copy

from tiebreak.engine.arrays import Ints
from tiebreak.engine.lazy import lazy
from tiebreak.engine.rounds import Rounds
from tiebreak.engine.terms import Terms
from tiebreak.engine.unplayed import PointsTaken, opponents_and_stand_ins


class Grid(Rounds):
    """A tournament as arrays `[slot, participant, scenario]`, a slot being a round.

    Public, for writing criteria: `unit`, `points`, `scores`, `played`, `won`, `drew`, `lost`,
    `white`, `black`, `ratings`, `opponent_scores` and `of_opponents`.
    """

    @lazy
    def score_of_each_opponent(self) -> Terms:
        """One term a round: the opponent's adjusted score, or a stand-in's (Art. 16.3, 16.4)."""
        # Terms refer to their grid in order to explain themselves, and this grid keeps the terms.
        # They get a copy, because that cycle would keep every batch of scenarios in memory.
        twin = copy(self)
        terms = opponents_and_stand_ins(twin)
        vars(self).update(vars(twin))
        return terms

    @property
    def points_taken(self) -> Terms:
        """One term a round: the points scored in it."""
        return PointsTaken(self)

    @property
    def opponent_scores(self) -> Ints:
        """Each round's opponent as the rulebook values them, stand-ins included."""
        terms = self.score_of_each_opponent
        scores: Ints = terms.values * terms.counted
        return scores
