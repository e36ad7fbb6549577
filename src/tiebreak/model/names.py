"""Matching people by name, however it was typed."""

import re
import unicodedata
from collections.abc import Sequence

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.participant import Participant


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


def find_by_name(participants: Sequence[Participant], text: str, teams: bool) -> Participant:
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
        told = "{name!r} fits {fits}. Give the number, or more of the name."
        fits = [who.mention for who in found]
        raise UsageError(Message("name-ambiguous", told, name=text, fits=fits))
    from difflib import get_close_matches

    by_word = {word: participant for name, participant in keys for word in (name, *name.split())}
    nearest = next((by_word[word].name for word in get_close_matches(key, by_word, n=1)), None)
    told = (
        "No {teams:?team|player} is called {name!r}. "
        "{nearest:?Did you mean {nearest}?|Give a number or part of a name.}"
    )
    raise UsageError(Message("name-unknown", told, teams=teams, name=text, nearest=nearest))
