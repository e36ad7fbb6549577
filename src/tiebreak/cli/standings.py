"""`tiebreak standings`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import choices, load, tiebreaks
from tiebreak.cli.output import emit, format_of
from tiebreak.engine.standings import Standings, rank
from tiebreak.model.errors import UsageError
from tiebreak.report import standings


@click.command("standings")
@click.argument("file")
@options.ranking()
@click.option("--crosstable", is_flag=True, help="Add each round's opponent and result.")
@click.option(
    "--clubs",
    type=click.IntRange(1),
    metavar="N",
    help="Rank the clubs or schools, on the best N scores of each.",
)
@click.option(
    "--club-minimum",
    type=click.IntRange(1),
    metavar="N",
    help="With --clubs, leave out those with fewer than N players.",
)
@options.club_list
@click.option(
    "--board",
    type=click.IntRange(1),
    metavar="N",
    help="In a team event, rank the players who played mostly on this board.",
)
@click.option(
    "--min-games",
    type=click.IntRange(1),
    metavar="N",
    help="Rank only those with at least N games over the board.",
)
@options.reading()
@options.output()
def command(file: str, crosstable: bool, **given: Any) -> None:
    """Rank the tournament in FILE.

    FILE is a TRF, a saved page, a spreadsheet, a list of games or PGN; - is standard input.
    """
    narrowed = given["board"] or given["min_games"]
    if given["clubs"] and (narrowed or crosstable):
        raise UsageError("--clubs does not go with --board, --min-games or --crosstable.")
    if not given["clubs"] and (given["club_list"] or given["club_minimum"]):
        raise UsageError("Say how many scores count for a club, as in --clubs 4.")
    if given["board"] and not given["players"]:
        raise UsageError("--board ranks the players of a team event. Add --players.")
    event = load(file, given)
    table = rank(event, tiebreaks(given), **choices(given, event))
    if given["clubs"]:
        _clubs(table, given)
    elif narrowed or (given["players"] and format_of(given) != "html"):
        _boards(table, crosstable, given)
    else:
        emit(
            given,
            table.notes,
            lambda: standings.document(table, crosstable),
            lambda: standings.data(table, crosstable),
            lambda: _page(table, crosstable),
        )


def _clubs(table: Standings, given: options.Given) -> None:
    from tiebreak.analysis.clubs import club_standings
    from tiebreak.report import clubs

    found = club_standings(table, given["clubs"], minimum=given["club_minimum"] or 1)
    emit(given, found.notes, lambda: clubs.document(found), lambda: clubs.data(found))


def _boards(table: Standings, crosstable: bool, given: options.Given) -> None:
    from tiebreak.analysis.boards import board_list
    from tiebreak.report import boards

    found = board_list(table, given["board"], given["min_games"])
    emit(
        given,
        found.notes,
        lambda: boards.document(found, crosstable),
        lambda: boards.data(found, crosstable),
    )


def _page(table: Standings, crosstable: bool) -> str:
    from tiebreak.report.html.standings import page

    return page(table, crosstable)
