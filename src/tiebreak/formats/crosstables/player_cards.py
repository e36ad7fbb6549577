"""Vega's player cards: a title for each player, and under it a small table of their rounds."""

import re
from itertools import takewhile

from tiebreak.formats.cells.worksheet import Row, Worksheet, tidy
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.headings import Role
from tiebreak.model.limits import check_size
from tiebreak.model.notes import Affects

_HEADINGS = ("R", "C", "N", "OPPONENT", "res")
_TITLE = re.compile(r"([1-9][0-9]{0,4}) (.+?)(?: ?, K=.*?Elo= ?([0-9]+).*)?")

_Line = dict[str, str]  # one round, by its headings


def table_of_cards(sheet: Worksheet, source: str) -> Table | None:
    """The cards as one crosstable. What they say of each opponent supplies ratings and totals."""
    rows = sheet.rows
    starts = [n for n, row in enumerate(rows) if n and _is_heading(row)]
    if len(starts) < 2:
        return None
    cards = [
        (rows[start - 1], _lines(rows[start], rows[start + 1 : end]))
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=True)
    ]
    rounds = range(1, max((round for _, lines in cards for round in lines), default=0) + 1)
    check_size(len(cards), len(rounds), source)
    met = {line["N"]: line for _, lines in cards for line in lines.values()}
    headings = ("SNo", "Name", "Rtg", "Pts", *(f"Rd {round}" for round in rounds))
    roles = [Role.START_NUMBER, Role.NAME, Role.RATING, Role.POINTS, *(None for _ in rounds)]
    heading = Row(headings, rows[starts[0]].line)
    table = Table(source, heading, roles, above=list(rows[: starts[0] - 1]))
    for (title, lines), start in zip(cards, starts, strict=True):
        if not (found := _TITLE.fullmatch(title.text[:300])):
            sentence = "this card has no title with its player's number and name. Save it again."
            raise table.refusal(rows[start].line, "card-untitled", sentence)
        number, name, rating = found.groups()
        seen = met.get(number, {})
        cells = [number, name, rating or seen.get("Rtg", ""), seen.get("Pts", "")]
        cells += [_cell(lines[round]) if round in lines else "" for round in rounds]
        table.rows.append(Row(tidy(cells), rows[start].line))
    if any(line["N"] == "0" for _, lines in cards for line in lines.values()):
        table.note(
            "cards-hide-forfeits",
            "Player cards show a forfeit as a round that was not played, so each is read as a bye "
            "or an absence. The page Cross Table tells them apart, and gives surer tie-breaks.",
            warning=True,
            affects=Affects.TIEBREAKS,
        )
    return table


def _is_heading(row: Row) -> bool:
    return row.cells[0] == "R" and all(heading in row.cells for heading in _HEADINGS)


def _lines(heading: Row, rows: tuple[Row, ...]) -> dict[int, _Line]:
    own = takewhile(lambda row: len(row.cells) > 3 and re.fullmatch(r"\d{1,4}", row.cells[0]), rows)
    return {
        int(row.cells[0]): {label: row.cell(n) for n, label in enumerate(heading.cells)}
        for row in own
    }


def _cell(line: _Line) -> str:
    if line["N"] == "0":
        return line["res"]
    colour = line["C"] if line["C"].isalpha() else ":"
    return f"{line['N']}{colour}{line['res']}"
