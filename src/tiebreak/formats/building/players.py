"""Builds an event from its pairings, and reports every fault at once."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.gaps import with_gaps_settled, with_rounds_checked
from tiebreak.formats.building.lookalikes import lookalike_notes
from tiebreak.formats.building.roster import Roster, Side
from tiebreak.model.errors import InputError, NoGamesError, place
from tiebreak.model.games import Game
from tiebreak.model.notation import read_bye, read_game_result
from tiebreak.model.notes import Note
from tiebreak.model.results import STANDARD
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import listed

Fields = Mapping[str, Any]
NO_COLOURS: tuple[Fields, Fields] = ({"colour": None}, {"colour": None})


class Pairing(NamedTuple):
    """One game or match; with `black=None`, a bye or a forfeit against somebody unnamed."""

    round: int | None
    white: Side
    black: Side | None
    result: str
    board: int | None = None
    line: int | None = None
    fields: tuple[Fields, Fields] | None = None  # of each side's `Entry`, beyond the result
    section: str = ""

    @property
    def about(self) -> str:
        """`Ann against Bob in round 3`."""
        return described(self.round, self.white, self.black)


def described(round: int | None, *sides: Side | None) -> str:
    """A game as a message names it."""
    names = (side.name or f"no. {side.number or side.fide_id}" for side in sides if side)
    return " against ".join(names) + (f" in round {round}" if round else "")


def event_from_pairings(
    pairings: Sequence[Pairing],
    source: str,
    problems: Iterable[str] = (),
    *,
    unlisted: Literal["absences", "byes", "reserves"] = "absences",
    **details: Any,
) -> Tournament:
    """`problems` are those the reader has already found; `details` go to the `Tournament`.

    `unlisted` says what this kind of source leaves out, and so what a round with no game may be.
    """
    problems = list(problems)
    if not any(pairing.black for pairing in pairings):
        why = "nobody has an opponent" if pairings else "there are no games"
        empty = f"{place(source)}{why} in this file. Add each game, with both its players."
        raise InputError(problems) if problems else NoGamesError(empty)
    roster = _roster(pairings, "team" if details.get("teams") else "player", source)
    problems += roster.problems
    pairings = [_with_lone_forfeit(pairing, details) for pairing in pairings]
    number = roster.numbers
    games = [
        Game(each.round, number[each.white], each.black and number[each.black], *each[3:6])
        for each in pairings
    ]
    try:
        event = Tournament.from_games(
            games, roster.participants, source=source, has_start_numbers=roster.numbered, **details
        )
    except InputError as error:
        problems += [*_namesakes(pairings, source), *error.problems]
    if problems:
        raise InputError(sorted(problems, key=lambda problem: _line_of(problem, source)))
    notes = [*roster.notes, *lookalike_notes(event), *_sections(pairings, number)]
    event = with_rounds_checked(annotated(_with_fields(event, pairings, games), notes), games)
    return event if unlisted == "reserves" else with_gaps_settled(event, games, unlisted == "byes")


def _roster(pairings: Sequence[Pairing], noun: str, source: str) -> Roster:
    lines: dict[Side, int | None] = {}
    sides = []
    for pairing in sorted(pairings, key=lambda pairing: pairing.round or 0):
        for side in (pairing.white, pairing.black):
            if side:
                lines.setdefault(side, pairing.line)
                sides.append(side)
    return Roster(lines, Counter(sides), noun, source)


def _namesakes(pairings: Sequence[Pairing], source: str) -> Iterable[str]:
    """One name with two ratings in one round is two people, whom only a number tells apart."""
    ratings: dict[tuple[int, str], int] = {}
    problems: dict[str, str] = {}
    for each in pairings:
        for side in (each.white, each.black):
            if side and side.rating and each.round and not (side.number or side.ids):
                first = ratings.setdefault((each.round, side.name), side.rating)
                if first != side.rating and side.name not in problems:
                    problems[side.name] = (
                        f"{place(source, each.line)}{side.name} is rated {first} and {side.rating} "
                        f"in round {each.round}. If these are two people, make the names differ."
                    )
    return problems.values()


def _line_of(problem: str, source: str) -> int:
    found = re.match(r"(?:, )?line (\d{1,12}): ", problem.removeprefix(source))
    return int(found[1]) if found else 0


def _with_lone_forfeit(pairing: Pairing, details: Fields) -> Pairing:
    """A list of games knows only byes without an opponent, so the forfeit goes in afterwards."""
    if pairing.black or read_bye(pairing.result):
        return pairing
    sides = read_game_result(pairing.result)
    if not (sides and sides[0].is_forfeit):
        return pairing
    own = {"result": sides[0], "points": details.get("scoring", STANDARD).points(sides[0])}
    fields = {**(pairing.fields[0] if pairing.fields else {}), **own}
    return pairing._replace(result="zero", fields=(fields, {}))


def _with_fields(event: Tournament, pairings: Sequence[Pairing], games: list[Game]) -> Tournament:
    if not any(pairing.fields for pairing in pairings):
        return event
    entries: dict[Any, list[Any]] = {own.number: list(own.entries) for own in event.participants}
    played: Counter[int | str] = Counter()
    for pairing, game in zip(pairings, games, strict=True):
        for who, fields in zip((game.white, game.black), pairing.fields or ({}, {}), strict=True):
            if who is not None:
                played[who] += 1
                slot = (game.round or played[who]) - 1
                entries[who][slot] = entries[who][slot]._replace(**fields)
    field = (replace(own, entries=tuple(entries[own.number])) for own in event.participants)
    return replace(event, participants=tuple(field))


def _sections(pairings: Sequence[Pairing], number: Mapping[Side, int]) -> list[Note]:
    """Two named groups with nobody in common are two events, unless each is just one round."""
    games: dict[str, Counter[int]] = {}
    for each in pairings:
        if each.section and each.black:
            games.setdefault(each.section, Counter()).update(
                (number[each.white], number[each.black])
            )
    sections = {name: players for name, players in games.items() if max(players.values()) > 1}
    everybody = {player for players in sections.values() for player in players}
    if len(sections) < 2 or len(everybody) < sum(map(len, sections.values())):
        return []
    text = (
        f"The file holds separate events ({listed(sections)}), which are ranked here as one. "
        "Put each in a file of its own."
    )
    return [Note("several-events", text, warning=True)]
