"""Why somebody stands where they do."""

from tiebreak.analysis.explain.explanation import explain
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.explain import data, document, terms_document


def run(job: Job) -> Findings:
    """Explain one participant, or two."""
    found = explain(job.table, **job.own("player", "versus"))
    layout = terms_document if job.flat else document
    return Findings(job.table.notes, lambda: layout(found), lambda: data(found))
