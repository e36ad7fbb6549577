"""Builds a tournament from a list of games."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tiebreak.model.errors import InputError, place
from tiebreak.model.limits import check_size
from tiebreak.model.names import alphabetical
from tiebreak.model.notation import (
    BYE_SPELLINGS,
    GAME_SPELLINGS,
    is_more_than_a_game,
    read_bye,
    read_game_result,
)
from tiebreak.model.results import ABSENT, STANDARD, Colour, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, Tournament


class Game(NamedTuple):
    """One game, or with `black=None` one bye. Players are names or start numbers."""

    round: int | None
    white: int | str
    black: int | str | None
    result: str
    board: int | None = None
    line: int | None = None  # of the source, for messages


def tournament_from_games(
    games: Iterable[Game | tuple[Any, ...]],
    players: Iterable[Participant],
    ratings: Mapping[Any, int],
    details: Mapping[str, Any],
) -> Tournament:
    """See `Tournament.from_games`."""
    all_games = [Game(*game) for game in games]
    source = details.get("source", "")
    has_rounds = any(game.round is not None for game in all_games)
    listed = list(players)
    field, numbered = _field(all_games, listed)
    check_size(len(field), max((game.round or 0 for game in all_games), default=0), source)
    sheet = _Sheet(field, details.get("scoring", STANDARD), has_rounds)
    problems = [
        place(source, game.line) + problem for game in all_games if (problem := sheet.enter(game))
    ]
    if problems:
        raise InputError(problems)
    participants = tuple(
        replace(
            player,
            entries=sheet.entries(player.number),
            rating=ratings.get(player.number, ratings.get(player.name, player.rating)) or None,
        )
        for player in field
    )
    facts = {"has_rounds": has_rounds, "has_start_numbers": numbered, **details}
    return Tournament(participants=participants, **facts)


def _field(games: list[Game], listed: list[Participant]) -> tuple[list[Participant], bool]:
    """Everybody who takes part, and whether their numbers were given rather than counted."""
    if listed:
        return listed, True
    seen = dict.fromkeys(who for game in games for who in (game.white, game.black))
    numbers = [who for who in seen if isinstance(who, int)]
    # Alphabetical, so that a number does not depend on the order of the rows.
    names = sorted((who for who in seen if isinstance(who, str)), key=alphabetical)
    field = [Participant(number, f"Player {number}") for number in numbers]
    field += [Participant(n, name) for n, name in enumerate(names, max(numbers, default=0) + 1)]
    return field, not names


class _Sheet:
    """Collects each player's rounds."""

    def __init__(self, field: list[Participant], scoring: Scoring, has_rounds: bool) -> None:
        self.pay = {result: scoring.points(result) for result in Result}
        self.has_rounds = has_rounds
        self.players: dict[int | str, Participant] = {player.number: player for player in field}
        self.namesakes: set[str] = set()
        for player in field:
            if self.players.setdefault(player.name, player) is not player:
                self.namesakes.add(player.name)
        self.rounds: dict[int, dict[int, tuple[Entry, Game]]] = {p.number: {} for p in field}

    def entries(self, number: int) -> tuple[Entry, ...]:
        rounds = self.rounds[number]
        last = max(rounds, default=0)
        return tuple(rounds[n][0] if n in rounds else ABSENT for n in range(1, last + 1))

    def enter(self, game: Game) -> str:
        """Record one game, or say what is wrong with it."""
        for who in (game.white, game.black):
            if who is not None and who not in self.players:
                return f"{who!r} is not among the players. Add them, or correct the game."
            if who in self.namesakes:
                return f"two players are called {who!r}. Use their start numbers."
        white = self.players[game.white]
        if self.has_rounds and (game.round is None or game.round < 1):
            return f"the game of {white.name} needs a round number from 1 up, as the others have."
        if game.black is None:
            return self._bye(game, white)
        black = self.players[game.black]
        when = f" in round {game.round}" if game.round else ""
        if white is black:
            return f"{white.name} is paired with themselves{when}. Correct one of the names."
        sides = read_game_result(game.result)
        pairing = f"{white.name} against {black.name}{when}"
        if sides is None:
            return f"{game.result!r} is not a result, for {pairing}. Write {GAME_SPELLINGS}."
        if is_more_than_a_game(*sides):
            return f"{game.result!r} gives out more than one game, for {pairing}. Correct it."
        first = Entry(sides[0], self.pay[sides[0]], black.number, Colour.WHITE, game.board)
        second = Entry(sides[1], self.pay[sides[1]], white.number, Colour.BLACK, game.board)
        return self._put(game, white, first) or self._put(game, black, second)

    def _bye(self, game: Game, player: Participant) -> str:
        bye = read_bye(game.result)
        if bye is None:
            return (
                f"{player.name} has no opponent, and {game.result!r} is not a bye. "
                f"Name the opponent, or write {BYE_SPELLINGS}."
            )
        return self._put(game, player, Entry(bye, self.pay[bye]))

    def _put(self, game: Game, player: Participant, entry: Entry) -> str:
        rounds = self.rounds[player.number]
        round = game.round or len(rounds) + 1
        if round in rounds:
            line = rounds[round][1].line
            also = f", here and on line {line}" if line else ""
            return (
                f"{player.name} appears twice in round {round}{also}. "
                "Remove one of the two, or correct its round."
            )
        rounds[round] = (entry, game)
        return ""
