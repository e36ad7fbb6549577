"""Works out who is who, when each game names its players anew."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import Any, Literal, NamedTuple

from tiebreak.model.errors import place
from tiebreak.model.limits import check_size
from tiebreak.model.names import alphabetical, name_key
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Participant
from tiebreak.model.words import listed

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
        """The FIDE id, a number, and any other, a text."""
        return [each for each in (self.fide_id, self.other_id) if each]


def spelling(name: str) -> str:
    """The same for names that differ only in letter case, blanks, commas and full stops."""
    return re.sub(r"[\s,.]", "", unicodedata.normalize("NFKC", name).casefold())


class Roster:
    """The participants behind the sides: known by start number, else by id, else by name.

    `lines` holds each different side, earliest round first, with the line it is first on.
    """

    def __init__(
        self, lines: Mapping[Side, int | None], uses: Counter[Side], noun: str, source: str
    ) -> None:
        self.lines, self.uses, self.noun, self.source = lines, uses, noun, source
        self.problems: list[str] = []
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
            facts: dict[str, Any] = {fact: next(iter(_told(sides, fact)), None) for fact in FACTS}
            self.participants.append(Participant(number, name, line=lines[sides[0]], **facts))
        self.notes = self._notes([(name, sides) for name, sides in named if len(sides) > 1])
        if not self.numbered and any(sides[0].number for sides in people):
            missing = listed(name for name, sides in named if not sides[0].number)
            text = f"No start number is given for {missing}, so none of them is used."
            self.notes.append(Note("start-numbers-incomplete", text))

    def _people(self) -> list[list[Side]]:
        people: list[list[Side]] = []
        by_number: dict[int, int] = {}
        by_id: dict[int | str, int] = {}
        by_name: dict[str, dict[int, None]] = {}
        for side in sorted(self.lines, key=lambda side: (not side.number, not side.ids)):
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
                    self._refuse(side, f"two {self.noun}s are called {side.name}. Give the id.")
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
            self._refuse(
                side,
                f"number {side.number} is {side.name} here, but {first.name} on line "
                f"{self.lines[first]}. Correct the number or the name.",
            )

    def _refuse(self, side: Side, problem: str) -> None:
        self.problems.append(place(self.source, self.lines[side]) + problem)

    def _name(self, sides: list[Side]) -> str:
        """The commonest spelling."""
        counts: Counter[str] = Counter()
        for side in sides:
            counts[side.name] += self.uses[side] if side.name else 0
        name = min(counts, key=lambda n: (-counts[n], n.isupper() or n.islower(), -len(n), n))
        return name or f"{self.noun.title()} {sides[0].number or sides[0].ids[0]}"

    def _notes(self, named: list[tuple[str, list[Side]]]) -> list[Note]:
        notes = []
        spellings = [names for _, sides in named if len(names := _told(sides, "name")) > 1]
        if spellings:
            joined = listed(" = ".join(map(repr, names[:4])) for names in spellings)
            doubtful = any(_share_no_word(names) for names in spellings)
            text = (
                f"These spellings are taken as one {self.noun} each, since they share an id or "
                f"differ only in letter case and spacing: {joined}."
            )
            notes.append(Note("spellings-joined", text, doubtful))
        for fact, code in (("rating", "ratings-vary"), ("club", "clubs-vary")):
            varying = [
                f"{name} ({told[0]})"
                for name, sides in named
                if len(told := _told(sides, fact)) > 1
            ]
            if varying:
                text = (
                    f"The {fact} differs between games, and the first is used: {listed(varying)}."
                )
                text += " --ratings supplies others." if fact == "rating" else ""
                notes.append(Note(code, text, warning=True))
        return notes


def _order(side: Side) -> tuple[str, int]:
    """Of namesakes."""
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
