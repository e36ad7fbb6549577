"""`tiebreak list`."""

from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.output import format_of, show
from tiebreak.commands.findings import Findings
from tiebreak.engine.registry import criteria, lookup
from tiebreak.report.documents.catalogue import data, document
from tiebreak.rules.codes import split_list


@click.command("list")
@click.argument("codes", nargs=-1)
@options.output()
def command(codes: tuple[str, ...], **given: Any) -> None:
    """Describe every tie-break and rulebook, or only the tie-breaks in CODES."""
    chosen = tuple(map(lookup, split_list(codes))) or criteria()
    flat = format_of(given) != "table"
    show(given, Findings((), lambda: document(chosen, not codes, flat), lambda: data(chosen)))
