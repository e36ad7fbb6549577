"""`tiebreak convert`."""

from pathlib import Path
from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import deliver, tell
from tiebreak.formats.writing import TARGETS, write
from tiebreak.model.errors import UsageError
from tiebreak.model.words import listed
from tiebreak.rules.labels import with_codes

_SUFFIXES = {".trf": "trf26", ".trf26": "trf26", ".trf16": "trf16", ".csv": "csv"}


@click.command("convert", epilog=options.ABOUT_FILE)
@click.argument("file")
@options.output(TARGETS)
@options.reading()
def command(**given: Any) -> None:
    """Write the tournament in FILE as a TRF or as a list of games.

    A name that ends in .trf gets TRF26, and one that ends in .csv the list of games. Notes say
    what the new file cannot hold. If it would change a result, nothing is written.
    """
    target = given["format"] or _SUFFIXES.get(Path(given["output"] or "").suffix.lower())
    if not target:
        raise UsageError(
            "Say what to write: give -o a name that ends in .trf or .csv, "
            f"or give --format {listed(TARGETS, joiner='or')}."
        )
    event = with_codes(job("convert", given | {"format": target}).event)
    text, notes = write(event, target)
    deliver(given, text, "csv" if target == "csv" else "table")
    tell((*event.notes, *notes))
