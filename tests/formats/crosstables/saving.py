"""Saves a table in every container, those that only the tests need among them."""

import csv
import io
import zipfile
from html import escape

from tools.make_tables import CONTAINERS, saved, sheet_rows, typed

EVERY_CONTAINER = (*CONTAINERS, "semicolons", "tsv", "xls", "ods", "pre", "boxed")

ODS = "application/vnd.oasis.opendocument.spreadsheet"
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def save(rows, container, above=(), below=()):
    if container in CONTAINERS:
        return saved(rows, container, above, below)
    if container == "pre":
        text = escape(saved(rows, "text", above, below).decode())
        return f"<html><body><pre>{text}</pre></body></html>".encode()
    if container == "pasted":  # from a PDF: one blank between cells, and empty ones lost
        return "\n".join([*above, *(" ".join(filter(None, row)) for row in rows), *below]).encode()
    if container == "boxed":
        rule = "+" + "-----+" * len(rows[0])
        head, *body = ("| " + " | ".join(row) + " |" for row in rows)
        return "\n".join([*above, rule, head, rule, *body, rule, *below]).encode()
    rows = sheet_rows(rows, above, below)
    if container == "xls":
        return _xls(rows)
    if container == "ods":
        return ods("".join(f"<table:table-row>{_ods(row)}</table:table-row>" for row in rows))
    text = io.StringIO()
    csv.writer(text, delimiter="\t" if container == "tsv" else ";").writerows(rows)
    return text.getvalue().encode("utf-16" if container == "tsv" else "utf-8-sig")


def split(text):
    """The rows of a table typed with semicolons."""
    return [line.strip().split(";") for line in text.strip().splitlines()]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows):
    spaces = " ".join(f'xmlns:{n}="{_OPEN_DOCUMENT}:{n}:1.0"' for n in ("office", "table", "text"))
    content = (
        f'<?xml version="1.0"?><office:document-content {spaces}><office:body><office:spreadsheet>'
        f'<table:table table:name="Sheet1">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = f'<manifest:manifest xmlns:manifest="{_OPEN_DOCUMENT}:manifest:1.0"/>'
    return zipped({"mimetype": ODS, "META-INF/manifest.xml": manifest, "content.xml": content})


def _ods(row):
    def cell(text):
        if not text:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(typed(text), str) else f'"float" office:value="{text}"'
        held = f"<text:p>{escape(text)}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{held}</table:table-cell>"

    return "".join(map(cell, row))


def _xls(rows):
    import xlwt

    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(index, column, typed(cell))
    book.save(file)
    return file.getvalue()
