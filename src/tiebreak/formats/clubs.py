"""Takes clubs or schools from a second table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tiebreak.formats.cells.worksheet import Row, tidy
from tiebreak.formats.crosstables.figures import read_place
from tiebreak.formats.crosstables.headings import Role, role_of
from tiebreak.formats.crosstables.reader import read_sheets
from tiebreak.formats.detection import detect
from tiebreak.formats.source import Origin, Source
from tiebreak.model.errors import InputError, UsageError, place
from tiebreak.model.limits import MAX_PARTICIPANTS, check_size
from tiebreak.model.matching import match_rows
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import counted

_PLAYER = (Role.NAME, Role.LAST_NAME, Role.START_NUMBER, Role.NUMBER)
_MOST_TITLE_LINES, _WIDEST_HEADING = 20, 300


def with_clubs(event: Tournament, origin: Origin) -> Tournament:
    """`event` with the clubs of a table of names or start numbers. Others keep their own."""
    if event.teams:
        raise UsageError("--club-list is for individual events, and this is one of teams.")
    with Source(origin) as source:
        container = detect(source)
        if container not in ("csv", "html", "xlsx", "markdown", "text"):
            container = "text"
        lined_up = _lined_up(source.text) if container in ("csv", "text") else []
        sheets = [lined_up] if lined_up else [s.rows for s in read_sheets(source, container)]
        entries = [entry for rows in sheets for entry in _entries(rows, source.name)]
        where, guesses = source.name or "the list", tuple(source.notes)
    if not entries:
        raise InputError(
            f"{place(source.name)}no list of clubs was found. It needs a column headed Name or "
            "No., and one headed Club or School."
        )
    check_size(len(entries), 0, source.name)
    clubs = _one_each(entries, source.name)
    rows, notes = match_rows(event, PublishedTable((), tuple(clubs), source.name))
    if not rows:
        raise InputError(
            f"{place(source.name)}nobody here is a {event.noun} of {event.source or 'the event'}. "
            "Check that it is the list of the same event, and give names as the event spells them."
        )
    found = {number: clubs[row] for number, row in rows.items() if clubs[row]}
    changed = sum(
        who.club not in (None, found.get(who.number, who.club)) for who in event.participants
    )
    text = f"The clubs of {counted(len(found), event.noun)} come from {where}"
    text += f", and replace {changed} in the event's own file." if changed else "."
    # Whoever is left without a club is reported where it matters. A row for nobody may be a slip.
    kept = [
        Note.of(note, note.code == "rows-unmatched")
        for note in notes
        if note.code != "participants-unmatched"
    ]
    return replace(
        event,
        participants=tuple(
            replace(who, club=found.get(who.number, who.club)) for who in event.participants
        ),
        notes=(*event.notes, *guesses, Note("clubs-from-file", text), *kept),
    )


def _columns(cells: Sequence[str]) -> dict[Role | None, int]:
    """Empty unless these are the headings of a list of clubs."""
    roles = {role_of(cell): at for at, cell in reversed(list(enumerate(cells)))}
    return roles if roles.keys() & {Role.CLUB, Role.TEAM} and roles.keys() & _PLAYER else {}


def _lined_up(text: str) -> list[Row]:
    """Columns of words set under their headings. No figure shows where a name ends."""
    lines = text.split("\n", MAX_PARTICIPANTS + _MOST_TITLE_LINES)
    for first, heading in enumerate(lines[:_MOST_TITLE_LINES]):
        found = list(re.finditer(r"\S+(?: \S+)*", heading[:_WIDEST_HEADING]))
        if not re.search(r"[,;|\t]", heading) and _columns([each[0] for each in found]):
            spans = list(pairwise([0, *(each.start() for each in found[1:]), None]))
            rows = []
            for number, line in enumerate(lines[first:], first + 1):
                if any(line[start - 1 : start].strip() for start, _ in spans[1:] if start):
                    rows.append(Row(tidy(re.split(r"\s\s+", line.strip())), number))
                else:
                    rows.append(Row(tidy(line[start:end] for start, end in spans), number))
            return rows
    return []


def _entries(rows: Sequence[Row], source: str) -> Iterator[tuple[PublishedRow, str, int]]:
    """Each row below the headings as a player, a club and a line."""
    columns: dict[Role | None, int] = {}
    width = 0
    for row in rows:
        if roles := _columns(row.cells):
            columns, width = roles, len(row.cells)
        elif columns:
            if len(row.cells) > width:
                raise InputError(
                    f"{place(source, row.line)}the row has more cells than there are headings. "
                    "Put quotes around a name that has a comma in it."
                )
            cells = {role: row.cell(at) for role, at in columns.items()}
            surname = cells.get(Role.LAST_NAME) or cells.get(Role.NAME)
            name = ", ".join(filter(None, (surname, cells.get(Role.FIRST_NAME))))
            number = read_place(cells.get(Role.START_NUMBER) or cells.get(Role.NUMBER, ""))
            club = cells.get(Role.CLUB, cells.get(Role.TEAM, ""))
            if name or number:
                yield PublishedRow(name, number), club * bool(club.strip("-–?")), row.line


def _one_each(
    entries: Sequence[tuple[PublishedRow, str, int]], source: str
) -> dict[PublishedRow, str]:
    first: dict[tuple[str, int | None], tuple[PublishedRow, str, int]] = {}
    problems = []
    for who, club, line in entries:
        _, earlier, at = first.setdefault((name_key(who.name), who.number), (who, club, line))
        if earlier != club:
            problems.append(
                f"{place(source, line)}{who.name or f'no. {who.number}'} has another club on line "
                f"{at}. Keep one, or for two players of one name add a column headed No."
            )
    if problems:
        raise InputError(problems)
    return {who: club for who, club, _ in first.values()}
