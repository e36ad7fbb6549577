"""An audit: finds the table to check, and reads the event as leniently as is safe."""

from tiebreak.analysis.audit import audit
from tiebreak.analysis.audit.findings import Audit
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.report.documents.audit import data, document


def run(job: Job) -> Findings:
    """Audit the event."""
    return findings(audited(job), job.given["strict"])


def findings(found: Audit, strict: bool) -> Findings:
    """An audit, to be written."""
    return Findings(found.notes, lambda: document(found), lambda: data(found, strict))


def audited(job: Job) -> Audit:
    """The file `published` is the table. Without it, `beside` is, if the event prints none."""
    table = job.files["published"].table() if "published" in job.files else None
    try:
        event = _event(job)
    except NoGamesError as error:
        if table:
            raise
        own = job.files["file"].table(job.given["input_format"], job.given["encoding"])
        table, notes = _own_or_beside(job, own)
        found = audit(None, table)
        notes.append(Note("no-games", error.problems[0], True))
    else:
        table, notes = (table, []) if table else _own_or_beside(job, event.published)
        asked = job.own("round", "system", "unrated", "primary")
        found = audit(event, table, rules=job.choices["rules"], **asked)
    return found._replace(notes=(*notes, *found.notes))


def _event(job: Job) -> Tournament:
    """Totals that the results do not give are a finding here, and no reason to refuse the file."""
    try:
        return job.event
    except InputError as error:
        if job.given["trust"] or not any("--trust" in problem for problem in error.problems):
            raise
    job.given["trust"] = "results"
    return job.event


def _own_or_beside(
    job: Job, own: PublishedTable | None
) -> tuple[PublishedTable | None, list[Note]]:
    beside = job.files.get("beside")
    if not beside:
        return own, []
    if own and own.columns:
        text = f"The table is the file's own. To check {beside.name}, give it with --published."
        return own, [Note("table-own", text)]
    text = (
        f"The file prints no tie-breaks, so the table is {beside.name}, found beside it. "
        "--published names another."
    )
    return beside.table(), [Note("table-beside", text)]
