"""`tiebreak standings`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import show
from tiebreak.commands.standings import run


@click.command("standings", epilog=options.ABOUT_FILE)
@click.argument("file")
@options.ranking()
@click.option("--crosstable", is_flag=True, help="Add each round's opponent and result.")
@click.option(
    "--clubs",
    type=options.COUNT,
    metavar="N",
    help="Rank the clubs or schools, on the best N scores of each.",
)
@click.option(
    "--club-minimum",
    type=options.COUNT,
    metavar="N",
    help="With --clubs, leave out those with fewer than N players.",
)
@options.club_list
@click.option(
    "--board",
    type=options.COUNT,
    metavar="N",
    help="In a team event, rank the players who played mostly on this board.",
)
@click.option(
    "--min-games",
    type=options.COUNT,
    metavar="N",
    help="Rank only those with at least N games over the board.",
)
@options.reading()
@options.output()
def command(**given: Any) -> None:
    """Rank the tournament in FILE."""
    show(given, run(job("standings", given)))
