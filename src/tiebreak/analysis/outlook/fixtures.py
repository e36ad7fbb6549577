"""The open games and matches of an event, and the ways each can end.

A fixture is made of parts: a game is one, and a match is one a board, or a single one where only
its total counts. A part's outcomes are numbered from the best for the first side to the worst.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiebreak.analysis.outlook.findings import Pairing
from tiebreak.model import pairings
from tiebreak.model.endings import GAMES, Board, BoardPoints, Ending, MatchScore
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_POINT_DENOMINATOR
from tiebreak.model.messages import Message
from tiebreak.model.results import ZERO, Scoring
from tiebreak.model.tournament import Tournament


class Part(NamedTuple):
    """`games` games that are decided together."""

    board: int | None  # counted from 1, if the part is one board of a match
    games: int
    pay: tuple[Fraction, ...]  # to the first side; read backwards, to the second


class Fixture(NamedTuple):
    """One open game or match. `pairing` is how the findings name it."""

    pairing: Pairing
    game: pairings.Pairing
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

    def part_ending(self, part: int, outcome: int) -> Ending:
        """One outcome of one part: a game's result, or the score of a whole match."""
        if self.boards and self.parts[part].board is None:
            return MatchScore(*self.score(outcome))
        return GAMES[outcome]

    def ending(self, chosen: Sequence[int]) -> Ending:
        """How the whole fixture ends, given an outcome for each part."""
        if not self.parts[0].board:
            return self.part_ending(0, chosen[0])
        paid = ((p.pay[n], p.pay[-1 - n]) for p, n in zip(self.parts, chosen, strict=True))
        return BoardPoints(tuple(board or next(paid) for board in self.boards))


def open_fixtures(event: Tournament, rounds: int, by_board: bool) -> list[Fixture]:
    """Every fixture without a result in the first `rounds` rounds, in order of round and board."""
    stakes, scoring, fixtures = event.stakes, event.scoring, []
    one_game = (Part(None, 1, (scoring.win, scoring.draw, scoring.loss)),)
    for game in pairings.pairings(event, rounds, only_open=True):
        boards = stakes.boards_of(*game.entries) if event.teams else ()
        parts = _match_parts(stakes.game_scoring, boards, by_board) if event.teams else one_game
        round = game.round if event.has_rounds or _meetings(event, game) > 1 else None
        fixtures.append(Fixture(Pairing(round, *game.numbers), game, parts, boards))
    return sorted(fixtures, key=_order)


def _meetings(event: Tournament, game: pairings.Pairing) -> int:
    entries = event.participants[game.rows[0]].entries
    return sum(entry.opponent == game.numbers[1] for entry in entries)


def _order(fixture: Fixture) -> tuple[int, ...]:
    row, slot = min(zip(fixture.game.rows, fixture.game.slots, strict=True))
    return fixture.pairing.round or 0, fixture.game.entries[0].board or 0, row, slot


def _match_parts(scoring: Scoring, boards: tuple[Board, ...], by_board: bool) -> tuple[Part, ...]:
    numbers = [number for number, board in enumerate(boards, 1) if board is None]
    if not numbers:
        sentence = "A match has a result on every board, but none of its own. Give it one."
        raise InputError(Message("match-without-result", sentence))
    win, draw, loss = scoring.win, scoring.draw, scoring.loss
    # Totals stand for boards only where two draws pay as a win and a loss, and can be written.
    written = loss >= 0 and not MAX_POINT_DENOMINATOR % (win.denominator * draw.denominator)
    if by_board or len(boards) == 1 or win + loss != 2 * draw or not written:
        return tuple(Part(number, 1, (win, draw, loss)) for number in numbers)
    games = len(numbers)
    pay = tuple(games * win - step * (win - draw) for step in range(2 * games + 1))
    return (Part(None, games, pay),)
