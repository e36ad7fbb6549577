"""Findings as JSON: the pieces that every command shares, and the layout."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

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
    return [note._asdict() for note in notes]


def json_text(data: Mapping[str, Any]) -> str:
    """One field a line, and one line for each record of a list. ASCII, so safe in any terminal."""
    fields = (f"  {json.dumps(key)}: {_value(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _value(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
    return json.dumps(value)
