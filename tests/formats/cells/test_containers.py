"""One table, saved as people, Windows, browsers and spreadsheets save it."""

import io

import openpyxl
import pytest

from tests.formats.crosstables.saving import save, split
from tests.support import read_text
from tools.make_tables import round_cell

CSV = """\
No.,Name,Rtg,1.Rd,2.Rd,Pts.,TB1
1,Zoë Ames,1900,3w1,2b½,1.5,2
2,Tom Bell,1800,-1,1w½,1.5,1.5
3,Jo Cox,0,1b0,-0,0,1.5
"""
ROWS = split(CSV.replace(",", ";"))
HTML, MARKDOWN, TEXT = (save(ROWS, kind).decode() for kind in ("html", "markdown", "text"))
CARD = "<div><table><tr><td>Rd<td>Name<td>Elo<td>Res<tr><td>1<td>Jo Cox<td>0<td>1</table></div>"


def check(data):
    event = read_text(data)
    assert [
        (who.name, who.rating, *map(round_cell, who.entries), row.points, *row.values)
        for who, row in zip(event.participants, event.published.rows, strict=True)
    ] == [
        ("Zoë Ames", 1900, "3w1", "2b½", 1.5, 2),
        ("Tom Bell", 1800, "-1", "1w½", 1.5, 1.5),
        ("Jo Cox", None, "1b0", "-0", 0, 1.5),
    ]
    assert not any(note.warning for note in event.notes)


RESAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", " \n\n"),
    "no last line end": str.rstrip,
    "minus signs": lambda text: text.replace("-1", "−1").replace("-0", "–0"),
    "hard blanks": lambda text: text.replace("Tom Bell", "Tom\xa0Bell"),
    "capitals": lambda text: text.replace("Name", "NAME").replace("3w1", "3W1"),
    "full-width digits": lambda text: text.replace("1.5", "１.５"),
}


@pytest.mark.parametrize("change", RESAVED)
@pytest.mark.parametrize("text", [CSV, HTML, MARKDOWN, TEXT], ids=["csv", "html", "md", "text"])
def test_any_text_saved_again(text, change):
    check(RESAVED[change](text))


OTHERS = {
    "decimal commas": CSV.replace(",", ";").replace(".5", ",5"),
    "quoted": "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS),
    "padded": CSV.replace(",", " , "),
    "stated separator": "sep=;\n" + CSV.replace(",", ";"),
    "title and empty rows": "Spring Open,,,\n,,,\n" + CSV.replace("\n2", "\n,,,,,,\n2"),
    "empty first column": "".join(f",{line},,\n" for line in CSV.splitlines()),
    "columns reversed": "\n".join(",".join(reversed(row)) for row in ROWS),
    "total row": CSV + "Total,,3700,,,3,5\n",
    "ranks summed": CSV.replace("Rtg", "Rtg,Rk.")
    .replace("0,3", "0,1,3")
    .replace("00,-", "00,2,-")
    .replace("0,1b", "0,3,1b")
    + "Total,,3700,6,,,3,5\n",
    "exponents": CSV.replace("1.5", "1.5E+00"),
    "guarded cells": CSV.replace("-1", '="-1"').replace("-0", "'-0"),
    "unclosed cells": HTML.replace("</td>", "").replace("</tr>", ""),
    "entities": HTML.replace("½", "&frac12;").replace("ë", "&#235;").replace("Rtg", "Rtg&nbsp;"),
    "inside a layout": HTML.replace("<table>", "<table><tr><td>Menu<td><table>"),
    "player's card": HTML.replace("Zoë Ames", f"<b>Zoë Ames</b>{CARD}"),
    "name beside a flag": HTML.replace("Jo Cox", "<table><tr><td><img><td>Jo Cox</table>"),
    "script": HTML.replace("<table>", "<script>'<table><tr><td>Name'</script><table>"),
    "Word's conditions": HTML.replace("<table>", "<![if !vml]><![odd]><![endif]><table>"),
    "stray end tags": HTML.replace("Jo Cox", "</div></span>Jo <b>Cox"),
    "embedded picture": HTML.replace("<table>", f"<img src='data:;base64,{'A' * 2**21}'><table>"),
    "stray quote": '"Spring Open\n' + CSV,
    "line break in a cell": CSV.replace("Tom Bell", '"Tom\nBell"'),
    "two heading rows": HTML.replace("<th>1.Rd</th><th>2.Rd", "<th colspan=2>Games").replace(
        "TB1</th></tr>", "TB1</th></tr><tr><td colspan=3><th>1<th>2</tr>"
    ),
    "emphasis and links": MARKDOWN.replace("Jo Cox", "[Jo Cox](p/3)").replace("1.5", "**1.5**"),
    "no outer bars": "\n".join(line.strip("| ") for line in MARKDOWN.splitlines()),
    "terminal colours": TEXT.replace("Name", "\x1b[1mName\x1b[0m"),
    "nul padding": TEXT.replace("TB1", "TB1\0"),
    "page footer": TEXT + "Printed by the club      Spring 2026      Page 1\n",
}


@pytest.mark.parametrize("name", OTHERS)
def test_ordinary_differences(name):
    check(OTHERS[name])


def test_a_workbook_with_a_cover_sheet_and_a_margin():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Entry fees are due on Friday"])
    sheet = book.create_sheet("Results")
    sheet.merge_cells("B1:H1")
    sheet["B1"] = "Spring Open"
    for row in [[], *ROWS]:
        sheet.append([None, *row])
    book.save(file)
    check(file.getvalue())
