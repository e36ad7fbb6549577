"""Warns of participants who may be one person under two spellings."""

from tiebreak.model.lookalikes import NameIndex, names_alike
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Participant, Tournament


def lookalike_notes(event: Tournament) -> list[Note]:
    """A warning for similar names that never met and never played in the same round."""
    busy = {
        own.number: {n for n, entry in enumerate(own.entries) if entry.opponent or entry.points}
        for own in event.participants
    }
    # If two names share one person's rounds, one of them has at most half.
    rare = [
        (own.number, own.name)
        for own in event.participants
        if not event.has_rounds or 2 * len(busy[own.number]) <= event.rounds + 1
    ]
    index = NameIndex(rare)
    pairs: set[tuple[int, ...]] = set()
    for own in event.participants if rare else ():
        if event.has_rounds and len(busy[own.number]) >= event.rounds:
            continue
        met = {entry.opponent for entry in own.entries}
        for other in map(event.participant, index.near(own.name) - met - {own.number}):
            together = event.has_rounds and busy[own.number] & busy[other.number]
            if together or (own.fide_id and other.fide_id):
                continue
            if names_alike(own.name, other.name, exactly=event.has_start_numbers):
                pairs.add(tuple(sorted((own.number, other.number))))
    told = (
        "These names are alike, and count as different {teams:?teams|players}: {pairs:20}. "
        "If two are the same, spell them the same."
    )
    named = [_pair(*map(event.participant, pair)) for pair in sorted(pairs)]
    return [Note("names-alike", told, True, teams=bool(event.teams), pairs=named)] if pairs else []


def _pair(*both: Participant) -> Phrase:
    one, other = (Phrase("{name}{line:? (line {line})|}", name=p.name, line=p.line) for p in both)
    return Phrase("{one} / {other}", one=one, other=other)
