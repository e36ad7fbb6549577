"""Turns the two tables of a Papi file into a tournament."""

from typing import Any

from tiebreak.formats.dates import read_date
from tiebreak.formats.extras import to_install
from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place, Remedy
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import STANDARD, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, System, Tournament

Record = dict[str, Any]

_EXPORT = Message(
    "export-from-papi",
    "Instead, you can export a TRF (FIDE report) or the American grid from Papi, "
    "and give that file.",
)
_PAGE_BYTES = 4096
_EXEMPT = 1  # the dummy whom the player with the pairing bye meets
_MOST_ROUNDS = 24
_COLOURS = {"B": Colour.WHITE, "N": Colour.BLACK}
_PAIRED = {
    0: Result.PLAYING,
    1: Result.LOSS,
    2: Result.DRAW,
    3: Result.WIN,
    4: Result.FORFEIT_LOSS,
    5: Result.FORFEIT_LOSS,
    6: Result.FORFEIT_WIN,
}
_UNPAIRED = dict.fromkeys((0, 1, 4, 5), Result.ZERO_BYE) | {
    2: Result.HALF_BYE,
    3: Result.FULL_BYE,
    6: Result.FULL_BYE,
}
_SYSTEMS: dict[str, System] = {"Suisse": "swiss", "ToutesRondes": "round-robin"}
_TITLES = {"g": "GM", "m": "IM", "f": "FM", "gf": "WGM", "mf": "WIM", "ff": "WFM"}
_TIEBREAKS = {
    "Solkoff": "BH",
    "Brésilien": "BRAZIL",
    "Harkness": "MEDIAN",
    "SommeDesBuchholz": "SBH",
    "Performance": "TPR",
    "Kashdan": "KASHDAN",
    "Cumulatif": "PS",
    "Nombre de Victoires": "WIN",
    "Sonnenborn-Berger": "SB",
    "Koya": "KS",
}


def read_papi(source: Source) -> Tournament:
    """The event, with Papi's own rules and the list that the file names."""
    try:
        from tiebreak.formats.papi.database import read_tables
    except ImportError:
        told = "this is a Papi file, and the library that reads one is not installed. {export}"
        remedy = to_install("access-parser", "papi")
        raise InputError(_fault(source.name, "library-missing", told, remedy=remedy)) from None
    data = source.data
    try:
        if len(data) % _PAGE_BYTES:
            raise InputError(Message("cut-short", "It is cut short."))
        info, players = read_tables(data, "INFO", "JOUEUR")
        settings = {row["Variable"]: row["Value"] for row in info}
    except Exception as error:  # the library lets through whatever a damaged page causes
        cause = error.messages[0] if isinstance(error, InputError) else None
        told = (
            "this is a database, but not a whole Papi file. {cause:?{cause} |}Copy it again. "
            "{export}"
        )
        raise InputError(_fault(source.name, "papi-damaged", told, cause=cause)) from None
    return event_from_tables(settings, players, source.name)


def _fault(source: str, code: str, sentence: str, **facts: Any) -> Message:
    return Message(code, sentence, at=Place(source), export=_EXPORT, **facts)


def event_from_tables(settings: Record, players: list[Record], source: str) -> Tournament:
    """From the table INFO, by variable, and the rows of the table JOUEUR."""
    rounds = _number(settings, "NbrRondes")
    field = _Field(settings, players, source)
    participants = tuple(field.participant(row, rounds or _MOST_ROUNDS) for row in field.rows)
    if field.problems:
        raise InputError(field.problems)
    names = [name for n in (1, 2, 3) if (name := _text(settings, f"Dep{n}"))]
    notes = []
    if unknown := [repr(name) for name in names if name not in _TIEBREAKS]:
        told = "The file's tie-break {labels} cannot be computed, and is left out."
        remedy = Remedy("{} gives the list.", "tiebreaks")
        note = Note(
            "label-left-out", told, True, affects=Affects.LIST, remedy=remedy, labels=unknown
        )
        notes.append(note)
    if field.scoring != STANDARD:
        notes.append(Note("scoring-from-file", "The file is set to score 3, 1 and 0."))
    return Tournament(
        participants=participants,
        name=_text(settings, "Nom"),
        scoring=field.scoring,
        system=field.system,
        start_date=read_date(_text(settings, "DateDebut")),
        planned_rounds=rounds,
        has_start_numbers=False,
        tiebreaks=tuple(_TIEBREAKS[name] for name in names if name in _TIEBREAKS),
        rules="papi",
        notes=tuple(notes),
        source=source,
    )


def _text(row: Record, column: str) -> str:
    value = row.get(column)
    return "" if value is None else " ".join(str(value).split())


def _number(row: Record, column: str) -> int | None:
    text = _text(row, column)
    return int(text) or None if text.isdecimal() and len(text) < 12 else None


class _Field:
    """The players. Papi keeps no start numbers, so they are counted in the order of rating."""

    def __init__(self, settings: Record, players: list[Record], source: str) -> None:
        three_for_a_win = _text(settings, "DecomptePoints").upper() == "OUI"
        self.scoring = Scoring(3, 1, 0) if three_for_a_win else STANDARD
        self.system = _SYSTEMS.get(_text(settings, "Genre"))
        self.rating = _text(settings, "ClassElo") or "Elo"
        self.source = source
        self.problems: list[Message] = []
        self.rows = sorted(
            (row for row in players if row.get("Ref") != _EXEMPT),
            key=lambda row: (-(_number(row, self.rating) or 0), _name(row)),
        )
        self.numbers = {row.get("Ref"): number for number, row in enumerate(self.rows, 1)}

    def participant(self, row: Record, rounds: int) -> Participant:
        return Participant(
            self.numbers[row.get("Ref")],
            _name(row),
            tuple(self._entry(row, n) for n in range(1, min(rounds, _MOST_ROUNDS) + 1)),
            rating=_number(row, self.rating),
            title=_TITLES.get(_text(row, "FideTitre")),
            federation=_text(row, "Federation") or None,
            fide_id=_number(row, "FideCode"),
            sex="f" if (sex := _text(row, "Sexe")) == "F" else "m" if sex == "M" else None,
            born=read_date(_text(row, "NeLe")[:10]),
            club=_text(row, "Club") or None,
        )

    def _entry(self, row: Record, round: int) -> Entry:
        other, code = (_number(row, f"Rd{round:02}{part}") or 0 for part in ("Adv", "Res"))
        result = (_PAIRED if other > _EXEMPT else _UNPAIRED).get(code)
        if result is None or (other > _EXEMPT and other not in self.numbers):
            told = (
                "{name} has the unknown result code {stored} in round {round}. {export}"
                if result is None
                else "{name} has an opponent who is not listed in round {round}. {export}"
            )
            facts = {"name": _name(row), "stored": code, "round": round}
            self.problems.append(_fault(self.source, "papi-round-unreadable", told, **facts))
            result, other = Result.ZERO_BYE, 0
        if other > _EXEMPT:
            colour = _COLOURS.get(_text(row, f"Rd{round:02}Cl"))
            return Entry(result, self.scoring.points(result), self.numbers[other], colour)
        if other == _EXEMPT and result is Result.FULL_BYE:
            result = Result.ZERO_BYE if self.system == "round-robin" else Result.PAIRING_BYE
        return Entry(result, self.scoring.points(result))


def _name(row: Record) -> str:
    return ", ".join(filter(None, (_text(row, "Nom"), _text(row, "Prenom"))))
