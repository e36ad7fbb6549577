"""Finds participants who may be one person under two spellings."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import listed

_MOST_TO_A_KEY = 8  # bounds the work for each name, whatever the file holds
_LONGEST_NAME = 60


def lookalike_notes(event: Tournament) -> list[Note]:
    """A warning for similar names that never met and never played in the same round."""
    busy = {
        own.number: {n for n, entry in enumerate(own.entries) if entry.opponent or entry.points}
        for own in event.participants
    }
    # Of two who share the rounds between them, one has at most half.
    rare = [
        own
        for own in event.participants
        if not event.has_rounds or 2 * len(busy[own.number]) <= event.rounds + 1
    ]
    index: dict[str, list[Participant]] = {}
    for own in rare:
        for key in _keys(own.name):
            if len(holders := index.setdefault(key, [])) < _MOST_TO_A_KEY:
                holders.append(own)
    pairs: dict[tuple[int, int], str] = {}
    for own in event.participants if index else ():
        if event.has_rounds and len(busy[own.number]) >= event.rounds:
            continue
        met = {entry.opponent for entry in own.entries} | {own.number}
        similar = {other.number: other for key in _keys(own.name) for other in index.get(key, ())}
        for other in similar.values():
            if other.number in met or (own.fide_id and other.fide_id):
                continue
            if event.has_rounds and busy[own.number] & busy[other.number]:
                continue
            if _alike(own.name, other.name, exactly=event.has_start_numbers):
                first, second = sorted((own, other), key=lambda each: each.number)
                pairs[first.number, second.number] = f"{_at(first)} / {_at(second)}"
    if not pairs:
        return []
    text = (
        f"These names are alike, and count as different {event.noun}s: "
        f"{listed((pairs[key] for key in sorted(pairs)), most=20)}. "
        "If two are the same, spell them the same."
    )
    return [Note("names-alike", text, warning=True)]


def _at(participant: Participant) -> str:
    return participant.name + (f" (line {participant.line})" if participant.line else "")


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[list[str], set[str]]:
    """The words, and every slip of the whole name."""
    words = name_key(name[:_LONGEST_NAME]).split()
    letters = unicodedata.normalize("NFKD", name[:_LONGEST_NAME].casefold())
    forms = {re.sub(r"\W", "", letters), "".join(words)}  # as written, and with the words sorted
    return words, {slip for form in forms for slip in _slips(form)}


def _slips(word: str) -> Iterator[str]:
    """Two words that are one slip of the pen apart have one of these in common."""
    yield word
    for cut in range(len(word) if len(word) > 2 else 0):
        if not word[cut].isdigit():
            yield word[:cut] + word[cut + 1 :]


def _keys(name: str) -> set[str]:
    words, slips = _parts(name)
    return slips | {word for word in words if len(word) > 2}


def _alike(first: str, second: str, exactly: bool) -> bool:
    short, long = sorted((_parts(first)[0], _parts(second)[0]), key=len)
    if exactly or short == long:
        return short == long
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False  # Player 1 and Player 12
    if {word for word in short if len(word) > 1} == {word for word in long if len(word) > 1}:
        return len(short) != len(long)  # Rooks A and Rooks B are two teams
    if not _parts(first)[1].isdisjoint(_parts(second)[1]):
        return True
    # Lee, A. and Annabel Lee
    return all(any(a.startswith(b) or b.startswith(a) for b in long) for a in short)
