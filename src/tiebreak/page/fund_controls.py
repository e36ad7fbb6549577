"""The controls of the editor of the prizes, one for each key of a prize file, and their names."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.model.limits import MAX_BOARDS
from tiebreak.model.messages import FundKey, Pointer, Setting


class Entry(NamedTuple):
    """`kind` is `text`, `list`, `amounts`, `number` or `date`. Text may have `choices`."""

    label: str
    kind: str = "text"
    hint: str = ""
    choices: Mapping[str, str] | None = None


_NAMES = "Names, with ; between"
_BOARDS = {"": "Any or none", "each": "Each board", "any": "Players of all boards"}
ENTRIES = {
    "places": Entry("Cash prizes, from first down", "amounts", "e.g. 300 200 100"),
    "prizes": Entry("Cash", "amounts", "e.g. 60 30"),
    "trophies": Entry("Trophies", "number", "e.g. 3"),
    "qualify": Entry("Places that qualify", "number", "How many"),
    "qualified": Entry("Already qualified", "list", _NAMES),
    "currency": Entry("Currency", hint="e.g. €"),
    "age_on": Entry("Ages count on", "date"),
    "declined": Entry("Declined any cash", "list", _NAMES),
    "exclude": Entry("Left out", "list", _NAMES),
    "include": Entry("Let in regardless", "list", _NAMES),
    "play_off": Entry("Order after a play-off", "list", _NAMES),
    "board_tiebreaks": Entry("Tie-breaks for board prizes", hint="e.g. PCT TPR"),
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
    ("board", "any"): "It is for players",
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
    match pointer:
        case Setting("accept", value):
            return "Yes, it is over" if value == ROUNDS_TO_COME else "Yes, that is right"
        case Setting("fund"):
            return "“Prizes”"
        case FundKey("accept", str()):
            return "take that back"
        case FundKey("play_off", [*_, winner, _]):
            return f"{winner} won"
        case FundKey(name, None) if name in ENTRIES:
            return f"“{ENTRIES[name].label}”"
        case FundKey(name, value) if (name, value) in _ANSWERS:
            return _ANSWERS[name, value]
    return None


def editor_button(pointer: Pointer) -> dict[str, object]:
    """What `fund.js` needs to go to that control, or to give that answer."""
    match pointer:
        case FundKey(name, value, table=table):
            answer = value if value is None or name == "accept" else json.dumps(value)
            return {"fundkey": f"{table}.{name}".lstrip("."), "value": answer}
        case Setting("accept", code):
            return {"fundkey": "confirm", "value": code}
    return {"fundkey": "places"}
