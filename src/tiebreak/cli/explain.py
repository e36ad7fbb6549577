"""`tiebreak explain`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import show
from tiebreak.commands.explain import run


@click.command("explain", epilog=options.ABOUT_FILE)
@click.argument("file")
@click.argument("player")
@click.option("--versus", metavar="OTHER", help="Say what decided between PLAYER and OTHER.")
@options.ranking()
@options.reading()
@options.output()
def command(**given: Any) -> None:
    """Show each tie-break of PLAYER, round by round.

    PLAYER and OTHER are start numbers, or names or parts of names, of players or teams.
    """
    show(given, run(job("explain", given)))
