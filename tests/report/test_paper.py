"""Reports printed to PDF, and read back."""

import csv
from unicodedata import normalize

import pytest
from pypdf import PdfReader

from tests.browsing import browser, visit
from tests.support import generated_trf, run

__all__ = ["browser", "visit"]

LONG_NAMES = ("Wolfeschlegelsteinhausenbergerdor", "de la Santisima Trinidad Ruiz, MW")
SIX = "BH/C1 BH SB AOB ARO TPR"


def with_long_names(trf):
    return "\n".join(
        line[:14] + LONG_NAMES[n % 2] + line[47:] if line.startswith("001") else line
        for n, line in enumerate(trf.splitlines())
    )


def squeezed(text):
    return "".join(normalize("NFKC", text).split())


def printed(page, path, paper):
    """Each sheet's text, and the usual size of its type in points. Nothing may be off a sheet."""
    page.pdf(path=path, format=paper, prefer_css_page_size=True)
    sheets, sizes = [], []
    for sheet in PdfReader(path).pages:

        def measure(text, outer, inner, _font, size, sheet=sheet):
            if text.strip():
                assert 0 < outer[4] + inner[4] * outer[0] < sheet.mediabox.width - 36, text
                sizes.append(size * outer[0])

        sheets.append(squeezed(sheet.extract_text(visitor_text=measure)))
    return sheets, sorted(sizes)[len(sizes) // 2]


@pytest.mark.parametrize(
    ("players", "rounds", "tiebreaks", "options", "paper", "points"),
    [
        (102, 21, "BH/C1 BH SB", (), "A4", 6),
        (40, 21, SIX, (), "Letter", 5.5),
        (60, 21, SIX, ("--category", "U2100"), "A4", 5.5),
        (80, 40, SIX, (), "A4", 5),
        (24, 7, "BH SB", (), "A4", 7),
    ],
)
def test_a_crosstable_prints_whole(
    visit, tmp_path, players, rounds, tiebreaks, options, paper, points
):
    event = tmp_path / "long.trf"
    event.write_text(with_long_names(generated_trf(players, rounds)))
    command = "standings", event, "--crosstable", "-t", tiebreaks, "--unrated", 1400, *options
    run(*command, "-o", tmp_path / "long.html")
    page = visit((tmp_path / "long.html").as_uri())
    rows = page.locator("tbody tr").all_text_contents()
    sheets, size = printed(page, tmp_path / "long.pdf", paper)
    assert size >= points

    listed = list(csv.DictReader(run(*command, "--format", "csv").stdout.splitlines()))
    last = tiebreaks.split()[-1]
    assert len(rows) == len(listed) > 20
    for row, cells in zip(map(squeezed, rows), listed, strict=True):
        assert row.endswith(cells[last]) and squeezed(cells[f"R{rounds}"]) + cells["Pts"] in row
        (sheet,) = (each for each in sheets if row in each)
        assert f"R{rounds}Pts" in sheet  # the headings are on every sheet
