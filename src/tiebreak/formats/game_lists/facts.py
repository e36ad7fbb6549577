"""What a list says of the event as a whole: its name, first day, system and scoring."""

import re
from dataclasses import fields
from typing import Any

from tiebreak.formats.building.first_day import first_day
from tiebreak.formats.event_details import event_facts
from tiebreak.formats.game_lists.layout import Layout, round_title
from tiebreak.formats.game_lists.rows import Lines
from tiebreak.formats.game_lists.sides import from_text, whole_number
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.results import Scoring
from tiebreak.model.tournament import SYSTEMS
from tiebreak.model.words import figure

_OTHER_PAY = tuple(field.name for field in fields(Scoring))[3:]


def event_details(layout: Layout, lines: Lines) -> dict[str, Any]:
    """Fields of the `Tournament`: from columns, and failing those from the lines above."""
    above = event_facts([row for row in layout.above if not round_title(row)])
    days = dict.fromkeys((line.round or 0, line.day) for line in lines.all if line.day)
    day, notes = first_day([text for _, text in sorted(days, key=lambda each: each[0])])
    if above.start_date:
        day, notes = above.start_date, above.notes
    lines.notes += notes
    named = lines.stated("event")
    details: dict[str, Any] = {
        "name": from_text(named.text if named else above.name.lstrip("# ")),
        "start_date": day,
        "system": above.system,
        "planned_rounds": above.planned_rounds,
    }
    if system := lines.stated("system"):
        details["system"] = system.text.lower().replace(" ", "-")
        if details["system"] not in SYSTEMS:
            told = "{text!r} is not a pairing system. Write {systems:or}."
            lines.refuse(system, "not-a-system", told, text=system.text, systems=SYSTEMS)
    if scoring := lines.stated("scoring"):
        try:
            details["scoring"] = read_scoring(scoring.text)
        except InputError as error:
            lines.report(scoring, error.messages[0])
    if not layout.heading:
        told = (
            "The list has no headings. The first name is taken to be White{rounds:?, and the "
            "number the round|}. A first row of round, white, black, result overrides that."
        )
        lines.notes.append(Note("headings-guessed", told, rounds="round" in layout.columns.single))
    return details


def stated_boards(lines: Lines) -> int | None:
    """The number of boards in a match, if a column gives it."""
    stated = lines.stated("boards")
    boards = whole_number(stated.text) if stated else None
    if stated and not boards:
        told = "{text!r} is not a number of boards. Write a whole number."
        lines.refuse(stated, "not-a-number-of-boards", told, text=stated.text)
    return boards or None


def read_scoring(text: str) -> Scoring:
    """`3 1 0` or `3-1-0`, then any pay that does not follow from those: `pairing_bye=1`."""
    words = text.split()
    other = dict(word.split("=", 1) for word in words if "=" in word)
    scale = [word for word in words if "=" not in word]
    scale = re.split(r"[-/]", scale[0]) if len(scale) == 1 else scale
    if len(scale) != 3 or not other.keys() <= set(_OTHER_PAY):
        told = "{text!r} is not a scoring. Write what a win, a draw and a loss pay, such as 3 1 0."
        raise InputError(Message("not-a-scoring", told, text=text))
    return Scoring(*scale, **other)


def write_scoring(scoring: Scoring) -> str:
    """What `read_scoring` reads back."""
    scale = scoring.win, scoring.draw, scoring.loss
    usual = Scoring(*scale)
    other = [name for name in _OTHER_PAY if getattr(scoring, name) != getattr(usual, name)]
    return " ".join(
        (*map(figure, scale), *(f"{name}={figure(getattr(scoring, name))}" for name in other))
    )
