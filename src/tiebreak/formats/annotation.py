"""Adds to a tournament what is said about it."""

from collections.abc import Iterable
from copy import copy

from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament


def annotated(event: Tournament, notes: Iterable[Note] = (), **labels: str) -> Tournament:
    """`event` with more notes, or a `source` or `checksum`.

    `dataclasses.replace` would check every game again, and none of these can contradict one.
    """
    result = copy(event)
    for field, value in {**labels, "notes": tuple(dict.fromkeys((*event.notes, *notes)))}.items():
        object.__setattr__(result, field, value)
    return result
