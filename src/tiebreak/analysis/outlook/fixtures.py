"""The open games and matches of an event, and the ways each can end.

A fixture is made of parts: a game is one, and a match is one a board, or a single one where only
its total counts. A part's outcomes are numbered from the best for the first side to the worst.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiebreak.analysis.outlook.findings import Outcome, Pairing
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_POINT_DENOMINATOR
from tiebreak.model.notation import GAME_RESULTS, write_result
from tiebreak.model.results import ZERO, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import TeamPlay, Tournament
from tiebreak.model.words import figure

_FINISHED = [result for result in Result if result.is_game or result.is_forfeit]

Board = tuple[Fraction, Fraction] | None  # each side's points, or None while it is open


class Part(NamedTuple):
    """`games` games that are decided together."""

    board: int | None  # counted from 1, if the part is one board of a match
    games: int
    pay: tuple[Fraction, ...]  # to the first side; read backwards, to the second


class Fixture(NamedTuple):
    """One open game or match. `rows` and `slots` are the first side's, then the second's."""

    pairing: Pairing
    rows: tuple[int, int]
    slots: tuple[int, int]
    parts: tuple[Part, ...]
    boards: tuple[Board, ...] = ()

    @property
    def banked(self) -> tuple[Fraction, Fraction]:
        """Each side's game points from the boards that have finished."""
        first, second = (sum((b[side] for b in self.boards if b), ZERO) for side in (0, 1))
        return first, second

    def score(self, outcome: int) -> tuple[Fraction, Fraction]:
        """The game points of a match that is a single part."""
        pay, (first, second) = self.parts[0].pay, self.banked
        return first + pay[outcome], second + pay[-1 - outcome]

    def written(self, part: int, outcome: int) -> str:
        """One outcome of one part."""
        if self.boards and self.parts[part].board is None:
            return "-".join(map(figure, self.score(outcome)))
        return GAME_RESULTS[outcome]

    def outcome(self, chosen: Sequence[int], teams: TeamPlay | None) -> Outcome:
        """The result of the whole fixture, given an outcome for each part."""
        texts = (self.written(part, outcome) for part, outcome in enumerate(chosen))
        if teams and self.parts[0].board:
            scoring = teams.game_scoring
            boards = [_board_result(scoring, each) if each else next(texts) for each in self.boards]
            return Outcome(*self.pairing, ",".join(boards))
        return Outcome(*self.pairing, next(texts))


def open_fixtures(event: Tournament, rounds: int, by_board: bool) -> list[Fixture]:
    """Every fixture without a result in the first `rounds` rounds, in order of round and board."""
    who, fixtures = event.participants, []
    for round, rows, slots in _unfinished(event, rounds):
        first, second = (who[row].entries[slot] for row, slot in zip(rows, slots, strict=True))
        if first.colour is not Colour.WHITE and (
            first.colour is Colour.BLACK or second.colour is Colour.WHITE
        ):
            rows, slots, first, second = rows[::-1], slots[::-1], second, first
        pairing = Pairing(round, who[rows[0]].number, who[rows[1]].number)
        if event.teams:
            boards = boards_of(event.teams, first, second)
            parts = _match_parts(event.teams.game_scoring, boards, by_board)
        else:
            boards, parts = (), (Part(None, 1, _one_game(event.scoring)),)
        order = (round or 0, first.board or 0, min(rows))
        fixtures.append((order, Fixture(pairing, rows, slots, parts, boards)))
    return [fixture for _, fixture in sorted(fixtures, key=lambda each: each[0])]


def _unfinished(
    event: Tournament, rounds: int
) -> Iterator[tuple[int | None, tuple[int, int], tuple[int, int]]]:
    row_of = {each.number: row for row, each in enumerate(event.participants)}
    for row, each in enumerate(event.participants):
        met: Counter[int | None] = Counter()
        for slot, entry in enumerate(each.entries[:rounds]):
            met[entry.opponent] += 1
            if entry.result is not Result.PLAYING or (other := row_of[entry.opponent or 0]) < row:
                continue
            if event.has_rounds:
                yield slot + 1, (row, other), (slot, slot)
            else:
                replies = event.participants[other].entries
                theirs = [n for n, reply in enumerate(replies) if reply.opponent == each.number]
                meeting = met[entry.opponent]
                round = meeting if len(theirs) > 1 else None
                yield round, (row, other), (slot, theirs[meeting - 1])


def boards_of(teams: TeamPlay, first: Entry, second: Entry) -> tuple[Board, ...]:
    """The boards of a match; all open if the source does not give them."""
    if not len(first.boards) == len(second.boards) == teams.boards:
        return (None,) * teams.boards
    return tuple(
        None if own is None or theirs is None else (own, theirs)
        for own, theirs in zip(first.boards, second.boards, strict=True)
    )


def _one_game(scoring: Scoring) -> tuple[Fraction, ...]:
    return scoring.win, scoring.draw, scoring.loss


def _match_parts(scoring: Scoring, boards: tuple[Board, ...], by_board: bool) -> tuple[Part, ...]:
    numbers = [number for number, board in enumerate(boards, 1) if board is None]
    if not numbers:
        raise InputError("A match has a result on every board, but none of its own. Give it one.")
    win, draw, loss = _one_game(scoring)
    # Totals stand for boards only where two draws pay as a win and a loss, and can be written.
    written = loss >= 0 and not MAX_POINT_DENOMINATOR % (win.denominator * draw.denominator)
    if by_board or len(boards) == 1 or win + loss != 2 * draw or not written:
        return tuple(Part(number, 1, (win, draw, loss)) for number in numbers)
    games = len(numbers)
    pay = tuple(games * win - step * (win - draw) for step in range(2 * games + 1))
    return (Part(None, games, pay),)


def _board_result(scoring: Scoring, points: tuple[Fraction, Fraction]) -> str:
    """A finished board, spelt so that it reads back as the same points."""
    for kind in (_FINISHED[:3], _FINISHED[3:]):
        own, theirs = (next((r for r in kind if scoring.points(r) == p), None) for p in points)
        if own is not None and theirs is not None:
            return write_result(own, theirs)
    raise InputError(
        f"A finished board of an open match pays {'-'.join(map(figure, points))}, which is no "
        "result on this event's scale. Give the whole match with --set."
    )
