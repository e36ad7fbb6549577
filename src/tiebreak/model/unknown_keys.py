"""Advice on a key that an event file or a prize file does not have."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from tiebreak.model.messages import Phrase


def keys_meant(key: str, known: Collection[str], other_words: Mapping[str, str]) -> list[str]:
    """Those known keys for which `key` is one of the `other_words` that people write."""
    return [each for each in known if key in other_words.get(each, "").split()]


def in_place_of(key: str, known: Collection[str], other_words: Mapping[str, str]) -> Phrase:
    """The key that was meant, or else the nearest in spelling, or else all of them."""
    if near := keys_meant(key, known, other_words) or get_close_matches(key[:60], known, n=1):
        return Phrase("Did you mean {key}?", key=near[0])
    return Phrase("The keys are {keys:and}.", keys=sorted(known))
