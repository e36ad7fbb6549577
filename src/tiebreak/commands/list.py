"""The tie-breaks and rulebooks on offer."""

from dataclasses import dataclass

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.registry import criteria, lookup
from tiebreak.examples import example
from tiebreak.model.errors import MissingFactError
from tiebreak.report.document import Block
from tiebreak.report.documents.catalogue import data, document
from tiebreak.rules.codes import split_list
from tiebreak.rules.settings import Ranking, setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Describe every tie-break and rulebook, or work out those in CODES on a small example."""

    codes: tuple[str, ...] = setting("Codes", "Only these tie-breaks.", (), positional=True)


def run(job: Job[Settings]) -> Findings:
    """Describe them."""
    codes, flat = job.own.codes, job.format != "table"
    chosen = tuple(map(lookup, split_list(codes))) or criteria()
    taught = chosen if codes and job.format != "csv" else ()
    return Findings(
        (),
        lambda: document(chosen, not codes, flat, [b for each in taught for b in _lesson(each)]),
        lambda: data(chosen),
    )


def _lesson(tiebreak: Tiebreak) -> list[Block]:
    """Nothing for one that needs what the examples lack, as a plug-in may."""
    from tiebreak.engine.standings import ranked
    from tiebreak.formats.reading import read
    from tiebreak.report.documents.lesson import lesson

    for_teams = "teams" in tiebreak.criterion.needs or tiebreak.modifiers.score
    event = example("league" if for_teams else "juniors")
    try:
        table = ranked(read(event.path), Ranking(tiebreaks=tiebreak.code))
    except MissingFactError:
        return []
    return (
        list(lesson(table, event.name)) if table.calculation.order[-1].key == tiebreak.code else []
    )
