"""Finds every way in which a tournament contradicts itself."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tiebreak.model.limits import MAX_BOARDS, MAX_RATING
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.participant import Participant
from tiebreak.model.results import Colour, Entry, Result

# An arbiter may give less than a whole point for a game (0-0, ½-0), but never more.
_POSSIBLE = {
    pair
    for win, draw, loss in (list(Result)[0:3], list(Result)[3:6])
    for sides in ((win, loss), (draw, draw), (draw, loss), (loss, loss))
    for pair in (sides, sides[::-1])
} | {(Result.PLAYING, Result.PLAYING)}

# The two clauses of a disagreement: what one side's entry says, and what the other's gives.
_DID = {
    Result.WIN: "{own} beat {other}",
    Result.DRAW: "{own} drew with {other}",
    Result.LOSS: "{own} lost to {other}",
    Result.FORFEIT_WIN: "{own} won by forfeit against {other}",
    Result.FORFEIT_DRAW: "{own} drew by forfeit with {other}",
    Result.FORFEIT_LOSS: "{own} lost by forfeit to {other}",
    Result.PLAYING: "{own} has no result against {other}",
}
_GOT = {
    Result.WIN: "gives {other} a win",
    Result.DRAW: "gives {other} a draw",
    Result.LOSS: "gives {other} a loss",
    Result.FORFEIT_WIN: "gives {other} a forfeit win",
    Result.FORFEIT_DRAW: "gives {other} a forfeit draw",
    Result.FORFEIT_LOSS: "gives {other} a forfeit loss",
    Result.PAIRING_BYE: "gives {other} a pairing bye",
    Result.FULL_BYE: "gives {other} a full-point bye",
    Result.HALF_BYE: "gives {other} a half-point bye",
    Result.ZERO_BYE: "gives {other} no game",
    Result.PLAYING: "gives {other} no result",
}
_FAULTS = {
    "number-twice": "{teams:?team|player} {number} is listed twice{line:?, as on line {line}|}. "
    "Remove one of the two, or give it its own number.",
    "rating-out-of-range": "{who} is rated {rating}. Give a rating from 1 to {limit}, or none.",
    "game-without-opponent": "{who} has a game with no opponent{round:? in round {round}|}. "
    "Name the opponent, or enter a bye.",
    "paired-with-self": "{who} is paired with themselves{round:? in round {round}|}. "
    "Correct the opponent.",
    "bye-with-opponent": "{who} has both a bye and an opponent{round:? in round {round}|}. "
    "Remove one of the two.",
    "opponent-not-listed": "{who} met {teams:?team|player} {opponent}{round:? in round {round}|}, "
    "who is not listed. Correct the number, or check that the file is not cut short.",
    "sides-disagree": "{claim}{round:? in round {round}|}, but {line:?line {line}|the other side} "
    "{reply}. Correct one of the two.",
}


class Checker:
    """Compares the two sides of each game. `boards` are a match's, and None for individuals."""

    def __init__(
        self,
        field: Sequence[Participant],
        source: str,
        boards: int | None,
        has_rounds: bool,
        has_start_numbers: bool,
    ) -> None:
        self.field, self.source, self.boards, self.teams = field, source, boards, bool(boards)
        self.has_rounds, self.has_start_numbers = has_rounds, has_start_numbers
        self.first = {each.number: each for each in reversed(field)}
        self.rounds_of: dict[int | None, tuple[Entry, ...]] = {
            number: each.entries for number, each in self.first.items()
        }
        self.meetings: dict[tuple[int, int | None], list[Entry]] = {}
        if not has_rounds:
            for each in self.first.values():
                for entry in each.entries:
                    self.meetings.setdefault((each.number, entry.opponent), []).append(entry)

    def contradictions(self) -> list[Message]:
        """One message for each fault, with its line, participant and round."""
        at = Place(self.source)
        if not self.field:
            return [Message("no-participants", "there are no participants.", at=at)]
        if self.boards is not None and not 1 <= self.boards <= MAX_BOARDS:
            sentence = "a match must have from 1 to {limit} boards."
            return [Message("boards-out-of-range", sentence, at=at, limit=MAX_BOARDS)]
        return [problem for who in self.field for problem in self._problems(who)]

    def _who(self, participant: Participant) -> Phrase | str:
        """Start numbers are what a file's cells hold; without them only a name helps."""
        if not self.has_start_numbers:
            return participant.name
        return Phrase("{teams:?team|player} {number}", teams=self.teams, number=participant.number)

    def _fault(self, code: str, own: Participant, slot: int | None = None, **facts: Any) -> Message:
        facts |= {"who": self._who(own), "number": own.number, "teams": self.teams}
        facts["round"] = slot + 1 if self.has_rounds and slot is not None else None
        return Message(code, _FAULTS[code], at=Place(self.source, own.line), **facts)

    def _doubtful(self, own: Participant) -> Iterable[tuple[int, Entry]]:
        """The rounds that need a closer look. Most are plain games that both sides agree on."""
        if not self.has_rounds:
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

    def _problems(self, own: Participant) -> Iterator[Message]:
        number, first = own.number, self.first
        if first[number] is not own:
            yield self._fault("number-twice", own, line=first[number].line)
            return
        if own.rating is not None and not 0 < own.rating <= MAX_RATING:
            yield self._fault("rating-out-of-range", own, rating=own.rating, limit=MAX_RATING)
        seen: dict[int, int] = {}
        for slot, entry in self._doubtful(own):
            other = None if entry.opponent is None else first.get(entry.opponent)
            if other is None or other is own or entry.result not in _DID:
                yield from self._unpaired(own, slot, entry)
                continue
            if self.has_rounds:
                reply = other.entry(slot + 1)
            else:
                meeting = seen[other.number] = seen.get(other.number, -1) + 1
                replies = self.meetings.get((other.number, number), [])
                reply = replies[meeting] if meeting < len(replies) else other.entry(0)
            if reply.opponent != number or number < other.number:
                yield from self._disagreement(own, other, slot, entry, reply)

    def _unpaired(self, own: Participant, slot: int, entry: Entry) -> Iterator[Message]:
        if entry.opponent is None:
            if entry.result.is_game or entry.result is Result.PLAYING:
                yield self._fault("game-without-opponent", own, slot)
        elif entry.opponent == own.number:
            yield self._fault("paired-with-self", own, slot)
        elif entry.result.is_bye:
            yield self._fault("bye-with-opponent", own, slot)
        else:
            yield self._fault("opponent-not-listed", own, slot, opponent=entry.opponent)

    def _disagreement(
        self, own: Participant, other: Participant, slot: int, entry: Entry, reply: Entry
    ) -> Iterator[Message]:
        if reply.opponent != own.number and reply.opponent is not None:
            says = "gives {other} a game against {teams:?team|player} {opponent}"
        elif (entry.result, reply.result) not in _POSSIBLE:
            says = _GOT[reply.result]
        elif reply.opponent is None:
            says = "gives {other} no opponent"
        elif entry.colour and entry.colour is reply.colour and not entry.result.is_forfeit:
            says = "gives {other} {white:?White|Black} too"
        else:
            return
        sides = {"own": self._who(own), "other": self._who(other), "teams": self.teams}
        claim = Phrase(_DID[entry.result], **sides)
        answer = Phrase(says, opponent=reply.opponent, white=reply.colour is Colour.WHITE, **sides)
        yield self._fault("sides-disagree", own, slot, claim=claim, reply=answer, line=other.line)
