"""`tiebreak prizes`."""

import os
import re
from pathlib import Path
from typing import Any

import click

from tiebreak.analysis.prizes import prizes
from tiebreak.cli import options
from tiebreak.cli.loading import choices, load, tiebreaks
from tiebreak.cli.output import emit, format_of
from tiebreak.model.errors import UsageError
from tiebreak.report import prizes as report


@click.command("prizes")
@click.argument("file")
@click.option(
    "--fund",
    metavar="AMOUNTS|FILE",
    multiple=True,
    help='The place prizes, such as "300 200 100", or a TOML file with categories and trophies.',
)
@click.option(
    "--method",
    metavar="NAME",
    help="How a tie shares the money: tiebreak, equal, hort or us-chess. There is no default.",
)
@click.option(
    "--accept",
    metavar="CODE",
    multiple=True,
    help="Confirm a guess that a refusal names. May repeat.",
)
@options.ranking()
@options.reading()
@options.club_list
@options.output()
def command(
    file: str, fund: tuple[str, ...], method: str | None, accept: tuple[str, ...], **given: Any
) -> None:
    """Share out the prizes of the tournament in FILE.

    \b
      tiebreak prizes example:open --fund "300 200 100" --method hort

    Nothing is awarded on a guess: where an award would turn on one, this says what to supply.
    """
    if len(fund) != 1:
        raise UsageError('Give --fund once: the prizes, such as "300 200 100", or a TOML file.')
    event = load(file, given)
    result = prizes(
        event,
        _fund(fund[0]),
        method=method or "",
        tiebreaks=tiebreaks(given),
        accept=[code for each in accept for code in each.replace(",", " ").split()],
        **choices(given, event),
    )
    flat = format_of(given) == "csv"
    emit(given, result.notes, lambda: report.document(result, flat), lambda: report.data(result))


def _fund(typed: str) -> str | Path:
    """Figures are amounts, even if a file has that name. What looks like a name is a file."""
    if re.fullmatch(r"[\d\s.,;]*", typed):
        return typed
    named = "=" not in typed and re.search(r"\.(toml|txt)$|^\D+$", typed, re.IGNORECASE)
    return Path(typed) if named or os.path.isfile(typed) else typed  # noqa: PTH113
