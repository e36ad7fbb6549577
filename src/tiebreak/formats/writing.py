"""Writes a tournament in another format, and makes sure that it reads back with its results."""

from dataclasses import asdict, replace
from fractions import Fraction
from functools import partial
from io import BytesIO

from tiebreak.formats.read_back import read_back
from tiebreak.formats.reading import read
from tiebreak.formats.source import Trust
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.results import Scoring
from tiebreak.model.tournament import Tournament

TARGETS = ("trf16", "trf26", "csv")


def write(event: Tournament, target: str) -> tuple[str, tuple[Note, ...]]:
    """The file's text, and notes on what `target` cannot hold.

    Raises `UsageError` rather than give a file in which any round has another opponent, another
    result or other points.
    """
    target = target.lower()
    if target not in TARGETS:
        told = "{format!r} cannot be written. Choose {formats:or}."
        raise UsageError(Message("format-unwritable", told, format=target, formats=TARGETS))
    event = _with_scoring_as_paid(event)
    if target == "csv":
        from tiebreak.formats.games_csv import write_games

        text, notes = write_games(event)
        read_back(event, "csv", partial(_read, text, "csv"))
        return text, notes

    from tiebreak.formats.trf.writing.losses import losses
    from tiebreak.formats.trf.writing.team_writer import without_bystanders
    from tiebreak.formats.trf.writing.writer import write_trf

    event, notes = without_bystanders(event)
    text = write_trf(event, target)
    return text, (
        *notes,
        *losses(event, read_back(event, target, partial(_read, text, target)), target),
    )


def _with_scoring_as_paid(event: Tournament) -> Tournament:
    """If every bye or forfeit of one kind was paid alike, that is the scoring to write down."""
    pay = asdict(event.scoring)
    paid: dict[str, set[Fraction]] = {}
    for entry in (e for who in event.participants for e in who.entries if not e.result.is_game):
        paid.setdefault(entry.result.name.lower(), set()).add(entry.points)
    pay |= {kind: points.pop() for kind, points in paid.items() if kind in pay and len(points) == 1}
    scoring = Scoring(**pay)
    return event if scoring == event.scoring else replace(event, scoring=scoring)


def _read(text: str, target: str, trust: Trust | None = None) -> Tournament:
    written = BytesIO(text.encode(errors="replace"))
    return read(written, format=target[:3], encoding="utf-8", trust=trust)
