"""Why somebody stands where they do."""

from dataclasses import MISSING, dataclass, replace

from tiebreak.analysis.explain.explanation import explain
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.report.documents.explain import data, document, terms_document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Say why PLAYER stands where they do, and show the sum that decided.

    PLAYER and OTHER are start numbers, or names or parts of names, of players or teams.
    """

    player: str = setting(
        "Player", "A start number, a name or part of a name.", MISSING, positional=True
    )
    versus: str | None = setting(
        "Side by side with", "Say what decided between the player and this one.", metavar="OTHER"
    )
    all: bool = setting("Every working", "Show every tie-break, not only what decided.", False)


def run(job: Job[Settings]) -> Findings:
    """Explain one participant, or two."""
    found = replace(explain(job.table, job.own.player, job.own.versus), all=job.own.all)
    layout = terms_document if job.flat else document
    return Findings(job.table.notes, lambda: layout(found), lambda: data(found))
