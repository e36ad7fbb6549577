"""Every command, once. Each is a module of this package with its `Settings` and its `run`."""

from collections.abc import Mapping
from dataclasses import MISSING
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from tiebreak.commands.event_file import is_event_file
from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.inputs import Inputs
from tiebreak.commands.job import Job
from tiebreak.commands.options import Option, options_of
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.report.rendering import FORMATS
from tiebreak.rules.settings import About, Ranking

REPORTS = tuple(FORMATS)


class Command(NamedTuple):
    """It takes the `Inputs`, the `Ranking` and its own settings, but for those `without`."""

    name: str
    summary: str
    without: str = ""
    formats: tuple[str, ...] = REPORTS
    reads_event: bool = True
    needs_file: bool = True  # if it reads one
    tab: bool = True  # on the page
    long: str = ""  # the setting that makes it a long search, or its own name if it always is
    takes_event_file: bool = True  # in place of the results
    stored: str = ""  # those that it is `without` as options, but takes from an event file

    @property
    def module(self) -> ModuleType:
        """Imported only now, so that a command pays for no other."""
        return import_module(f"tiebreak.commands.{self.name}")

    @property
    def options(self) -> Mapping[str, Option]:
        """All that it takes, by name."""
        return _options(self)

    @property
    def format(self) -> Option:
        """The choice of what it writes. Where there is a choice, only reports have a default."""
        only = self.formats[0] if len(self.formats) == 1 else MISSING
        default = "json" if self.formats == REPORTS else only
        return Option("format", About("Format", "What to write."), str, default, self.formats)

    def job(self, values: Mapping[str, Any], format: str) -> Job[Any]:
        """A run with these values of its options, over those of the file if it is an event file."""
        if not (self.takes_event_file and "file" in values and is_event_file(values["file"])):
            if values.get("results"):
                sentence = "{it} goes with an event file, and this is a file of results."
                raise UsageError(Message("no-event-file", sentence, it=Setting("results")))
            return self._job(values, format)
        from tiebreak.commands.event_file.overriding import settled

        stored = {name: COMMANDS["standings"].options[name] for name in self.stored.split()}
        jobs = {}
        for own_values, setup in settled({**self.options, **stored}, values):
            job = jobs[setup.section] = self._job(own_values, format)
            job.setup = setup
        if len(jobs) > 1:
            job = self._job(values, format)
            job.sections = jobs
        return job

    def _job(self, values: Mapping[str, Any], format: str) -> Job[Any]:
        own = _record(self.module.Settings, values)
        # Where the command takes several of a ranking's setting, the first is the ranking's.
        first = {name: each[0] for name, each in vars(own).items() if each and type(each) is tuple}
        ranking = _record(Ranking, {**values, **first})
        shared = {name: value for name, value in values.items() if name not in vars(own)}
        return Job(self.name, _record(Inputs, shared), ranking, own, format)


def _record(record: type, values: Mapping[str, Any]) -> Any:
    return record(**{o.name: values[o.name] for o in options_of(record) if o.name in values})


@cache
def _options(command: Command) -> Mapping[str, Option]:
    own = {option.name: option for option in options_of(command.module.Settings)}
    shared = (*options_of(Ranking), *options_of(Inputs)) if command.reads_event else ()
    left_out = {*own, *command.without.split()}
    return own | {option.name: option for option in shared if option.name not in left_out}


_ALL = (
    Command("standings", "Rank a tournament."),
    Command("explain", "Show why somebody stands where they do.", "club_list", tab=False),
    Command(
        "audit",
        "Find the rules behind a published table, and its mistakes.",
        "tiebreaks lots scores club_list",
    ),
    Command(
        "compare",
        "Rank under several rulebooks or lists, side by side.",
        long="sensitive",
    ),
    Command("outlook", "Work out who can still win.", "club_list", long="outlook"),
    Command("prizes", "Share out the prizes."),
    Command(
        "advise",
        "Find which tie-breaks suit an event, by playing it out.",
        "round total_rounds unrated primary correct penalty withdrawn exclude play_off "
        "published set scores club_list",
        needs_file=False,
        long="advise",
    ),
    Command("list", "Describe the tie-breaks and rulebooks.", reads_event=False, tab=False),
    Command(
        "convert",
        "Write a tournament as TRF or as a list of games.",
        "round unrated lots primary scores club_list published",
        stored="unrated lots primary scores published",  # for the ranks that it writes
        formats=("trf26", "trf16", "csv"),
        tab=False,
    ),
    Command(
        "init",
        "Start an event file, which holds all of an event's settings.",
        "set results",
        formats=("toml",),
        takes_event_file=False,
        tab=False,
    ),
)
COMMANDS = {command.name: command for command in _ALL}


def run(job: Job[Any]) -> Findings | Written:
    """Do the job."""
    if job.sections:
        from tiebreak.commands.together import run_together

        return run_together(job, run)
    found: Findings | Written = COMMANDS[job.command].module.run(job)
    return found
