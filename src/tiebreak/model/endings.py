"""The ways in which a game or a match can end, and the entries that each gives its two sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiebreak.model.errors import InputError
from tiebreak.model.matches import Boards, match_entry
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.notation import write_result
from tiebreak.model.results import STANDARD, Colour, Entry, Result, Scoring
from tiebreak.model.words import figure

Results = tuple[Result, ...]  # one for each side of a game or a forfeit, or one alone for a bye
Board = tuple[Fraction, Fraction] | None  # each side's points, or None while it is open

GAMES = ((Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW), (Result.LOSS, Result.WIN))
FORFEITS = ((Result.FORFEIT_WIN, Result.FORFEIT_LOSS), (Result.FORFEIT_LOSS, Result.FORFEIT_WIN))


@dataclass(frozen=True)
class MatchScore:
    """A match, by each team's game points."""

    first: Fraction
    second: Fraction


@dataclass(frozen=True)
class BoardPoints:
    """A match, board by board."""

    boards: tuple[Board, ...]


Ending = Results | MatchScore | BoardPoints


class Stakes(NamedTuple):
    """What an event's results pay. An event of individuals has no `boards`."""

    scoring: Scoring
    boards: int = 0
    game_scoring: Scoring = STANDARD
    primary: str = "MP"

    @property
    def board_outcomes(self) -> list[tuple[Fraction, Fraction]]:
        """What one board pays its two sides for each of `GAMES`."""
        pay = self.game_scoring.points
        return [(pay(first), pay(second)) for first, second in GAMES]

    def entries(self, old: Sequence[Entry], ending: Ending) -> tuple[Entry, ...]:
        """The sides of one game, match or bye, had it ended in this way."""
        if isinstance(ending, tuple):
            new = [self._paid(entry, result) for entry, result in zip(old, ending, strict=True)]
        else:
            new = self._match(old, ending)
        if old[0].result.is_forfeit and new[0].result.is_game and not any(e.colour for e in old):
            # Many files give a forfeit no colours; the side named first has White.
            new = [entry._replace(colour=colour) for entry, colour in zip(new, Colour, strict=True)]
        return tuple(new)

    def _paid(self, entry: Entry, result: Result) -> Entry:
        """A team has the same result on every board."""
        game_points = self.game_scoring.points(result) * self.boards if self.boards else None
        points = self.scoring.points(result)
        return entry._replace(result=result, points=points, game_points=game_points, boards=())

    def _match(self, old: Sequence[Entry], ending: MatchScore | BoardPoints) -> list[Entry]:
        sides: list[Fraction | Boards]
        if isinstance(ending, MatchScore):
            sides = [ending.first, ending.second]
        else:
            sides = [tuple(each[n] if each else None for each in ending.boards) for n in (0, 1)]
        new = []
        for side, was in enumerate(old):
            own, theirs = sides[side], sides[1 - side]
            entry = match_entry(self.scoring, was.opponent or 0, own, theirs, was.colour)
            new.append(entry._replace(board=was.board))
        return new

    def boards_of(self, first: Entry, second: Entry) -> tuple[Board, ...]:
        """The boards of a match; all open if the source does not give them."""
        if not len(first.boards) == len(second.boards) == self.boards:
            return (None,) * self.boards
        return tuple(
            None if own is None or theirs is None else (own, theirs)
            for own, theirs in zip(first.boards, second.boards, strict=True)
        )

    def results_on(self, board: Board) -> Results | None:
        """The results that pay these points on one board, or None if there are none."""
        if board is None:
            return Result.PLAYING, Result.PLAYING
        pay = self.game_scoring.points
        for first, second in GAMES:
            if board == (pay(first), pay(second)):
                return first, second
        for kind in ([r for r in Result if r.is_game], [r for r in Result if r.is_forfeit]):
            own, theirs = (next((r for r in kind if pay(r) == p), None) for p in board)
            if own is not None and theirs is not None:
                return own, theirs
        return None

    def written(self, ending: Ending) -> str:
        """As a user would type it: `1-0`, `bye`, `2.5-1.5` or `1-0,0-1,*,1-0`."""
        if isinstance(ending, MatchScore):
            return f"{figure(ending.first)}-{figure(ending.second)}"
        if isinstance(ending, BoardPoints):
            return ",".join(map(self._written_board, ending.boards))
        return write_result(*ending)

    def _written_board(self, board: Board) -> str:
        if results := self.results_on(board):
            return write_result(*results)
        told = "A finished board of an open match pays {score}, which is no result on this scale."
        remedy = Remedy("Give the whole match with {}.", "set")
        score = "-".join(map(figure, board or ()))
        raise InputError(Message("board-off-the-scale", told, remedy=remedy, score=score))
