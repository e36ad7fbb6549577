"""The games and matches of an event, each put together from the entries of its two sides."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tiebreak.model.notation import write_result
from tiebreak.model.results import Colour, Entry, Result
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import figure


class Pairing(NamedTuple):
    """A game or match. White is first or, if no colour is known, the lower start number."""

    round: int  # in an event without rounds, which meeting of the two it is
    numbers: tuple[int, int]
    rows: tuple[int, int]  # where each side stands in the event's `participants`
    slots: tuple[int, int]  # where the game stands in each side's `entries`
    entries: tuple[Entry, Entry]

    @property
    def is_open(self) -> bool:
        """It has no result yet."""
        return self.entries[0].result is Result.PLAYING

    def reversed(self) -> "Pairing":
        """The same game as the other side sees it."""
        sides = self.numbers[::-1], self.rows[::-1], self.slots[::-1], self.entries[::-1]
        return Pairing(self.round, *sides)


def pairings(
    event: Tournament,
    rounds: int | None = None,
    *,
    among: Container[int] | None = None,
    only_open: bool = False,
) -> Iterator[Pairing]:
    """Each game, forfeit and open game between two participants, in the first `rounds` rounds.

    They come in order of the higher start number, then of its rounds. `among` holds the rows
    whose games with each other are wanted.
    """
    waiting: dict[tuple[int, int, int], tuple[int, int, int, Entry]] = {}
    for row, who in enumerate(event.participants):
        if among is not None and row not in among:
            continue
        meetings: Counter[int] = Counter()
        for slot, entry in enumerate(who.entries[:rounds]):
            if entry.opponent is None:
                continue
            round = slot + 1
            if not event.has_rounds:
                round = meetings[entry.opponent] = meetings[entry.opponent] + 1
            if only_open and entry.result is not Result.PLAYING:
                continue
            second = who.number, row, slot, entry
            first = waiting.pop((entry.opponent, who.number, round), None)
            if first is None:
                waiting[who.number, entry.opponent, round] = second
                continue
            if first[-1].colour is Colour.BLACK or entry.colour is Colour.WHITE:
                first, second = second, first
            yield Pairing(round, *zip(first, second, strict=True))  # type: ignore[arg-type]


def written_result(event: Tournament, entries: Sequence[Entry]) -> str:
    """`1-0`, `+/-`, for a match `2.5-1.5`, or for one side alone `bye`."""
    if event.teams and entries[0].result.is_game:
        return "-".join(figure(entry.game_points) for entry in entries)
    return write_result(*(entry.result for entry in entries))
