"""The little Markdown that the reference pages need."""

from collections.abc import Iterable


def code(*names: str) -> str:
    """Each name set as code."""
    return ", ".join(f"`{name}`" for name in names)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A bar inside a cell stays in it."""
    lines = [
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (headings, *rows)
    ]
    rule = "|---" * (lines[0].count("|") - 1) + "|"
    return "\n".join([lines[0], rule, *lines[1:]])
