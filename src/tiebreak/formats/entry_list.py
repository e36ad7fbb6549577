"""Reads a list of entrants: a name or a start number in each row, and facts about them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from tiebreak.formats.any_table import read_sheets
from tiebreak.formats.cells.worksheet import Row, tidy
from tiebreak.formats.columns import read_births, read_ratings, read_sexes
from tiebreak.formats.detection import detect
from tiebreak.formats.figures import read_place
from tiebreak.formats.headings import TITLES, Role, heading_key, role_of
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_PARTICIPANTS, check_size
from tiebreak.model.messages import Message, Place
from tiebreak.model.names import name_key
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant_facts import FACTS
from tiebreak.model.published import PublishedRow

# By the field of a `Participant`. Of two columns, the second serves where the first is empty.
_ROLES = {
    "rating": (Role.RATING, Role.NATIONAL_RATING),
    "born": (Role.BIRTH,),
    "sex": (Role.SEX,),
    "club": (Role.CLUB, Role.TEAM),
    "title": (Role.TITLE,),
    "federation": (Role.FEDERATION,),
}
_GRADE = "grade grd schoolgrade gradelevel schoolyear yeargroup klasse curso grado класс".split()
_PLAYER = (Role.NAME, Role.LAST_NAME, Role.START_NUMBER, Role.NUMBER)
_MOST_TITLE_LINES, _WIDEST_HEADING = 20, 300

Entrants = dict[PublishedRow, dict[str, Any]]  # what is known of each, by field


class _Block(NamedTuple):
    """The rows under one row of headings, and the column of each fact."""

    heading: Row
    columns: dict[str, int]
    rows: list[Row]


def read_entrants(source: Source, wanted: Collection[str]) -> Entrants:
    """Everybody in every table that has a column for one of the `wanted` facts."""
    container = detect(source)
    if container not in ("csv", "html", "xlsx", "markdown", "text"):
        container = "text"
    lined_up = _lined_up(source.text, wanted) if container in ("csv", "text") else []
    sheets = [lined_up] if lined_up else [s.rows for s in read_sheets(source, container)]
    blocks = [block for rows in sheets for block in _blocks(rows, wanted, source)]
    check_size(sum(len(block.rows) for block in blocks), 0, source.name)
    return _one_each([each for block in blocks for each in _entrants(block, source)], source.name)


def _columns(cells: Sequence[str], wanted: Collection[str]) -> dict[str, int]:
    """Empty unless these are the headings of such a list."""
    roles = [role_of(cell) for cell in cells]
    if not any(role in _PLAYER for role in roles):
        return {}
    found = {
        fact: roles.index(role)
        for fact, choices in _ROLES.items()
        for role in reversed(choices)
        if role in roles
    }
    if grades := [at for at, cell in enumerate(cells) if heading_key(cell) in _GRADE]:
        found["grade"] = grades[0]
    return {fact: found[fact] for fact in wanted if fact in found}


def _lined_up(text: str, wanted: Collection[str]) -> list[Row]:
    """Rows of plain text, cut into cells at the positions where the headings start."""
    lines = text.split("\n", MAX_PARTICIPANTS + _MOST_TITLE_LINES)
    for first, heading in enumerate(lines[:_MOST_TITLE_LINES]):
        found = list(re.finditer(r"\S+(?: \S+)*", heading[:_WIDEST_HEADING]))
        if not re.search(r"[,;|\t]", heading) and _columns([each[0] for each in found], wanted):
            spans = list(pairwise([0, *(each.start() for each in found[1:]), None]))
            rows = []
            for number, line in enumerate(lines[first:], first + 1):
                if any(line[start - 1 : start].strip() for start, _ in spans[1:] if start):
                    rows.append(Row(tidy(re.split(r"\s\s+", line.strip())), number))
                else:
                    rows.append(Row(tidy(line[start:end] for start, end in spans), number))
            return rows
    return []


def _blocks(rows: Sequence[Row], wanted: Collection[str], source: Source) -> list[_Block]:
    blocks: list[_Block] = []
    for row in rows:
        if blocks and row.cells == blocks[-1].heading.cells:  # repeated on each page
            blocks[-1] = blocks[-1]._replace(heading=row)
        elif columns := _columns(row.cells, wanted):
            blocks.append(_Block(row, columns, []))
        elif blocks and row.table == blocks[-1].heading.table:
            if len(row.cells) > len(blocks[-1].heading.cells):
                sentence = "the row has more cells than headings. Quote a name that has a comma."
                raise source.refusal("too-many-cells", sentence, row.line)
            blocks[-1].rows.append(row)
    return blocks


def _entrants(block: _Block, source: Source) -> Iterator[tuple[PublishedRow, dict[str, Any], int]]:
    roles = {role_of(cell): at for at, cell in reversed(list(enumerate(block.heading.cells)))}
    last, first = roles.get(Role.LAST_NAME), roles.get(Role.FIRST_NAME)
    if last is not None and first is None:  # `Nombre` beside `Apellidos`
        first = roles.get(Role.NAME)
    values = {fact: _values(block, fact, at, source) for fact, at in block.columns.items()}
    if "rating" in values and not any(values["rating"]) and Role.NATIONAL_RATING in roles:
        values["rating"] = _values(block, "rating", roles[Role.NATIONAL_RATING], source)
    # chess-results.com prints titles in a column with no heading, just before the name.
    before = roles.get(Role.NAME, 0) - 1
    if "title" not in values and before >= 0 and not block.heading.cell(before):
        cells = (row.cell(before) for row in block.rows)
        values["title"] = [cell if cell in TITLES else None for cell in cells]
    for index, row in enumerate(block.rows):
        surname = row.cell(last) or row.cell(roles.get(Role.NAME))
        name = ", ".join(filter(None, (surname, row.cell(first))))
        number = row.cell(roles.get(Role.START_NUMBER)) or row.cell(roles.get(Role.NUMBER))
        who = PublishedRow(name, read_place(number))
        if who.name or who.number:
            facts = {fact: column[index] for fact, column in values.items() if column[index]}
            yield who, facts, row.line


def _values(block: _Block, fact: str, column: int, source: Source) -> Sequence[Any]:
    cells = [
        (text if text.strip("-–—?") else "", Place(source.name, row.line))
        for row in block.rows
        for text in [row.cell(column)]
    ]
    if fact == "rating":
        return read_ratings(cells)
    if fact not in ("born", "sex"):
        return [text for text, _ in cells]
    heading = block.heading.cell(column)
    values = read_births(cells) if fact == "born" else read_sexes(cells, heading)
    if unread := [cell for cell, value in zip(cells, values, strict=True) if cell[0] and not value]:
        # A prize that turns on an unknown fact is held up for that reason.
        note = Note(
            "facts-unread",
            "{lines:line|lines} {lines}: {text!r} under {heading!r} does not settle the {fact}, "
            "which stays unknown. Write {example}.",
            warning=True,
            affects=Affects.NOTHING,
            at=Place(source.name),
            lines=[at.line for _, at in unread],
            text=unread[0][0][:40],
            heading=heading,
            fact=FACTS[fact].words,
            example="2012-03-25" if fact == "born" else "female or male",
        )
        source.notes.append(note)
    return values


def _one_each(rows: Sequence[tuple[PublishedRow, dict[str, Any], int]], source: str) -> Entrants:
    first: dict[tuple[str, int | None], tuple[PublishedRow, dict[str, Any], int]] = {}
    problems = []
    for who, facts, line in rows:
        _, earlier, at = first.setdefault((name_key(who.name), who.number), (who, facts, line))
        if differing := [
            fact for fact in facts if earlier.setdefault(fact, facts[fact]) != facts[fact]
        ]:
            problem = Message(
                "two-clubs" if differing[0] == "club" else "entered-twice",
                "{name:?{name}|no. {number}} has another {fact} on line {line}. Keep one, "
                "or for two players of one name add a column headed No.",
                at=Place(source, line),
                name=who.name,
                number=who.number,
                fact=FACTS[differing[0]].words,
                line=at,
            )
            problems.append(problem)
    if problems:
        raise InputError(problems)
    return {who: facts for who, facts, _ in first.values()}
