"""Builds an event from the games that a file lists, and reports every fault at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.gaps import with_gaps_settled, with_rounds_checked
from tiebreak.formats.building.lookalikes import lookalike_notes
from tiebreak.formats.building.roster import Roster, Side
from tiebreak.model.building import Scorecards, TeamScore, described
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notation import Results
from tiebreak.model.results import STANDARD
from tiebreak.model.tournament import Tournament


class ListedGame(NamedTuple):
    """One game or match. With `black=None` it is a bye, or a forfeit against somebody unnamed."""

    round: int | None
    white: Side
    black: Side | None
    results: Results  # without an opponent, the same result twice
    board: int | None = None
    line: int | None = None
    coloured: bool = True  # if not, `white` is just the one named first
    section: str = ""
    scores: tuple[TeamScore, TeamScore] | None = None  # of a match
    record: int = 0  # which of its reader's own records it came from

    @property
    def sides(self) -> tuple[Side, ...]:
        """Both, or the one who has no opponent."""
        return (self.white, self.black) if self.black else (self.white,)

    @property
    def about(self) -> Phrase:
        """`Ann against Bob in round 3`."""
        return described(self.round, self.white.label, self.black and self.black.label)


def with_lines(games: Iterable[ListedGame]) -> list[Phrase]:
    """The games as a note lists them: `Ann against Bob in round 3 (line 14)`."""
    return [Phrase("{game} (line {line})", game=each.about, line=each.line) for each in games]


def event_from_games(
    games: Sequence[ListedGame],
    source: str,
    problems: Iterable[Message] = (),
    *,
    unlisted: Literal["absences", "byes", "reserves"] = "absences",
    **details: Any,
) -> Tournament:
    """`problems` are those the reader has already found; `details` go to the `Tournament`.

    `unlisted` says what this kind of source leaves out, and so what a round with no game may be.
    """
    problems = list(problems)
    if not any(game.black for game in games):
        told = (
            "nobody has an opponent in this file. Add each game, with both its players."
            if games
            else "there are no games in this file. Add each game, with both its players."
        )
        empty = Message("no-games-listed", told, at=Place(source))
        raise InputError(problems) if problems else NoGamesError(empty)
    roster = _roster(games, bool(details.get("teams")), source)
    rounds = {game.round for game in games}
    cards = Scorecards(roster.participants, rounds, details.get("scoring", STANDARD), source)
    number = roster.numbers
    for round, white, black, results, board, line, coloured, _, scores, _ in games:
        if black:
            cards.add(round, number[white], number[black], results, board, line, coloured, scores)
        else:
            cards.add(round, number[white], None, results, None, line, False, scores)
    problems += roster.problems
    if cards.problems:
        problems += [*_namesakes(games, source), *cards.problems]
    if problems:
        raise InputError(sorted(problems, key=lambda p: (p.place and p.place.line) or 0))
    event = Tournament(
        participants=cards.participants(),
        has_rounds=cards.has_rounds,
        has_start_numbers=roster.numbered,
        source=source,
        **details,
    )
    notes = [*roster.notes, *lookalike_notes(event)]
    event = with_rounds_checked(annotated(event, notes), rounds)
    return event if unlisted == "reserves" else with_gaps_settled(event, cards, unlisted == "byes")


def _roster(games: Sequence[ListedGame], teams: bool, source: str) -> Roster:
    by_round = sorted(games, key=lambda game: game.round or 0)
    sides = [side for game in by_round for side in game[1:3] if side]
    lines = [game.line for game in by_round for side in game[1:3] if side]
    first_lines = dict(zip(reversed(sides), reversed(lines), strict=True))
    return Roster(Counter(sides), first_lines, teams, source)


def _namesakes(games: Sequence[ListedGame], source: str) -> Iterable[Message]:
    """One name with two ratings in one round is two people, whom only a number tells apart."""
    told = (
        "{name} is rated {ratings} in round {round}. If they are two people, make the names differ."
    )
    ratings: dict[tuple[int, str], int] = {}
    problems: dict[str, Message] = {}
    for each in games:
        for side in each.sides:
            if side.rating and each.round and not (side.number or side.ids):
                first = ratings.setdefault((each.round, side.name), side.rating)
                if first != side.rating and side.name not in problems:
                    at, both = Place(source, each.line), (first, side.rating)
                    problems[side.name] = Message(
                        "rated-twice", told, at=at, name=side.name, ratings=both, round=each.round
                    )
    return problems.values()
