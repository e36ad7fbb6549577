"""Several rankings, side by side."""

from typing import Any

from tiebreak.analysis.compare import compare
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.compare import data, document


def run(job: Job) -> Findings:
    """Rank the event in each way that was asked for."""
    asked: dict[str, Any] = {**job.choices, **job.own("tiebreaks", "rules", "top", "sensitive")}
    found = compare(job.event, **asked)
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))
