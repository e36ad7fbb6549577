"""Builds a team event from matches in which a player has more than one game."""

from collections.abc import Iterable, Sequence
from typing import Any

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.matches import Match, event_from_matches, results_by_score
from tiebreak.formats.building.players import ListedGame
from tiebreak.formats.building.roster import Side, spelling
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD, ZERO, Result
from tiebreak.model.tournament import Tournament


def are_mini_matches(games: Sequence[ListedGame]) -> bool:
    """Whether every game is between teams, and some pair meets twice in a round."""
    pairs = {(game.round, frozenset(side.name for side in game.sides)) for game in games}
    return len(pairs) < len(games) and all(
        game.black and game.white.club and game.black.club for game in games
    )


def event_from_mini_matches(
    games: Sequence[ListedGame], source: str, problems: Iterable[Message], **details: Any
) -> Tournament:
    """The teams alone, since a player's round holds one game."""
    grouped: dict[object, list[ListedGame]] = {}
    for game in games:
        teams = frozenset(spelling(side.club or "") for side in game.sides)
        grouped.setdefault((game.round, teams), []).append(game)
    matches = [_match(own) for own in grouped.values()]
    boards = max(map(len, grouped.values()))
    told = (
        "Players have several games in one match, so each match is the sum of its games, and "
        "there are no board tie-breaks or tables of players."
    )
    event = event_from_matches(matches, source, problems, boards=boards, **details)
    return annotated(event, [Note("mini-matches", told)])


def _match(games: Sequence[ListedGame]) -> Match:
    first = games[0]
    home, away = (Side(side.club or "") for side in first.sides)
    results = [
        game.results[:: 1 if spelling(game.white.club or "") == spelling(home.name) else -1]
        for game in games
    ]
    own, theirs = (sum(map(STANDARD.points, side), ZERO) for side in zip(*results, strict=True))
    playing = any(Result.PLAYING in each for each in results)
    outcome = results_by_score(None if playing else own, theirs, ())
    pairing = ListedGame(first.round, home, away, outcome, None, first.line, coloured=False)
    return Match(pairing, (own, theirs), by_score=True)
