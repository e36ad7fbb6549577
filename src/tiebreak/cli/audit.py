"""`tiebreak audit`."""

from pathlib import Path
from typing import Any

import click

from tiebreak.cli import options
from tiebreak.cli.auditing import audit_file, table_beside
from tiebreak.cli.output import format_of, refuse_if_input, show
from tiebreak.commands.audit import findings
from tiebreak.model.errors import UsageError

DIFFERS = 1


@click.command("audit", epilog=options.ABOUT_FILE)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--published",
    metavar="TABLE",
    help="The table to check. By default FILE's own; if that has no tie-breaks, "
    "NAME.published.csv beside it.",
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

        if given["published"] or given["set"]:
            raise UsageError(
                "--published and --set are for one file. With several, save each table beside "
                "its file as NAME.published.csv."
            )
        raise SystemExit(audit_all(files, given))
    if given["output"] and (beside := table_beside(files[0])):
        refuse_if_input(Path(given["output"]), [beside])
    found = audit_file(files[0], given)
    show(given, findings(found, given["strict"]))
    if not found.passed(given["strict"]):
        raise SystemExit(DIFFERS)


def _is_folder(file: str) -> bool:
    try:
        return Path(file).is_dir()
    except OSError:  # reading it will say what is wrong
        return False
