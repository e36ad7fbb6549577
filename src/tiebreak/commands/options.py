"""The fields of a record of settings as front ends see them, and their values from text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields
from math import isfinite
from typing import Any, NamedTuple, get_args, get_origin

from tiebreak.commands.inputs import File
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.rules.settings import About

_YES_OR_NO = dict.fromkeys(("true", "t", "yes", "y", "on", "1"), True)
_YES_OR_NO |= dict.fromkeys(("false", "f", "no", "n", "off", "0"), False)


class Option(NamedTuple):
    """One setting. `kind` is the type of a typed value, and None if it takes only a file."""

    name: str
    about: About
    kind: type | None = str
    default: Any = None
    only: tuple[str, ...] = ()  # if any, no other value is taken
    repeats: bool = False
    takes_file: bool = False

    @property
    def required(self) -> bool:
        """Whether it has no default."""
        return self.default is MISSING

    def value(self, texts: Sequence[str]) -> Any:
        """What was typed, as the record holds it."""
        if self.repeats:
            return tuple(map(self._one, texts))
        if len(texts) > 1 and self.about.again != "adds":
            raise UsageError(Message("given-twice", "Give {it} once.", it=Setting(self.name)))
        return self._one(" ".join(texts))

    def _one(self, text: str) -> Any:
        it, plain, least = Setting(self.name), text.strip().lower(), self.about.least
        if self.kind in (int, float):
            number = _number(plain, self.kind)
            if number is not None and (least is None or number >= least):
                return number
            sentence = (
                "{it} takes a {whole:?whole |}number{least:? from {least} up|}, not {text!r}."
            )
            whole, text = self.kind is int, text[:40]
            problem = Message("not-a-number", sentence, it=it, whole=whole, least=least, text=text)
            raise UsageError(problem)
        known: dict[str, Any] = _YES_OR_NO if self.kind is bool else {v: v for v in self.only}
        if known and plain not in known:
            sentence = "{it} takes {only:or}, not {text!r}."
            only = self.only or ("true", "false")
            raise UsageError(Message("not-a-choice", sentence, it=it, only=only, text=text[:40]))
        return known[plain] if known else text


def _number(text: str, kind: type) -> float | None:
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        number = float(text)
        if isfinite(number) and (kind is float or number.is_integer()):
            return number if kind is float else int(number)
    return None


def options_of(record: type) -> Iterator[Option]:
    """Each field that was declared with `setting`. Of several types, the first is the one typed."""
    for field in fields(record):
        if about := field.metadata.get("about"):
            parts = list(_parts(field.type))
            only = tuple(part for part in parts if isinstance(part, str))
            kinds = [part for part in parts if part in (str, int, float, bool)]
            kind = str if only else kinds[0] if kinds else None
            repeats = get_origin(field.type) is tuple
            yield Option(field.name, about, kind, field.default, only, repeats, File in parts)


def _parts(annotation: Any) -> Iterator[Any]:
    """The plain types and the literal values that an annotation is made of."""
    if get_args(annotation):
        for part in get_args(annotation):
            yield from _parts(part)
    else:
        yield annotation
