"""What a table tells of the event and of each participant, besides results."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.crosstables.figures import read_place
from tiebreak.formats.crosstables.headings import Role, heading_key, role_of
from tiebreak.formats.crosstables.printed import ratings
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.dates import read_birth, read_start_date
from tiebreak.model.notes import Note
from tiebreak.model.results import Entry
from tiebreak.model.tournament import Participant, System


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(heading_key, words.split()))


_ROUNDS = _keys(
    "numberofrounds rounds rundenanzahl anzahlrunden runden numeroderondas rondas "
    "numeroderodadas nombrederondes rondes aantalronden количествотуров числотуров"
)
_TYPE = _keys(
    "tournamenttype system turniertyp turnierart tipodetorneo tipodotorneio tipodetorneio "
    "typedetournoi toernooitype типтурнира система"
)
_DATES = _keys("dates startdate eventdate eventdates")
_SWISS = re.compile(r"swiss|schweizer|suizo|su[ií][cç]o|suisse|zwitsers|швейц", re.IGNORECASE)
_ALL_PLAY_ALL = re.compile(
    r"robin|all.play.all|rundenturnier|todos contra|toutes rondes|кругов", re.IGNORECASE
)
_NOT_A_NAME = re.compile(
    r"chess.results|https?:|^[\w ()/.-]{1,30} ?: |^[\W\d]*$|cross ?table|standings"
    r"|ranking|starting rank|rank after|tabelle|rangliste|classifica|clasificaci|classement"
    r"|grille|таблица",
    re.IGNORECASE,
)
_UPDATED = re.compile(
    r"(?:last update|letzte aktualisierung|[uú]ltima a[ct]+ualiza\w{3,4}|derni[eè]re mise [aà] jour"
    r"|laatste update|последнее обновление)[ :]{1,3}[\d./-]{6,10}",
    re.IGNORECASE,
)
_DAY = r"\d{1,4}[./-]\d\d?[./-]\d{2,4}"
_FIRST_AND_LAST_DAY = re.compile(rf"[^\d:]{{0,80}} - ({_DAY}),? ({_DAY})")  # Vega's second line
_LONGEST_NAME = 150
_FEMALE = frozenset("f w female woman girl weiblich v ж жен".split())
_MALE = frozenset("m male man boy h м муж".split())


class Facts(NamedTuple):
    """What the lines around a table say of the event."""

    name: str = ""
    start_date: date | None = None
    planned_rounds: int | None = None
    system: System | None = None
    notes: tuple[Note, ...] = ()


def event_facts(above: Sequence[Row]) -> Facts:
    """From the title and the `Label : value` lines. `Last update` is not the event's date."""
    facts = Facts(_event_name(above))
    for label, value in _labelled(above):
        key = heading_key(label)
        if (key in _DATES or role_of(label) is Role.DATE) and facts.start_date is None:
            day, notes = read_start_date(value)
            facts = facts._replace(start_date=day, notes=notes)
        elif key in _ROUNDS:
            facts = facts._replace(planned_rounds=read_place(value))
        elif key in _TYPE and _SWISS.search(value):
            facts = facts._replace(system="swiss")
        elif key in _TYPE and _ALL_PLAY_ALL.search(value):
            facts = facts._replace(system="round-robin")
    if facts.start_date is None and not facts.notes:
        for days in filter(None, (_FIRST_AND_LAST_DAY.fullmatch(row.text) for row in above[-5:])):
            day, notes = read_start_date(days[1], [days[2]])
            facts = facts._replace(start_date=day, notes=notes)
    updated = next((found[0] for row in above if (found := _UPDATED.search(row.text))), None)
    if updated and not (facts.start_date or facts.notes):
        told = (
            f"The table has no date: {updated!r} is only when it was uploaded. The page has one "
            'after "Show tournament details"; or name the rules with --rules.'
        )
        facts = facts._replace(notes=(Note("date-missing", told),))
    return facts


def _labelled(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    for row in rows:
        label, *rest = filter(None, row.cells)
        label, _, value = label.partition(":")
        if value := " ".join([value, *rest]).strip(" :"):
            yield label, value


def _event_name(above: Sequence[Row]) -> str:
    def fitting(rows: Sequence[Row]) -> list[str]:
        texts = (row.text for row in rows if len(row.text) <= _LONGEST_NAME)
        return [text for text in texts if not (_NOT_A_NAME.search(text) or _UPDATED.search(text))]

    titles = [row for row in above if row.title]
    if len(titles) > 1:  # the event, and then the table
        return titles[-2].text if len(titles[-2].text) <= _LONGEST_NAME else ""
    if titles:
        return next(iter(fitting(titles)), "") or titles[0].text[:_LONGEST_NAME]
    lines = [row for row in above if not row.table]
    return next(iter(fitting(lines) or fitting([r for r in above if len(r.cells) == 1][-2:])), "")


def participants(
    table: Table, numbers: Sequence[int], entries: Sequence[Sequence[Entry]]
) -> tuple[Participant, ...]:
    """One for each row."""
    title, federation, fide_id, sex, birth = (
        table.column(role)
        for role in (Role.TITLE, Role.FEDERATION, Role.FIDE_ID, Role.SEX, Role.BIRTH)
    )
    club = None if table.of_teams else table.column(Role.CLUB, Role.TEAM)
    return tuple(
        Participant(
            number,
            name or f"{'Team' if table.of_teams else 'Player'} {number}",
            tuple(own),
            rating=rating,
            title=row.cell(title) or None,
            federation=row.cell(federation) or None,
            fide_id=_fide_id(row.cell(fide_id)),
            sex=_sex(row.cell(sex)),
            born=read_birth(row.cell(birth)),
            club=row.cell(club) or None,
            line=row.line,
        )
        for row, number, name, rating, own in zip(
            table.rows, numbers, table.names, ratings(table), entries, strict=True
        )
    )


def _fide_id(text: str) -> int | None:
    return (int(text) or None) if text.isdecimal() and len(text) < 12 else None


def _sex(text: str) -> Literal["m", "f"] | None:
    return "f" if text.lower() in _FEMALE else "m" if text.lower() in _MALE else None
