"""`tiebreak prizes`."""

import os
import re
from pathlib import Path
from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import show
from tiebreak.commands.prizes import run


@click.command("prizes", epilog=options.ABOUT_FILE)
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
def command(fund: tuple[str, ...], **given: Any) -> None:
    """Share out the prizes of the tournament in FILE.

    \b
      tiebreak prizes example:open --fund "300 200 100" --method hort

    Nothing is awarded on a guess: where an award would turn on one, this says what to supply.
    """
    show(given, run(job("prizes", given | {"fund": [_fund(typed) for typed in fund]})))


def _fund(typed: str) -> str | Path:
    """Figures are amounts, even if a file has that name. What looks like a name is a file."""
    if re.fullmatch(r"[\d\s.,;]*", typed):
        return typed
    named = "=" not in typed and re.search(r"\.(toml|txt)$|^\D+$", typed, re.IGNORECASE)
    return Path(typed) if named or os.path.isfile(typed) else typed  # noqa: PTH113
