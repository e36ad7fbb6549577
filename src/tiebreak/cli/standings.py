"""`tiebreak standings`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import choices, load, tiebreaks
from tiebreak.cli.output import emit
from tiebreak.engine.standings import Standings, rank
from tiebreak.report import standings


@click.command("standings")
@click.argument("file")
@options.ranking()
@click.option("--crosstable", is_flag=True, help="Add each round's opponent and result.")
@options.reading()
@options.output()
def command(file: str, crosstable: bool, **given: Any) -> None:
    """Rank the tournament in FILE.

    FILE is a TRF, a saved page, a spreadsheet, a list of games or PGN; - is standard input.
    """
    event = load(file, given)
    table = rank(event, tiebreaks(given), **choices(given, event))
    emit(
        given,
        table.notes,
        lambda: standings.document(table, crosstable),
        lambda: standings.data(table, crosstable),
        lambda: _page(table, crosstable),
    )


def _page(table: Standings, crosstable: bool) -> str:
    from tiebreak.report.html.standings import page

    return page(table, crosstable)
