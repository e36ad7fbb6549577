"""Spreads work over processes. The pairer is plain Python, so threads would only take turns."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST = 61  # Windows allows no more


def in_processes(
    work: Callable[[Job], Done], jobs: Sequence[Job], cores: int | None
) -> Iterator[Done]:
    """Results in order, with only a few jobs under way. None means every core."""
    every = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = min(cores or every or 1, len(jobs), _MOST)
    if cores < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    under_way: deque[Future[Done]] = deque()
    pool = ProcessPoolExecutor(cores, get_context("spawn"), _follow_parent)
    try:
        for job in jobs:
            under_way.append(pool.submit(work, job))
            if len(under_way) > 2 * cores:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it however it ends."""
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
