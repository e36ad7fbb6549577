"""Makes a command of the table into one of Click's, and what was typed into a job."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from tiebreak.cli.output import Destination
from tiebreak.cli.progress import progress_bar
from tiebreak.cli.streams import writing_output
from tiebreak.cli.wording import SHORT_FLAGS, flag
from tiebreak.commands.event_file import is_event_file
from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.inputs import EXAMPLE_PREFIX, File, example_file
from tiebreak.commands.job import Job
from tiebreak.commands.options import Option
from tiebreak.commands.table import Command, run
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy, Setting

SECTION = "{section}"  # in the name of the output
_WATCHED = ("standings", "outlook")
_ABOUT_FILE = (
    "FILE is a TRF, a saved page, a spreadsheet, a list of games, PGN, Papi, Swiss-Manager, an "
    "event file, or a link to chess-results.com or Lichess. "
    "example:open is a made-up event, and - is standard input."
)


class Subcommand(click.Command):
    """It gives a hint where words are left over, and survives a help that cannot be printed."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with writing_output():
            extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            hint = 'Put quotes around anything with a space in it: -t "BH SB".'
            ctx.fail(f"Got unexpected extra argument ({' '.join(extra)}). {hint}")
        return extra


def click_command(command: Command) -> click.Command:
    """Its parameters take text, which the settings themselves read."""
    several = command.name == "audit"
    files = click.Argument(["file"], nargs=-1 if several else 1, required=command.needs_file)
    own = [_parameter(option) for option in command.options.values() if option.name != "file"]
    format = click.Option(
        ["--format"],
        metavar=f"[{'|'.join(command.formats)}]",
        help="By default it follows the name given to -o.",
    )
    output = click.Option(
        ["-o", "--output"],
        metavar="FILE",
        help=f"Write to this file, or with {SECTION} in its name, to one for each section.",
    )
    watch = click.Option(
        ["--watch"], is_flag=True, help="Run again whenever the file or the link changes."
    )
    return Subcommand(
        command.name,
        params=[
            *[files] * command.reads_event,
            *own,
            format,
            output,
            *[watch] * (command.name in _WATCHED),
        ],
        callback=partial(_carry_out, command),
        help=command.module.Settings.__doc__,
        epilog=_ABOUT_FILE if command.reads_event else None,
    )


def _parameter(option: Option) -> click.Parameter:
    about = option.about
    if about.positional:
        return click.Argument([option.name], nargs=-1 if option.repeats else 1)
    names = [*filter(None, [SHORT_FLAGS.get(option.name)]), flag(option.name), option.name]
    if option.kind is bool:
        return click.Option(names, is_flag=True, help=about.help)
    usual = "NAME" if option.kind is str else "N" if option.kind else "FILE"
    return click.Option(
        names,
        metavar=f"[{'|'.join(option.only)}]" if option.only else about.metavar or usual,
        multiple=option.repeats or about.again != "replaces",
        help=about.help + f" By default {option.default}." * (option.default not in (None, ())),
        shell_complete=lambda _, __, start: [c for c in about.choices or () if c.startswith(start)],
    )


def _carry_out(command: Command, format: str | None, output: str | None, **typed: Any) -> None:
    destination = Destination(command, format, output)  # a bad one is refused before the work
    names, watched = typed.pop("file", None) or (), typed.pop("watch", False)
    names = (names,) if isinstance(names, str) else names
    values = _values(command, typed)
    files = {name: each for name, each in values.items() if isinstance(each, File)}
    piped = [Setting(name) for name, each in files.items() if each.content is sys.stdin.buffer]
    if len(both := [*["FILE"] * ("-" in names), *piped]) > 1:
        sentence = "Standard input can be {first} or {second}, but not both."
        raise UsageError(Message("piped-twice", sentence, first=both[0], second=both[1]))
    destination.spare([*names, *["-"] * len(piped), *(each.name for each in files.values())])
    given = [file_named(name) for name in names]
    if watched:
        if both:
            sentence = "{it} needs a file or a link, since standard input is read only once."
            raise UsageError(Message("watch-piped", sentence, it=Setting("watch")))
        _watch(command, values | {"file": given[0]}, destination)
        return
    if command.name == "init":
        destination.keep()
    with progress_bar() as progress:
        if command.name == "audit" and not (len(given) == 1 and is_event_file(given[0])):
            from tiebreak.cli.auditing import audit_files

            shown = [(destination, audit_files(given, values, destination, progress))]
        else:
            job = command.job(values | {"file": given[0]} if given else values, destination.format)
            job.progress, job.cores = progress, None
            if command.name == "init":
                job.own = replace(job.own, folder=destination.folder)
            shown = _results(job, destination, [*names, *(each.name for each in job.files)])
    for to, found in shown:
        to.show(found)
    if status := max(found.status for _, found in shown):
        raise SystemExit(status)


def _watch(command: Command, values: Mapping[str, Any], to: Destination) -> None:
    from tiebreak.cli.watching import Watch

    name = values["file"].name
    Watch(
        [name],
        lambda: command.job(values, to.format),
        lambda job: _results(job, to, [name, *(each.name for each in job.files)]),
    ).run()


def _results(
    job: Job[Any], to: Destination, read: Sequence[str]
) -> list[tuple[Destination, Findings | Written]]:
    """One result, or one for each section. None is written before all are worked out."""
    if not (job.setup or job.sections) or SECTION not in str(to.path):
        to.spare(read)
        if job.sections and job.command == "convert":
            sentence = "Each section is a file of its own, and the event has {sections:20}."
            remedy = Remedy(
                "Give {}, or choose one with {}.", Setting("output", SECTION + ".trf"), "section"
            )
            sections = list(job.sections)
            raise UsageError(
                Message("several-sections", sentence, remedy=remedy, sections=sections)
            )
        return [(to, run(job))]
    from tiebreak.commands.together import run_each

    found = (
        run_each(job, run) if job.sections else {job.setup.section if job.setup else "": run(job)}
    )
    places = to.for_each(list(found), SECTION)
    for place in places:
        place.spare(read)
    return list(zip(places, found.values(), strict=True))


def _values(command: Command, typed: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, given in typed.items():
        option = command.options[name]
        if given is True:
            values[name] = True
        elif given not in (None, False, ()):
            value = option.value((given,) if isinstance(given, str) else given)
            if not option.takes_file or (option.kind and not _names_a_file(value)):
                values[name] = value
            elif value:
                values[name] = File(value, value) if option.kind else file_named(value)
    return values


def _names_a_file(typed: str) -> bool:
    """Figures are amounts, even if a file has that name. What looks like a name is a file."""
    if re.fullmatch(r"[\d\s.,;]*", typed):
        return False
    named = "=" not in typed and re.search(r"\.(toml|txt)$|^\D+$", typed, re.IGNORECASE)
    return bool(named) or os.path.isfile(typed)  # noqa: PTH113 - this one never raises


def file_named(argument: str) -> File:
    """What an argument stands for: a path, `-` for standard input, or a bundled example."""
    if argument == "-":
        return File("standard input", sys.stdin.buffer)
    if argument.startswith(EXAMPLE_PREFIX):
        return example_file(argument.removeprefix(EXAMPLE_PREFIX))
    return File(argument, argument)
