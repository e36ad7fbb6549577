"""Takes clubs or schools from a second table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tiebreak.formats.any_table import read_sheets
from tiebreak.formats.cells.worksheet import Row, tidy
from tiebreak.formats.detection import detect
from tiebreak.formats.figures import read_place
from tiebreak.formats.headings import Role, role_of
from tiebreak.formats.source import Origin, Source
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.limits import MAX_PARTICIPANTS, check_size
from tiebreak.model.matching import match_rows
from tiebreak.model.messages import Message, Place, Remedy
from tiebreak.model.names import name_key
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament

_PLAYER = (Role.NAME, Role.LAST_NAME, Role.START_NUMBER, Role.NUMBER)
_MOST_TITLE_LINES, _WIDEST_HEADING = 20, 300

_Entry = tuple[PublishedRow, str, int]  # a player, a club and a line


def with_clubs(event: Tournament, origin: Origin) -> Tournament:
    """`event` with the clubs of a table of names or start numbers. Others keep their own."""
    if event.teams:
        sentence = "A list of clubs is for individual events, and this is one of teams."
        remedy = Remedy("Leave out {}.", "club_list")
        raise UsageError(Message("club-list-for-teams", sentence, remedy=remedy))
    with Source(origin) as source:
        container = detect(source)
        if container not in ("csv", "html", "xlsx", "markdown", "text"):
            container = "text"
        lined_up = _lined_up(source.text) if container in ("csv", "text") else []
        sheets = [lined_up] if lined_up else [s.rows for s in read_sheets(source, container)]
        entries = [entry for rows in sheets for entry in _entries(rows, source)]
    if not entries:
        raise source.refusal(
            "no-club-list",
            "no list of clubs was found. It needs a column headed Name or No., "
            "and one headed Club or School.",
        )
    check_size(len(entries), 0, source.name)
    clubs = _one_each(entries, source.name)
    rows, notes = match_rows(event, PublishedTable((), tuple(clubs), source.name))
    if not rows:
        raise source.refusal(
            "clubs-of-others",
            "nobody here is a player of {event:?{event}|the event}. Check that it is the "
            "list of the same event, and give names as the event spells them.",
            event=event.source,
        )
    found = {number: clubs[row] for number, row in rows.items() if clubs[row]}
    changed = sum(
        who.club not in (None, found.get(who.number, who.club)) for who in event.participants
    )
    told = Note(
        "clubs-from-file",
        "The clubs of {count:# player|# players} come from {source:?{source}|the list}"
        "{changed:?, and replace {changed} in the event's own file|}.",
        count=len(found),
        source=source.name,
        changed=changed,
    )
    # A row that fits nobody may be a misspelt name, so here it is a warning. Players without a
    # club are reported later, by whatever needs their club.
    kept = [
        Note.of(note, True, Affects.CLUBS) if note.code == "rows-unmatched" else note
        for note in notes
        if note.code != "participants-unmatched"
    ]
    return replace(
        event,
        participants=tuple(
            replace(who, club=found.get(who.number, who.club)) for who in event.participants
        ),
        notes=(*event.notes, *source.notes, told, *kept),
    )


def _columns(cells: Sequence[str]) -> dict[Role | None, int]:
    """Empty unless these are the headings of a list of clubs."""
    roles = {role_of(cell): at for at, cell in reversed(list(enumerate(cells)))}
    return roles if roles.keys() & {Role.CLUB, Role.TEAM} and roles.keys() & _PLAYER else {}


def _lined_up(text: str) -> list[Row]:
    """Rows of plain text, cut into cells at the positions where the headings start."""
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


def _entries(rows: Sequence[Row], source: Source) -> Iterator[_Entry]:
    """The rows below the headings."""
    columns: dict[Role | None, int] = {}
    width = 0
    for row in rows:
        if roles := _columns(row.cells):
            columns, width = roles, len(row.cells)
        elif columns:
            if len(row.cells) > width:
                sentence = "the row has more cells than headings. Quote a name that has a comma."
                raise source.refusal("too-many-cells", sentence, row.line)
            cells = {role: row.cell(at) for role, at in columns.items()}
            surname = cells.get(Role.LAST_NAME) or cells.get(Role.NAME)
            name = ", ".join(filter(None, (surname, cells.get(Role.FIRST_NAME))))
            number = read_place(cells.get(Role.START_NUMBER) or cells.get(Role.NUMBER, ""))
            club = cells.get(Role.CLUB, cells.get(Role.TEAM, ""))
            if name or number:
                yield PublishedRow(name, number), club if club.strip("-–?") else "", row.line


def _one_each(entries: Sequence[_Entry], source: str) -> dict[PublishedRow, str]:
    first: dict[tuple[str, int | None], _Entry] = {}
    problems = []
    for who, club, line in entries:
        _, earlier, at = first.setdefault((name_key(who.name), who.number), (who, club, line))
        if earlier != club:
            sentence = (
                "{name:?{name}|no. {number}} has another club on line {line}. Keep one, "
                "or for two players of one name add a column headed No."
            )
            facts: dict[str, Any] = {"name": who.name, "number": who.number, "line": at}
            problems.append(Message("two-clubs", sentence, at=Place(source, line), **facts))
    if problems:
        raise InputError(problems)
    return {who: club for who, club, _ in first.values()}
