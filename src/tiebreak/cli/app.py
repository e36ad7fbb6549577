"""The group of commands. Each is imported only when it is run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from tiebreak import __version__
from tiebreak.cli.arguments import click_command
from tiebreak.cli.output import complain
from tiebreak.cli.streams import writing_output
from tiebreak.commands.table import COMMANDS
from tiebreak.model.errors import TiebreakError

BAD_INPUT, INTERRUPTED = 2, 130
SUMMARIES = {name: command.summary for name, command in COMMANDS.items()}
SUMMARIES["serve"] = "Open all this as a page in your browser."


@contextmanager
def _exit_status() -> Iterator[None]:
    try:
        yield
    except TiebreakError as error:
        complain(error)
        raise SystemExit(BAD_INPUT) from None
    except KeyboardInterrupt:  # Click's own status for this, 1, means a failed audit here
        raise SystemExit(INTERRUPTED) from None


class _App(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return click_command(COMMANDS[cmd_name])
        if cmd_name == "serve":
            from tiebreak.cli.serve import command

            return command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        near = get_close_matches(cmd_name, SUMMARIES, n=1)
        hint = f"Did you mean {near[0]}?" if near else "To rank a file: tiebreak standings FILE"
        raise click.UsageError(f"No such command {cmd_name!r}. {hint}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_status(), writing_output():  # the help and the version are printed here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_status():
            return super().invoke(ctx)


@click.group(cls=_App, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tiebreak")
def app() -> None:
    """Compute, explain and audit chess tournament tie-breaks.

    \b
    To try it on a made-up event:
      tiebreak standings example:open
      tiebreak explain example:open Avocet --versus Heron
    """
