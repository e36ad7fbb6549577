"""What a command found, ready to be written in any format."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tiebreak.model.notes import Note
from tiebreak.report.document import Document
from tiebreak.report.json_data import Data, json_text
from tiebreak.report.rendering import render


class Findings(NamedTuple):
    """Each is made only if asked for. `page` and `article` are HTML richer than the document."""

    notes: Sequence[Note]
    document: Callable[[], Document]
    data: Callable[[], Data]
    page: Callable[[], str] | None = None
    article: Callable[[], str] | None = None

    def written(self, format: str) -> str | bytes:
        """The content of a file in that format."""
        if format == "json":
            return json_text(self.data())
        if format == "html" and self.page:
            return self.page()
        return render(self.document(), format)
