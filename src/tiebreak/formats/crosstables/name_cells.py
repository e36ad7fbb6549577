"""Parts from each name what programs print in the same cell: start number, title, rating, team."""

import re

from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.headings import TITLES, Role

_LONGEST_NAME = 200
_TITLE = "|".join(sorted(TITLES))
# Dots that lead the eye, the comma before a missing first name, and Vega's mark for withdrawn.
_AFTER_A_NAME = re.compile(r"(?: ?\.){3,}$|,$| ?\(W\)$")
_NUMBER = "(?P<number>[1-9][0-9]{0,3})"
_NUMBERED = (
    re.compile(rf"(?P<name>.*\S) ?\({_NUMBER}(?:, ?(?P<club>[^()]+))?\)"),  # WinTD
    re.compile(rf"(?P<name>.+) {_NUMBER} (?:-|(?P<title>[A-Z]{{1,3}})) (?P<rating>[0-9]{{1,4}})"),
    re.compile(rf"{_NUMBER} (?P<name>\S.*)"),  # this and the last are Vega's
)
_ROLES = {
    "number": Role.START_NUMBER,
    "club": Role.CLUB,
    "title": Role.TITLE,
    "rating": Role.RATING,
}
_TITLED = re.compile(rf"({_TITLE}) ([^,]+,\S.*)")  # Vega puts no blank after the comma
_WITH_RATING = re.compile(r"(\D+) ([0-9]{3,4})")


def part_names(table: Table) -> None:
    """Leave the bare name, and give the rest columns of their own."""
    names = [_bare(name) for name in table.texts(table.name_column)]
    if Role.START_NUMBER not in table.roles:
        names = _without_numbers(table, names)
    titled = [_TITLED.fullmatch(name[:_LONGEST_NAME]) for name in names]
    if Role.TITLE not in table.roles and any(titled):
        table.add_column(Role.TITLE, [found[1] if found else "" for found in titled])
        names = [found[2] if found else name for found, name in zip(titled, names, strict=True)]
    table.set_column(table.name_column, names)


def _bare(name: str) -> str:
    return name if len(name) > _LONGEST_NAME else _AFTER_A_NAME.sub("", name)


def _without_numbers(table: Table, names: list[str]) -> list[str]:
    """Numbers beside the names are start numbers only if they count the whole field."""
    for form in _NUMBERED:
        found = [each for name in names if (each := form.fullmatch(name[:_LONGEST_NAME]))]
        if sorted(int(each["number"]) for each in found) != list(range(1, len(names) + 1)):
            continue
        if "rating" in form.groupindex and table.roles[0] is Role.NUMBER:
            table.roles[0] = Role.RANK  # Vega heads the places with `#`
        for part, role in _ROLES.items():
            if part in form.groupindex and role not in table.roles:
                table.add_column(role, [each[part] or "" for each in found])
        return [_bare(each["name"]) for each in found]
    return names


def part_ratings(table: Table) -> None:
    """Mend a row that is one cell short because only a blank parts the name from the rating."""
    name = table.name_column
    if table.roles[name + 1 : name + 2] != [Role.RATING]:
        return
    for index, row in enumerate(table.rows):
        short = len(row.cells) == len(table.roles) - 1 and not row.cell(name + 1).isdecimal()
        if short and row.cell(name + 1) and (found := _WITH_RATING.fullmatch(row.cell(name))):
            cells = [*row.cells[:name], *found.groups(), *row.cells[name + 1 :]]
            table.rows[index] = row.with_cells(cells)
