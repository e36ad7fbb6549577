"""What we tell the user, as data. A front end turns it into words, and no code reads those.

A sentence is one literal template, so that it can be translated whole:

    {name}                      a fact; a list reads `a, b and c`, and a `Fraction` `2.5`
    {name!r}  {size:,}          as in `str.format`
    {names:3}  {names:or}       at most three of a list; all of it, with `or` (or `and`)
    {games:# game|# games}      by a number, or by the length of a list, which `#` stands for
    {round:? in round {round}|} by whether a fact is given
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from tiebreak.model.words import capitalised, figure, listed


class Place(NamedTuple):
    """Where in which file. In a workbook, `line` is the row."""

    source: str = ""
    line: int | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.source, f"line {self.line}" if self.line else "")))


@dataclass(frozen=True)
class Setting:
    """One of the settings, by its name in the record, and perhaps the value to give it."""

    name: str
    value: object = None


@dataclass(frozen=True)
class Command:
    """Another of our commands."""

    name: str


@dataclass(frozen=True)
class FundKey:
    """A key of the prize file, at its top or in a `table`: `clubs`, `boards`, `category.0`.

    `value` is an answer that could be given as it stands. `like` only shows the form of one.
    """

    name: str
    value: object = None
    like: str = ""
    table: str = ""

    @property
    def written(self) -> str:
        """As in the file, whose values are written as JSON's are."""
        from json import dumps  # which most commands do without

        value = self.like if self.value is None else dumps(self.value, ensure_ascii=False)
        return f"{self.name} = {value}" if value else self.name


@dataclass(frozen=True)
class Typed:
    """A line for a terminal or for Python. The page and a report have no use for it."""

    name: str

    @property
    def written(self) -> str:
        """Set apart from the sentence."""
        return f"`{self.name}`"


@dataclass(frozen=True)
class Action:
    """A button, by its `name`: it gives the `settings` their values, and opens `command`."""

    name: str
    settings: tuple[Setting, ...]
    command: str = ""


Pointer = Setting | Command | FundKey | Typed | Action
# How one front end names a setting or a command. None if it does not offer that one.
Wording = Callable[[Pointer], str | None]


def for_readers(pointer: Pointer) -> None:
    """The wording of a published report, whose reader can change nothing."""


_IN_PYTHON = {
    "input_format": "format",
    "club_list": "clubs",
    "club_minimum": "minimum",
    "list": "criteria",
}


def in_python(pointer: Pointer) -> str | None:
    """The library's wording: `trust='results'`, `tiebreak.compare()`."""
    if isinstance(pointer, Action):
        return None
    if isinstance(pointer, FundKey | Typed):
        return pointer.written
    name = _IN_PYTHON.get(pointer.name, pointer.name)
    if isinstance(pointer, Command):
        return f"`tiebreak.{name}()`"
    if name == "set":
        return "`with_result()`" + f" for {pointer.value}" * (pointer.value is not None)
    return f"`{name}=`" if pointer.value is None else f"`{name}={pointer.value!r}`"


class Remedy:
    """A way out that is a setting. Each `{}` is the next one named; facts go by their names.

    A front end with buttons shows the `actions`, if there are any, in place of the sentence.
    """

    def __init__(
        self, sentence: str, *pointers: str | Pointer, actions: Iterable[Action] = ()
    ) -> None:
        self.sentence, self.actions = sentence, tuple(actions)
        self.pointers = tuple(Setting(p) if isinstance(p, str) else p for p in pointers)


class Phrase:
    """A template with its facts. Alone, it is one item of a list: `Ann v Bob (round 3)`."""

    def __init__(self, sentence: str, /, **facts: Any) -> None:
        self.sentence = sentence
        self.facts: Mapping[str, Any] = facts

    def pieces(self, wording: Wording) -> Iterator[str | Pointer]:
        """The text, in which the settings that it names are still to be worded."""
        return _fill(self.sentence, self.facts, wording) if self.facts else iter([self.sentence])

    def words(self, wording: Wording = for_readers) -> str:
        """The text for one front end."""
        return "".join(
            piece if isinstance(piece, str) else wording(piece) or piece.name.replace("_", " ")
            for piece in self.pieces(wording)
        )


class Message(Phrase):
    """Whole sentences under a stable `code`. One that has a place opens in lower case."""

    def __init__(
        self,
        code: str,
        sentence: str,
        /,
        *,
        at: Place | None = None,
        remedy: Remedy | None = None,
        **facts: Any,
    ) -> None:
        super().__init__(sentence, **facts)
        self._code, self.place, self.remedy = code, at, remedy

    @property
    def code(self) -> str:
        """What programs go by."""
        return self._code

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Those that would mend it, or mend a message that it quotes."""
        quoted = (fact.settings for fact in self.facts.values() if isinstance(fact, Message))
        own = self.remedy.pointers if self.remedy else ()
        return (*(s for each in quoted for s in each), *(p for p in own if isinstance(p, Setting)))

    def placed(self, at: Place | None) -> "Message":
        """The same, said of another place."""
        return Message(self.code, self.sentence, at=at, remedy=self.remedy, **self.facts)

    def pieces(self, wording: Wording) -> Iterator[str | Pointer]:
        """The place, the sentences, and the remedy if this front end offers all that it names."""
        said = super().pieces(wording)
        if self.place and str(self.place):
            yield f"{self.place}: "
        elif self.sentence[:1].islower() and self.code:
            yield capitalised(str(next(said)))
        yield from said
        if not self.remedy:
            return
        if actions := list(filter(wording, self.remedy.actions)):
            yield from (piece for action in actions for piece in (" ", action))
        elif all(map(wording, self.remedy.pointers)):
            yield " "
            yield from _fill(self.remedy.sentence, self.facts, wording, iter(self.remedy.pointers))

    def __repr__(self) -> str:
        return f"<Message {self.code}: {self.words(in_python)}>"


def _fill(
    sentence: str,
    facts: Mapping[str, Any],
    wording: Wording,
    pointers: Iterator[Pointer] | None = None,
) -> Iterator[str | Pointer]:
    for literal, name, form, quoted in _parsed(sentence):
        yield literal
        if name is None:
            continue
        fact = next(pointers) if pointers and not name else facts[name]
        if form and "|" in form:
            yield from _fill(_chosen(form, fact), facts, wording, pointers)
        elif isinstance(fact, Pointer) or (type(fact) is str and not (form or quoted)):
            yield fact
        elif isinstance(fact, Phrase):
            yield from fact.pieces(wording)
        else:
            yield repr(fact) if quoted else _written(fact, form or "", wording)


@cache
def _parsed(sentence: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(sentence))


@cache
def _sides(form: str) -> tuple[str, str]:
    """Those of `a|b`. Either may hold choices of its own."""
    bar = next(
        at
        for at, sign in enumerate(form)
        if sign == "|" and form.count("{", 0, at) == form.count("}", 0, at)
    )
    return form[:bar], form[bar + 1 :]


def _chosen(form: str, fact: Any) -> str:
    first, second = _sides(form)
    if first.startswith("?"):
        return first[1:] if fact else second
    count = len(fact) if isinstance(fact, list | tuple) else fact
    return (first if count == 1 else second).replace("#", figure(count))


def _written(fact: Any, form: str, wording: Wording) -> str:
    if isinstance(fact, Phrase):
        return fact.words(wording)
    if type(fact) in (list, tuple):
        most = int(form) if form.isdecimal() else len(fact) if form else 8
        shown = [_written(item, "", wording) for item in fact[:most]]
        return listed([*shown, *[""] * (len(fact) - most)], most, "or" if form == "or" else "and")
    return figure(fact) if isinstance(fact, Fraction) else format(fact, form)
