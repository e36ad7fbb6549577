"""What was assumed on the way to a result."""

from typing import NamedTuple


class Note(NamedTuple):
    """One assumption or remark. `code` is stable; a `warning` is one that could move a place."""

    code: str
    text: str
    warning: bool = False
