"""The one way from games, whose results are already read, to each participant's rounds."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.model.limits import check_size
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notation import Results, is_more_than_a_game, more_than_a_game, write_result
from tiebreak.model.participant import Participant
from tiebreak.model.results import ABSENT, Colour, Entry, Result, Scoring

_COLOURS = Colour.WHITE, Colour.BLACK


class TeamScore(NamedTuple):
    """One team's game points in a match, and the points on each board if they are known."""

    game_points: Fraction
    boards: tuple[Fraction | None, ...] = ()


def described(round: int | None, first: object, second: object = None) -> Phrase:
    """A game as a message names it: `Ann against Bob in round 3`."""
    told = "{first}{second:? against {second}|}{round:? in round {round}|}"
    return Phrase(told, first=first, second=second, round=round)


class Scorecards:
    """A card for each participant, filled in game by game. Faults collect in `problems`.

    `rounds` are those of the games to come. If all are None, a card is just a list of games.
    """

    def __init__(
        self,
        field: Sequence[Participant],
        rounds: Collection[int | None],
        scoring: Scoring,
        source: str,
    ) -> None:
        check_size(len(field), max((round or 0 for round in rounds), default=0), source)
        self.field, self.rounds, self.source = field, rounds, source
        self.has_rounds = any(round is not None for round in rounds)
        self.problems: list[Message] = []
        self._pay = [scoring.points(result) for result in Result]
        self._names = {who.number: who.name for who in field}
        # By participant and round: the entry, and the line that it came from.
        self._cards: dict[int, dict[int, tuple[Entry, int | None]]] = {n: {} for n in self._names}

    def refuse(self, line: int | None, code: str, sentence: str, **facts: Any) -> None:
        """Add one fault to those that will be reported."""
        self.problems.append(Message(code, sentence, at=Place(self.source, line), **facts))

    def add(
        self,
        round: int | None,
        white: int | None,
        black: int | None,
        results: Results,
        board: int | None = None,
        line: int | None = None,
        coloured: bool = True,
        scores: tuple[TeamScore, TeamScore] | None = None,
    ) -> None:
        """Enter a game between two start numbers. In a bye or a lone forfeit, one is None."""
        if not (white is None or black is None or self._fits(round, white, black, results, line)):
            return
        if white and black and round and round > 0 and not scores:  # nearly every game
            first, second = self._cards[white], self._cards[black]
            if round not in first and round not in second:
                (own_result, reply), pay = results, self._pay
                colours = _COLOURS if coloured else (None, None)
                first[round] = Entry(own_result, pay[own_result], black, colours[0], board), line
                second[round] = Entry(reply, pay[reply], white, colours[1], board), line
                return
        for side, (own, other) in enumerate(((white, black), (black, white))):
            if own is None:
                continue
            result, colour = results[side], _COLOURS[side] if coloured else None
            entry = Entry(result, self._pay[result], other, colour, board)
            if scores:
                entry = entry._replace(game_points=scores[side][0], boards=scores[side][1])
            if not self._enter(round, own, entry, line):
                return

    def _fits(
        self, round: int | None, white: int, black: int, results: Results, line: int | None
    ) -> bool:
        if white == black:
            told = (
                "{name} is paired with themselves{round:? in round {round}|}. "
                "Correct one of the names."
            )
            self.refuse(line, "paired-with-self", told, name=self._names[white], round=round)
            return False
        if is_more_than_a_game(*results):
            game = described(round, self._names[white], self._names[black])
            fault = more_than_a_game(write_result(*results), game)
            self.problems.append(fault.placed(Place(self.source, line)))
            return False
        return True

    def _enter(self, round: int | None, own: int, entry: Entry, line: int | None) -> bool:
        card, name = self._cards[own], self._names[own]
        if self.has_rounds and (round is None or round < 1):
            told = "the game of {name} needs a round number from 1 up, as the others have."
            self.refuse(line, "game-without-round", told, name=name)
            return False
        round = round or len(card) + 1
        if round in card:
            told = (
                "{name} appears twice in round {round}{other:?, here and on line {other}|}. "
                "Remove one of the two, or correct its round."
            )
            self.refuse(line, "round-twice", told, name=name, round=round, other=card[round][1])
            return False
        card[round] = entry, line
        return True

    def participants(self, rounds: int = 0) -> tuple[Participant, ...]:
        """The field, each with their entries up to their last game, or at least to `rounds`."""

        def entries(card: dict[int, tuple[Entry, int | None]]) -> tuple[Entry, ...]:
            last = max((rounds, *card))
            return tuple([card[n][0] if n in card else ABSENT for n in range(1, last + 1)])

        return tuple(replace(who, entries=entries(self._cards[who.number])) for who in self.field)

    def missed(self, number: int, last: int) -> list[int]:
        """The rounds up to `last` in which others have something entered, but not this one."""
        card = self._cards[number]
        return [n for n in range(1, last + 1) if n not in card and n in self.rounds]
