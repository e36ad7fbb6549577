"""An event file as the library gives it."""

import os
from typing import TYPE_CHECKING, Any

from tiebreak.commands.event_file import is_event_file
from tiebreak.commands.event_file.keys import nearest
from tiebreak.commands.inputs import File
from tiebreak.commands.job import Job
from tiebreak.commands.table import COMMANDS
from tiebreak.engine.standings import Standings
from tiebreak.formats.source import Origin, Source
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Place
from tiebreak.model.notebook import in_notebook
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking

if TYPE_CHECKING:
    from tiebreak.analysis.prizes import PrizeList


class EventFile:
    """The event that an event file describes. `options` override its settings, as the command's do.

    From a path, it opens the files that it names. From a binary file it opens none, so pass them
    too, as in `results=upload`.
    """

    def __init__(self, source: Origin, **options: Any) -> None:
        known = COMMANDS["prizes"].options
        self._values: dict[str, Any] = {"file": _file(source)}
        if not is_event_file(self._values["file"]):
            sentence, at = "this is no event file. Give results to read().", self._values["file"]
            raise UsageError(Message("no-event-file", sentence, at=Place(at.name)))
        for name, value in options.items():
            if name not in known or name == "file":
                sentence, advice = "{name!r} is not a setting. {advice}", nearest(name, known)
                raise UsageError(Message("no-such-option", sentence, name=name, advice=advice))
            option = known[name]
            if value is None:
                continue
            if option.takes_file and (not option.kind or isinstance(value, os.PathLike)):
                value = _file(value)
            self._values[name] = (value,) if option.repeats and isinstance(value, str) else value
        self._standings = self._job("standings")

    @property
    def sections(self) -> tuple[str, ...]:
        """Their names, if there are several. The rest is then to be had from each `section`."""
        return tuple(self._standings.sections)

    def section(self, name: str | int) -> "EventFile":
        """One section, by its name or its position from 1."""
        other = object.__new__(EventFile)
        other._values = self._values | {"section": str(name)}
        other._standings = other._job("standings")
        return other

    @property
    def event(self) -> Tournament:
        """The results, with the organiser's facts entered."""
        return self._standings.event

    @property
    def settings(self) -> dict[str, Any]:
        """The keywords that go with `event`, for `rank`, `compare` and `outlook`."""
        _ = self.event
        given = self._standings.ranking.items()
        return {name: value for name, value in given if value != getattr(Ranking, name)}

    def rank(self) -> Standings:
        """The standings."""
        return self._standings.table

    def prizes(self) -> "PrizeList":
        """The prize list."""
        from tiebreak.commands.prizes import prize_list

        return prize_list(self._job("prizes"))

    def _job(self, command: str, format: str = "table") -> Job[Any]:
        taken = {*COMMANDS[command].options, *COMMANDS[command].stored.split()}
        return COMMANDS[command].job({k: v for k, v in self._values.items() if k in taken}, format)

    def _repr_html_(self) -> str:
        return in_notebook(self)


def _file(origin: Origin) -> File:
    """A stream is read now, since each section and each result needs it again."""
    if isinstance(origin, str | os.PathLike):
        return File(os.fspath(origin), os.fspath(origin))
    source = Source(origin)
    return File(source.name, source.data)
