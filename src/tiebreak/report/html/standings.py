"""The standings as HTML: a table in which any row opens into its working."""

from collections.abc import Sequence
from typing import NamedTuple

from tiebreak.engine.ranking import Stage
from tiebreak.engine.standings import Row, Standings
from tiebreak.report.document import Document
from tiebreak.report.documents import standings
from tiebreak.report.html.templating import fill, stand_alone
from tiebreak.report.html.workings import column_definition, workings


class Definition(NamedTuple):
    """One column, under the heading that the table gives it."""

    heading: str
    name: str
    text: str


def fragment(table: Standings, rows: Sequence[Row], document: Document, crosstable: bool) -> str:
    """The article of a `document` that lists these `rows`. It reads without any script."""
    listed, _legend, *unranked = document.blocks
    level = table.calculation.stages[0].places.tolist()
    return fill(
        "standings.html",
        document=document,
        table=listed,
        unranked=unranked,
        rows=rows,
        is_part=len(rows) < len(table),
        who={each.number: each for each in table.event.participants},
        groups=dict(zip(table.calculation.sheet.numbers.tolist(), level, strict=True)),
        definitions=[_definition(table, stage) for stage in table.calculation.stages],
        rulebook=table.calculation.rules if standings.has_games(table) else None,
        noun=table.event.noun,
        crosstable=crosstable,
    )


def page(table: Standings, rows: Sequence[Row], document: Document, crosstable: bool) -> str:
    """The report as a file of its own, with everybody's working in it."""
    article = fragment(table, rows, document, crosstable)
    return stand_alone(document.title, article, workings(table))


def _definition(table: Standings, stage: Stage) -> Definition:
    column, text = stage.column, column_definition(table, stage)
    if column in standings.shown_columns(table):
        return Definition(column.key, column.tiebreak.name, text)
    points = standings.points_heading(table)
    return Definition(points.text, points.hint, text)
