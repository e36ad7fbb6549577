"""Who can still win."""

from tiebreak.analysis.outlook import outlook
from tiebreak.analysis.outlook.clock import Progress
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.outlook import data, document


def run(job: Job, progress: Progress | None = None) -> Findings:
    """Search the open games. Changed results go in apart, so that `reopen` leaves them be."""
    own = job.own("top", "player", "reopen", "odds", "scenarios", "seed", "budget")
    found = outlook(
        job.as_read, job.tiebreaks, results=job.changes, progress=progress, **own, **job.choices
    )
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))
