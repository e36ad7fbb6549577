"""The prize list."""

from typing import Any

from tiebreak.analysis.prizes import prizes
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.model.errors import UsageError
from tiebreak.report.documents.prizes import data, document


def run(job: Job) -> Findings:
    """Share out the fund, which is an option or a file."""
    funds: list[Any] = job.each("fund")
    if "fund" in job.files:
        funds.append(job.files["fund"].content)
    if len(funds) != 1:
        raise UsageError('Give --fund once: the prizes, such as "300 200 100", or a TOML file.')
    found = prizes(
        job.event,
        funds[0],
        method=job.given["method"] or "",
        tiebreaks=job.tiebreaks,
        accept=" ".join(job.each("accept")).replace(",", " ").split(),
        **job.choices,
    )
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))
