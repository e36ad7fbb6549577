"""Leaving an event. FIDE's General Regulations 6.6 say what then counts in a round robin."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tiebreak.model.endings import FORFEITS
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.pairings import pairings
from tiebreak.model.results import ABSENT, ZERO, Result
from tiebreak.model.round_robin import round_robin_of
from tiebreak.model.tournament import Participant, Tournament, Unranked, with_results
from tiebreak.rules.defaults import choose_system

_DOUBLE_FORFEIT = (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)


def withdrawn(event: Tournament, numbers: Sequence[int], asked_system: str | None) -> Tournament:
    """The event after these have left it. Those whose results stand forfeit their other games."""
    system, guesses = choose_system(event, asked_system)
    all_meet = system == "round-robin" and not event.fixed_pairings
    numbers = [number for number in numbers if number not in event.struck]
    if all_meet:
        due = round_robin_of(event).games_each
        event = struck(event, [n for n in numbers if 2 * _played(event.participant(n)) < due])
    if not (stay := [number for number in numbers if number not in event.struck]):
        return event
    names = [event.participant(number).name for number in stay]
    if all_meet:
        sentence = (
            "{names} left after playing at least half their games, so their results stand and "
            "their other games are forfeits (FIDE General Regulations 6.6)."
        )
        note = Note("results-stand", sentence, names=names)
    else:
        sentence = "{names} left. Outside a round robin their results stand."
        remedy = Remedy("If it is one, give {}.", Setting("system", "round-robin"))
        doubt = any(guess.warning for guess in guesses)
        note = Note(
            "results-stand",
            sentence,
            doubt,
            affects=Affects.SYSTEM if doubt else Affects.NOTHING,
            remedy=remedy if guesses else None,
            names=names,
        )
    games = [(game.round, *game.numbers) for game in pairings(event, only_open=True)]
    if all_meet:
        games += _passed_over(event, stay)
    forfeits = [(*game, ending) for game in games if (ending := forfeit(game[1:], stay))]
    after = with_results(replace(event, system=system), forfeits, official=True)
    return replace(after, system=event.system, notes=(*event.notes, note))


def forfeit(pair: Sequence[int], leavers: Collection[int]) -> tuple[Result, ...]:
    """How a game ends that a leaver should have played. Empty for any other game."""
    first, second = (number in leavers for number in pair)
    return _DOUBLE_FORFEIT if first and second else FORFEITS[first] if first or second else ()


def _passed_over(event: Tournament, leavers: Sequence[int]) -> list[tuple[int, int, int]]:
    """The games of leavers that the file does not list, though their rounds have gone by."""
    free = {
        who.number: {n for n in range(1, event.rounds + 1) if who.entry(n).result is ABSENT.result}
        for who in event.participants
    }
    games: list[tuple[int, int, int]] = []
    pairs = [pair for pair in round_robin_of(event).pairs_left() if forfeit(pair, leavers)]
    # Whoever has the fewest free rounds chooses first.
    for first, second in sorted(pairs, key=lambda pair: len(free[pair[0]] & free[pair[1]])):
        if not event.has_rounds:
            met = sum(entry.opponent == second for entry in event.participant(first).entries)
            games.append((met + sum(g[1:] == (first, second) for g in games) + 1, first, second))
        elif round := min(free[first] & free[second], default=None):
            free[first].remove(round)
            free[second].remove(round)
            games.append((round, first, second))
    return games


def early_leavers(event: Tournament) -> list[int]:
    """Of a round robin, the start numbers of those whose results the rule may strike.

    They played fewer than half their games, and ended with a forfeit or were no longer paired.
    """
    stopped = [who for who in event.participants if _stopped(event, who)]
    if not stopped or (whole := round_robin_of(event)).partial:
        return []
    return [who.number for who in stopped if 2 * _played(who) < whole.games_each]


def _stopped(event: Tournament, who: Participant) -> bool:
    last = next((n for n in range(len(who.entries), 0, -1) if not who.entry(n).result.is_bye), 0)
    # One round without a game may be a rest, and one more that of somebody struck.
    unpaired = event.has_rounds and 0 < last < event.rounds - 1 - len(event.struck)
    return unpaired or who.entry(last).result is Result.FORFEIT_LOSS


def struck(event: Tournament, numbers: Collection[int]) -> Tournament:
    """The round robin as if these had never entered. They stay, with no games and no place."""
    out = set(numbers) - set(event.struck)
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
