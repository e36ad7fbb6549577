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
        "tipodetorneio typedetournoi toernooitype типтурнира система pairingsystem tipo",
        "date": "dates startdate eventdate eventdates inicio",
        "end": "enddate fin",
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
# Vega's line under the name, in its text and in its pages.
_FIRST_AND_LAST_DAY = re.compile(rf"(?:[^\d:]{{0,80}} - )?({_DAY})(?:,| -)? ({_DAY})")
_ROUND = r"(?:round|rd|rnd|ronda|rodada|runde|ronde|turno|тур)"
_ROUND_OF = re.compile(
    rf"(?:\b{_ROUND}\.? ?|\.\d\d?, [^\W\d]{{1,10}}\.)"  # or `krs.8, krs.9/9`, in any language
    r"(\d\d?)(?:/| (?:of|von|de|sur|van|di|из) )(\d{1,3})(?![\d/]|[.-]\d)",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"\b(?:after|at|nach|après|na|después de|após)(?: der| la| a)? "
    rf"(?:{_ROUND} (\d\d?)\b|(\d\d?)\.? {_ROUND})",
    re.IGNORECASE,
)
_FINAL = re.compile(
    r"\b(?:final (?:rank|standing|cross|table|result)|endstand|endtabelle|schlusstabelle|eindstand"
    r"|(?:clasificación|classificação|classement|cuadro cruzado por clasificación) final|итогов)",
    re.IGNORECASE,
)
_LONGEST_NAME = 150


class Facts(NamedTuple):
    """What the lines around a table say of the event."""

    name: str = ""
    start_date: date | None = None
    planned_rounds: int | None = None
    system: System | None = None
    notes: tuple[Note, ...] = ()
    after_round: int | None = None  # the round that the table is said to follow
    final: bool = False  # its title says that the event is over


def event_facts(above: Sequence[Row], below: Sequence[Row] = ()) -> Facts:
    """From the title and the `Label : value` lines. `Last update` is not the event's date."""
    day, rounds = None, None
    system: System | None = None
    notes: tuple[Note, ...] = ()
    labelled = list(_labelled([*above, *filter(is_boxed, below)]))
    ends = [value for label, value in labelled if _LABELS.get(heading_key(label)) == "end"]
    for label, value in labelled:
        fact = _LABELS.get(heading_key(label))
        if (fact == "date" or role_of(label) is Role.DATE) and day is None:
            day, notes = read_start_date(value, ends)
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
    texts = [row.text[:1000] for row in above]
    lengths = (found for text in texts for found in _ROUND_OF.finditer(text))
    rounds = rounds or next((int(f[2]) for f in lengths if 0 < int(f[1]) <= int(f[2])), None)
    # Further up, such words are those of a menu.
    titles = [row.text for row in above[-2:] if len(row.cells) == 1 and "," not in row.text]
    after = next((int(f[1] or f[2]) for text in titles if (f := _AFTER.search(text))), None)
    final = any(map(_FINAL.search, titles))
    return Facts(_event_name(above), day, rounds, system, notes, after, final)


def is_boxed(row: Row) -> bool:
    """Whether the row is of Sevilla's box of details, which has two labels and values to a row."""
    labelled = len(row.cells) == 4 and heading_key(row.cells[2]) in _LABELS
    return labelled and not any(map(role_of, row.cells[1::2]))


def _labelled(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    for row in rows:
        if is_boxed(row):
            yield from zip(row.cells[::2], row.cells[1::2], strict=True)
            continue
        label, *rest = filter(None, row.cells)
        label, _, value = label.partition(":")
        if value := " ".join([value, *rest]).strip(" :"):
            yield label, value


def _event_name(above: Sequence[Row]) -> str:
    def fitting(rows: Sequence[Row]) -> list[str]:
        texts = (row.text for row in rows if len(row.text) <= _LONGEST_NAME)
        return [text for text in texts if not (_NOT_A_NAME.search(text) or _UPDATED.search(text))]

    box = next((n for n, row in enumerate(above) if is_boxed(row)), 0)
    if box > 1 and len(above[box - 2].cells) == 1:  # the event, the page's title, the details
        return above[box - 2].text[:_LONGEST_NAME]
    titles = [row for row in above if row.title]
    for n, row in enumerate(titles):
        if n and _FIRST_AND_LAST_DAY.fullmatch(row.text):  # the event, perhaps its place, its days
            return titles[max(n - 2, 0)].text[:_LONGEST_NAME]
    if len(titles) > 1:  # the event, and then the table
        return titles[-2].text if len(titles[-2].text) <= _LONGEST_NAME else ""
    if titles:
        return next(iter(fitting(titles)), "") or titles[0].text[:_LONGEST_NAME]
    lines = [row for row in above if not row.table]
    return next(iter(fitting(lines) or fitting([r for r in above if len(r.cells) == 1][-2:])), "")
