"""Games as a caller of `Tournament.from_games` writes them: tuples, dicts or a data frame."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from types import NoneType
from typing import Any, NamedTuple

from tiebreak.model.building import Scorecards, TeamScore, described
from tiebreak.model.errors import InputError
from tiebreak.model.matches import match_entry, most_game_points
from tiebreak.model.messages import Message, Place
from tiebreak.model.names import alphabetical
from tiebreak.model.notation import Results, not_a_bye, not_a_result, read_bye, read_game_result
from tiebreak.model.participant import Participant
from tiebreak.model.plain import day, keyed, participant, plain, rows_of, whole
from tiebreak.model.results import STANDARD, STANDARD_MATCH, Scoring, exact

_BY_NUMBER = {"1": "1-0", "0.5": "1/2-1/2", "0": "0-1"}
_SIDE = r"\s*(\d{1,3}(?:[.,]\d{1,2}| ?½)?|½)\s*"
_MATCH = re.compile(f"{_SIDE}[-–:]{_SIDE}")


class Game(NamedTuple):
    """One game, or with `black=None` one bye. Players are names or start numbers."""

    round: int | None
    white: int | str
    black: int | str | None
    result: str
    board: int | None = None
    line: int | None = None  # of the source, for messages


def fields_from_games(
    games: Iterable[Any], players: Iterable[Any], ratings: Any, details: Mapping[str, Any]
) -> dict[str, Any]:
    """The fields of a `Tournament`: its `details`, and those that follow from the games.

    Where the results are those of matches, `boards` is how many each had.
    """
    details = {name: _DETAILS.get(name, _as_given)(v, name) for name, v in details.items()}
    all_games = [_game(row) for row in rows_of(games)]
    listed = [participant(row, n) for n, row in enumerate(rows_of(players), 1)]
    field, numbered = _field(all_games, listed)
    rated = {plain(who): whole(rating, "rating") for who, rating in _pairs(ratings)}
    field = [
        replace(who, rating=rated.get(who.number, rated.get(who.name, who.rating)) or None)
        for who in field
    ]
    known: dict[int | str, list[Participant]] = {who.number: [who] for who in field}
    for who in field:
        known.setdefault(who.name, []).append(who)
    if boards := _boards(all_games, details):
        details = {"scoring": STANDARD_MATCH, **details, "boards": boards}
    rounds = {game.round for game in all_games}
    cards = Scorecards(field, rounds, details.get("scoring", STANDARD), details.get("source", ""))
    for game in all_games:
        _enter(cards, game, known, details)
    if cards.problems:
        raise InputError(cards.problems)
    facts = {"has_rounds": cards.has_rounds, "has_start_numbers": numbered}
    return {**facts, **details, "participants": cards.participants()}


def _as_given(value: Any, name: str) -> Any:
    return value


def _scoring(value: Any, name: str) -> Scoring:
    if isinstance(value, tuple | list) and len(value) == 3:
        return Scoring(*map(plain, value))
    if not isinstance(value, Scoring):
        told = "{value!r} is not a scoring. Give Scoring(3, 1, 0), or those three numbers."
        raise InputError(Message("not-a-scoring", told, value=value))
    return value


_DETAILS: dict[str, Callable[[Any, str], Any]] = {
    "start_date": day,
    "planned_rounds": whole,
    "scoring": _scoring,
}


def _pairs(ratings: Any) -> Iterable[tuple[Any, Any]]:
    if ratings is not None and not hasattr(ratings, "items"):
        raise InputError(Message("not-ratings", "Give the ratings as a mapping from each player."))
    return () if ratings is None else list(ratings.items())


def _game(row: Any) -> Game:
    """Other keys are passed over, unless one of them may be the round under another name."""
    if hasattr(row, "_asdict") and {"white", "black"} <= {key.lower() for key in row._fields}:
        row = row._asdict()
    if (keys := keyed(row)) is not None:
        whole_row = {"white", "result"} <= keys.keys() and (
            {"round", "black"} <= keys.keys() or keys.keys() <= set(Game._fields)
        )
        values = [keys.get(name) for name in Game._fields[:5]] if whole_row else []
        values += [keys.get("line")] * isinstance(keys.get("line"), int) * whole_row
    else:
        values = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else []
    if not 4 <= len(values) <= len(Game._fields):
        told = (
            "{row!r} is not a game. Give (round, white, black, result), or those keys. "
            "The round may be None throughout."
        )
        raise InputError(Message("not-a-game", told, row=row))
    cells: list[Any] = [*map(plain, values), None, None]
    round, white, black, result, board, line = cells[:6]
    black = None if black == "" else black
    if type(white) not in (int, str) or white == "" or type(black) not in (int, str, NoneType):
        told = "{row!r} names no player. Give names or start numbers; only black may be None."
        raise InputError(Message("not-a-player", told, row=row))
    if isinstance(result, tuple | list):
        result = "-".join(str(plain(side)) for side in result)
    return Game(whole(round, "round"), white, black, result, whole(board, "board"), line)


def _match_score(game: Game) -> tuple[Fraction, Fraction] | None:
    found = game.black is not None and _MATCH.fullmatch(str(game.result).replace("1/2", "½"))
    return (exact(found[1].replace(" ", "")), exact(found[2].replace(" ", ""))) if found else None


def _boards(games: list[Game], details: Mapping[str, Any]) -> int | None:
    """A result that no single game can have, such as 2½-1½, makes them all matches."""
    scores = [score for game in games if (score := _match_score(game))]
    if teams := details.get("teams"):
        return int(teams.boards) if any(sum(score) > 1 for score in scores) else None
    if not any(max(score) > 1 for score in scores):
        return None
    boards = max(map(sum, scores))
    # One slip among single games, or 3-0 for a win, must not make a team event.
    usual = 2 * sum(sum(score) == boards for score in scores) > len(scores)
    if not usual or boards % 1 or "scoring" in details:
        told = (
            "A result gives out {boards} points. Write a game as 1-0, whatever it pays, or for a "
            "team event say its boards, as in teams=TeamPlay(4)."
        )
        raise InputError(Message("matches-or-games", told, boards=boards))
    return int(boards)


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


def _enter(
    cards: Scorecards,
    game: Game,
    known: Mapping[int | str, list[Participant]],
    details: Mapping[str, Any],
) -> None:
    for who in (game.white,) if game.black is None else (game.white, game.black):
        if who not in known:
            told = "{who!r} is not among the players. Add them, or correct the game."
            return cards.refuse(game.line, "player-not-listed", told, who=who)
        if len(known[who]) > 1:
            told = "two players are called {name!r}. Use their start numbers."
            return cards.refuse(game.line, "namesakes", told, name=who)
    round, white, line = game.round, known[game.white][0], game.line
    text, of_teams = str(game.result), "boards" in details
    games = details["teams"].game_scoring if details.get("teams") else STANDARD

    def whole_team(results: Results) -> tuple[TeamScore, TeamScore] | None:
        """A bye or a forfeit counts as that result on every board."""
        own, theirs = (TeamScore(games.points(each) * details.get("boards", 0)) for each in results)
        return (own, theirs) if of_teams else None

    if not isinstance(game.result, str):
        if of_teams or details.get("scoring", STANDARD).win != 1 or text not in _BY_NUMBER:
            told = (
                "{result!r} is not a result, for {game}. Write it out, as in 1-0, or * if it is "
                "still playing. A number alone is White's 1, 0.5 or 0, where a win pays 1."
            )
            about = described(round, white.name, game.black)
            return cards.refuse(line, "not-a-result", told, result=game.result, game=about)
        text = text if game.black is None else _BY_NUMBER[text]
    if game.black is None:
        if bye := read_bye(text):
            both = bye, bye
            return cards.add(round, white.number, None, both, None, line, False, whole_team(both))
        fault = not_a_bye(text, white.name)
    else:
        black = known[game.black][0]
        if of_teams and (score := _match_score(game)) and any(score):
            if sum(score) > most_game_points(games, details["boards"]):
                told = "{text!r} gives out more than a match of {boards}. Correct it."
                return cards.refuse(
                    line, "match-score-too-large", told, text=text, boards=details["boards"]
                )
            ended = tuple(match_entry(STANDARD, 0, *each).result for each in (score, score[::-1]))
            sides = TeamScore(score[0]), TeamScore(score[1])
            won = ended[0], ended[1]
            return cards.add(round, white.number, black.number, won, game.board, line, True, sides)
        if results := read_game_result("-/-" if of_teams and _match_score(game) else text):
            numbers = white.number, black.number
            return cards.add(round, *numbers, results, game.board, line, True, whole_team(results))
        fault = not_a_result(text, described(round, white.name, black.name))
    return cards.problems.append(fault.placed(Place(cards.source, line)))
