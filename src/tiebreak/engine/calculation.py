"""The working behind a table, for whatever explains, audits or prints it."""

from tiebreak.engine.arrays import Ints
from tiebreak.engine.plan import Plan
from tiebreak.engine.ranking import stages


class Calculation:
    """What each column did. Participants go by their row of the sheet."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.grid = plan.grid()
        self.stages = stages(plan.order, self.grid)
        self.ranks: Ints = self.stages[-1].after[:, 0] + 1
