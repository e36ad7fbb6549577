"""Enters the games of a round robin that the file does not list yet."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from tiebreak.model.limits import check_size
from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Note
from tiebreak.model.participant import Participant
from tiebreak.model.results import ABSENT, ZERO, Entry, Result
from tiebreak.model.round_robin import Pair, RoundRobin, berger_round
from tiebreak.model.tournament import Tournament
from tiebreak.rules.facts.leaving import forfeit

_MOVES_A_GAME, _MOST_MOVES = 200, 100_000

Booking = tuple[int, Pair]  # the slot of a round, and who meets in it


class Remainder(RoundRobin):
    """The round robin among those who still take part, with a round for each game left."""

    def __init__(self, event: Tournament, leavers: Collection[int] = ()) -> None:
        field, self.idle = _field(event)
        super().__init__(field, event.planned_rounds, len(event.struck))
        self._leavers = leavers  # whose games are forfeits
        self.event, self.rounds = event, self.cycles * self.rounds_a_cycle

    def entered(self) -> tuple[Tournament, list[Note]]:
        """The event with those games as unfinished ones, and what that assumed."""
        event, notes = self.event, []
        if self.idle:
            sentence = "No further games are assumed for {names}: withdrawn, or never paired."
            remedy, names = Remedy("{} adds a game.", "set"), [each.name for each in self.idle]
            notes.append(Note("left-out-of-schedule", sentence, True, remedy=remedy, names=names))
        if not self.count_left:
            return event, notes
        check_size(len(event.participants), self.rounds, event.source)
        pairs = self.pairs_left()
        entries = {each.number: list(each.entries) for each in event.participants}
        bookings = self._book(pairs) if event.has_rounds else [(-1, pair) for pair in pairs]
        for slot, pair in bookings:
            sides: Sequence[Entry] = [Entry(Result.PLAYING, ZERO, other) for other in pair[::-1]]
            if ending := forfeit(pair, self._leavers):
                sides = event.stakes.entries(sides, ending)
            for own, entry in zip(pair, sides, strict=True):
                at = slot if event.has_rounds else len(entries[own])
                entries[own] += [ABSENT] * (at + 1 - len(entries[own]))
                entries[own][at] = entry
        field = tuple(replace(p, entries=tuple(entries[p.number])) for p in event.participants)
        note = Note(
            "games-not-listed",
            "The file does not list {count:# pairing|# pairings} of the round robin, in which each "
            "pair is taken to meet {cycles:# time|# times}. They are open too; their "
            "{has_rounds:?rounds and colours|colours} are not known.",
            True,
            remedy=None if event.planned_rounds else Remedy("{} gives its length.", "total_rounds"),
            count=self.count_left,
            cycles=self.cycles,
            has_rounds=event.has_rounds,
        )
        return replace(event, participants=field), [*notes, note]

    def _book(self, pairs: list[Pair]) -> list[Booking]:
        """A round for each game: by Berger's table if it fits, else any that does."""
        busy = {
            each.number: {s for s, e in enumerate(each.entries) if e.result is not Result.ZERO_BYE}
            for each in self.field
        }
        table = [
            (slot, pair)
            for slot in range(0 if self.event.struck else self.rounds)  # the table was for more
            for pair in self._berger(slot)
            if slot not in busy[pair[0]] and slot not in busy[pair[1]]
        ]
        if sorted(pair for _, pair in table) == pairs:
            return table
        return _fill(pairs, busy, max(self.rounds, self.event.rounds))

    def _berger(self, slot: int) -> list[Pair]:
        seats = berger_round(len(self.field), slot)
        return [(self.field[min(pair)].number, self.field[max(pair)].number) for pair in seats]


def _field(event: Tournament) -> tuple[list[Participant], list[Participant]]:
    """Those who still take part, and the others. One round without a pairing may be a rest."""
    games = [sum(bool(entry.opponent) for entry in each.entries) for each in event.participants]
    field: list[Participant] = []
    idle: list[Participant] = []
    under_way = event.has_rounds and sorted(games)[len(games) // 2] > 2
    for each, paired in zip(event.participants, games, strict=True):
        if each.number in event.struck:
            continue
        left = each.last_round is not None and each.last_round < event.rounds
        (idle if left or (under_way and not paired) else field).append(each)
    return field, idle


def _fill(pairs: list[Pair], busy: dict[int, set[int]], rounds: int) -> list[Booking]:
    """Each game takes a round in which both sides are free, or else pushes another out of one.

    Whatever has found no room by the end goes into further rounds.
    """
    random, waiting = Random(0), pairs[::-1]
    booked: dict[int, dict[int, Pair]] = {number: {} for number in busy}
    free = {number: set(range(rounds)) - slots for number, slots in busy.items()}
    moves = min(_MOVES_A_GAME * len(pairs), _MOST_MOVES)
    while waiting:
        pair = first, second = waiting.pop()
        slots = [min(both)] if (both := free[first] & free[second]) else []
        if not slots and moves:
            moves -= 1
            slots = sorted((free[first] | free[second]) - busy[first] - busy[second])
        if not slots:
            rounds = max(rounds, *(max(busy[number], default=0) + 1 for number in pair)) + 1
            slots = [rounds - 1]
            for number, each in free.items():
                each |= {rounds - 1} - busy[number]
        slot = random.choice(slots)
        if pushed := booked[first].get(slot) or booked[second].get(slot):
            waiting.append(pushed)
            for number in pushed:
                del booked[number][slot]
                free[number].add(slot)
        for number in pair:
            booked[number][slot] = pair
            free[number].remove(slot)
    return sorted({booking for each in booked.values() for booking in each.items()})
