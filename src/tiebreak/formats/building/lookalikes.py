"""Warns of participants who may be one person under two spellings."""

from collections import Counter

from tiebreak.formats.building.roster import spelling
from tiebreak.model.lookalikes import NameIndex, names_alike
from tiebreak.model.merges import MOST_MERGES, Merge, to_merge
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
    if not pairs:
        return []
    told = (
        "These names are alike, and count as different {teams:?teams|players}: {pairs:20}. "
        "If two are the same, spell them the same."
    )
    alike = [list(map(event.participant, pair)) for pair in sorted(pairs)]
    holders = Counter(spelling(own.name) for own in event.participants)
    merges = []
    for both in alike[:MOST_MERGES]:
        wrong, right = sorted(both, key=lambda own: (len(busy[own.number]), -(own.line or 0)))
        if all(holders[spelling(own.name)] == 1 for own in both):
            merges.append(Merge(wrong.name, right.name))
        elif event.has_start_numbers:
            numbers = f"{wrong.number}={right.number}"
            merges.append(Merge(wrong.mention.words(), right.mention.words(), numbers))
    remedy = to_merge(merges, "team" if event.teams else "player", alone=len(alike) == 1)
    named = [_pair(*both) for both in alike]
    return [Note("names-alike", told, True, remedy=remedy, teams=bool(event.teams), pairs=named)]


def _pair(*both: Participant) -> Phrase:
    one, other = (Phrase("{name}{line:? (line {line})|}", name=p.name, line=p.line) for p in both)
    return Phrase("{one} / {other}", one=one, other=other)
