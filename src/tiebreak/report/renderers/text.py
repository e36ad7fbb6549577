"""A document as plain text, for a terminal or a file."""

import textwrap
from collections.abc import Iterator, Sequence

from tiebreak.model.messages import Message, Phrase
from tiebreak.report.document import (
    Block,
    Cell,
    Document,
    Items,
    Paragraph,
    Section,
    Table,
    Value,
)
from tiebreak.report.renderers.printable import printable, width

WIDTH = 100
NARROWEST_PROSE = 30
WIDEST_COLUMN = 60  # one absurd name must not pad every other row
_STYLES = {"decides": "1;36", "cut": "2", "up": "32", "down": "31", "wrong": "1;31"}
_BOLD, _WARNING = "1", "33"


def text(document: Document, columns: int = WIDTH, colour: bool = False) -> str:
    """The whole document. Prose is wrapped at `columns`."""
    if document.parts:
        return "\n\n".join(text(part, columns, colour) for part in document.sections)
    page = _Page(document, columns, colour)
    head = [
        page.styled(printable(document.title), _BOLD),
        *page.wrapped(". ".join(f"{label}: {value}" for label, value in document.facts)),
    ]
    body = [lines for block in document.blocks if (lines := page.block(block))]
    warnings = [
        page.styled(line, _WARNING)
        for warning in document.warnings
        for line in page.wrapped(warning, "! ")
    ]
    parts = [*body, head, warnings] if document.answer_first else [head, *body, warnings]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def marked(cell: Cell) -> str:
    """A cell with its mark in plain signs."""
    if cell.mark == "cut":
        return f"({cell.text})"
    return cell.text + "*" * (cell.mark == "decides")


class _Page:
    def __init__(self, document: Document, columns: int, colour: bool) -> None:
        self.said, self.columns, self.colour = document.said, columns, colour

    def styled(self, text: str, style: str | None) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text

    def wrapped(self, text: str | Phrase, bullet: str = "", columns: int = 0) -> list[str]:
        return textwrap.wrap(
            printable(self.said(text)),
            columns or self.columns,
            initial_indent=bullet,
            subsequent_indent=" " * len(bullet),
            break_on_hyphens=False,
            break_long_words=False,
        )

    def block(self, block: Block) -> list[str]:
        match block:
            case Section():
                return [self.styled(line, _BOLD) for line in self.wrapped(block.text)]
            case Paragraph():
                style = _BOLD if block.lead else None
                return [self.styled(line, style) for line in self.wrapped(block.text)]
            case Items():
                return [line for item in block.items for line in self.wrapped(item, "- ")]
            case Table():
                how = self.said(Message("", "", remedy=block.remedy)).strip()
                return [*self.table(block), *[""] * bool(how), *self.wrapped(how)]
        return []

    def table(self, table: Table) -> Iterator[str]:
        rows = [[heading.text for heading in table.headings], *table.rows, table.total]
        columns = [
            self.column(values, heading.numeric)
            for heading, *values in zip(table.headings, *filter(None, rows), strict=True)
        ]
        indent = sum(size + 2 for size, _ in columns[:-1])
        room = self.columns - indent
        # Prose in the last column may run on to further lines.
        wraps = not table.headings[-1].numeric and room >= NARROWEST_PROSE
        lines = zip(*(cells for _, cells in columns), strict=True)
        for position, cells in enumerate(lines):
            last, more = cells[-1].rstrip(), list[str]()
            if wraps and len(last) > room:
                last, *more = self.wrapped(last, columns=room)
            line = "  ".join((*cells[:-1], last)).rstrip()
            stands_out = position == 0 or position > len(table.rows)
            yield self.styled(line, _BOLD if stands_out else None)
            yield from (" " * indent + each for each in more)

    def column(self, values: Sequence[Value], numeric: bool) -> tuple[int, list[str]]:
        """The width that a column wants, and its cells padded."""
        texts = [marked(each) if isinstance(each, Cell) else str(each) for each in values]
        marks = [each.mark if isinstance(each, Cell) else "" for each in values]
        if not "".join(texts).isprintable():
            texts = list(map(printable, texts))
        if numeric and ("cut" in marks or "decides" in marks):
            # The mark hangs outside, so that the digits stay in line.
            texts = [text if text.endswith(("*", ")")) else text + " " for text in texts]
        widths = list(map(len if "".join(texts).isascii() else width, texts))
        size = min(max(widths), WIDEST_COLUMN)
        if self.colour and numeric:
            texts = [self.styled(t, _STYLES.get(m)) for t, m in zip(texts, marks, strict=True)]
        padded = [
            " " * (size - used) + text if numeric else text + " " * (size - used)
            for text, used in zip(texts, widths, strict=True)
        ]
        return size, padded
