"""Tables read for what they print, with or without games."""

import io
from decimal import Decimal

import pytest

import tiebreak
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, split
from tests.support import CASES

STANDINGS = """
    Rg.;Snr;Name;Elo;Pkt.;Wtg1;Wtg2;Rp
    1;7;Ames, Lu;1900;5,5;30,5;21,25;2050
    2;3;Bell, Tom;0;5;28;19,00;1800
    ;12;Cox, Jo;1750;5;28;19,00;1810"""


def published(data):
    return tiebreak.read_published(io.BytesIO(data.encode() if isinstance(data, str) else data))


@pytest.mark.parametrize("container", [*EVERY_CONTAINER, "pasted"])
def test_the_top_of_the_standings(container):
    legend = ["Wertung1: Buchholz (Gamepoints, Cut1)"]
    table = published(save(split(STANDINGS), container, ["Endstand"], legend))
    assert table.columns == (("Wtg1", "Buchholz (Gamepoints, Cut1)"), ("Wtg2", ""))
    assert table.rows == (
        ("Ames, Lu", 7, 1, 5.5, (30.5, 21.25), 1900),
        ("Bell, Tom", 3, 2, 5, (28, 19), None),
        ("Cox, Jo", 12, 2, 5, (28, 19), 1750),
    )


def test_printed_digits_and_empty_cells_are_kept():
    table = published("start_no,name,rank,points,WON,APRO\n4,Ames,,3,2.50,\n")
    assert [column.label for column in table.columns] == ["WON", "APRO"]
    assert (table.rows[0].rank, *map(str, table.rows[0].values)) == (None, "2.50", "None")


def test_a_legend_inside_the_heading():
    table = tiebreak.read_published(CASES / "walkover.published.csv")
    assert table.columns[1] == ("TB2", "Sonneborn-Berger-Tie-Break variable")
    assert table.rows[0][:5] == ("Player 01", 1, 1, 6, (33.5, 27.5))


def test_neighbouring_headings_in_pasted_text_stay_apart():
    table = published("Rank Name Pts BH Cut1 BH SB\n1 Lu Ames 3,5 10 12 9,25\n2 Jo Cox 2 9 11 4")
    assert [column.label for column in table.columns] == ["BH Cut1", "BH", "SB"]
    assert table.rows[0].values == (10, 12, 9.25)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Score\nLu Ames,3.5\nJo Cox,2",
        "Lu Ames,3.5\nJo Cox,2",
        "Lu Ames\t3½\nJo Cox\t2",
        "Lu Ames 3,5\nJo Cox 2",
        "1. Lu Ames 3.5\n2. Jo Cox 2",
        "1;Lu Ames;3,5\n2;Jo Cox;2",
    ],
)
def test_a_list_of_scores(text):
    assert [(row.name, row.points) for row in published(text).rows] == [
        ("Lu Ames", Decimal("3.5")),
        ("Jo Cox", 2),
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Rating\n"Ames, Lu",1800\n"Cox, Jo",950',
        "Last name;First name;Elo\nAmes;Lu;1800\nCox;Jo;950",
        "Ames, Lu,1800\nCox, Jo,950",
        "Ames, Lu 1800\nCox, Jo 950",
        'Round,White,White Elo,Black,Black Elo,Result\n1,"Ames, Lu",1800,"Cox, Jo",950,1-0',
    ],
)
def test_a_list_of_ratings(text):
    rows = published(text).rows
    assert [(row.name, row.rating) for row in rows] == [("Ames, Lu", 1800), ("Cox, Jo", 950)]


def test_rows_known_by_start_number_alone():
    rows = published("start_no,BH\n3,12.5\n1,11").rows
    assert [(row.number, row.values) for row in rows] == [(3, (12.5,)), (1, (11,))]


def test_unknown_columns_without_points():
    assert published("Name,Elo,Kashdan\nAmes,1850,14\nCox,1790,9").rows[0].values == (14,)


def test_a_value_that_is_no_number_is_noted():
    table = published("Name,Pts,BH\nAmes,3,12-May\nCox,2,11")
    assert [row.values for row in table.rows] == [(None,), (11,)]
    assert "taken it for a date" in table.notes[0].text
