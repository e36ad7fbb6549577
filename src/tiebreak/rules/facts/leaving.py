"""Leaving an event. FIDE's General Regulations 6.6 say what then counts in a round robin."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tiebreak.model.notes import Note
from tiebreak.model.results import ABSENT, ZERO, Result
from tiebreak.model.round_robin import RoundRobin
from tiebreak.model.tournament import Participant, Tournament, Unranked
from tiebreak.rules.defaults import choose_system


def withdrawn(event: Tournament, numbers: Sequence[int], system: str | None) -> Tournament:
    """The event after these have left it."""
    if choose_system(event, system)[0] != "round-robin":
        return event
    due = games_due(event)
    return struck(event, [n for n in numbers if 2 * _played(event.participant(n)) < due])


def games_due(event: Tournament) -> int:
    """How many games each had to play, with everybody there."""
    field = [who for who in event.participants if any(e.opponent for e in who.entries)]
    return RoundRobin(field, event.planned_rounds).cycles * (len(field) - 1)


def early_leavers(event: Tournament) -> list[int]:
    """Of a round robin, the start numbers of those whose results the rule may strike.

    They played fewer than half their games, and ended with a forfeit.
    """
    due = games_due(event)
    return [
        who.number
        for who in event.participants
        if 2 * _played(who) < due
        and [e.result for e in who.entries if not e.result.is_bye][-1:] == [Result.FORFEIT_LOSS]
    ]


def struck(event: Tournament, numbers: Collection[int]) -> Tournament:
    """The round robin as if these had never entered. They stay, with no games and no place."""
    out = set(numbers) - {each.number for each in event.unranked if each.why == "struck"}
    if not out:
        return event
    gone = [who for who in event.participants if who.number in out]
    note = Note(
        "results-struck",
        "{names} left before playing half their games, so all results against them are struck "
        "(FIDE General Regulations 6.6).",
        names=[who.name for who in gone],
    )
    others = (each for each in event.unranked if each.number not in out)
    return replace(
        event,
        participants=tuple(_without(event, who, out) for who in event.participants),
        unranked=(*others, *(Unranked(who.number, "struck") for who in gone)),
        notes=(*event.notes, note),
    )


def _played(who: Participant) -> int:
    return sum(entry.result.is_game for entry in who.entries)


def _without(event: Tournament, who: Participant, out: set[int]) -> Participant:
    if who.number in out:
        return replace(who, entries=(), adjustments=(), score=None if who.score is None else ZERO)
    lost = [entry for entry in who.entries if entry.opponent in out]
    by_games = event.stakes.primary == "GP"
    paid = sum(entry.game_points or ZERO if by_games else entry.points for entry in lost)
    kept = (e for e in who.entries if event.has_rounds or e.opponent not in out)
    entries = tuple(ABSENT if entry.opponent in out else entry for entry in kept)
    return replace(who, entries=entries, score=None if who.score is None else who.score - paid)
