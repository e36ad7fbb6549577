"""One request's options and files, as an event and the choices for ranking it.

The counterpart of `cli.loading`. Here no text is ever taken for a path.
"""

import sys
import traceback
from collections.abc import Callable, Mapping
from functools import cached_property
from io import BytesIO
from pathlib import PureWindowsPath
from types import ModuleType
from typing import IO, Any, NamedTuple, TypeVar

from tiebreak.engine.plan import Options
from tiebreak.engine.standings import Standings, rank
from tiebreak.examples import example
from tiebreak.formats.reading import read, read_published
from tiebreak.model.changes import Change, read_change, with_results
from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.model.matching import supplied_scores
from tiebreak.model.players import players_of
from tiebreak.model.tournament import Tournament

LONGEST_NAME = 120
Answer = TypeVar("Answer")


class Upload(NamedTuple):
    """A file as it was sent. The name is only ever shown."""

    name: str
    data: bytes


class Job:
    """`given` holds the options under the names that the command gives them."""

    def __init__(self, command: str, given: Mapping[str, Any], files: Mapping[str, Upload]) -> None:
        self.command, self.given, self.files = command, dict(given), dict(files)
        if given["example"] and "file" in files:
            raise UsageError("Send a file or name an example, but not both.")
        if given["example"]:
            bundled = example(given["example"])
            self.files["file"] = Upload(bundled.file, bundled.path.read_bytes())
        if "file" not in self.files:
            raise UsageError(
                "There is no file, or it is empty. Send it as the body, or as the form's field "
                "`file`, or try ?example=open."
            )
        if given["name"]:
            self.files["file"] = self.files["file"]._replace(name=given["name"])

    def open(self, field: str) -> IO[bytes]:
        """One of the files, under a name for messages to call it."""
        name, data = self.files[field]
        file = BytesIO(data)
        file.name = PureWindowsPath(name).name[-LONGEST_NAME:]
        return file

    @cached_property
    def as_read(self) -> Tournament:
        """The event before any result is changed."""
        event = read(
            self.open("file"),
            format=self.given["input_format"],
            encoding=self.given["encoding"],
            trust=self.given["trust"],
            ratings=self.open("ratings") if "ratings" in self.files else None,
            clubs=self.open("club_list") if "club_list" in self.files else None,
        )
        return players_of(event) if self.given["players"] else event

    @property
    def was_read(self) -> bool:
        """Whether reading has been tried, and has worked."""
        return "as_read" in vars(self)

    @property
    def changes(self) -> list[Change]:
        """The results to change."""
        return [read_change(text) for text in self.given.get("set", ())]

    @cached_property
    def event(self) -> Tournament:
        """The event with the changes made."""
        return with_results(self.as_read, self.changes) if self.changes else self.as_read

    @property
    def tiebreaks(self) -> str | None:
        """The list. Of the several that `compare` takes, the first."""
        return _first(self.given.get("tiebreaks"))

    @property
    def choices(self) -> Options:
        """The keyword arguments for `rank` and its relatives."""
        scores = read_published(self.open("scores")) if "scores" in self.files else None
        return Options(
            rules=_first(self.given["rules"]),
            round=self.given["round"],
            system=self.given["system"],
            unrated=self.given["unrated"],
            lots=self.given.get("lots"),
            primary=self.given["primary"],
            scores=None if scores is None else supplied_scores(self.as_read, scores),
        )

    @cached_property
    def table(self) -> Standings:
        """The event, ranked as asked."""
        return rank(self.event, self.tiebreaks, **self.choices)

    def own(self, *names: str) -> dict[str, Any]:
        """Some of the options, to pass on by name."""
        return {name: self.given[name] for name in names}


def carry_out(work: Callable[[Job], Answer], job: Job) -> Answer:
    """Do the work, in a worker process. A traceback cannot leave that, but its text can."""
    # Started from tiebreak.exe or `-c`, a worker has no main module, and some libraries import it.
    sys.modules.setdefault("__main__", ModuleType("__main__"))
    try:
        return work(job)
    except TiebreakError as error:
        raise TiebreakError(error.problems) from None
    except BaseException:
        raise RuntimeError(traceback.format_exc()) from None


def _first(given: str | list[str] | None) -> str | None:
    return next(iter(given), None) if isinstance(given, list) else given
