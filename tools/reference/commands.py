"""Every command and option, as `--help` gives them."""

from collections.abc import Iterator
from inspect import cleandoc

import click

from tiebreak.cli.app import app
from tiebreak.commands.inputs import Inputs
from tiebreak.commands.options import options_of
from tiebreak.commands.table import COMMANDS
from tiebreak.rules.settings import Ranking
from tools.reference.markdown import code, table


def page() -> Iterator[str]:
    """The shared options once, then each command with its own."""
    root = click.Context(app, info_name="tiebreak")
    commands = {name: app.get_command(root, name) for name in app.list_commands(root)}
    shared = [each.name for record in (Ranking, Inputs) for each in options_of(record)]
    readers = [name for name, command in COMMANDS.items() if command.reads_event]
    usual = _options(commands["standings"], root)
    usual = {name: usual[name] for name in (*shared, "output") if name in usual}

    yield "# Commands and options"
    yield "`tiebreak COMMAND --help` says the same. " + commands["standings"].epilog
    yield "## Shared options"
    yield "Every command that reads an event takes these, unless its own table says otherwise."
    offered = {name: _options(commands[name], root) for name in readers}
    yield table(
        ["Option", "Meaning", "Not for"],
        (
            [*row, code(*(name for name in readers if key not in offered[name]))]
            for key, row in usual.items()
        ),
    )
    for name, command in commands.items():
        pieces = command.collect_usage_pieces(root)
        yield f"## {name}"
        yield code(" ".join(["tiebreak", name, *pieces]))
        yield cleandoc(command.help)
        own = [
            row
            for key, row in _options(command, root).items()
            if name not in readers or row != usual.get(key)
        ]
        yield table(["Option", "Meaning"], own)


def _options(command: click.Command, context: click.Context) -> dict[str, tuple[str, str]]:
    return {
        each.name: (code(each.get_help_record(context)[0]), each.help)
        for each in command.params
        if isinstance(each, click.Option)
    }
