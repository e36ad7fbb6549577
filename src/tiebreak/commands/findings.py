"""What a command found, ready to be written in any format."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tiebreak.model.messages import Wording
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
    article: Callable[[Wording], str] | None = None
    status: int = 0  # with which the command exits

    def written(self, format: str) -> str | bytes:
        """The content of a file in that format."""
        if format == "json":
            return json_text(self.data())
        if format == "html" and self.page:
            return self.page()
        return render(self.document(), format)


class Written(NamedTuple):
    """A file that is no report, and so has no room for its notes."""

    notes: Sequence[Note]
    text: str
    status: int = 0

    def written(self, format: str) -> str:
        """The file, which was made in that format."""
        return self.text
