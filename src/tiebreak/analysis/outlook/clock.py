"""The time budget, and word of how far the work has come."""

from collections.abc import Callable
from time import monotonic
from typing import Literal

Stage = Literal["chances", "proofs", "needs"]
Progress = Callable[[Stage, int, int], object]


class Clock:
    """Runs from its making. The work under way may go on until `share` of the budget is spent."""

    def __init__(self, budget: float, progress: Progress | None = None) -> None:
        self._start, self._budget, self._progress = monotonic(), budget, progress
        self.share = 1.0

    @property
    def expired(self) -> bool:
        """Whether the share allowed is spent."""
        return monotonic() - self._start >= self.share * self._budget

    def forgive(self) -> None:
        """Start the budget afresh, after work that was asked for whatever it took."""
        self._start = monotonic()

    def report(self, stage: Stage, done: int, total: int) -> None:
        """Tell the caller, who may stop everything by raising."""
        if self._progress:
            self._progress(stage, done, total)
