"""Matching people by name, however it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import Participant
from tiebreak.model.words import listed


def folded(text: str) -> str:
    """`text` without letter case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", folded(name))


def name_key(name: str) -> str:
    """The same for `Müller, Anna` and `anna muller`."""
    return " ".join(sorted(_words(name)))


def alphabetical(name: str) -> tuple[str, str]:
    """A key for sorting that is the same however an accent is encoded."""
    decomposed = unicodedata.normalize("NFD", name)
    return decomposed.casefold(), decomposed


def find_by_name(participants: Sequence[Participant], text: str, noun: str) -> Participant:
    """The one participant whose name is, or holds, `text`."""
    wanted = _words(text)
    key = name_key(text)
    keys = [(name_key(participant.name), participant) for participant in participants]
    found = (
        [participant for participant in participants if participant.name == text]
        or [participant for name, participant in keys if name == key]
        or [participant for name, participant in keys if set(wanted) <= set(name.split())]
        or [participant for name, participant in keys if all(word in name for word in wanted)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        choices = listed(f"{participant.name} (no. {participant.number})" for participant in found)
        raise UsageError(f"{text!r} fits {choices}. Give the number, or more of the name.")
    by_word = {word: participant for name, participant in keys for word in (name, *name.split())}
    near = get_close_matches(key, by_word, n=1)
    hint = f"Did you mean {by_word[near[0]].name}?" if near else "Give a number or part of a name."
    raise UsageError(f"No {noun} is called {text!r}. {hint}")
