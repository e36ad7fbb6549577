"""JSON within our limits, whose values are checked as they are taken."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_JSON_VALUES
from tiebreak.model.messages import Phrase

_FIGURE = re.compile(r"-?\d{1,9}(\.\d{1,20})?")
_EXPECTED = {
    "object": Phrase("keys and values in braces"),
    "list": Phrase("a list"),
    "text": Phrase("text"),
    "whole": Phrase("a whole number"),
    "figure": Phrase("a number"),
}


class Node:
    """One value and the way to it, such as `Sections[1].Players[4].Rating`. None if absent."""

    def __init__(self, source: Source, value: Any, path: str = "") -> None:
        self.source, self.value, self.path = source, value, path

    def __getitem__(self, key: str) -> "Node":
        if not isinstance(self.value, dict | None):
            raise self._wrong("object")
        return Node(self.source, (self.value or {}).get(key), f"{self.path}.{key}".lstrip("."))

    def __iter__(self) -> Iterator["Node"]:
        items = self.value if len(self) else ()
        return (Node(self.source, item, f"{self.path}[{n}]") for n, item in enumerate(items, 1))

    def __len__(self) -> int:
        if not isinstance(self.value, list | None):
            raise self._wrong("list")
        return len(self.value or ())

    def text(self) -> str:
        """On one line, and empty if absent."""
        if isinstance(self.value, Decimal):
            return str(self.whole())
        if not isinstance(self.value, str | int | None):
            raise self._wrong("text")
        text = "" if self.value is None else str(self.value)
        # JSON can spell half of a surrogate pair, which no output can hold.
        return " ".join(text.encode(errors="replace").decode().split())

    def whole(self) -> int:
        """0 if absent."""
        text = str(self.value or 0).strip().removesuffix(".0")
        if not text.removeprefix("-").isdecimal() or len(text) > 12:
            raise self._wrong("whole")
        return int(text)

    def figure(self) -> Decimal | None:
        """With the digits that were written."""
        if self.value in (None, ""):
            return None
        if not _FIGURE.fullmatch(str(self.value)):
            raise self._wrong("figure")
        return Decimal(str(self.value))

    def _wrong(self, expected: str) -> InputError:
        told = "{path} should be {expected}{shown:?, not {shown!r}|}. Export the file again."
        shown = "" if isinstance(self.value, list | dict) else str(self.value)[:40]
        facts: dict[str, Any] = {"path": self.path, "expected": _EXPECTED[expected], "shown": shown}
        return self.source.refusal("json-value-wrong", told, **facts)


def load(source: Source) -> Node:
    """The whole file."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        values = dict(pairs)
        if len(values) < len(pairs):
            for key, value in pairs:
                if values[key] != value:
                    told = "the key {key!r} is given twice. Export the file again."
                    raise source.refusal("json-key-twice", told, key=key[:40])
        return values

    if sum(map(source.text.count, ",[{")) > MAX_JSON_VALUES:
        told = "the file is past the limit of {limit:,} values. Give only one event."
        raise source.refusal("too-many-values", told, limit=MAX_JSON_VALUES)
    try:
        value = json.loads(source.text, parse_float=Decimal, object_pairs_hook=once_each)
    except (ValueError, RecursionError, ArithmeticError) as error:
        told = "the JSON is broken or cut short. Export the file again."
        raise source.refusal("json-broken", told, getattr(error, "lineno", None)) from None
    return Node(source, value)
