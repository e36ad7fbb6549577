"""Works out who is who, when each game names its players anew."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, Literal, NamedTuple

from tiebreak.model.limits import check_size
from tiebreak.model.messages import Message, Phrase, Place, Remedy
from tiebreak.model.names import alphabetical, name_key
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant import Participant

FACTS = ("rating", "title", "federation", "fide_id", "sex", "born", "club")


class Side(NamedTuple):
    """What one game says of one of its players, or one match of a team."""

    name: str
    number: int | None = None
    rating: int | None = None
    title: str | None = None
    federation: str | None = None
    fide_id: int | None = None
    sex: Literal["m", "f"] | None = None
    born: date | int | None = None
    club: str | None = None
    other_id: str | None = None  # such as a national one; it only tells people apart

    @property
    def ids(self) -> list[int | str]:
        """The ids that are given. FIDE's is a number and the other a text, so they never clash."""
        return [each for each in (self.fide_id, self.other_id) if each]

    @property
    def label(self) -> str | Phrase:
        """What a message calls them."""
        return self.name or Phrase("no. {number}", number=self.number or self.fide_id)


def spelling(name: str) -> str:
    """The same for names that differ only in letter case, blanks, commas and full stops."""
    return re.sub(r"[\s,.]", "", unicodedata.normalize("NFKC", name).casefold())


class Roster:
    """The participants behind the sides: known by start number, else by id, else by name.

    `uses` counts each different side, earliest round first. `lines` has the line it is first on.
    """

    def __init__(
        self, uses: Counter[Side], lines: Mapping[Side, int | None], teams: bool, source: str
    ) -> None:
        self.lines, self.uses, self.teams, self.source = lines, uses, teams, source
        self.problems: list[Message] = []
        people = self._people()
        self.numbered = all(sides[0].number for sides in people)
        named = [(self._name(sides), sides) for sides in people]
        # Alphabetical, so that a number does not depend on the order of the rows.
        named.sort(key=lambda each: (alphabetical(each[0]), _order(each[1][0])))
        self.participants: list[Participant] = []
        self.numbers: dict[Side, int] = {}
        for row, (name, sides) in enumerate(named, 1):
            number = (self.numbered and sides[0].number) or row
            self.numbers.update(dict.fromkeys(sides, number))
            facts: dict[str, Any] = {}
            for side in reversed(sides):  # the earliest that gives a fact has the last word
                facts |= {fact: told for fact in FACTS if (told := getattr(side, fact))}
            self.participants.append(Participant(number, name, line=lines[sides[0]], **facts))
        self.notes = [*self._notes([(name, sides) for name, sides in named if len(sides) > 1])]
        if not self.numbered and any(sides[0].number for sides in people):
            told = "No start number is given for {names}, so none of them is used."
            missing = [name for name, sides in named if not sides[0].number]
            self.notes.append(Note("start-numbers-incomplete", told, names=missing))

    def _people(self) -> list[list[Side]]:
        people: list[list[Side]] = []
        by_number: dict[int, int] = {}
        by_id: dict[int | str, int] = {}
        by_name: dict[str, dict[int, None]] = {}
        for side in sorted(self.uses, key=lambda side: (not side.number, not side.ids)):
            namesakes = by_name.setdefault(spelling(side.name), {})
            if side.number:
                found = by_number.setdefault(side.number, len(people))
            elif known := [by_id[each] for each in side.ids if each in by_id]:
                found = known[0]
            else:
                found = next(iter(namesakes), len(people))
                if side.ids and found < len(people) and people[found][0].ids:
                    found = len(people)
                elif len(namesakes) > 1:
                    told = "two {teams:?teams|players} are called {name}. Give the id."
                    self._refuse(side, "namesakes-need-id", told, teams=self.teams)
            if found == len(people):
                people.append([])
                check_size(len(people), 0, self.source)
            elif side.number:
                self._check_name(side, people[found][0])
            people[found].append(side)
            namesakes[found] = None
            for each in side.ids:
                by_id.setdefault(each, found)
        return people

    def _check_name(self, side: Side, first: Side) -> None:
        alike = any(key(side.name) == key(first.name) for key in (spelling, name_key))
        if side.name and first.name and not alike:
            told = (
                "number {number} is {name} here, but {other} on line {line}. "
                "Correct the number or the name."
            )
            self._refuse(side, "number-shared", told, other=first.name, line=self.lines[first])

    def _refuse(self, side: Side, code: str, sentence: str, **facts: Any) -> None:
        at = Place(self.source, self.lines[side])
        fault = Message(code, sentence, at=at, name=side.name, number=side.number, **facts)
        self.problems.append(fault)

    def _name(self, sides: list[Side]) -> str:
        """The commonest spelling."""
        if len(sides) == 1 and sides[0].name:
            return sides[0].name
        counts: Counter[str] = Counter()
        for side in sides:
            counts[side.name] += self.uses[side] if side.name else 0
        name = min(counts, key=lambda n: (-counts[n], n.isupper() or n.islower(), -len(n), n))
        return name or f"{'Team' if self.teams else 'Player'} {sides[0].number or sides[0].ids[0]}"

    def _notes(self, named: list[tuple[str, list[Side]]]) -> Iterator[Note]:
        if spellings := [names for _, sides in named if len(names := _told(sides, "name")) > 1]:
            yield Note(
                "spellings-joined",
                "These spellings are taken as one {teams:?team|player} each, since they share an "
                "id or differ only in letter case and spacing: {spellings}.",
                warning=any(map(_share_no_word, spellings)),
                teams=self.teams,
                spellings=[" = ".join(map(repr, names[:4])) for names in spellings],
            )
        if names := _varying(named, "rating"):
            told = "The rating differs between games, and the first is used: {names}."
            remedy, affects = Remedy("{} supplies others.", "ratings"), Affects.RATINGS
            yield Note("ratings-vary", told, True, affects=affects, remedy=remedy, names=names)
        if names := _varying(named, "club"):
            told = "The club differs between games, and the first is used: {names}."
            yield Note("clubs-vary", told, True, affects=Affects.CLUBS, names=names)


def _varying(named: list[tuple[str, list[Side]]], fact: str) -> list[Phrase]:
    return [
        Phrase("{name} ({first})", name=name, first=told[0])
        for name, sides in named
        if len(told := _told(sides, fact)) > 1
    ]


def _order(side: Side) -> tuple[str, int]:
    """Two people of one name are numbered in the order of their ids."""
    return (side.other_id or "").zfill(12), side.fide_id or 0


def _told(sides: list[Side], fact: str) -> list[Any]:
    """The different values given for one fact."""
    return list(dict.fromkeys(value for side in sides if (value := getattr(side, fact))))


def _share_no_word(names: list[str]) -> bool:
    words = set(name_key(names[0]).split())
    return any(
        spelling(name) != spelling(names[0]) and words.isdisjoint(name_key(name).split())
        for name in names
    )
