"""A named tuple that can gain fields without breaking the programs that unpack it."""

from collections import namedtuple
from collections.abc import Iterable
from inspect import Parameter, Signature, get_annotations
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(frozen_default=True)
class OpenTuple(tuple[Any, ...]):
    """Declared like a dataclass. The fields before `_: KW_ONLY` are a named tuple.

    Those after it are attributes outside the tuple, each with a default. They count when two of
    these are compared, but not against a plain tuple.
    """

    _fields: ClassVar[tuple[str, ...]]
    _beside: ClassVar[tuple[str, ...]]
    _tuple: ClassVar[Any]
    __signature__: ClassVar[Signature]

    def __init_subclass__(cls) -> None:
        types, given = get_annotations(cls), dict(vars(cls))
        if "_" not in types:  # a program's own subclass
            return
        names = tuple(types)
        inside, cls._beside = names[: names.index("_")], names[names.index("_") + 1 :]
        defaults = [given[name] for name in inside if name in given]
        cls._tuple = namedtuple(cls.__name__, inside, defaults=defaults)  # type: ignore[misc]
        for name in (*inside, "_fields", "_field_defaults", "__match_args__"):
            setattr(cls, name, getattr(cls._tuple, name))
        cls.__signature__ = Signature(
            [
                Parameter(
                    name,
                    Parameter.POSITIONAL_OR_KEYWORD if name in inside else Parameter.KEYWORD_ONLY,
                    default=given.get(name, Parameter.empty),
                    annotation=types[name],
                )
                for name in (*inside, *cls._beside)
            ]
        )

    def __new__(cls, *values: Any, **named: Any) -> Self:
        beside = {name: named.pop(name) for name in cls._beside if name in named}
        made = tuple.__new__(cls, cls._tuple(*values, **named))
        vars(made).update(beside)
        return made

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        return tuple.__new__(cls, cls._tuple._make(values))

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**every_field(self) | changes)

    __replace__ = _replace

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable; use _replace({name}=...)")

    def __eq__(self, other: object) -> bool:
        if type(other) is type(self):
            return every_field(self) == every_field(other)
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in every_field(self).items())
        return f"{type(self).__name__}({fields})"


def every_field(record: Any) -> dict[str, Any]:
    """The fields of any named tuple by name, with those that an `OpenTuple` keeps outside."""
    beside = {name: getattr(record, name) for name in getattr(record, "_beside", ())}
    return {**record._asdict(), **beside}
