"""The controls of the editor of the prizes, one for each key of a prize file, and their names."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from tiebreak.model.limits import MAX_BOARDS
from tiebreak.model.messages import FundKey, Pointer, Setting


class Entry(NamedTuple):
    """`kind` is `text`, `list`, `amounts`, `number` or `date`. Text may have `choices`."""

    label: str
    kind: str = "text"
    hint: str = ""
    choices: Mapping[str, str] | None = None


_NAMES = "Names, with ; between"
_BOARDS = {"": "Any or none", "each": "Each board", "any": "All boards together"}
ENTRIES = {
    "places": Entry("Cash, from first place down", "amounts", "e.g. 300 200 100"),
    "prizes": Entry("Cash", "amounts", "e.g. 60 30"),
    "trophies": Entry("Trophies", "number", "How many"),
    "qualify": Entry("Places that qualify", "number", "How many"),
    "qualified": Entry("Already qualified", "list", _NAMES),
    "currency": Entry("Currency", hint="e.g. €"),
    "age_on": Entry("Ages count on", "date"),
    "declined": Entry("Declined any cash", "list", _NAMES),
    "exclude": Entry("Left out", "list", _NAMES),
    "include": Entry("Let in regardless", "list", _NAMES),
    "play_off": Entry("Order after a play-off", "list", _NAMES),
    "board_tiebreaks": Entry("Tie-breaks for board prizes", hint="e.g. TPR"),
    "one_trophy_each": Entry("Trophies for one winner", choices={"": "One", "false": "Several"}),
    "hort_shares": Entry(
        "Who shares under Hort",
        choices={"": "All who are level", "prize-places": "As many as there are prizes"},
    ),
    "name": Entry("Called"),
    "best": Entry("Scores that count", "number", "e.g. 4"),
    "minimum": Entry("Fewest players", "number"),
    "limit": Entry("Most that one may win", hint="From any prize"),
    "rating_under": Entry("Rated under", "number", "e.g. 1800"),
    "rating_from": Entry("Rated at least", "number"),
    "unrated": Entry("The unrated", choices={"": "Ask", "true": "May win it", "false": "May not"}),
    "age_under": Entry("Younger than", "number", "e.g. 18"),
    "age_from": Entry("Aged at least", "number"),
    "sex": Entry("Open to", choices={"": "Anybody", "f": "Women and girls", "m": "Men and boys"}),
    "grade": Entry("Grade", "list", "e.g. K-3, or each"),
    "club": Entry("Club or school", "list", _NAMES),
    "federation": Entry("Federation", "list", "e.g. NOR; SWE"),
    "board": Entry(
        "Board", choices=_BOARDS | {str(n): f"Board {n}" for n in range(1, MAX_BOARDS + 1)}
    ),
    "min_games": Entry("Fewest games", "number"),
    "if_unknown": Entry(
        "If the file does not say",
        choices={"": "Ask", "include": "Let them in", "exclude": "Leave them out"},
    ),
}
# What the button says that gives a key this value.
_ANSWERS: Mapping[tuple[str, object], str] = {
    ("unrated", True): "The unrated may win it",
    ("unrated", False): "The unrated may not",
    ("if_unknown", "include"): "Let them in",
    ("if_unknown", "exclude"): "Leave them out",
    ("board_tiebreaks", "PCT"): "Points, then percentage",
    ("board_tiebreaks", "PCT PTS"): "Percentage, then points",
    ("board_tiebreaks", "TPR PTS"): "Performance, then points",
    ("board_tiebreaks", "PTS"): "Points alone",
}


def in_editor(pointer: Pointer) -> bool:
    """The settings that have no field of their own on the page."""
    return isinstance(pointer, Setting) and pointer.name in ("accept", "fund")


def editor_label(pointer: Pointer) -> str | None:
    """The name of a control, or the words of an answer."""
    if not isinstance(pointer, FundKey):
        return "“Yes, that is right”" if pointer.name == "accept" else "“Prizes”"
    key, value = pointer.key, pointer.value
    if key == "accept":  # one that has been given
        return "take that back"
    if isinstance(value, list):  # an order, which ends with the winner of the play-off
        return f"“{value[-1]} won”"
    return f"“{ENTRIES[key].label if value is None else _ANSWERS[key, value]}”"


def editor_button(pointer: Pointer) -> dict[str, object]:
    """What `fund.js` needs to go to that control, or to give that answer."""
    value = getattr(pointer, "value", None)
    if not isinstance(pointer, FundKey):
        return {"fundkey": "confirm" if value else "places", "value": value}
    plain = value is None or pointer.key == "accept"
    return {"fundkey": pointer.name, "value": value if plain else json.dumps(value)}
