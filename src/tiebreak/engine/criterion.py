"""A criterion, and a tie-break: a criterion with its modifiers and rulebook."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.dependence import UNDECLARED, Traits
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step
from tiebreak.engine.terms import Terms
from tiebreak.model.messages import Phrase
from tiebreak.model.tournament import Score
from tiebreak.rules.codes import Modifiers

Formula = Callable[[Grid], Terms]
Splitter = Callable[[Grid, Ints, Mask], Iterator[Step]]
Fact = Literal["rounds", "colours", "start numbers", "ratings", "some ratings", "teams", "boards"]


class Criterion(NamedTuple):
    """It has a `formula` that gives terms, or a `splitter` that orders those who are level."""

    code: str
    name: str
    summary: str = ""
    advice: str = ""
    article: str = ""
    type: str = ""
    formula: Formula | None = None
    splitter: Splitter | None = None
    options: str = ""  # the letters of the modifiers it takes; S for :MP and :GP
    needs: tuple[Fact, ...] = ()
    lower_first: bool = False
    aliases: tuple[str, ...] = ()
    home: str | None = None  # the rulebook it is computed under, whatever the event's
    rises_with: Traits = UNDECLARED  # what the outlook may assume
    only_if_level_on: Score | None = None  # it orders only a group that is level on this score
    score: Literal["primary", "secondary", "MP", "GP"] | None = None  # if it is just a score
    running_total: bool = False  # a term is the score so far, and belongs to no one game
    rates_opponents: bool = False  # it goes by the opponents' ratings (Art. 10.1 to 10.5)
    swiss_only: bool = False  # Art. 8 bars it from round robins
    usual_cuts: tuple[str, ...] = ()  # those worth offering, such as `C1`
    printed_as: tuple[str, ...] = ()  # other codes under whose name tables often print it
    often_reversed: bool = False  # tables rank by it in either direction, without saying which
    tolerance: float = 0  # how far a right printed value may lie from ours, where methods differ
    doubts: Callable[[Grid], Iterable[Phrase]] | None = None  # why its values may mislead here

    @property
    def is_lots(self) -> bool:
        """Whether it is the drawing of lots, which no list can name."""
        return self.code == "LOTS"

    @property
    def terms_are(self) -> Literal["round", "opponent", "term"]:
        """What one term stands for, and so what a cut leaves out."""
        if self.running_total:
            return "round"
        return "opponent" if {"C", "D"} & set(self.type) else "term"


class Tiebreak:
    """A criterion with its modifiers, as `lookup` and `criteria` give it."""

    def __init__(self, criterion: Criterion, modifiers: Modifiers, rules: str | None) -> None:
        self.criterion, self.modifiers = criterion, modifiers
        self.rules = rules  # the rulebook that the code itself names
        self.summary, self.advice = criterion.summary, criterion.advice
        self.article, self.type = criterion.article, criterion.type

    @property
    def code(self) -> str:
        """The canonical spelling, such as `BH:MP/C1@fide-2024`."""
        score = f":{self.modifiers.score}" if self.modifiers.score else ""
        options = "".join(f"/{code}" for code, _ in self.modifiers.options())
        return self.criterion.code + score + options + (f"@{self.rules}" if self.rules else "")

    @cached_property
    def name(self) -> str:
        """In words, such as `Buchholz Cut-1`."""
        options = self.modifiers.options()
        name = " ".join([self.criterion.name, *(w for code, w in options if code[0] in "CM")])
        rest = [words for code, words in options if code[0] not in "CM"]
        if self.modifiers.score:
            rest.insert(0, "match points" if self.modifiers.score == "MP" else "game points")
        return f"{name} ({', '.join(rest)})" if rest else name

    @property
    def kind(self) -> Literal["value", "place"]:
        """A `place` is the place within the group that was level, and 0 if nothing was split."""
        return "place" if self.criterion.splitter else "value"

    @property
    def lower_first(self) -> bool:
        """Whether the smaller value ranks higher."""
        return self.kind == "place" or self.criterion.lower_first != self.modifiers.reverse

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiebreak) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"<Tiebreak {self.code}: {self.name}>"
