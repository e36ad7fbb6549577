"""Takes off what programs print beside a name or a total."""

import re

from tiebreak.formats.cells.worksheet import tidy
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.headings import Role

_LONGEST = 200
# Dots that lead the eye, the comma before a missing first name, and Vega's mark for withdrawn.
_AFTER_A_NAME = re.compile(r"(?: ?\.){3,}$|,$| ?\(W\)$")
_NUMBERED_NAME = re.compile(r"(.*\S) ?\(([1-9][0-9]{0,3})\)")
_OUT_OF = re.compile(r"([0-9.,½]{1,6}) ?/ ?[0-9]{1,3}")


def trim_cells(table: Table) -> None:
    """Leave the bare name under `Name`, and the bare total under `Points`."""
    if table.name_column < len(table.roles):
        names = table.texts(table.name_column)
        bare = [name if len(name) > _LONGEST else _AFTER_A_NAME.sub("", name) for name in names]
        if bare != names:
            _replace(table, table.name_column, bare)
        _take_start_numbers(table, bare)
    points = table.column(Role.POINTS)
    totals = [_OUT_OF.fullmatch(text) for text in table.texts(points)]
    if points is not None and all(totals) and set(table.texts(points)) != {"1/2"}:
        _replace(table, points, [total[1] for total in totals if total])


def _take_start_numbers(table: Table, names: list[str]) -> None:
    """WinTD's standings give the pairing number after the name: `Ames, Lu (7)`."""
    if Role.START_NUMBER in table.roles or not all(name.endswith(")") for name in names):
        return
    found = [each for name in names if (each := _NUMBERED_NAME.fullmatch(name[:_LONGEST]))]
    if sorted(int(each[2]) for each in found) == list(range(1, len(names) + 1)):
        _replace(table, table.name_column, [each[1] for each in found])
        _replace(table, len(table.roles), [each[2] for each in found])
        table.roles.append(Role.START_NUMBER)


def _replace(table: Table, column: int, texts: list[str]) -> None:
    table.rows = [
        row._replace(cells=tidy([*map(row.cell, range(column)), text, *row.cells[column + 1 :]]))
        for row, text in zip(table.rows, texts, strict=True)
    ]
    table.forget_names()
