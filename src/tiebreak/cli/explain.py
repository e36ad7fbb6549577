"""`tiebreak explain`."""

from typing import Any

import click

from tiebreak.analysis.explain import explain
from tiebreak.cli import options
from tiebreak.cli.loading import choices, load, tiebreaks
from tiebreak.cli.output import emit, format_of
from tiebreak.engine.standings import rank
from tiebreak.report.explain import data, document, terms_document


@click.command("explain")
@click.argument("file")
@click.argument("player")
@click.option("--versus", metavar="OTHER", help="Say what decided between PLAYER and OTHER.")
@options.ranking()
@options.reading()
@options.output()
def command(file: str, player: str, versus: str | None, **given: Any) -> None:
    """Show each tie-break of PLAYER, round by round.

    PLAYER and OTHER are start numbers, or names or parts of names, of players or teams.
    """
    event = load(file, given)
    table = rank(event, tiebreaks(given), **choices(given, event))
    found = explain(table, player, versus)
    layout = terms_document if format_of(given) == "csv" else document
    emit(given, table.notes, lambda: layout(found), lambda: data(found))
