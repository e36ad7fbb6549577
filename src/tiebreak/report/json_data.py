"""Findings as JSON: the pieces that every command shares, and the layout."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tiebreak.model.messages import Message
from tiebreak.model.notes import Note

Data = dict[str, Any]


def number(value: Fraction | Decimal | int | None) -> int | float | None:
    """Whole numbers stay whole, and an undefined value is null."""
    if value is None:
        return None
    top, bottom = value.as_integer_ratio()
    return top if bottom == 1 else top / bottom


def notes_data(notes: Iterable[Note]) -> list[Data]:
    """Each note with its stable code."""
    return [
        message_data(note)
        | {"warning": note.warning, "affects": [str(each.name).lower() for each in note.affects]}
        for note in notes
    ]


def message_data(message: Message) -> Data:
    """The text names no setting, since the program that shows it has controls of its own."""
    return {
        "code": message.code,
        "text": message.words(),
        "line": message.place.line if message.place else None,
        "remedies": [{"setting": each.name, "value": each.value} for each in message.settings],
    }


def json_text(data: Mapping[str, Any]) -> str:
    """One field a line, and one line for each record of a list. ASCII, so safe in any terminal."""
    from json import dumps  # loading it would slow every start

    def written(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n    " + ",\n    ".join(map(dumps, value)) + "\n  ]"
        return dumps(value)

    fields = (f"  {dumps(key)}: {written(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"
