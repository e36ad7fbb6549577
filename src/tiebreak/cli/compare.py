"""`tiebreak compare`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import show
from tiebreak.commands.compare import run


@click.command("compare", epilog=options.ABOUT_FILE)
@click.argument("file")
@click.option(
    "--top", type=int, default=3, metavar="N", help="The places that matter. By default 3."
)
@click.option(
    "--sensitive",
    is_flag=True,
    help="List each single result that, entered differently, would change those places.",
)
@options.ranking()
@options.reading()
@options.output()
def command(**given: Any) -> None:
    """Rank FILE in several ways, and show who moves and why.

    Repeat --rules or -t for each rulebook or list; the first is the one to measure against.
    With neither repeated, every rulebook that applies is tried.
    """
    show(given, run(job("compare", given)))
