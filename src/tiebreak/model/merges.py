"""The way out of a warning that names are alike."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tiebreak.model.messages import Action, Phrase, Remedy, Setting

MOST_MERGES = 20  # as many pairs as a warning lists
_LABELS = {
    "player": "{alone:?They|{wrong} and {right}} are the same player",
    "team": "{alone:?They|{wrong} and {right}} are the same team",
    "club": "{alone:?They|{wrong} and {right}} are the same school or club",
}


class Merge(NamedTuple):
    """Two names, of which the second would stay. Namesakes go by their `numbers`: `17=3`."""

    wrong: str
    right: str
    numbers: str = ""


def to_merge(
    merges: Sequence[Merge], kind: Literal["player", "team", "club"], alone: bool
) -> Remedy | None:
    """A button for each pair. It need not name a pair that is `alone` in its warning."""
    if not merges:
        return None
    settings = [Setting("same", numbers or f"{wrong}={right}") for wrong, right, numbers in merges]
    labels = (Phrase(_LABELS[kind], alone=alone, wrong=m.wrong, right=m.right) for m in merges)
    actions = (Action(label.words(), (each,)) for label, each in zip(labels, settings, strict=True))
    return Remedy("Or merge them, as in {}.", *settings, actions=actions)
