"""The kind of event that is played out, checked and with what was not given filled in."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

from tiebreak.model.errors import UsageError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.tournament import System, Tournament
from tiebreak.rules.defaults import choose_system

FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS = 3, 2_000, 60
_MIDDLE = 1800  # only differences matter

Field = Tournament | Sequence[int | None] | None


class Model(NamedTuple):
    """`ratings` are in start order. The three rates are shares, from 0 to 1."""

    ratings: tuple[int, ...]
    rounds: int
    system: System
    draws: float  # of the games played
    forfeits: float  # of the games paired
    withdrawals: float  # of the players
    rating_error: float  # the standard deviation of true strength about the rating


def one_game(system: System) -> Tournament:
    """The least event that records all that a played-out one does, to settle options against."""
    games, ratings = [(1, 1, 2, "1-0")], {1: _MIDDLE, 2: _MIDDLE}
    return Tournament.from_games(games, ratings=ratings, system=system)


def check(name: str, value: Any, least: int, most: int, whole: bool = True) -> None:
    """Refuse a setting that is no number in its range."""
    if not isinstance(value, int if whole else int | float) or not least <= value <= most:
        sentence = (
            "{it} takes a {whole:?whole |}number from {least} to {most:,}"
            "{share:?, such as 0.2 for 20%|}, not {value!r}."
        )
        facts = {"least": least, "most": most, "whole": whole, "share": most == 1, "value": value}
        raise UsageError(Message("out-of-range", sentence, it=Setting(name), **facts))


def ratings_of(field: Field, players: int | None, spread: float) -> tuple[list[int], list[Note]]:
    """The field's own, highest first, or else a bell curve with that standard deviation."""
    if (field is None) == (players is None):
        sentence = "Give {it}, or a file whose ratings are to be used{both:?, but not both|}."
        both = field is not None
        raise UsageError(Message("field-unclear", sentence, it=Setting("players"), both=both))
    check("spread", spread, 0, 500, whole=False)
    if field is None:
        assert players is not None
        check("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        return _bell_curve(players, spread), []
    given = _given(field)
    if not (rated := sorted((int(each) for each in given if each), reverse=True)):
        sentence = "Nobody has a rating, so made-up ones with a spread of {spread:g} are used."
        remedy = Remedy("{} changes that.", "spread")
        note = Note("field-unrated", sentence, remedy=remedy, spread=spread)
        return _bell_curve(len(given), spread), [note]
    check("ratings", rated[0], 1, MAX_RATING)
    check("ratings", rated[-1], 1, MAX_RATING)
    if not (count := len(given) - len(rated)):
        return rated, []
    sentence = "{count:# unrated player is|# unrated players are} given the lowest rating, {low}."
    note = Note("unrated-lowest", sentence, affects=Affects.RATINGS, count=count, low=rated[-1])
    return rated + rated[-1:] * count, [note]


def _given(field: Tournament | Sequence[int | None]) -> list[int | None]:
    if isinstance(field, Tournament) and field.teams:
        raise UsageError(Message("advice-for-teams", "Team events cannot be played out."))
    given = [p.rating for p in field.participants] if isinstance(field, Tournament) else [*field]
    if not FEWEST_PLAYERS <= len(given) <= MOST_PLAYERS:
        sentence = "Advice is for {least} to {most:,} players, and the field has {count:,}."
        facts: dict[str, Any] = {"least": FEWEST_PLAYERS, "most": MOST_PLAYERS, "count": len(given)}
        raise UsageError(Message("field-size", sentence, **facts))
    return given


def _bell_curve(players: int, spread: float) -> list[int]:
    quantiles = ((row + 0.5) / players for row in range(players))
    return [round(_MIDDLE - spread * NormalDist().inv_cdf(each)) for each in quantiles]


def schedule_of(
    field: Field, players: int, rounds: int | None, asked: str | None
) -> tuple[System, int, list[Note]]:
    """The system and the number of rounds: as asked, or else the event's own."""
    event = field if isinstance(field, Tournament) else None
    system, notes = choose_system(event or one_game("swiss"), asked)
    if system == "keizer":
        remedy = Remedy("Give {}.", Setting("system", "swiss"))
        sentence = "Only a Swiss or a round robin can be played out."
        raise UsageError(Message("advice-for-keizer", sentence, remedy=remedy))
    cycle = players - 1 + players % 2
    own = event and (event.planned_rounds or event.rounds)
    if rounds is None and system == "round-robin":
        rounds = cycle * max(1, round((own or 0) / cycle))
    if rounds is None and not (rounds := own or None):
        raise UsageError(Message("option-missing", "Give {it}.", it=Setting("rounds")))
    check("rounds", rounds, 1, MOST_ROUNDS)
    if system == "round-robin" and rounds % cycle:
        sentence = "A round robin of {players} takes {cycle} rounds, or a multiple of that."
        remedy = Remedy("Leave out {}.", "rounds")
        raise UsageError(
            Message("rounds-misfit", sentence, remedy=remedy, players=players, cycle=cycle)
        )
    if system == "swiss" and rounds >= cycle:
        sentence = "{players} players are too few for a Swiss of {rounds:# round|# rounds}."
        remedy = Remedy("Give fewer {}, or {}.", "rounds", Setting("system", "round-robin"))
        raise UsageError(
            Message("too-few-players", sentence, remedy=remedy, players=players, rounds=rounds)
        )
    return system, rounds, [*notes]
