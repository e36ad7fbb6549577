"""Games as a caller of `Tournament.from_games` writes them: names or numbers, and a text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tiebreak.model.building import Scorecards, described
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Place
from tiebreak.model.names import alphabetical
from tiebreak.model.notation import not_a_bye, not_a_result, read_bye, read_game_result
from tiebreak.model.participant import Participant
from tiebreak.model.results import STANDARD


class Game(NamedTuple):
    """One game, or with `black=None` one bye. Players are names or start numbers."""

    round: int | None
    white: int | str
    black: int | str | None
    result: str
    board: int | None = None
    line: int | None = None  # of the source, for messages


def fields_from_games(
    games: Iterable[Game | tuple[Any, ...]],
    players: Iterable[Participant],
    ratings: Mapping[Any, int],
    details: Mapping[str, Any],
) -> dict[str, Any]:
    """The fields of a `Tournament`: its `details`, and those that follow from the games."""
    all_games = [Game(*game) for game in games]
    field, numbered = _field(all_games, list(players))
    field = [
        replace(who, rating=ratings.get(who.number, ratings.get(who.name, who.rating)) or None)
        for who in field
    ]
    known: dict[int | str, list[Participant]] = {who.number: [who] for who in field}
    for who in field:
        known.setdefault(who.name, []).append(who)
    rounds = {game.round for game in all_games}
    cards = Scorecards(field, rounds, details.get("scoring", STANDARD), details.get("source", ""))
    for game in all_games:
        _enter(cards, game, known)
    if cards.problems:
        raise InputError(cards.problems)
    facts = {"has_rounds": cards.has_rounds, "has_start_numbers": numbered}
    return {**facts, **details, "participants": cards.participants()}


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


def _enter(cards: Scorecards, game: Game, known: Mapping[int | str, list[Participant]]) -> None:
    for who in (game.white,) if game.black is None else (game.white, game.black):
        if who not in known:
            told = "{who!r} is not among the players. Add them, or correct the game."
            return cards.refuse(game.line, "player-not-listed", told, who=who)
        if len(known[who]) > 1:
            told = "two players are called {name!r}. Use their start numbers."
            return cards.refuse(game.line, "namesakes", told, name=who)
    round, white, line = game.round, known[game.white][0], game.line
    if game.black is None:
        if bye := read_bye(game.result):
            return cards.add(round, white.number, None, (bye, bye), line=line, coloured=False)
        fault = not_a_bye(game.result, white.name)
    else:
        black = known[game.black][0]
        if results := read_game_result(game.result):
            return cards.add(round, white.number, black.number, results, game.board, line)
        fault = not_a_result(game.result, described(round, white.name, black.name))
    return cards.problems.append(fault.placed(Place(cards.source, line)))
