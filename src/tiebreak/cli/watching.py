"""`--watch`: does a job again whenever what it reads changes, and keeps the last good result."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from time import localtime, monotonic, sleep, strftime, time
from typing import Any

import click

from tiebreak.cli.output import Destination, complain, tell
from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.job import Job
from tiebreak.commands.live import live
from tiebreak.links import is_link
from tiebreak.model.errors import TiebreakError
from tiebreak.model.notes import Note

TICK = 0.5  # seconds between two looks at a file
SHRUNK = 10.0  # seconds for which a smaller file must rest: half a list of games is still a list
LINK_EVERY = 60.0
RETRY_EVERY = 5.0  # for an output that another program has open

Shown = Sequence[tuple[Destination, Findings | Written]]
State = tuple[int, object]  # a size, and whatever else tells one version from the next


class Watch:
    """`prepare` makes the job afresh, since an event file may change too. `work` does it."""

    def __init__(
        self,
        names: Sequence[str],
        prepare: Callable[[], Job[Any]],
        work: Callable[[Job[Any]], Shown],
    ) -> None:
        self._names, self._prepare, self._work = names, prepare, work
        self._read: dict[str, State | None] = {}  # each source as it was at the last run
        self._seen: dict[str, State | None] = {}
        self._seen_since = self._links_asked = monotonic()
        self._good: Shown = ()
        self._made = time()
        self._failure: TiebreakError | None = None
        self._link_failure: TiebreakError | None = None
        self._complaint: tuple[str, ...] = ()
        self._on_show: object = None
        self._printed: object = None
        self._next_write = 0.0

    def run(self) -> None:
        """Until interrupted. A first run that fails ends it, as there is nothing to keep."""
        self._run()
        self._show()
        tell([("Note", Note("watching", "Watching for changes. Press Ctrl+C to stop."))])
        with suppress(KeyboardInterrupt):
            while True:
                sleep(TICK)
                self._step()

    def _step(self) -> None:
        if self._has_changed() and not self._link_failure:
            try:
                self._run()
            except TiebreakError as error:
                self._failure = error
            gc.collect()  # the command seldom collects, and this one runs for days
        trouble = self._link_failure or self._failure
        if monotonic() >= self._next_write:
            try:
                self._show()
            except TiebreakError as error:
                if any(not to.path for to, _ in self._good):
                    raise  # whoever read the output has gone
                trouble, self._next_write = error, monotonic() + RETRY_EVERY
            if trouble and trouble.problems != self._complaint:
                complain(trouble)
            self._complaint = trouble.problems if trouble else ()

    def _run(self) -> None:
        # Each is looked at before it is read, so that a change during the work is not missed.
        self._read = {name: self._seen.get(name) for name in self._read}
        self._note(self._names)
        job = self._prepare()
        sources = [file.content for file in job.files if isinstance(file.content, str)]
        self._read = {name: state for name, state in self._read.items() if name in self._names} | {
            name: self._read[name] for name in sources if name in self._read
        }
        self._note(sources)
        self._good, self._made, self._failure = self._work(job), time(), None

    def _note(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self._read:
                self._read[name] = self._seen[name] = None  # still watched if the look fails
                self._read[name] = self._seen[name] = _state(name)

    def _has_changed(self) -> bool:
        """Whether a source is new, and has stopped changing."""
        now = {name: self._seen[name] if is_link(name) else _state(name) for name in self._read}
        if monotonic() - self._links_asked >= LINK_EVERY:
            try:
                now |= {name: _state(name) for name in now if is_link(name)}
                self._link_failure = None
            except TiebreakError as error:
                self._link_failure = error
            self._links_asked = monotonic()
            if self._failure and not self._link_failure and any(map(is_link, now)):
                self._seen = now
                return True  # the run may have failed on a second page
        if now != self._seen:
            self._seen, self._seen_since = now, monotonic()
            return False
        shrunk = any(_size(now[name]) < _size(old) for name, old in self._read.items())
        return now != self._read and monotonic() - self._seen_since >= SHRUNK * shrunk

    def _show(self) -> None:
        stale = self._link_failure or self._failure
        minutes = int(time() - self._made) // 60 if stale else None
        if (self._made, minutes) == self._on_show:
            return
        made = strftime("%Y-%m-%d %H:%M:%S", localtime(self._made))
        for to, found in self._good:
            assert isinstance(found, Findings)
            found = live(found, made, minutes)
            if not to.path:
                if (content := found.written(to.format)) == self._printed:
                    continue
                self._printed = content
                if sys.stdout.isatty():
                    click.clear()
                    self._complaint = ()
            to.show(found)
        self._on_show = self._made, minutes


def _size(state: State | None) -> int:
    return state[0] if state else 0


def _state(name: str) -> State | None:
    if is_link(name):
        from tiebreak.links.fetching import results

        return 0, sha256(results(name)).digest()  # a reply is known to be whole
    with suppress(OSError, ValueError):
        paths = [name]
        if os.path.isdir(name):  # noqa: PTH112
            paths = sorted(e.path for e in os.scandir(name) if e.name.lower().endswith(".pgn"))
        found = list(map(os.stat, paths))
        return sum(s.st_size for s in found), [(s.st_size, s.st_mtime_ns, s.st_ino) for s in found]
    return None
