"""What today's answer has lost or changed. Whatever it adds is no difference."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

# Sentences for people, which may be reworded but not dropped. Each is the end of a path.
PROSE = """
    notes[].text errors answer reasons[] verdict summary advice arithmetic
    why why_cut terms[].cut terms[].before.cut terms[].after.cut
    because alike[].reason inversions[].column
    cause.before cause.after enough[][].text requires[].text awards[].working remarks[].text
""".split()
# Lists that may grow and be reordered, with the field that tells their items apart.
_KEYED = {"notes": "code", "criteria": "code", "rulebooks": "name"}
_IS_PROSE = re.compile(rf"(?:^|\.)(?:{'|'.join(map(re.escape, PROSE))})$")


class Difference(NamedTuple):
    """`kind` is lost, changed or reworded. Only the last is harmless."""

    path: str
    kind: str
    released: Any
    today: Any = None

    @property
    def field(self) -> str:
        """The path without its positions: `standings[].rank`."""
        return _without_positions(self.path)


def differences(released: dict, today: dict) -> list[Difference]:
    """Between two answers. A run that now ends otherwise, with nothing to show, is just that."""
    if released["exit"] != today["exit"] and {released["exit"], today["exit"]} != {0, 1}:
        return [Difference("exit", "changed", released["exit"], today["exit"])]
    return list(_between(released, today, ""))


def _without_positions(path: str) -> str:
    return re.sub(r"\[\d+\]", "[]", path)


def _between(old: Any, new: Any, path: str) -> Iterator[Difference]:
    if old == new and repr(old) == repr(new):  # Python holds True equal to 1
        return
    if _is_text(old) and _is_text(new) and _IS_PROSE.search(re.sub(r"\[[^]]*\]", "[]", path)):
        yield Difference(path, "reworded", old, new)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            inner = f"{path}.{key}" if path else key
            if key in new:
                yield from _between(value, new[key], inner)
            else:
                yield Difference(inner, "lost", value)
    elif isinstance(old, list) and isinstance(new, list):
        key = _KEYED.get(path.rpartition(".")[2])
        if key and all(isinstance(item, dict) and key in item for item in (*old, *new)):
            yield from _by_key(old, new, path, key)
        elif len(old) != len(new):
            yield Difference(f"{path}.length", "changed", len(old), len(new))
        else:
            for at, pair in enumerate(zip(old, new, strict=True)):
                yield from _between(*pair, f"{path}[{at}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield Difference(path, "changed", old, new)


def _is_text(value: Any) -> bool:
    """A sentence, or a list of them, that is not empty."""
    parts = value if isinstance(value, list) else [value]
    return bool(value) and all(isinstance(part, str) for part in parts)


def _by_key(old: list[dict], new: list[dict], path: str, key: str) -> Iterator[Difference]:
    left = list(new)
    for item in old:
        inner = f"{path}[{item[key]}]"
        namesakes = [other for other in left if other[key] == item[key]]
        if not namesakes:
            yield Difference(inner, "lost", item)
            continue
        match = max(namesakes, key=lambda other: other.get("warning") == item.get("warning"))
        left.remove(match)
        yield from _between(item, match, inner)
