"""Several rankings, side by side."""

from dataclasses import dataclass

from tiebreak.analysis.compare import compare
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.commands.standings import Narrowing
from tiebreak.report.documents.compare import data, document
from tiebreak.rules.settings import setting, setting_of


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Rank FILE in several ways, and show who moves and why.

    Give each rulebook or list in turn; the first is the one to measure against. With no second
    one, every rulebook that applies is tried.
    """

    tiebreaks: tuple[str, ...] = setting(
        "Tie-breaks, in order", "A list of codes. May repeat.", (), metavar="LIST"
    )
    rules: tuple[str, ...] = setting("Rulebook", "A rulebook, such as fide-2024. May repeat.", ())
    top: int = setting("Places that matter", "The places that matter.", 3)
    sensitive: bool = setting(
        "Find results that would change these places",
        "List each single result that, entered differently, would change those places.",
        False,
    )
    clubs: int | None = setting_of(
        Narrowing,
        "clubs",
        label="Of the clubs, on their best",
        help="For those results, take the places of the clubs or schools, on this many scores of "
        "each.",
    )
    club_minimum: int | None = setting_of(Narrowing, "club_minimum")


def run(job: Job[Settings]) -> Findings:
    """Rank the event in each way that was asked for."""
    own = dict(vars(job.own))
    found = compare(job.event, minimum=own.pop("club_minimum"), **job.ranking | own)
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))
