"""Every command, once. Each is a module of this package with its `Settings` and its `run`."""

from collections.abc import Mapping
from dataclasses import MISSING
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.inputs import Inputs
from tiebreak.commands.job import Job
from tiebreak.commands.options import Option, options_of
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
    tab: bool = True  # on the page
    long: str = ""  # the setting that makes it a long search, or its own name if it always is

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
        """The choice of what it writes. Reports have a default, and other files none."""
        default = "json" if self.formats == REPORTS else MISSING
        return Option("format", About("Format", "What to write."), str, default, self.formats)

    def job(self, values: Mapping[str, Any], format: str) -> Job[Any]:
        """A run with these values of its options."""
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
        "club_list",
        long="sensitive",
    ),
    Command("outlook", "Work out who can still win.", "club_list", long="outlook"),
    Command("prizes", "Share out the prizes."),
    Command("list", "Describe the tie-breaks and rulebooks.", reads_event=False, tab=False),
    Command(
        "convert",
        "Write a tournament as TRF or as a list of games.",
        "rules round unrated lots primary scores club_list published",
        formats=("trf26", "trf16", "csv"),
        tab=False,
    ),
)
COMMANDS = {command.name: command for command in _ALL}


def run(job: Job[Any]) -> Findings | Written:
    """Do the job."""
    found: Findings | Written = COMMANDS[job.command].module.run(job)
    return found


def setting_names() -> set[str]:
    """All that a remedy may name: the commands' settings, and the terminal's own."""
    names = {name for command in _ALL for name in command.options}
    return names | {"format", "output", "host", "port", "example", "name"}
