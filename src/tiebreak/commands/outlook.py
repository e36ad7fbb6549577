"""Who can still win."""

from dataclasses import dataclass
from typing import Literal

from tiebreak.analysis.outlook import outlook
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.outlook import data, document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Work out who can still win in FILE, and what they need, barring forfeits.

    The open games are those paired but unfinished, and in a round robin all that remain.
    Swiss rounds that are not yet paired are played out. Set results as they come in.
    """

    top: int = setting("Places at stake", "The places at stake.", 1)
    player: str | None = setting(
        "What is needed by",
        "A start number or name: what do they need?",
        metavar="WHO",
        blank="The leaders",
    )
    odds: Literal["ratings", "equal"] = setting(
        "Chances by",
        "What the chances go by.",
        "ratings",
        choices={"ratings": "Ratings", "equal": "Equal odds"},
    )
    budget: float = setting(
        "Seconds to search",
        "After this long, what is not settled is undecided.",
        10,
        metavar="SECONDS",
    )
    scenarios: int | None = setting(
        "Scenarios to sample",
        "How many to sample, however long it takes. By default 100000.",
        least=1,
    )
    seed: int = setting("Seed of the sample", "The seed of the sample.", 0)
    reopen: bool = setting(
        "Take back the last round", "Treat the last round's games as unfinished.", False
    )


def run(job: Job[Settings]) -> Findings:
    """Search the open games. Changed results go in apart, so that `reopen` leaves them be."""
    asked = job.ranking | vars(job.own)
    found = outlook(job.as_read, results=job.changes, progress=job.progress, **asked)
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))
