"""Reports as HTML: one file that works offline, on a phone and on paper."""

from tiebreak.report.document import Document
from tiebreak.report.html.templating import fill, stand_alone


def fragment(document: Document) -> str:
    """A document as an article, for the report and for the served page alike."""
    return "".join(fill("document.html", document=part) for part in document.sections)


def page(document: Document) -> str:
    """A document as a file of its own."""
    return stand_alone(document.title, fragment(document))
