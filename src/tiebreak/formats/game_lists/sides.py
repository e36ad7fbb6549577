"""Reads what a row says of each of its two players."""

import re
from typing import Any

from tiebreak.formats.building.roster import Side
from tiebreak.formats.columns import MISCALCULATED, read_births, read_sexes
from tiebreak.formats.figures import plain_dashes
from tiebreak.formats.game_lists.layout import Layout
from tiebreak.formats.headings import heading_key
from tiebreak.model.errors import InputError
from tiebreak.model.limits import MAX_RATING
from tiebreak.model.messages import Message, Place

# `Ann Lee (1850)`. US pairing sheets add the score so far, which differs in every round.
RATED_NAME = re.compile(
    r"(.*\S) ?\(([0-9]{3,4}|[^()]{0,30}(?:\b[0-9]{1,2}\.[05]\b|½)[^()]{0,30})\)"
)
_UNRATED = frozenset(["", "0", "-", *"na n none unr unrated nr ur nan null".split()])
_FORMULA = re.compile(r"'*[=+\-@]")

Personal = dict[str, dict[str, Any]]  # for a field, what each of its texts means


def as_text(cell: str) -> str:
    """`cell` with the apostrophe in front that keeps a spreadsheet from running it."""
    return "'" + cell if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def whole_number(text: str) -> int | None:
    """`7`, `7.` or `7.0`."""
    if text.isdecimal() and len(text) <= 12:
        return int(text)
    found = re.fullmatch(r"#?(\d{1,12})(?:[.,]0*)?", text)
    return int(found[1]) if found else None


def read_rating(text: str, who: str) -> int | None:
    """`1850`, `1,850`, `1850.0`, `(1850)` or `1850P12`. None for the unrated."""
    if text.isdecimal() and len(text) < 6 and int(text) <= MAX_RATING:
        return int(text) or None
    if heading_key(text) in _UNRATED and not MISCALCULATED.fullmatch(plain_dashes(text)):
        return None
    ungrouped = re.sub(r"(?<=^\d)[.,' ](?=\d{3}\b)", "", text.strip("()"))
    found = re.fullmatch(r"(\d{1,9})(?:[.,]0+)? ?(?:[A-Za-z*?]|[P/]\d\d?)?", ungrouped)
    if not found or int(found[1]) > MAX_RATING:
        told = (
            "{text!r} is not a rating, for {name}. Write a whole number up to {most}, or nothing."
        )
        raise InputError(Message("not-a-rating", told, text=text, name=who, most=MAX_RATING))
    return int(found[1]) or None


def personal_facts(layout: Layout) -> Personal:
    """The births and sexes, each settled once for both sides' columns."""
    facts: Personal = {"born": {}, "sex": {}}
    for field in facts.keys() & layout.columns.paired.keys():
        columns = layout.columns.paired[field]
        texts = {row.cells[at] for at in columns for row in layout.rows if at < len(row.cells)}
        cells = [(from_text(text), Place()) for text in texts]
        if field == "born":
            values: list[Any] = read_births(cells)
        else:
            heading = layout.heading.cell(min(columns)).casefold() if layout.heading else ""
            values = read_sexes(cells, "sexo" if "sexo" in heading else heading)
        facts[field] = {text: value for (text, _), value in zip(cells, values, strict=True)}
    return facts


def read_side(cells: dict[str, str], personal: Personal) -> Side | None:
    """The player in `cells`, by field. None if there is neither a name nor a number."""
    written = from_text(cells.get("name", ""))
    cells = {field: from_text(text) for field, text in cells.items() if text.strip("-–—?")}
    parts = (cells.get("last name"), cells.get("first name"))
    name = cells.get("name") or ", ".join(filter(None, parts))
    text = cells.get("number", "")
    number = whole_number(text)
    if number is None and text and not re.fullmatch(r"-\d", text):  # -1 is a bye's number
        told = "{text!r} is not a start number, for {name}. Write a whole number."
        raise InputError(Message("not-a-start-number", told, text=text, name=name))
    if number or "id" in cells:
        name = name or written
    elif not name and "?" in written:
        told = "a player is down as '?'. Give the name or, for a bye, leave it empty."
        raise InputError(Message("player-unknown", told))
    if not (name or number):
        return None
    if not (number or cells.keys() & {"id", "rating"}) and (rated := RATED_NAME.fullmatch(name)):
        name, cells["rating"] = rated[1], "".join(re.findall(r"\b[0-9]{3,4}\b", rated[2])[:1])
    rating = read_rating(cells.get("rating", ""), name)
    return Side(
        name,
        number or None,
        rating or read_rating(cells.get("national rating", ""), name),
        cells.get("title"),
        cells.get("federation"),
        whole_number(cells.get("fide id", "")) or None,
        personal["sex"].get(cells.get("sex", "")),
        personal["born"].get(cells.get("born", "")),
        cells.get("team") or cells.get("club"),
        None if cells.get("id") == "-1" else cells.get("id", "").lstrip("0") or None,
    )
