"""Times commands and calls in turn, so that a busy moment slows all of them alike."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
TIEBREAK = (sys.executable, "-m", "tiebreak")

# A child's peak counts what it was forked from, so a bare interpreter starts the command.
_PEAK = (
    "import resource, subprocess as s, sys;"
    "s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Figure(NamedTuple):
    """One result, and the target that it must reach from above or below."""

    what: str
    measured: str
    value: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        """Whether the target is met."""
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)


def seconds(calls: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """The best wall time of each call. Other work on the machine can only add to a time."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(repeats):
        for call, own in zip(calls, times, strict=True):
            gc.collect()  # nobody pays for what the call before left behind
            start = time.perf_counter()
            call()
            own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def process(command: Command) -> Callable[[], None]:
    """A call that runs a whole command, and fails unless that succeeds."""

    def run() -> None:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    return run


def peak_megabytes(command: Command) -> float:
    """The most resident memory that a command used."""
    printed = subprocess.check_output([sys.executable, "-S", "-c", _PEAK, *command])
    return int(printed) * (1 if sys.platform == "darwin" else 1024) / 1e6


def against(ours: float, theirs: float, name: str) -> str:
    """`180 ms; gacrux 3,400 ms`."""
    return f"{milliseconds(ours)}; {name} {milliseconds(theirs)}"


def milliseconds(time: float) -> str:
    """To about three figures."""
    return f"{time * 1000:,.{1 if time < 0.1 else 0}f} ms"
