"""An audit: finds the table to check, and reads the event as leniently as is safe."""

from dataclasses import dataclass, replace

from tiebreak.analysis.audit.auditing import audit
from tiebreak.analysis.audit.findings import Audit
from tiebreak.commands.findings import Findings
from tiebreak.commands.inputs import File
from tiebreak.commands.job import Job
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.report.documents.audit import data, document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Find the rules behind the table published for FILE, and its mistakes.

    Every rulebook is searched; the one given is the one that should have been used. Several
    files, or a folder, give a line each. If FILE prints no tie-breaks, the table is
    NAME.published.csv beside it. The exit status is 0 if all is accounted for, 1 if something
    differs, and 2 if a file cannot be audited.
    """

    published: File | None = setting(
        "The published table, if it is in another file",
        "The table to check. By default the file's own.",
        metavar="TABLE",
    )
    strict: bool = setting(
        "Hold it to the rules in force",
        "Fail also if the rules in force would move a place.",
        False,
    )
    beside: File | None = None  # a table that the terminal found beside the file


def run(job: Job[Settings]) -> Findings:
    """Audit the event."""
    found, strict = audited(job), job.own.strict
    status = int(not found.passed(strict))
    return Findings(
        found.notes, lambda: document(found), lambda: data(found, strict), status=status
    )


def audited(job: Job[Settings]) -> Audit:
    """The table is the one given, else the file's own, else the one beside it."""
    table, inputs = job.own.published and job.own.published.table(), job.inputs
    try:
        event = _event(job)
    except NoGamesError as error:
        if table:
            raise
        own = inputs.file.table(inputs.input_format, inputs.encoding)
        table, notes = _own_or_beside(own, job.own.beside)
        found = audit(None, table)
        notes.append(Note("no-games", "{why}", True, why=error.messages[0]))
    else:
        table, notes = (table, []) if table else _own_or_beside(event.published, job.own.beside)
        found = audit(event, table, **{k: v for k, v in job.ranking.items() if k != "published"})
    return found._replace(notes=(*notes, *found.notes))


def _event(job: Job[Settings]) -> Tournament:
    """Totals that the results do not give are a finding here, and no reason to refuse the file."""
    try:
        return job.event
    except InputError as error:
        remedies = {each.name for message in error.messages for each in message.settings}
        if job.inputs.trust or "trust" not in remedies:
            raise
    job.inputs = replace(job.inputs, trust="results")
    return job.event


def _own_or_beside(
    own: PublishedTable | None, beside: File | None
) -> tuple[PublishedTable | None, list[Note]]:
    if not beside:
        return own, []
    if own and own.columns:
        remedy = Remedy("To check {name}, give it with {}.", "published")
        note = Note("table-own", "The table is the file's own.", remedy=remedy, name=beside.name)
        return own, [note]
    sentence = "The file prints no tie-breaks, so the table is {name}, found beside it."
    remedy = Remedy("{} names another.", "published")
    return beside.table(), [Note("table-beside", sentence, remedy=remedy, name=beside.name)]
