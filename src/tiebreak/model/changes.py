"""What if: the participants' rounds with other results, as a user types them or as endings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tiebreak.model.endings import BoardPoints, Ending, MatchScore, Results, Stakes
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.matches import most_game_points
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notation import (
    is_more_than_a_game,
    more_than_a_game,
    not_a_bye,
    not_a_result,
    read_bye,
    read_game_result,
)
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant import Participant
from tiebreak.model.results import ABSENT, ZERO, Entry, Result, exact

# Round, first side, second side (0 for a bye) and the result as the first side sees it.
Change = tuple[int | None, int, int, str]


def read_change(text: str) -> Change:
    """`9:4:1=1-0`. Without round numbers, `4:1=1-0`, or `2:4:1=1-0` for their second meeting."""
    found = re.fullmatch(r"\s*(?:(\d{1,9}):)?(\d{1,9}):(\d{1,9})\s*=(.+)", text)
    if not found:
        told = "{given}: write ROUND:WHITE:BLACK=RESULT with start numbers, such as 9:4:1=1-0."
        raise _refusal("change-unreadable", told, given=Setting("set", text))
    return int(found[1]) if found[1] else None, int(found[2]), int(found[3]), found[4].strip()


class Editor:
    """Everybody's entries, while results are being changed."""

    def __init__(
        self,
        field: Sequence[Participant],
        stakes: Stakes,
        system: str | None,
        rounds: int | None,  # those paired, or None in an event without round numbers
    ) -> None:
        self._field, self._stakes, self._system, self._rounds = field, stakes, system, rounds
        self._has_rounds = rounds is not None
        self._entries = {who.number: list(who.entries) for who in field}

    def set(self, round: int | None, sides: Sequence[Participant], result: str | Ending) -> Note:
        """Change one game, or with one side a bye. The note keeps a table from hiding it."""
        if len(sides) == 1:
            ending = _read_bye(result) if isinstance(result, str) else result
            slots, old = [self._find_bye(round, *sides)], [ABSENT]
        else:
            slots = self._find_game(round, *sides)
            old = [self._entries[who.number][at] for who, at in zip(sides, slots, strict=True)]
            ending = _read_ending(self._stakes, result) if isinstance(result, str) else result
        for who, slot, entry in zip(sides, slots, self._stakes.entries(old, ending), strict=True):
            self._put(who, slot, entry)
        return Note(
            "result-set",
            "What if: {round:?round {round}, |}{name}{opponent:? against {opponent}|} "
            "is set to {result}.",
            True,
            affects=Affects.NOTHING,
            round=slots[0] + 1 if self._has_rounds else None,
            name=sides[0].name,
            opponent=sides[1].name if sides[1:] else None,
            result=result if isinstance(result, str) else self._stakes.written(result),
        )

    def participants(self) -> tuple[Participant, ...]:
        """The field with the changes made."""
        return tuple(map(self._changed, self._field))

    def _changed(self, who: Participant) -> Participant:
        """A stated total moves with the results."""
        entries = tuple(self._entries[who.number])
        if entries == who.entries:
            return who
        if who.score is None:
            return replace(who, entries=entries)
        if self._system == "keizer":
            advice = "Use {}, and give the new scores with {}."
            raise keizer_refusal(Remedy(advice, Setting("trust", "results"), "scores"))
        old, new = (
            sum(e.game_points or ZERO if self._stakes.primary == "GP" else e.points for e in side)
            for side in (who.entries, entries)
        )
        return replace(who, entries=entries, score=who.score + new - old)

    def _put(self, who: Participant, slot: int, entry: Entry) -> None:
        entries = self._entries[who.number]
        entries += [ABSENT] * (slot + 1 - len(entries))
        entries[slot] = entry

    def _find_bye(self, round: int | None, who: Participant) -> int:
        if not (round and round <= (self._rounds or 0)):
            sentence = "A bye needs a round that has been paired{rounds:?, from 1 to {rounds}|}."
            raise _refusal("bye-without-round", sentence, rounds=self._rounds)
        if opponent := who.entry(round).opponent:
            sentence = "{name} was paired in round {round}. Set that game: {game}."
            game = f"{round}:{who.number}:{opponent}"
            raise _refusal("bye-while-paired", sentence, name=who.name, round=round, game=game)
        return round - 1

    def _find_game(self, round: int | None, first: Participant, second: Participant) -> list[int]:
        """The slot of the game on each side. A round robin's unpaired games are added as needed."""
        mine, theirs = (
            [at for at, e in enumerate(self._entries[own.number]) if e.opponent == other.number]
            for own, other in ((first, second), (second, first))
        )
        if round is None and len(mine) == 1:
            return [mine[0], theirs[0]]
        if round and self._has_rounds and round - 1 in mine:
            return [round - 1, round - 1]
        if round and not self._has_rounds and round <= len(mine):
            return [mine[round - 1], theirs[round - 1]]
        may_add = self._system == "round-robin" and first is not second
        if may_add and (slots := self._free_slots(round, first, second, len(mine))):
            self._put(first, slots[0], Entry(Result.PLAYING, ZERO, second.number))
            self._put(second, slots[1], Entry(Result.PLAYING, ZERO, first.number))
            return slots
        if not mine:
            sentence = "{first} and {second} were not paired. Check the start numbers."
            code = "not-paired"
        elif self._has_rounds:
            sentence = "{first} and {second} were paired in round {rounds}. Give that round."
            code = "paired-in-another-round"
        else:
            sentence = (
                "The file has no rounds. For {first} and {second}, give a meeting from 1 to "
                "{rounds:#|#}."
            )
            code = "no-such-meeting"
        rounds = [slot + 1 for slot in mine]
        raise _refusal(code, sentence, first=first.mention, second=second.mention, rounds=rounds)

    def _free_slots(
        self, round: int | None, first: Participant, second: Participant, met: int
    ) -> list[int]:
        """Where a game that the file does not list yet would go, if both sides are free."""
        sides = self._entries[first.number], self._entries[second.number]
        if not self._has_rounds:
            return [*map(len, sides)] if (round or 1) == met + 1 else []
        if not round or round > 4 * len(self._field):
            return []
        booked = (entry for side in sides for entry in side[round - 1 : round])
        return [round - 1] * 2 if all(e.result is Result.ZERO_BYE for e in booked) else []


def keizer_refusal(remedy: Remedy) -> UsageError:
    """Keizer scores come from the source, so they cannot follow a changed result."""
    sentence = "Keizer scores cannot be worked out again for another result."
    return _refusal("keizer-result-changed", sentence, remedy=remedy)


def _refusal(code: str, sentence: str, **facts: Any) -> UsageError:
    return UsageError(Message(code, sentence, **facts))


def _read_bye(text: str) -> Results:
    if (bye := read_bye(text)) is None:
        raise UsageError(not_a_bye(text))
    return (bye,)


def _read_ending(stakes: Stakes, text: str) -> Ending:
    results = read_game_result(text)
    if stakes.boards and (results is None or results[0].is_game):
        return _read_boards(stakes, text) or _read_match_score(stakes, text)
    if results is None:
        raise UsageError(not_a_result(text))
    if is_more_than_a_game(*results):
        raise UsageError(more_than_a_game(text))
    return results


def _read_boards(stakes: Stakes, text: str) -> BoardPoints | None:
    games = [read_game_result(part) for part in re.split(r"[,;]", text)]
    known = [game for game in games if game]
    if not len(games) == len(known) == stakes.boards:
        return None
    pay = stakes.game_scoring.points
    return BoardPoints(tuple(None if a is Result.PLAYING else (pay(a), pay(b)) for a, b in known))


def _read_match_score(stakes: Stakes, text: str) -> MatchScore:
    try:
        own, theirs = (exact(part) for part in re.split(r"[-:–]", text))
        if own + theirs <= most_game_points(stakes.game_scoring, stakes.boards):
            return MatchScore(own, theirs)
    except (InputError, ValueError):
        pass
    sentence = (
        "{text!r} is not the result of a match on {boards} boards. Write the game points "
        "(2.5-1.5), each board as the first team sees it (1-0,0-1,1/2-1/2,1-0), or +/- or -/+."
    )
    raise _refusal("not-a-match-result", sentence, text=text, boards=stakes.boards)
