"""Corrections and what-ifs: the participants' rounds with other results."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tiebreak.model.endings import Board, BoardPoints, Ending, MatchScore, Results, Stakes
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.matches import Boards, boards_for, most_game_points
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notation import (
    is_more_than_a_game,
    more_than_a_game,
    not_a_bye,
    not_a_result,
    read_bye,
    read_game_result,
)
from tiebreak.model.participant import Participant
from tiebreak.model.results import ABSENT, ZERO, Entry, Result, exact


class OnBoard(NamedTuple):
    """The result of one board of a match, as the first team sees it."""

    board: int
    result: str


# Round, first side, second side (0 for a bye) and the result as the first side sees it.
Change = tuple[int | None, int | str, int | str, str | OnBoard]


class Made(NamedTuple):
    """A change that has been made."""

    round: int | None
    written: str
    board: int | None = None
    games: dict[int, Results] | None = None  # of a match whose boards are known: those changed


def read_change(text: str, setting: str = "set") -> Change:
    """`9:4:1=1-0` or `9:Ann:Bob=1-0`; for board 2 of a match, `9:4:1:2=1-0`.

    Without round numbers, `4:1=1-0`, or `2:4:1=1-0` for their second meeting.
    """
    found = re.fullmatch(
        r"(?:\s*(\d{1,9})\s*:)?([^:=]+):([^:=]+)(?(1)(?::\s*(\d{1,9})\s*)?)=(.+)", str(text)
    )
    if not (found and found[2].strip() and found[3].strip()):
        told = (
            "{given}: write ROUND:WHITE:BLACK=RESULT with start numbers or names, such as "
            "9:4:1=1-0, or for one board of a match ROUND:TEAM:TEAM:BOARD=RESULT."
        )
        raise _refusal("change-unreadable", told, given=Setting(setting, text))
    round, first, second, board, result = (part.strip() for part in found.groups(""))
    sides = [int(who) if who.isdecimal() and len(who) < 10 else who for who in (first, second)]
    ending = OnBoard(int(board), result) if board else result
    return int(round) if round else None, sides[0], sides[1], ending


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
        self.assumed: dict[tuple[int, int], Boards] = {}  # as `Tournament.assumed_boards`

    def set(
        self, round: int | None, sides: Sequence[Participant], result: str | OnBoard | Ending
    ) -> Made:
        """Change one game, one match or one of its boards, or with one side a bye."""
        stakes, games = self._stakes, None
        if len(sides) == 1:
            slots, old = [self._find_bye(round, *sides)], [ABSENT]
        else:
            slots = self._find_game(round, *sides)
            old = [self._entries[who.number][at] for who, at in zip(sides, slots, strict=True)]
        ending: Ending
        if isinstance(result, OnBoard):
            ending, games = _with_board(stakes, old, result)
        elif isinstance(result, str):
            ending = _read_bye(result) if len(sides) == 1 else _read_ending(stakes, result)
        else:
            ending = result
        if isinstance(ending, MatchScore):
            ending = self._keeping_boards(sides, slots, old, ending)
        if isinstance(ending, BoardPoints) and games is None:
            games = _changed_games(stakes, stakes.boards_of(*old), ending.boards)
        for who, slot, entry in zip(sides, slots, stakes.entries(old, ending), strict=True):
            self._put(who, slot, entry)
        round = slots[0] + 1 if self._has_rounds else None
        if isinstance(result, OnBoard):
            return Made(round, result.result, result.board, games)
        return Made(
            round, result if isinstance(result, str) else stakes.written(result), None, games
        )

    def _keeping_boards(
        self, sides: Sequence[Participant], slots: list[int], old: list[Entry], score: MatchScore
    ) -> MatchScore | BoardPoints:
        """A bare score must not cost the whole event its board tie-breaks."""
        stakes = self._stakes
        if not any(entry.boards for entries in self._entries.values() for entry in entries):
            return score
        was = stakes.boards_of(*old)
        boards = boards_for(stakes.game_scoring, was, score.first, score.second)
        if boards and (
            boards == was or (not (score.first and score.second) and len(set(boards)) == 1)
        ):
            return BoardPoints(boards)  # nothing has changed, or it is a clean sweep
        for side, (who, slot) in enumerate(zip(sides, slots, strict=True)):
            self.assumed[who.number, slot] = tuple(board[side] for board in boards)
        return score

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
            sentence = "{first} and {second} were not paired. Check the names or numbers."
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
    return _read_game(text)


def _read_game(text: str) -> Results:
    if (results := read_game_result(text)) is None:
        raise UsageError(not_a_result(text))
    if is_more_than_a_game(*results):
        raise UsageError(more_than_a_game(text))
    return results


def _with_board(
    stakes: Stakes, old: Sequence[Entry], change: OnBoard
) -> tuple[BoardPoints, dict[int, Results]]:
    """The match with one board changed. The others stand."""
    if not (len(old) == 2 and 1 <= change.board <= stakes.boards):
        sentence = (
            "There is no board {board}. "
            "{boards:?A match has boards 1 to {boards}|Only a team match has boards}."
        )
        raise _refusal("no-such-board", sentence, board=change.board, boards=stakes.boards)
    boards = list(stakes.boards_of(*old))
    if old[0].result is not Result.PLAYING and None in boards:
        sentence = "The boards of that match are not known. Give them all: 1-0,0-1,1/2-1/2,1-0."
        raise _refusal("boards-not-known", sentence)
    results, pay = _read_game(change.result), stakes.game_scoring.points
    playing = results[0] is Result.PLAYING
    boards[change.board - 1] = None if playing else (pay(results[0]), pay(results[1]))
    return BoardPoints(tuple(boards)), {change.board: results}


def _changed_games(
    stakes: Stakes, old: Sequence[Board], new: Sequence[Board]
) -> dict[int, Results]:
    changed = ((n, now) for n, (was, now) in enumerate(zip(old, new, strict=True), 1) if was != now)
    return {n: results for n, now in changed if (results := stakes.results_on(now))}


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
