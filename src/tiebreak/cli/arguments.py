"""Makes a command of the table into one of Click's, and what was typed into a job."""

import os
import re
import sys
from collections.abc import Mapping
from functools import partial
from typing import Any

import click

from tiebreak.cli.output import Destination
from tiebreak.cli.progress import progress_bar
from tiebreak.cli.streams import writing_output
from tiebreak.cli.wording import SHORT_FLAGS, flag
from tiebreak.commands.inputs import File, example_file
from tiebreak.commands.options import Option
from tiebreak.commands.table import Command, run
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting

EXAMPLE_PREFIX = "example:"
_ABOUT_FILE = (
    "FILE is a TRF, a saved page, a spreadsheet, a list of games, PGN, Papi or Swiss-Manager. "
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
    files = click.Argument(["file"], nargs=-1 if several else 1, required=True)
    own = [_parameter(option) for option in command.options.values() if option.name != "file"]
    format = click.Option(
        ["--format"],
        metavar=f"[{'|'.join(command.formats)}]",
        help="By default it follows the name given to -o.",
    )
    output = click.Option(["-o", "--output"], metavar="FILE", help="Write to this file.")
    return Subcommand(
        command.name,
        params=[*[files] * command.reads_event, *own, format, output],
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
    names = typed.pop("file", ())
    names = (names,) if isinstance(names, str) else names
    values = _values(command, typed)
    files = {name: each for name, each in values.items() if isinstance(each, File)}
    piped = [Setting(name) for name, each in files.items() if each.content is sys.stdin.buffer]
    if len(both := [*["FILE"] * ("-" in names), *piped]) > 1:
        sentence = "Standard input can be {first} or {second}, but not both."
        raise UsageError(Message("piped-twice", sentence, first=both[0], second=both[1]))
    destination.spare([*names, *["-"] * len(piped), *(each.name for each in files.values())])
    with progress_bar() as progress:
        if command.name == "audit":
            from tiebreak.cli.auditing import audit_files

            found = audit_files([file_named(name) for name in names], values, destination, progress)
        else:
            if names:
                values["file"] = file_named(names[0])
            job = command.job(values, destination.format)
            job.progress = progress
            found = run(job)
    destination.show(found)
    if found.status:
        raise SystemExit(found.status)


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
