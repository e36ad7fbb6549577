"""Writes a tournament in another format, and makes sure that it reads back with its results."""

from dataclasses import fields, replace
from fractions import Fraction

from tiebreak.formats.read_back import read_back
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.results import Result, Scoring
from tiebreak.model.tournament import Tournament

TARGETS = ("trf16", "trf26", "csv")


def write(event: Tournament, target: str) -> tuple[str, tuple[Note, ...]]:
    """The file's text, and notes on what `target` cannot hold.

    Raises `UsageError` rather than give a file in which any round has another opponent, another
    result or other points.
    """
    target = target.lower()
    if target not in TARGETS:
        raise UsageError(
            Message(
                "format-unwritable",
                "{format!r} cannot be written. Choose {formats:or}.",
                format=target,
                formats=TARGETS,
            )
        )
    event = _with_scoring_as_paid(event)
    if target == "csv":
        from tiebreak.formats.games_csv import write_games

        text, notes = write_games(event)
        read_back(event, text, "csv")
        return text, notes

    from tiebreak.formats.trf.writing.losses import losses
    from tiebreak.formats.trf.writing.team_writer import without_bystanders
    from tiebreak.formats.trf.writing.writer import write_trf

    event, notes = without_bystanders(event)
    text = write_trf(event, target)
    return text, (*notes, *losses(event, read_back(event, text, target), target))


def _with_scoring_as_paid(event: Tournament) -> Tournament:
    """If every bye or forfeit of one kind was paid alike, that is the scoring to write down."""
    paid: dict[Result, Fraction | None] = {}
    for who in event.participants:
        for entry in who.entries:
            if not entry.result.is_game:
                alike = paid.get(entry.result, entry.points) == entry.points
                paid[entry.result] = entry.points if alike else None
    pay = {field.name: getattr(event.scoring, field.name) for field in fields(Scoring)}
    for result, points in paid.items():
        if points is not None and result.name.lower() in pay:
            pay[result.name.lower()] = points
    scoring = Scoring(**pay)
    return event if scoring == event.scoring else replace(event, scoring=scoring)
