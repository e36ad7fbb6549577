"""Lists, looks up and registers criteria."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from tiebreak.engine.criterion import Criterion, Fact, Formula, Splitter, Tiebreak
from tiebreak.engine.dependence import UNDECLARED
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Command, Message, Remedy
from tiebreak.rules.codes import PRESETS, SHORTHANDS, Modifiers, plain_name, read_code

ENTRY_POINT_GROUP = "tiebreak.criteria"
_FAMILIES = """encounter results opponents ratings team_scores boards recursive swiss_manager
us_chess papi chesspairing"""
_FACTS: tuple[Fact, ...] = ("rounds", "colours", "start numbers", "ratings", "teams", "boards")

_by_name: dict[str, Criterion] = {}
_variants: dict[tuple[str, str], Criterion] = {}

F = TypeVar("F", bound=Formula)
Function = TypeVar("Function", bound=Formula | Splitter)


def criterion(
    code: str,
    name: str,
    *,
    cuts: bool = False,
    lower_first: bool = False,
    needs: Iterable[Fact] = (),
    aliases: Iterable[str] = (),
) -> Callable[[F], F]:
    """Register a function from `Grid` to `Terms`. Its docstring says what it counts.

    A second paragraph of the docstring says what it rewards and when to choose it. With `cuts`
    it takes `/C1` and `/M1`. Without something it `needs`, it is refused by name.
    """
    _load_built_in()
    needs, aliases = tuple(needs), tuple(aliases)
    if not all(re.fullmatch(r"[A-Za-z][\w-]*", each) for each in (code, *aliases)):
        sentence = "{name!r} and its aliases may hold only letters, digits, _ and -."
        raise UsageError(Message("bad-criterion-name", sentence, name=code))
    if taken := next(filter(_means_something, (code, *aliases)), None):
        raise _taken(taken)
    if unknown := [fact for fact in needs if fact not in _FACTS]:
        sentence = "A criterion cannot need {fact!r}, only {known}."
        raise UsageError(Message("unknown-need", sentence, fact=unknown[0], known=_FACTS))
    options = "S" + "CM" * cuts + "U" * ("ratings" in needs)
    return define(
        code.upper(), name, options=options, needs=needs, aliases=aliases, lower_first=lower_first
    )


def _taken(name: str) -> UsageError:
    sentence = "A tie-break is already called {name!r}. Choose another code."
    return UsageError(Message("criterion-name-taken", sentence, name=name))


def _means_something(name: str) -> bool:
    """A new name must not hide a code with modifiers, such as `BH-C1`, nor the column of lots."""
    try:
        return name.upper() == "LOTS" or read_code(name, _by_name).name is not None
    except UsageError:
        return False


def define(
    code: str, name: str = "", *, splits: bool = False, rules: str | None = None, **facts: Any
) -> Callable[[Function], Function]:
    """Register a criterion, or with `rules`, that rulebook's own meaning of an existing code.

    Such a meaning inherits the name and the other facts, except the article and `rises_with`.
    """

    def register(function: Function) -> Function:
        summary, _, advice = (function.__doc__ or "").strip().partition("\n\n")
        new: dict[str, Any] = {"article": "", "rises_with": UNDECLARED, **facts}
        new["formula"], new["splitter"] = (None, function) if splits else (function, None)
        texts = {"summary": " ".join(summary.split()), "advice": " ".join(advice.split())}
        new |= {field: text for field, text in texts.items() if text}
        if rules:
            usual = _by_name[plain_name(code)]
            _variants[rules, code] = usual._replace(name=name or usual.name, **new)
        else:
            new.setdefault("aliases", getattr(function, "aliases", ()))
            _add(Criterion(code, name, **new))
        return function

    return register


def also_called(*names: str) -> Callable[[Function], Function]:
    """Beneath `define`: the other names under which a list may ask for the criterion."""

    def mark(function: Function) -> Function:
        vars(function)["aliases"] = names
        return function

    return mark


def _add(new: Criterion) -> None:
    names = [plain_name(name) for name in (new.code, *new.aliases)]
    for name in names:
        if name in _by_name or name in SHORTHANDS or name in PRESETS:
            raise _taken(name)
    _by_name.update(dict.fromkeys(names, new))


@cache
def _load_built_in() -> None:
    for family in _FAMILIES.split():
        import_module(f"tiebreak.engine.criteria.{family}")


@cache
def _load_installed() -> tuple[Message, ...]:
    """Import other packages' criteria, and say which failed. Scanning for them is slow."""
    from importlib.metadata import entry_points

    failures = []
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:  # somebody else's code must not stop a ranking
            sentence = "The plug-in {name!r} did not load: {cause}"
            failures.append(Message("plug-in-failed", sentence, name=entry.name, cause=error))
    return tuple(failures)


def criteria() -> tuple[Tiebreak, ...]:
    """Every criterion, built-in, installed or registered, without modifiers."""
    _load_built_in()
    _load_installed()
    by_code = {each.code: each for each in _by_name.values()}
    return tuple(Tiebreak(each, Modifiers(), None) for each in by_code.values())


def loaded() -> Mapping[str, Criterion]:
    """The criteria by each of their names, without the slow scan for installed ones."""
    _load_built_in()
    return _by_name


def own_meaning(rules: str, code: str) -> Criterion | None:
    """The criterion that a rulebook puts in the place of `code`, if any."""
    _load_built_in()
    return _variants.get((rules, code))


def lookup(code: str) -> Tiebreak:
    """The tie-break with this code or everyday name, such as `BH-C1` or `buchholz-cut1`."""
    _load_built_in()
    try:
        return _read(code)
    except UsageError:
        failures = _load_installed()
    try:
        return _read(code)
    except UsageError as error:
        raise UsageError([*error.messages, *failures]) from None


def _read(text: str) -> Tiebreak:
    name, modifiers, rules = read_code(text, _by_name)
    if name is None and plain_name(text).startswith("other-"):  # TRF's home-made criteria
        name, modifiers, rules = read_code(text.strip()[len("other-") :], _by_name)
    if name is None:
        sentence = "Unknown tie-break {typed!r}.{nearest:? Did you mean {nearest}?|}"
        remedy, typed = Remedy("{} shows them all.", Command("list")), text[:60]
        raise UsageError(
            Message(
                "unknown-tiebreak", sentence, remedy=remedy, typed=typed, nearest=_nearest(typed)
            )
        )
    found = _by_name[name]
    asked = [f"/{code}" for code, _ in modifiers.options() if code[0] not in found.options]
    if found.formula and "/R" in asked:
        asked.remove("/R")
    if modifiers.score and "S" not in found.options:
        asked.append(f":{modifiers.score}")
    if asked:
        sentence = "{typed}: {name} does not take {modifiers}. Leave it out."
        raise UsageError(
            Message("modifier-not-taken", sentence, typed=text, name=found.name, modifiers=asked)
        )
    return Tiebreak(found, modifiers, rules)


def _nearest(text: str) -> str | None:
    from difflib import get_close_matches

    spellings = {name: name for name in (*_by_name, *SHORTHANDS, *PRESETS)}
    for name, each in _by_name.items():
        shown = each.code if name == plain_name(each.code) else name
        spellings[name] = shown
        if "C" in each.options:
            spellings |= {f"{name}/c{n}": f"{shown}/C{n}" for n in (1, 2)}
    plain = plain_name(text)
    swapped = [name for name in spellings if sorted(name) == sorted(plain)]
    near = swapped or get_close_matches(plain, spellings, n=1, cutoff=0.5)
    return spellings[near[0]] if near else None
