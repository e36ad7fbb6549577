"""The keys of an event file, which are the settings, and their values as the records hold them."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from tiebreak.commands.inputs import Inputs
from tiebreak.commands.options import Option, options_of
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.unknown_keys import in_place_of
from tiebreak.rules.settings import Ranking

# Settings that name players or games, and so mean nothing in another section.
OF_ONE_SECTION = ("correct", "penalty", "withdrawn", "exclude", "play_off", "published", "scores")

_NOT_STORED = ("file", "set")  # a what-if is no fact
_RENAMED = {"correct": "corrections"}
_MEANT = {
    "results": "file source path games trf",
    "tiebreaks": "list criteria",
    "rules": "rulebook edition",
    "total_rounds": "rounds length",
    "corrections": "correct set",
    "penalty": "penalties bonus",
    "withdrawn": "expelled left",
    "exclude": "disqualified",
    "prizes": "fund",
    "name": "title event",
}


class Named(NamedTuple):
    """A file that the event file names. Nothing has been opened."""

    path: str


@cache
def event_keys() -> Mapping[str, Option]:
    """Each setting that the commands share, by its key."""
    shared = (*options_of(Inputs), *options_of(Ranking))
    return {key_of(each.name): each for each in shared if each.name not in _NOT_STORED}


def prize_keys() -> Mapping[str, Option]:
    """Those keys under `[prizes]` that are settings of the command, and no part of the fund."""
    from tiebreak.commands.prizes import Settings

    return {each.name: each for each in options_of(Settings)}


def key_of(setting: str) -> str:
    """What the file calls a setting."""
    return _RENAMED.get(setting, setting)


def tidy(written: str) -> str:
    """`Total-Rounds` is `total_rounds`."""
    return re.sub(r"[- ]", "_", written.strip().lower())


def nearest(key: str, known: Collection[str]) -> Phrase:
    """What to write in place of a key that is not known."""
    return in_place_of(key, known, _MEANT)


def value_of(option: Option, given: Any) -> Any:
    """It is read as the option of the same name is."""
    several = option.repeats or option.about.again == "adds"
    texts = [_text(each) for each in (given if several and isinstance(given, list) else [given])]
    value = option.value(texts)
    if not option.takes_file or (option.kind and not re.search(r"(?i)\.(toml|txt)$", value)):
        return value
    if not value.strip() or re.search(r"[\0-\x1f]", value):
        sentence = '{it} takes a file\'s name. Write / between folders, as in "round 7/open.trf".'
        raise InputError(Message("not-a-file-name", sentence, it=option.name))
    return Named(value.strip().replace("\\", "/"))


def _text(given: Any) -> str:
    if not isinstance(given, str | int):
        sentence = "{it} takes a number, or text in quotes{listed:?, and not a list|}."
        raise InputError(Message("not-text", sentence, it="", listed=isinstance(given, list)))
    return str(given)
