"""Finds every way in which a tournament contradicts itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tiebreak.model.errors import place
from tiebreak.model.limits import MAX_BOARDS, MAX_RATING
from tiebreak.model.results import Entry, Result

if TYPE_CHECKING:
    from tiebreak.model.tournament import Participant, Tournament

# An arbiter may give less than a whole point for a game (0-0, ½-0), but never more.
_POSSIBLE = {
    pair
    for win, draw, loss in (list(Result)[0:3], list(Result)[3:6])
    for sides in ((win, loss), (draw, draw), (draw, loss), (loss, loss))
    for pair in (sides, sides[::-1])
} | {(Result.PLAYING, Result.PLAYING)}

_DID = {
    Result.WIN: "beat",
    Result.DRAW: "drew with",
    Result.LOSS: "lost to",
    Result.FORFEIT_WIN: "won by forfeit against",
    Result.FORFEIT_DRAW: "drew by forfeit with",
    Result.FORFEIT_LOSS: "lost by forfeit to",
    Result.PLAYING: "has no result against",
}
_GOT = {
    Result.WIN: "a win",
    Result.DRAW: "a draw",
    Result.LOSS: "a loss",
    Result.ZERO_BYE: "no game",
    Result.PLAYING: "no result",
}


def contradictions(event: Tournament) -> list[str]:
    """One message for each fault, with its line, participant and round."""
    if not event.participants:
        return [f"{place(event.source)}there are no participants."]
    if event.teams and not 1 <= event.teams.boards <= MAX_BOARDS:
        return [f"{place(event.source)}a match must have from 1 to {MAX_BOARDS} boards."]
    checker = _Checker(event)
    return [
        place(event.source, participant.line) + problem
        for participant in event.participants
        for problem in checker.problems(participant)
    ]


class _Checker:
    def __init__(self, event: Tournament) -> None:
        self.event = event
        self.first = {each.number: each for each in reversed(event.participants)}
        self.rounds_of: dict[int | None, tuple[Entry, ...]] = {
            number: each.entries for number, each in self.first.items()
        }
        self.meetings: dict[tuple[int, int | None], list[Entry]] = {}
        if not event.has_rounds:
            for each in self.first.values():
                for entry in each.entries:
                    self.meetings.setdefault((each.number, entry.opponent), []).append(entry)

    def who(self, participant: Participant) -> str:
        """Start numbers are what a file's cells hold; without them only a name helps."""
        if self.event.has_start_numbers:
            return f"{self.event.noun} {participant.number}"
        return participant.name

    def when(self, slot: int) -> str:
        return f" in round {slot + 1}" if self.event.has_rounds else ""

    def doubtful(self, own: Participant) -> Iterable[tuple[int, Entry]]:
        """The rounds that need a closer look. Most are plain games that both sides agree on."""
        if not self.event.has_rounds:
            return enumerate(own.entries)
        number, rounds_of = own.number, self.rounds_of
        return [
            (slot, entry)
            for slot, entry in enumerate(own.entries)
            if not (
                slot < len(replies := rounds_of.get(entry.opponent, ()))
                and (reply := replies[slot]).opponent == number
                and entry.colour is not reply.colour
                and (entry.result, reply.result) in _POSSIBLE
            )
        ]

    def problems(self, own: Participant) -> Iterator[str]:
        number, first = own.number, self.first
        if first[number] is not own:
            also = f", as on line {first[number].line}" if first[number].line else ""
            yield (
                f"{self.event.noun} {number} is listed twice{also}. "
                "Remove one of the two, or give it its own number."
            )
            return
        if own.rating is not None and not 0 < own.rating <= MAX_RATING:
            yield (
                f"{self.who(own)} is rated {own.rating}. "
                f"Give a rating from 1 to {MAX_RATING}, or none."
            )
        seen: dict[int, int] = {}
        for slot, entry in self.doubtful(own):
            other = None if entry.opponent is None else first.get(entry.opponent)
            if other is None or other is own or entry.result not in _DID:
                yield from self.unpaired(own, slot, entry)
                continue
            if self.event.has_rounds:
                reply = other.entry(slot + 1)
            else:
                meeting = seen[other.number] = seen.get(other.number, -1) + 1
                replies = self.meetings.get((other.number, number), [])
                reply = replies[meeting] if meeting < len(replies) else other.entry(0)
            if reply.opponent != number or number < other.number:
                problem = self.disagreement(own, other, slot, entry, reply)
                if problem:
                    yield problem

    def unpaired(self, own: Participant, slot: int, entry: Entry) -> Iterator[str]:
        noun, result, opponent = self.event.noun, entry.result, entry.opponent
        if opponent is None:
            if result.is_game or result is Result.PLAYING:
                yield (
                    f"{self.who(own)} has a game with no opponent{self.when(slot)}. "
                    "Name the opponent, or enter a bye."
                )
        elif opponent == own.number:
            yield (
                f"{self.who(own)} is paired with themselves{self.when(slot)}. Correct the opponent."
            )
        elif result.is_bye:
            yield (
                f"{self.who(own)} has both a bye and an opponent{self.when(slot)}. "
                "Remove one of the two."
            )
        else:
            yield (
                f"{self.who(own)} met {noun} {opponent}{self.when(slot)}, who is not listed. "
                "Correct the number, or check that the file is not cut short."
            )

    def disagreement(
        self, own: Participant, other: Participant, slot: int, entry: Entry, reply: Entry
    ) -> str:
        if reply.opponent != own.number and reply.opponent is not None:
            says = f"a game against {self.event.noun} {reply.opponent}"
        elif (entry.result, reply.result) not in _POSSIBLE:
            says = _GOT.get(reply.result, f"a {reply.result.words}")
        elif reply.opponent is None:
            says = "no opponent"
        elif entry.colour and entry.colour is reply.colour and not entry.result.is_forfeit:
            says = f"{entry.colour.title()} too"
        else:
            return ""
        gives = f"line {other.line} gives" if other.line else "the other side gives"
        return (
            f"{self.who(own)} {_DID[entry.result]} {self.who(other)}{self.when(slot)}, "
            f"but {gives} {self.who(other)} {says}. Correct one of the two."
        )
