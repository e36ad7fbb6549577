"""The group of commands. Each is imported only when it is run."""

from importlib import import_module
from typing import Any

import click

from tiebreak import __version__
from tiebreak.cli.output import complain
from tiebreak.model.errors import TiebreakError

BAD_INPUT, INTERRUPTED = 2, 130
COMMANDS = {
    "standings": "Rank a tournament.",
    "explain": "Show why somebody stands where they do.",
    "audit": "Find the rules behind a published table, and its mistakes.",
    "compare": "Rank under several rulebooks or lists, side by side.",
    "outlook": "Work out who can still win.",
    "prizes": "Share out the prizes.",
    "list": "Describe the tie-breaks and rulebooks.",
    "convert": "Write a tournament as TRF or as a list of games.",
    "serve": "Open all this as a page in your browser.",
}


class _App(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"tiebreak.cli.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        near = get_close_matches(cmd_name, COMMANDS, n=1)
        hint = f"Did you mean {near[0]}?" if near else "To rank a file: tiebreak standings FILE"
        raise click.UsageError(f"No such command {cmd_name!r}. {hint}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TiebreakError as error:
            complain(error)
            ctx.exit(BAD_INPUT)
        except click.UsageError as error:
            if "unexpected extra argument" in error.message:
                hint = 'Put quotes around anything with a space in it: -t "BH SB".'
                raise click.UsageError(f"{error.message}. {hint}", error.ctx) from None
            raise
        except KeyboardInterrupt:  # Click's own status for this, 1, means a failed audit here
            ctx.exit(INTERRUPTED)


@click.group(cls=_App, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tiebreak")
def app() -> None:
    """Compute, explain and audit chess tournament tie-breaks.

    \b
    To try it on a made-up event:
      tiebreak standings example:open
      tiebreak explain example:open Avocet --versus Heron
    """
