"""What a program sees of the library: names, signatures, and results as plain data.

The release is asked what it has. Today's code is then asked for those same attributes, so a
field may become a property, and new ones are never looked at.
"""

import dataclasses
import inspect
import io
import re
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from fractions import Fraction
from functools import cache
from pathlib import Path

import tiebreak

# Of these, only what the manual's page on the library describes is public.
_MOSTLY_PRIVATE = ("Grid", "Terms", "Criterion", "Definition", "Spec")
_DEEPEST = 12


def ask(arguments: list[str], released: dict | None) -> dict:
    """Evaluate one of the calls in `cases`. `released` is None on the release's own side."""
    call, *files = arguments
    like = released.get("result") if released else None
    if call == "names":
        names = tiebreak.__all__
        return {"status": 0, "result": {n: _declared(getattr(tiebreak, n), like, n) for n in names}}
    scope = {name: getattr(tiebreak, name) for name in tiebreak.__all__}
    scope |= {"Fraction": Fraction, "Path": Path, "io": io, "own_criterion": own_criterion}
    try:
        if files:
            scope["file"] = files[0]
            if re.search(r"\bevent\b", call):
                scope["event"] = tiebreak.read(files[0])
        return {"status": 0, "result": _plain(eval(call, scope), like, released is None)}
    except tiebreak.TiebreakError as error:
        kinds = {name: True for name in tiebreak.__all__ if _is_a(error, scope[name])}
        texts = all(isinstance(problem, str) for problem in error.problems)
        return {"status": "refused", "said": str(error)[:400], "error": kinds, "texts": texts}


def own_criterion(event):
    """Register a tie-break as the manual shows, and give all that its grid held."""
    seen = {}
    arrays = "points scores played won drew lost white black ratings opponent_scores unit"

    @tiebreak.criterion("SCALP", "Scalps", cuts=True, aliases=("scalps",), needs=("rounds",))
    def scalps(grid):
        """The scores of the opponents beaten over the board."""
        seen.update({name: getattr(grid, name) for name in arrays.split()})
        seen["of_opponents"] = grid.of_opponents(lambda g: g.ratings)
        return tiebreak.Terms(grid.opponent_scores, unit=grid.unit, counted=grid.won, why="beaten")

    @tiebreak.criterion("WEAK", "Weakness", lower_first=True)
    def weakness(grid):
        """The mean score of the opponents."""
        return tiebreak.Terms(grid.opponent_scores, unit=grid.unit, reduce="mean")

    table = tiebreak.rank(event, "SCALP/C1 WEAK scalps")
    return {"table": table, "why": tiebreak.explain(table, 1, 2), "grid": seen}


def _is_a(error, kind) -> bool:
    return isinstance(kind, type) and isinstance(error, kind)


@cache
def _documented(pages: str) -> set[str]:
    """Every word that the release's manual sets as code."""
    text = "".join(page.read_text("utf-8") for page in Path("manual").glob(pages))
    return set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```pycon.*?```|`[^`\n]+`", text))))


def _public(kind: type, names) -> list[str]:
    """Fields are public, and so is any other attribute that the manual names."""
    if kind.__name__ in _MOSTLY_PRIVATE:
        known = _documented("library.md")
    else:
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        known = {*_documented("*.md"), *getattr(kind, "_fields", ()), *(f.name for f in fields)}
    inherited = {*dir(tuple), *dir(Exception)}
    return [name for name in names if name in known and name[0] != "_" and name not in inherited]


def _plain(value, like, discover: bool, depth: int = 0):
    """`value` as JSON. Unless it is to `discover` the attributes, it takes those of `like`."""

    def inner(item, key):
        try:
            return _plain(item, like[key], discover, depth + 1)
        except (LookupError, TypeError):
            return _plain(item, None, discover, depth + 1)

    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return {str(key): inner(item, str(key)) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(map(str, value))
    if type(value) in (list, tuple):
        last = len(like) - 1 if isinstance(like, list) else 0  # an added item is like the last
        return [inner(item, min(at, last)) for at, item in enumerate(value)]
    if not type(value).__module__.startswith("tiebreak"):
        return "a function" if callable(value) else repr(value)
    if depth > _DEEPEST:
        return "an object"
    names = _public(type(value), dir(value)) if discover else like if type(like) is dict else ()
    found = {}
    for name in names:
        if name != "event" and hasattr(value, name):
            attribute = getattr(value, name)
            found[name] = "a function" if callable(attribute) else inner(attribute, name)
    if isinstance(getattr(value, "event", None), tiebreak.Tournament):
        found["event"] = value.event.name
    if isinstance(value, tiebreak.Standings):
        found["rows"] = inner(list(value), "rows")
    if isinstance(value, tuple) and type(value).__name__ not in _MOSTLY_PRIVATE:
        # A program may unpack it, so it can neither grow nor be reordered.
        found["as a tuple"] = f"{len(value)}: {' '.join(getattr(value, '_fields', ()))}"
    if hasattr(value, "warning") and isinstance(value, Sequence):
        code, text, warning = value
        found["unpacked"] = [code, isinstance(text, str), warning]
    return found


def _declared(thing, released: dict | None, name: str):
    """A function's signature, or a class's with its members."""
    like = None if released is None else released.get(name, {})
    if not isinstance(thing, type):
        return _signature(thing, like) if callable(thing) else {}
    if issubclass(thing, Enum):
        return {"members": {member.name: repr(member.value) for member in thing}}
    found = {"is": {n: True for n in tiebreak.__all__ if getattr(tiebreak, n) in thing.__mro__}}
    if name not in ("Grid", "Standings"):  # a program is given these, and never makes them
        found |= _signature(thing, like, _documented("library.md") if name == "Terms" else None)
    methods = _public(thing, dir(thing)) if like is None else like.get("methods", ())
    found["methods"] = {
        method: _declared(getattr(thing, method), like and like["methods"], method)
        for method in methods
        if inspect.isroutine(getattr(thing, method, None))
    }
    return found


def _signature(function, like: dict | None, only: set[str] | None = None) -> dict:
    """Written so that a compatible signature loses and changes nothing."""
    parameters = inspect.signature(function).parameters.values()
    before = (like or {}).get("parameters", {})
    # Whether `**options` really takes a keyword is seen by the calls that pass it.
    found = dict(before) if any(p.kind is p.VAR_KEYWORD for p in parameters) else {}
    found = {name: facts for name, facts in found.items() if "position" not in facts}
    newly_required = []
    for position, p in enumerate(parameters):
        if p.kind in (p.VAR_KEYWORD, p.VAR_POSITIONAL) or p.name[0] == "_":
            continue
        if p.default is p.empty and like is not None and p.name not in before:
            newly_required.append(p.name)
        if only is None or p.name in only:
            simple = p.default is None or type(p.default) in (str, int, float, bool, tuple)
            facts = {
                "position": position if p.kind is not p.KEYWORD_ONLY else None,
                "by keyword": True if p.kind is not p.POSITIONAL_ONLY else None,
                "default": None if p.default is p.empty else repr(p.default) if simple else "some",
            }
            found[p.name] = {key: fact for key, fact in facts.items() if fact is not None}
    return {"parameters": found, "newly required": " ".join(newly_required)}
