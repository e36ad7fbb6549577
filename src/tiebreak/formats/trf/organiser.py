"""The organiser's facts for which TRF has no record. Comments carry them, by start number."""

from collections.abc import Iterator

from tiebreak.formats.trf.records import Records
from tiebreak.model.tournament import Tournament

_OPENINGS = {
    "withdrawn": "Results struck:",
    "exclude": "Without a place:",
    "play_off": "Play-off, in finishing order:",
}


def read_stated_facts(records: Records) -> dict[str, tuple[str, ...]]:
    """By the name of each setting."""
    said = {name: records.comment(opening).split() for name, opening in _OPENINGS.items()}
    return {name: tuple(numbers) for name, numbers in said.items() if numbers}


def fact_lines(event: Tournament) -> Iterator[str]:
    """A comment for each."""
    for name, numbers in event.stated_facts.items():
        yield f"### {_OPENINGS[name]} {' '.join(numbers)}"
