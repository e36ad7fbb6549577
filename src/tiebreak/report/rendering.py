"""The output formats, each loaded only when it is asked for."""

from typing import NamedTuple

from tiebreak.report.document import Document


class Format(NamedTuple):
    """How files of one format are named and served."""

    suffix: str
    media_type: str


FORMATS = {
    "table": Format(".txt", "text/plain; charset=utf-8"),
    "json": Format(".json", "application/json"),
    "csv": Format(".csv", "text/csv; charset=utf-8"),
    "markdown": Format(".md", "text/markdown; charset=utf-8"),
    "xlsx": Format(".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "html": Format(".html", "text/html; charset=utf-8"),
}
# Those, and what a tournament itself is written as.
ALL_FORMATS = FORMATS | dict.fromkeys(("trf26", "trf16"), FORMATS["table"]._replace(suffix=".trf"))
ALL_FORMATS["toml"] = FORMATS["table"]._replace(suffix=".toml")


def render(document: Document, format: str) -> str | bytes:
    """A document in any format but JSON, which has data of its own."""
    if format == "markdown":
        from tiebreak.report.renderers.markdown import markdown

        return markdown(document)
    if format in ("csv", "xlsx"):
        from tiebreak.report.renderers.spreadsheets import comma_separated, workbook

        return comma_separated(document) if format == "csv" else workbook(document)
    if format == "html":
        from tiebreak.report.html import page

        return page(document)

    from tiebreak.report.renderers.text import text

    return text(document)


def file_bytes(content: str | bytes, format: str) -> bytes:
    """What a saved file holds. Excel reads CSV as UTF-8 only after a byte-order mark."""
    if isinstance(content, bytes):
        return content
    marked = format == "csv" and not content.isascii()
    return content.encode("utf-8-sig" if marked else "utf-8", errors="replace")
