"""A document as Markdown."""

import re
from collections.abc import Iterable

from tiebreak.report.document import (
    Block,
    Document,
    Items,
    Paragraph,
    Section,
    Table,
    Value,
    as_cell,
)
from tiebreak.report.renderers.printable import printable

_MARKUP = re.compile(r"[\\`*_\[\]|~$]|^[#+-](?=\s)|(?<=^\d)[.)](?=\s)|#+$")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_WRAPS = {"decides": "**", "wrong": "**", "cut": "~~"}


def markdown(document: Document) -> str:
    """The whole document."""
    if document.parts:
        return "\n".join(map(markdown, document.sections))
    parts = [
        f"# {_plain(document.title)}",
        "\n".join(f"- {label}: {_plain(value)}" for label, value in document.facts),
        *(_block(block, document) for block in document.blocks),
        *(f"> **Note.** {_plain(warning)}" for warning in document.warnings),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def _block(block: Block, document: Document) -> str:
    match block:
        case Section():
            return f"## {_plain(block.text)}"
        case Paragraph():
            text = _plain(document.said(block.text))
            return f"**{text}**" if block.lead else text
        case Items():
            return "\n".join(f"- {_plain(document.said(item))}" for item in block.items)
        case Table():
            rule = " | ".join("--:" if heading.numeric else ":--" for heading in block.headings)
            rows = map(_row, filter(None, (*block.rows, block.total)))
            return "\n".join([_row(each.text for each in block.headings), f"| {rule} |", *rows])
    return ""


def _row(values: Iterable[Value]) -> str:
    cells = (
        (wrap := _WRAPS.get(each.mark, "") * bool(each.text)) + _plain(each.text) + wrap
        for each in map(as_cell, values)
    )
    return f"| {' | '.join(cells)} |"
