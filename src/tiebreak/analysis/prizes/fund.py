"""The prizes on offer, and who each list of them is for."""

from datetime import date
from typing import Any, Literal, NamedTuple

from tiebreak.model.errors import TiebreakError
from tiebreak.model.messages import FundKey, Message, Phrase, Place
from tiebreak.model.notes import Note
from tiebreak.model.words import ordinal

Names = tuple[int | str, ...]  # start numbers, names or parts of names


class Category(NamedTuple):
    """One list of prizes. The places are the category with no name and no conditions."""

    name: str = ""
    prizes: tuple[int, ...] = ()  # in cents, largest first
    trophies: tuple[str, ...] = ()
    rating_from: int | None = None
    rating_under: int | None = None
    unrated: bool | None = None
    age_from: int | None = None
    age_under: int | None = None
    age_on: date | None = None
    sex: str | None = None
    federation: tuple[str, ...] = ()
    club: tuple[str, ...] = ()
    grade: tuple[int, ...] = ()
    board: int | Literal["any"] | None = None
    min_games: int | None = None
    include: Names = ()
    exclude: Names = ()
    if_unknown: str | None = None  # `include` or `exclude`
    limit: int | None = None  # the most cash that a member may win from any list, in cents
    qualifies: bool = False  # its `trophies` are qualifying places, which go beside real ones
    for_each: Literal["board", "grade"] | None = None  # it stands for one list for each
    table: str = ""  # where its keys stand in the prize file

    def key(self, name: str, value: object = None, like: str = "") -> FundKey:
        """One of its keys, for a message to point to."""
        return FundKey(name, value, like, self.table)

    @property
    def has_conditions(self) -> bool:
        """Without any, a category that has `include` is for just those."""
        limits = (self.rating_from, self.rating_under, self.age_from, self.age_under)
        facts = (self.unrated, self.sex, self.min_games, *limits)
        limited = any(fact is not None for fact in facts)
        listed = self.federation or self.club or self.grade or self.for_each
        return limited or bool(listed) or isinstance(self.board, int)

    def title(self, place: int) -> str:
        """`2nd place`, `1st Junior`, or just `Junior` where there is one prize."""
        if self.name and max(len(self.prizes), len(self.trophies)) == 1:
            return self.name
        return f"{ordinal(place)} {self.name or 'place'}"

    def trophy(self, index: int) -> str:
        """A trophy that was only counted is called after its place."""
        if self.qualifies:
            return f"{self.title(index + 1) if self.name else ordinal(index + 1)} qualifier"
        return self.trophies[index] or self.title(index + 1)


class ClubPrizes(NamedTuple):
    """Prizes for clubs or schools, on the `best` few scores of each. Names here are of clubs."""

    best: int
    minimum: int
    categories: tuple[Category, ...]
    exclude: Names = ()
    play_off: Names = ()


class Fund(NamedTuple):
    """`categories` starts with the places. Their order settles which of two equal prizes goes."""

    categories: tuple[Category, ...]
    currency: str = ""
    declined: Names = ()
    exclude: Names = ()
    play_off: Names = ()
    qualified: Names = ()
    clubs: ClubPrizes | None = None
    one_trophy_each: bool = True
    hort_shares: str = "all"
    board_tiebreaks: str | None = None
    accept: tuple[str, ...] = ()
    source: str = ""
    notes: tuple[Note, ...] = ()

    @property
    def lists(self) -> tuple[Category, ...]:
        """The categories, and those of the clubs."""
        return (*self.categories, *(self.clubs.categories if self.clubs else ()))


class Faults(list[Message]):
    """All that is wrong with one fund, so that it can be reported at once."""

    def __init__(self, source: str) -> None:
        self.at = Place(source or "The fund")

    def add(self, code: str, sentence: str, **facts: Any) -> None:
        """One more fault."""
        self.append(Message(code, sentence, at=self.at, **facts))

    def quote(self, error: TiebreakError, category: str | int, key: FundKey | None) -> None:
        """An error in one value, after the category and the key under which it stands."""
        (cause,) = error.messages
        said = Phrase(cause.sentence, **cause.facts)
        sentence = "{category:?in category {category!r}, |}{key:?{key}: |}{cause}"
        self.add(cause.code, sentence, remedy=cause.remedy, category=category, key=key, cause=said)
