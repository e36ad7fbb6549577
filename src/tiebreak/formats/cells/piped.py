"""Markdown, and other text whose cells are parted by `|`."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from tiebreak.formats.cells.delimited import Line
from tiebreak.formats.cells.worksheet import Row, tidy

_BAR = re.compile(r"(?<!\\)[|│┃║]")
_RULE = re.compile(r"[-=+:|\s\u2500-\u257f]+")
_RULE_STROKE = re.compile(r"---|===|:-|-:|[─━═]")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\[\]]*\)")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`|\")([^*_`\"]+)\1")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_MARKUP = re.compile(r"[*_`\"\[\\&<]")


def is_rule(text: str) -> bool:
    """Whether the line is only drawn across the table."""
    return bool(_RULE.fullmatch(text) and (_RULE_STROKE.search(text) or "|-|" in text))


def piped_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """The rows, without rules and Markdown's marks."""
    bordered: bool | None = None
    for number, text in lines:
        if is_rule(text):
            continue
        cells = _BAR.split(text)
        if len(cells) == 1:
            bordered = None
            yield Row(tidy([_plain(text.lstrip("# "))]), number, title=text.startswith("#"))
            continue
        if bordered is None:
            bordered = not cells[0].strip()
        if bordered and not cells[0].strip():
            del cells[0]
        yield Row(tidy(map(_plain, cells)), number)


def _plain(cell: str) -> str:
    if not _MARKUP.search(cell):
        return cell
    cell = _LINK.sub(r"\1", cell.strip())
    if marked := _EMPHASIS.fullmatch(cell):
        cell = marked[2]
    return unescape(_ESCAPE.sub(r"\1", re.sub(r"<br ?/?>", " ", cell)))
