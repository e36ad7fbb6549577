"""Runs each job in a worker process, where it holds up nobody and can be stopped."""

import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

import anyio
from anyio import to_process
from starlette.requests import ClientDisconnect, Request

from tiebreak.commands.job import Job
from tiebreak.commands.table import Command
from tiebreak.model.errors import TiebreakError
from tiebreak.model.messages import Message
from tiebreak.page.requests import file_fields, job_of, values_of
from tiebreak.page.views import warm_up
from tiebreak.server.limits import Limits, RefusalError, check_options
from tiebreak.server.uploads import receive

Answer = TypeVar("Answer")
Work = Callable[[Job[Any]], Answer]
PATIENCE = 1.0  # seconds that a long job waits for its turn: one just abandoned may be ending


class Workers:
    """Quick jobs and long ones have separate turns, so an outlook never delays the standings."""

    def __init__(self, limits: Limits, may_fetch: bool = False) -> None:
        self.limits, self._may_fetch = limits, may_fetch
        self._requests = 0
        self._quick = anyio.Semaphore(limits.quick_jobs)
        self._long = anyio.Semaphore(limits.long_jobs)
        self._processes = anyio.CapacityLimiter(limits.quick_jobs + limits.long_jobs)

    async def answer(
        self, request: Request, work: Work[Answer], command: Command, *fields: str
    ) -> Answer:
        """Receive the request's options and files, with any further `fields`, and do `work`."""
        values = values_of(command, request.query_params.multi_items())
        check_options(request.query_params.multi_items(), values)
        if self._requests >= self.limits.requests:
            sentence = "The server has too many requests. Try again in a moment."
            raise RefusalError(429, Message("too-many-requests", sentence))
        self._requests += 1
        try:
            uploads = await receive(request, [*file_fields(command), *fields], self.limits)
            job = job_of(command, values, uploads, self._may_fetch)
            if command.long == command.name or values.get(command.long):
                return await self._run_long(request, work, job)
            async with self._quick:
                if await request.is_disconnected():
                    raise ClientDisconnect
                return await self._run(work, job)
        finally:
            self._requests -= 1

    async def warm_up(self) -> None:
        """Start the first worker before anybody is waiting for it."""
        async with self._quick:
            await to_process.run_sync(warm_up, cancellable=True, limiter=self._processes)

    async def _run_long(self, request: Request, work: Work[Answer], job: Job[Any]) -> Answer:
        try:
            with anyio.fail_after(PATIENCE):
                await self._long.acquire()
        except TimeoutError:
            busy = "The server is busy with other long searches. Try again when one has ended."
            raise RefusalError(429, Message("too-many-searches", busy)) from None
        try:
            async with anyio.create_task_group() as watchers:
                watchers.start_soon(_cancel_when_gone, request, watchers.cancel_scope)
                answer = await self._run(work, job)
                watchers.cancel_scope.cancel()
                return answer
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            self._long.release()
        raise ClientDisconnect

    async def _run(self, work: Work[Answer], job: Job[Any]) -> Answer:
        with anyio.move_on_after(self.limits.seconds):
            return await to_process.run_sync(
                _carry_out, work, job, cancellable=True, limiter=self._processes
            )
        sentence = (
            "This was stopped after {seconds:g} seconds, the limit of the server. "
            "Ask for less, or use the command, which has no limit."
        )
        raise RefusalError(422, Message("work-too-slow", sentence, seconds=self.limits.seconds))


def _carry_out(work: Work[Answer], job: Job[Any]) -> Answer:
    """Do the work, in a worker process. A traceback cannot leave that, but its text can."""
    # Started from tiebreak.exe or `-c`, a worker has no main module, and some libraries import it.
    sys.modules.setdefault("__main__", ModuleType("__main__"))
    try:
        return work(job)
    except TiebreakError:
        raise
    except BaseException:
        raise RuntimeError(traceback.format_exc()) from None


async def _cancel_when_gone(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()
