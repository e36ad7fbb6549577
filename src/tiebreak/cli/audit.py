"""`tiebreak audit`."""

from pathlib import Path
from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.auditing import audit_file
from tiebreak.cli.output import emit, format_of, refuse_if_input
from tiebreak.model.errors import UsageError
from tiebreak.report import audit as report

DIFFERS = 1


@click.command("audit")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--published",
    metavar="TABLE",
    help="The table to check. By default NAME.published.csv beside FILE, or else FILE's own.",
)
@click.option("--strict", is_flag=True, help="Fail also if the rules in force would move a place.")
@options.ranking(without=("tiebreaks", "lots", "scores"))
@options.reading()
@options.output()
def command(files: tuple[str, ...], **given: Any) -> None:
    """Find the rules behind the table published for FILE, and its mistakes.

    Every rulebook is searched; --rules says which should have been used. Several files, or a
    folder, give a line each. The exit status is 0 if all is accounted for, 1 if something
    differs, and 2 if a file cannot be audited.
    """
    format_of(given)  # a bad -o is refused before the work, not after it
    if len(files) > 1 or _is_folder(files[0]):
        from tiebreak.cli.audit_batch import audit_all

        if given["published"] or given["changes"]:
            raise UsageError(
                "--published and --set are for one file. With several, save each table beside "
                "its file as NAME.published.csv."
            )
        raise SystemExit(audit_all(files, given))
    found, read = audit_file(files[0], given)
    if given["output"]:
        refuse_if_input(Path(given["output"]), read)
    strict = given["strict"]
    emit(given, found.notes, lambda: report.document(found), lambda: report.data(found, strict))
    if not found.passed(strict):
        raise SystemExit(DIFFERS)


def _is_folder(file: str) -> bool:
    try:
        return Path(file).is_dir()
    except OSError:  # reading it will say what is wrong
        return False
