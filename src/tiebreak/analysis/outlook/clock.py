"""The time budget, and word of how far the work has come."""

from collections.abc import Callable
from time import monotonic
from typing import Literal

Stage = Literal["chances", "proofs", "needs"]
Progress = Callable[[Stage, int, int], object]


class Clock:
    """Runs from its making."""

    def __init__(self, budget: float, progress: Progress | None = None) -> None:
        self._start, self._budget, self._progress = monotonic(), budget, progress
        self._share = 1.0

    def allow(self, share: float) -> None:
        """What follows may go on until this share of the budget is spent."""
        self._share = share

    @property
    def expired(self) -> bool:
        """Whether the share allowed is spent."""
        return monotonic() - self._start >= self._share * self._budget

    def forgive(self) -> None:
        """Start the budget afresh, after work that was asked for whatever it took."""
        self._start = monotonic()

    def report(self, stage: Stage, done: int, total: int) -> None:
        """Tell the caller, who may stop everything by raising."""
        if self._progress:
            self._progress(stage, done, total)
