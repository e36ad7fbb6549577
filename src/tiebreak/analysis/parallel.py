"""Spreads jobs over threads or processes, and gives their results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST_THREADS = 8  # beyond this they mostly wait for the interpreter
_MOST_PROCESSES = 61  # Windows allows no more


def in_threads(work: Callable[[Job], Done], jobs: Iterable[Job], threads: int) -> Iterator[Done]:
    """For work in NumPy, which lets threads run side by side."""
    threads = min(threads, _cores(), _MOST_THREADS)
    if threads < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    yield from _in_order(ThreadPoolExecutor(threads), work, jobs, threads)


def in_processes(
    work: Callable[[Job], Done], jobs: Sequence[Job], cores: int | None
) -> Iterator[Done]:
    """For plain Python, in which threads would only take turns. None means every core."""
    cores = min(cores or _cores(), len(jobs), _MOST_PROCESSES)
    if cores < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(cores, get_context("spawn"), _follow_parent)
    yield from _in_order(pool, work, jobs, 2 * cores)


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def _in_order(
    pool: "Executor", work: Callable[[Job], Done], jobs: Iterable[Job], ahead: int
) -> Iterator[Done]:
    """Only a few jobs are under way at once, so that stopping early wastes little."""
    under_way: deque[Future[Done]] = deque()
    try:
        for job in jobs:
            under_way.append(pool.submit(work, job))
            if len(under_way) > ahead:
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
