"""Why somebody stands where they do."""

from dataclasses import MISSING, dataclass

from tiebreak.analysis.explain.explanation import explain
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.explain import data, document, terms_document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Show each tie-break of PLAYER, round by round.

    PLAYER and OTHER are start numbers, or names or parts of names, of players or teams.
    """

    player: str = setting(
        "Player", "A start number, a name or part of a name.", MISSING, positional=True
    )
    versus: str | None = setting(
        "Side by side with", "Say what decided between the player and this one.", metavar="OTHER"
    )


def run(job: Job[Settings]) -> Findings:
    """Explain one participant, or two."""
    found = explain(job.table, **vars(job.own))
    layout = terms_document if job.flat else document
    return Findings(job.table.notes, lambda: layout(found), lambda: data(found))
