"""Findings that are kept up to date: they say how old they are, and a page reloads itself."""

import re
from html import escape

from tiebreak.commands.findings import Findings
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.report.document import Document

RELOAD_SECONDS = 10


def live(found: Findings, made: str, minutes_old: int | None) -> Findings:
    """`minutes_old` is given if a later attempt has failed."""
    if minutes_old is None:
        return found._replace(page=lambda: _page(found, Phrase("Updated {made}.", made=made)))
    sentence = (
        "The latest results cannot be read. This table is from {made}, "
        "{minutes:?{minutes:# minute|# minutes}|less than a minute} ago."
    )
    stale = Note("out-of-date", sentence, warning=True, made=made, minutes=minutes_old)

    def warned(document: Document) -> Document:
        parts = [(name, warned(part)) for name, part in document.parts]
        return document._replace(notes=(*document.notes, stale), parts=parts)

    return found._replace(
        notes=(*found.notes, stale),
        document=lambda: warned(found.document()),
        data=lambda: {**found.data(), "out_of_date": {"made": made, "minutes": minutes_old}},
        page=lambda: _page(found, stale),
    )


def _page(found: Findings, age: Phrase) -> str:
    """The report as it always is, so that every kind of report can be watched."""
    words = escape(age.words())
    line = f"<strong>{words}</strong>" if isinstance(age, Note) else words
    reload = f'<meta http-equiv="refresh" content="{RELOAD_SECONDS}">'
    page = str(found.written("html")).replace("</head>", f"{reload}\n</head>", 1)
    return re.sub(
        "<main[^>]*>", lambda main: f'{main[0]}\n<p role="status">{line}</p>', page, count=1
    )
