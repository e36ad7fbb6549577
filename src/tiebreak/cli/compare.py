"""`tiebreak compare`."""

from typing import Any

import click

from tiebreak.analysis.compare import compare
from tiebreak.cli import options
from tiebreak.cli.loading import choices, load
from tiebreak.cli.output import emit, format_of
from tiebreak.report.compare import data, document


@click.command("compare")
@click.argument("file")
@click.option("--top", type=int, default=3, metavar="N", help="The places that matter; 3 if unset.")
@click.option(
    "--sensitive",
    is_flag=True,
    help="List each single result that, entered differently, would change those places.",
)
@options.ranking()
@options.reading()
@options.output()
def command(file: str, top: int, sensitive: bool, rules: tuple[str, ...], **given: Any) -> None:
    """Rank FILE in several ways, and show who moves and why.

    Repeat --rules or -t for each rulebook or list; the first is the one to measure against.
    With neither repeated, every rulebook that applies is tried.
    """
    event = load(file, given)
    shared: dict[str, Any] = {**choices(given, event), "rules": rules}
    found = compare(event, given["tiebreaks"], top=top, sensitive=sensitive, **shared)
    flat = format_of(given) == "csv"
    emit(given, found.notes, lambda: document(found, flat), lambda: data(found))
