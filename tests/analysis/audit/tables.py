"""Published tables for the tests to spoil."""

from decimal import Decimal

import tiebreak
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable
from tools.audit_trial import publish


def published(event, codes, labels=(), points=True, **options):
    """The right table, its columns headed TB1, TB2, ... unless `labels` are given."""
    table = publish(tiebreak.rank(event, codes, **options), points)
    return table._replace(columns=tuple(map(PublishedColumn, labels))) if labels else table


def unlabelled(table):
    columns = (PublishedColumn(f"TB{n + 1}") for n in range(len(table.columns)))
    return table._replace(columns=tuple(columns))


def with_cells(table, cells, column=0):
    """`cells` maps start numbers to what is printed for them instead."""

    def changed(row):
        values = list(row.values)
        values[column] = Decimal(str(cells.get(row.number, values[column])))
        return row._replace(values=tuple(values))

    return table._replace(rows=tuple(map(changed, table.rows)))


def without_ranks(table):
    return table._replace(rows=tuple(row._replace(rank=None) for row in table.rows))


def typed(labels, *rows):
    """Rows are `(rank, name, points, value, ...)`."""
    return PublishedTable(
        tuple(map(PublishedColumn, labels)),
        tuple(
            PublishedRow(
                name, None, rank, Decimal(str(points)), tuple(Decimal(str(v)) for v in rest)
            )
            for rank, name, points, *rest in rows
        ),
    )


def cell(table, number, column=0):
    return next(row.values[column] for row in table.rows if row.number == number)
