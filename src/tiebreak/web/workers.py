"""Runs each job in a worker process, where it holds up nobody and can be stopped."""

from collections.abc import Callable

import anyio
from anyio import to_process
from starlette.requests import ClientDisconnect, Request

from tiebreak.commands.job import Job
from tiebreak.web.job import Answer, carry_out, job_of
from tiebreak.web.limits import Limits, RefusalError
from tiebreak.web.queries import Query
from tiebreak.web.uploads import receive
from tiebreak.web.views import warm_up

PATIENCE = 1.0  # seconds that a long job waits for its turn: one just abandoned may be ending


class Workers:
    """Quick jobs and long ones have separate turns, so an outlook never delays the standings."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._requests = 0
        self._quick = anyio.Semaphore(limits.quick_jobs)
        self._long = anyio.Semaphore(limits.long_jobs)
        self._processes = anyio.CapacityLimiter(limits.quick_jobs + limits.long_jobs)

    async def answer(
        self, request: Request, work: Callable[[Job], Answer], command: str, options: Query
    ) -> Answer:
        """Receive the request's files, and do `work` on them."""
        given = options.given(request)
        if self._requests >= self.limits.requests:
            raise RefusalError(429, "The server has too many requests. Try again in a moment.")
        self._requests += 1
        try:
            job = job_of(command, given, await receive(request, list(options.files), self.limits))
            if command == "outlook" or given.get("sensitive"):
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

    async def _run_long(self, request: Request, work: Callable[[Job], Answer], job: Job) -> Answer:
        try:
            with anyio.fail_after(PATIENCE):
                await self._long.acquire()
        except TimeoutError:
            busy = "The server is busy with other long searches. Try again when one has ended."
            raise RefusalError(429, busy) from None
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

    async def _run(self, work: Callable[[Job], Answer], job: Job) -> Answer:
        with anyio.move_on_after(self.limits.seconds):
            return await to_process.run_sync(
                carry_out, work, job, cancellable=True, limiter=self._processes
            )
        raise RefusalError(
            422,
            f"This was stopped after {self.limits.seconds:g} seconds, the limit of the server. "
            "Ask for less, or use the command, which has no limit.",
        )


async def _cancel_when_gone(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()
