"""What is taken for the end of an event whose length nobody has stated."""

from collections.abc import Iterator

from tiebreak.model.messages import Remedy
from tiebreak.model.notes import Note
from tiebreak.model.round_robin import round_robin_of
from tiebreak.model.tournament import Tournament


def length_assumed(event: Tournament, system: str) -> Iterator[Note]:
    """The warning for whatever takes the event to be over once its games are played."""
    if event.planned_rounds:
        return
    remedy = Remedy("Give its length with {}.", "total_rounds")
    if system != "round-robin" or event.fixed_pairings:
        sentence = (
            "The file does not say how long the event is, so it is taken to end with "
            "{round:?round {round}|the games listed}."
        )
        last = event.rounds if event.has_rounds else None
        yield Note("last-round-assumed", sentence, True, remedy=remedy, round=last)
    elif (cycles := round_robin_of(event).cycles) % 2:
        sentence = (
            "The file does not say how long the round robin is, so each pair is taken to meet "
            "{cycles:once|# times}, with no return games."
        )
        yield Note("cycles-assumed", sentence, True, remedy=remedy, cycles=cycles)
