"""The standings as HTML: a table in which any row opens into its working."""

from collections.abc import Sequence
from typing import NamedTuple

from tiebreak.engine.ranking import Stage
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Wording, for_readers
from tiebreak.report.documents import standings
from tiebreak.report.html.templating import fill, stand_alone
from tiebreak.report.html.workings import column_definition, workings


class Definition(NamedTuple):
    """One column, under the heading that the table gives it."""

    heading: str
    name: str
    text: str


def fragment(
    table: Standings,
    crosstable: bool = False,
    wording: Wording = for_readers,
    show: Sequence[str] = (),
) -> str:
    """The article, which reads without any script."""
    level = table.calculation.stages[0].places.tolist()
    return fill(
        "standings.html",
        document=standings.outline(table)._replace(wording=wording),
        table=standings.standings_table(table, crosstable=crosstable, show=show),
        unranked=standings.unranked_blocks(table),
        rows=list(table),
        who={each.number: each for each in table.event.participants},
        groups=dict(zip(table.calculation.sheet.numbers.tolist(), level, strict=True)),
        definitions=[_definition(table, stage) for stage in table.calculation.stages],
        rulebook=table.calculation.rules if standings.has_games(table) else None,
        noun=table.event.noun,
        crosstable=crosstable,
    )


def page(table: Standings, crosstable: bool = False, show: Sequence[str] = ()) -> str:
    """The report as a file of its own, with everybody's working in it."""
    return stand_alone(
        standings.outline(table).title, fragment(table, crosstable, show=show), workings(table)
    )


def _definition(table: Standings, stage: Stage) -> Definition:
    column, text = stage.column, column_definition(table, stage)
    if column in standings.shown_columns(table):
        return Definition(column.key, column.tiebreak.name, text)
    points = standings.points_heading(table)
    return Definition(points.text, points.hint, text)
