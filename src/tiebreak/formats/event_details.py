"""What the lines above a table say of the event: its name, date, length and system."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from tiebreak.formats.cells.worksheet import Row
from tiebreak.formats.dates import read_start_date
from tiebreak.formats.figures import read_place
from tiebreak.formats.headings import Role, heading_key, keyed, role_of
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Note
from tiebreak.model.tournament import System

_LABELS = keyed(
    {
        "rounds": "numberofrounds rounds rundenanzahl anzahlrunden runden numeroderondas rondas "
        "numeroderodadas nombrederondes rondes aantalronden количествотуров числотуров",
        "type": "tournamenttype system turniertyp turnierart tipodetorneo tipodotorneio "
        "tipodetorneio typedetournoi toernooitype типтурнира система",
        "date": "dates startdate eventdate eventdates",
    }
)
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


class Facts(NamedTuple):
    """What the lines around a table say of the event."""

    name: str = ""
    start_date: date | None = None
    planned_rounds: int | None = None
    system: System | None = None
    notes: tuple[Note, ...] = ()


def event_facts(above: Sequence[Row]) -> Facts:
    """From the title and the `Label : value` lines. `Last update` is not the event's date."""
    day, rounds = None, None
    system: System | None = None
    notes: tuple[Note, ...] = ()
    for label, value in _labelled(above):
        fact = _LABELS.get(heading_key(label))
        if (fact == "date" or role_of(label) is Role.DATE) and day is None:
            day, notes = read_start_date(value)
        elif fact == "rounds":
            rounds = read_place(value)
        elif fact == "type" and _SWISS.search(value):
            system = "swiss"
        elif fact == "type" and _ALL_PLAY_ALL.search(value):
            system = "round-robin"
    if not (day or notes):
        for days in filter(None, (_FIRST_AND_LAST_DAY.fullmatch(row.text) for row in above[-5:])):
            day, notes = read_start_date(days[1], [days[2]])
    updated = next((found[0] for row in above if (found := _UPDATED.search(row.text))), None)
    if updated and not (day or notes):
        sentence = (
            "The table has no date: {updated!r} is only when it was uploaded. The page has one "
            'after "Show tournament details".'
        )
        remedy = Remedy("Or name the rules with {}.", "rules")
        notes = (Note("date-missing", sentence, remedy=remedy, updated=updated),)
    return Facts(_event_name(above), day, rounds, system, notes)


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
