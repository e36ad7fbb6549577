"""Keeps users' text from acting on a terminal or a spreadsheet."""

import re

# Controls, lone surrogates, and the marks that break lines or turn the direction of text.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """`text` on one line, with a space for white space and a question mark for other controls."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: " " if found[0].isspace() else "?", text)


def width(text: str) -> int:
    """How many columns of a terminal `text` fills."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # loading it would slow every start

    return cell_len(text)


def inert(text: str) -> str:
    """`text` for a CSV cell, where a spreadsheet would take a leading sign for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
