"""The tie-breaks and rulebooks on offer."""

from dataclasses import dataclass

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.engine.registry import criteria, lookup
from tiebreak.report.documents.catalogue import data, document
from tiebreak.rules.codes import split_list
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Describe every tie-break and rulebook, or only the tie-breaks in CODES."""

    codes: tuple[str, ...] = setting("Codes", "Only these tie-breaks.", (), positional=True)


def run(job: Job[Settings]) -> Findings:
    """Describe them."""
    codes, flat = job.own.codes, job.format != "table"
    chosen = tuple(map(lookup, split_list(codes))) or criteria()
    return Findings((), lambda: document(chosen, not codes, flat), lambda: data(chosen))
