"""Writes an event as a crosstable, for the benchmark, the fuzzers and the tests."""

import csv
import io
import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from itertools import zip_longest

from tiebreak.model.results import Entry, Result
from tiebreak.model.tournament import Tournament

CONTAINERS = ("csv", "html", "markdown", "text", "xlsx")

Rows = Sequence[Sequence[str]]
Lines = Sequence[str]


def crosstable(event: Tournament, container: str) -> bytes:
    """An individual event as chess-results.com lays out a starting rank crosstable.

    That layout has no cell for a requested full-point bye, which reads back as a pairing bye.
    """
    rounds = range(1, event.rounds + 1)
    rows = [["No.", "Name", "Rtg", "FED", *(f"{round}.Rd" for round in rounds), "Pts."]]
    for who in event.participants:
        entries = [who.entry(round) for round in rounds]
        total = sum((entry.points for entry in entries), Fraction(0))
        details = [str(who.number), who.name, str(who.rating or 0), who.federation or ""]
        rows.append([*details, *map(round_cell, entries), f"{float(total):g}"])
    date = [f"Date : {event.start_date:%Y/%m/%d}"] if event.start_date else []
    above = [event.name or "Made-up event", *date, "Starting rank crosstable"]
    return saved(rows, container, above)


def round_cell(entry: Entry) -> str:
    """`12w1`, `7b+`, `13b` or `-½`."""
    score = f"{float(entry.points):g}".replace("0.5", "½")
    if entry.opponent is None:
        return f"-{score}"
    marks = {Result.FORFEIT_WIN: "+", Result.FORFEIT_LOSS: "-", Result.PLAYING: ""}
    return f"{entry.opponent}{entry.colour[0] if entry.colour else ':'}" + marks.get(
        entry.result, score
    )


def saved(rows: Rows, container: str, above: Lines = (), below: Lines = ()) -> bytes:
    """Any table, headings first, between lines of text. The first line is the event's name."""
    writers = {"csv": _csv, "html": _html, "markdown": _markdown, "text": _text, "xlsx": _xlsx}
    return writers[container](rows, above, below)


def sheet_rows(rows: Rows, above: Lines, below: Lines) -> Rows:
    """The text as rows of one cell, around the table's."""
    return [*([line] for line in above), *rows, *([line] for line in below)]


def typed(cell: str) -> str | float:
    """What a spreadsheet stores: `-1` is a number."""
    return float(cell) if re.fullmatch(r"-?(0|[1-9]\d{0,11})(\.\d+)?", cell) else cell


def _csv(rows: Rows, above: Lines, below: Lines) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(sheet_rows(rows, above, below))
    return text.getvalue().encode()


def _html(rows: Rows, above: Lines, below: Lines) -> bytes:
    lines = ['<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>']
    lines += [f"<h1>{escape(line)}</h1>" for line in above[:1]]
    lines += [f"<p>{escape(line)}</p>" for line in above[1:]]
    lines.append("<table>")
    for index, row in enumerate(rows):
        tag = "td" if index else "th"
        lines.append(f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>")
    lines += ["</table>", *(f"<p>{escape(line)}</p>" for line in below), "</body></html>"]
    return _encoded(lines)


def _markdown(rows: Rows, above: Lines, below: Lines) -> bytes:
    table = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    table.insert(1, "|---" * len(rows[0]) + "|")
    return _encoded([*(f"# {line}" for line in above[:1]), *above[1:], "", *table, "", *below])


def _text(rows: Rows, above: Lines, below: Lines) -> bytes:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return _encoded([*above, "", *table, "", *below])


def _xlsx(rows: Rows, above: Lines, below: Lines) -> bytes:
    from datetime import datetime

    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        book.set_properties({"created": datetime(2026, 1, 1)})  # the same bytes every time
        sheet = book.add_worksheet()
        for index, row in enumerate(sheet_rows(rows, above, below)):
            sheet.write_row(index, 0, list(map(typed, row)))
    return file.getvalue()


def _encoded(lines: Lines) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
