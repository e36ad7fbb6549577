"""A bar for long work: on a terminal only, and only once the run has proved long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

Progress = Callable[[str, int, int], None]
QUIET_SECONDS = 1.0
_DOING = {
    "chances": "Scenarios",
    "proofs": "Proofs",
    "needs": "Conditions",
    "files": "Auditing",
    "events": "Events",
}


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """What to call with the stage of the work, how much of it is done, and of how much."""
    start = monotonic()
    bars: list[Any] = []

    def show(stage: str, done: int, total: int) -> None:
        if not bars and monotonic() - start >= QUIET_SECONDS:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bars.append(stack.enter_context(Bar(console=Console(stderr=True), transient=True)))
            bars[0].add_task("")
        for bar in bars:
            bar.update(bar.task_ids[0], description=_DOING[stage], completed=done, total=total)

    with ExitStack() as stack:
        yield show if sys.stderr.isatty() else None
