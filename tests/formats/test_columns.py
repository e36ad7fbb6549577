from datetime import date
from decimal import Decimal

import pytest

from tiebreak.formats.columns import read_births, read_ratings, read_scores, read_sexes
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Place


def column(texts):
    return [(text, Place("list.csv", line)) for line, text in enumerate(texts.split("|"), 2)]


def test_a_rating_may_carry_marks():
    marked = "1850|1,850|1 850|(1850)|1850P12|1850/12|1850 F|1850N|1850->1817|1850.0|1.85E+03|1850?"
    assert set(read_ratings(column(marked))) == {1850}
    assert set(read_ratings(column("|0|unr.|-|NC|NaN|#N/A|Unrated->1200P4"))) == {None}


@pytest.mark.parametrize(
    "text", "18O0|180O|l800|about 1800|18 50|18500000|#REF!|-1800|inf|-Infinity|∞".split("|")
)
def test_a_mistyped_rating_is_refused_at_its_line(text):
    with pytest.raises(InputError, match=r"list\.csv, line 3: .* is not a rating"):
        read_ratings(column(f"1700|{text}"))


@pytest.mark.parametrize(
    ("texts", "scores"),
    [
        ("1,250|980|1,100", "1250 980 1100"),
        ("1.250|980,5", "1250 980.5"),
        ("1,250|980,5", "1.25 980.5"),
        ("4.500|3.000|0", "4.5 3 0"),
        ("4.125|7|3", "4.125 7 3"),
    ],
)
def test_a_mark_is_settled_for_the_column(texts, scores):
    assert read_scores(column(texts)) == [Decimal(each) for each in scores.split()]


def test_a_mark_that_nothing_settles_is_refused():
    with pytest.raises(InputError, match="the comma in '1,250'"):
        read_scores(column("1,250|85"))


@pytest.mark.parametrize(
    ("texts", "births"),
    [
        ("25.12.58|14.05.10", [date(1958, 12, 25), date(2010, 5, 14)]),
        ("03/04/2010|12/25/2011", [date(2010, 3, 4), date(2011, 12, 25)]),
        ("03/04/2010|25/12/2011", [date(2010, 4, 3), date(2011, 12, 25)]),
        ("03/04/2010|05/06/11|07/07/2012", [2010, 2011, date(2012, 7, 7)]),
        ("2010-04-03|1999|58|2010/00/00", [date(2010, 4, 3), 1999, 1958, 2010]),
        ("36526||soon|2158-01-01", [date(2000, 1, 1), None, None, None]),
    ],
)
def test_births(texts, births):
    assert read_births(column(texts)) == births


@pytest.mark.parametrize(
    ("heading", "texts", "sexes"),
    [
        ("Sex", "M|F|w|", "mff-"),
        ("Sex", "M|M", "mm"),
        ("Sexo", "M|H", "fm"),
        ("Sexo", "M|F", "mf"),
        ("Sexo", "M|V", "fm"),
        ("Sexo", "M|M", "--"),
        ("Sexo", "M|H|F", "-mf"),
        ("Geslacht", "M|V", "mf"),
        ("Sexe", "G|F", "mf"),
        ("Gender", "G|B|Mujer|männlich|x", "fmfm-"),
    ],
)
def test_the_letters_for_sex_are_read_together(heading, texts, sexes):
    assert "".join(sex or "-" for sex in read_sexes(column(texts), heading)) == sexes
