"""What if: the same tournament with other results."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from fractions import Fraction

from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.matches import Boards, match_entry, most_game_points
from tiebreak.model.notation import (
    BYE_SPELLINGS,
    GAME_SPELLINGS,
    is_more_than_a_game,
    read_bye,
    read_game_result,
)
from tiebreak.model.notes import Note
from tiebreak.model.results import ABSENT, ZERO, Colour, Entry, Result, exact
from tiebreak.model.tournament import Participant, TeamPlay, Tournament
from tiebreak.model.words import listed

# Round, first side, second side (0 for a bye) and the result as the first side sees it.
Change = tuple[int | None, int, int, str]


def read_change(text: str) -> Change:
    """`9:4:1=1-0`. Without round numbers, `4:1=1-0`, or `2:4:1=1-0` for their second meeting."""
    found = re.fullmatch(r"\s*(?:(\d{1,9}):)?(\d{1,9}):(\d{1,9})\s*=(.+)", text)
    if not found:
        raise UsageError(
            f"--set {text}: write ROUND:WHITE:BLACK=RESULT with start numbers, such as 9:4:1=1-0."
        )
    return int(found[1]) if found[1] else None, int(found[2]), int(found[3]), found[4].strip()


def with_results(event: Tournament, changes: Iterable[Change], check: bool = True) -> Tournament:
    """Apply `changes` in order. Each leaves a note, so no table hides that it is a what-if.

    Checking the whole event again takes longer than ranking it. A caller who only swaps one
    ordinary result of a listed game for another can do without.
    """
    entries = {each.number: list(each.entries) for each in event.participants}
    notes = []
    for round, first, second, result in changes:
        sides = [event.participant(first), *([event.participant(second)] if second else [])]
        if second:
            slots = _find_game(event, entries, round, *sides)
            old = [entries[side.number][slot] for side, slot in zip(sides, slots, strict=True)]
            new = entries_after(event, old, result)
        else:
            slots, new = _bye(event, round, sides[0], result)
        for side, slot, entry in zip(sides, slots, new, strict=True):
            own = entries[side.number]
            own += [ABSENT] * (slot + 1 - len(own))
            own[slot] = entry
        when = f"round {slots[0] + 1}, " if event.has_rounds else ""
        pairing = " against ".join(side.name for side in sides)
        notes.append(Note("result-set", f"What if: {when}{pairing} is set to {result}.", True))
    participants = tuple(
        _with_entries(event, each, tuple(entries[each.number])) for each in event.participants
    )
    if check:
        return replace(event, participants=participants, notes=(*event.notes, *notes))
    changed = object.__new__(Tournament)
    vars(changed).update({each.name: getattr(event, each.name) for each in fields(event)})
    vars(changed).update(participants=participants, notes=(*event.notes, *notes))
    return changed


def _with_entries(event: Tournament, who: Participant, entries: tuple[Entry, ...]) -> Participant:
    """A stated total moves with the results."""
    if entries == who.entries:
        return who
    if who.score is None:
        return replace(who, entries=entries)
    if event.system == "keizer":
        raise UsageError(
            "Keizer scores cannot be worked out again for another result. "
            "Use --trust results, and give the new scores with --scores FILE."
        )
    by_game_points = event.teams and event.teams.primary == "GP"
    old, new = (
        sum((entry.game_points or ZERO) if by_game_points else entry.points for entry in side)
        for side in (who.entries, entries)
    )
    return replace(who, entries=entries, score=who.score + new - old)


def entries_after(event: Tournament, old: Sequence[Entry], result: str) -> list[Entry]:
    """Both sides of one game or match, with another result."""
    new = _match(event, event.teams, old, result) if event.teams else None
    new = new or _game(event, old, result)
    if old[0].result.is_forfeit and new[0].result.is_game and not (old[0].colour or old[1].colour):
        # Many files give a forfeit no colours; the side named first has White.
        new = [entry._replace(colour=colour) for entry, colour in zip(new, Colour, strict=True)]
    return new


def _find_game(
    event: Tournament,
    entries: dict[int, list[Entry]],
    round: int | None,
    first: Participant,
    second: Participant,
) -> list[int]:
    """The slot of the game on each side. A round robin's unpaired games are added as needed."""
    mine, theirs = (
        [slot for slot, entry in enumerate(entries[own.number]) if entry.opponent == other.number]
        for own, other in ((first, second), (second, first))
    )
    if round is None and len(mine) == 1:
        return [mine[0], theirs[0]]
    if round and event.has_rounds and round - 1 in mine:
        return [round - 1, round - 1]
    if round and not event.has_rounds and round <= len(mine):
        return [mine[round - 1], theirs[round - 1]]
    if event.system == "round-robin" and first is not second:
        slots = _schedule(event, entries, round, first.number, second.number, len(mine))
        if slots:
            return slots
    pair = f"{first.name} (no. {first.number}) and {second.name} (no. {second.number})"
    if not mine:
        raise UsageError(f"{pair} were not paired. Check the start numbers.")
    if event.has_rounds:
        met = listed(slot + 1 for slot in mine)
        raise UsageError(f"{pair} were paired in round {met}. Give that round.")
    raise UsageError(f"The file has no rounds. For {pair}, give a meeting from 1 to {len(mine)}.")


def _schedule(
    event: Tournament,
    entries: dict[int, list[Entry]],
    round: int | None,
    first: int,
    second: int,
    met: int,
) -> list[int]:
    """Enter a round-robin game that the file does not list yet, if both sides are free."""
    own, other = entries[first], entries[second]
    if not event.has_rounds and (round or 1) == met + 1:
        slots = [len(own), len(other)]
    elif event.has_rounds and round and round <= 4 * len(entries):
        slots = [round - 1, round - 1]
        busy = (entry for side in (own, other) for entry in side[round - 1 : round])
        if any(entry.result is not Result.ZERO_BYE for entry in busy):
            return []
    else:
        return []
    for side, slot, opponent in ((own, slots[0], second), (other, slots[1], first)):
        side += [ABSENT] * (slot + 1 - len(side))
        side[slot] = Entry(Result.PLAYING, ZERO, opponent)
    return slots


def unplayed_game_points(event: Tournament, result: Result) -> Fraction | None:
    """What a team gets for `result` on every board."""
    return event.teams.game_scoring.points(result) * event.teams.boards if event.teams else None


def _bye(
    event: Tournament, round: int | None, who: Participant, text: str
) -> tuple[list[int], list[Entry]]:
    bye = read_bye(text)
    if bye is None:
        raise UsageError(f"{text!r} is not a bye. Write {BYE_SPELLINGS}.")
    if not (round and event.has_rounds and round <= event.rounds):
        raise UsageError(f"A bye needs a round that has been paired, from 1 to {event.rounds}.")
    if opponent := who.entry(round).opponent:
        raise UsageError(
            f"{who.name} was paired in round {round}. "
            f"Set that game: {round}:{who.number}:{opponent}."
        )
    entry = Entry(bye, event.scoring.points(bye), game_points=unplayed_game_points(event, bye))
    return [round - 1], [entry]


def _game(event: Tournament, old: Sequence[Entry], text: str) -> list[Entry]:
    results = read_game_result(text)
    if results is None:
        raise UsageError(f"{text!r} is not a result. Write {GAME_SPELLINGS}.")
    if is_more_than_a_game(*results):
        raise UsageError(f"{text!r} gives out more than one game. Write {GAME_SPELLINGS}.")
    return [
        entry._replace(
            result=result,
            points=event.scoring.points(result),
            game_points=unplayed_game_points(event, result),
            boards=(),
        )
        for entry, result in zip(old, results, strict=True)
    ]


def _match(
    event: Tournament, teams: TeamPlay, old: Sequence[Entry], text: str
) -> list[Entry] | None:
    """A match score (`2.5-1.5`) or its boards (`1-0,0-1,=,*`). None for a forfeit or `*`."""
    whole = read_game_result(text)
    if whole and not whole[0].is_game:
        return None
    sides = _boards(teams, text) or _match_score(teams, text)
    return [
        match_entry(event.scoring, entry.opponent or 0, own, theirs, entry.colour)._replace(
            board=entry.board
        )
        for entry, (own, theirs) in zip(old, (sides, sides[::-1]), strict=True)
    ]


def _boards(teams: TeamPlay, text: str) -> tuple[Boards, Boards] | None:
    games = [read_game_result(part) for part in re.split(r"[,;]", text)]
    known = [game for game in games if game]
    if not len(games) == len(known) == teams.boards:
        return None
    pay = teams.game_scoring.points
    own, theirs = (
        tuple(None if game[side] is Result.PLAYING else pay(game[side]) for game in known)
        for side in (0, 1)
    )
    return own, theirs


def _match_score(teams: TeamPlay, text: str) -> tuple[Fraction, Fraction]:
    try:
        own, theirs = (exact(part) for part in re.split(r"[-:–]", text))
        if own + theirs <= most_game_points(teams.game_scoring, teams.boards):
            return own, theirs
    except (InputError, ValueError):
        pass
    raise UsageError(
        f"{text!r} is not the result of a match on {teams.boards} boards. Write the game points "
        "(2.5-1.5), each board as the first team sees it (1-0,0-1,1/2-1/2,1-0), or +/- or -/+."
    )
