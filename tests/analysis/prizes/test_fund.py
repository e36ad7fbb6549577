"""Funds as people type and save them."""

import re
from datetime import date
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from tiebreak import InputError, TiebreakError, UsageError
from tiebreak.analysis.prizes.fund_keys import read_fund

TOML = """\
currency = "€"
places = [300, 62.50]

[[category]]
name = "Schüler"
prizes = [50]
age_under = 18
age_on = 2026-01-01
"""


@pytest.mark.parametrize(
    ("typed", "amounts", "currency"),
    [
        ("300 200 100", "300 200 100", ""),
        (" 300, 200, 100, ", "300 200 100", ""),
        ("300;200/100 + 50\n25", "300 200 100 50 25", ""),
        ("[300, 200]", "300 200", ""),
        ("1000,500,250", "1000 500 250", ""),
        ("100,50,25", "100 50 25", ""),
        ("1,000 500", "1000 500", ""),
        ("1,500", "1500", ""),
        ("1,000,000", "1000000", ""),
        ("1.000 500", "1000 500", ""),
        ("1.000,50", "1000.50", ""),
        ("1,000.50 62.5", "1000.50 62.50", ""),
        ("100,50 62,5", "100.50 62.50", ""),
        ("1'000 1\u202f000", "1000 1000", ""),
        ("2 000; 1 500,50; 750", "2000 1500.50 750", ""),
        ("₹1,00,000", "100000", "₹"),
        ("$1,000 $500", "1000 500", "$"),
        ("€300 200€ 100 EUR", "300 200 100", "€"),
        ("300,- Kč 200,- Kč", "300 200", "Kč"),
        ("CHF 300.– 200.–", "300 200", "CHF"),
        ("R$300 R$200", "300 200", "R$"),
        ("100 3x50 2 × £25", "100 50 50 50 25 25", "£"),
        ("３００ ２００", "300 200", ""),
        ("300 200 0", "300 200", ""),
        ('places = "300 200"', "300 200", ""),
        ("places = [1.500, 750.5]", "1500 750.50", ""),
        ('places = ["€ 1 000,50", 200]', "1000.50 200", "€"),
        ("PLACES = [“1.000,50”]", "1000.50", ""),
        ([300, 62.5, "10,25", Decimal("1.100"), Fraction(1, 2)], "300 62.50 10.25 1.10 0.50", ""),
        ("```toml\nplaces = [300]\n```", "300", ""),
        ({"places": 300}, "300", ""),
    ],
)
def test_amounts(typed, amounts, currency):
    fund = read_fund(typed)
    assert fund.categories[0].prizes == tuple(100 * Decimal(each) for each in amounts.split())
    assert fund.currency == currency


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,000,500", "'1,000,500' is ambiguous: it could be '1000500' or '1000 500'"),
        ("300,200,100", "ambiguous"),
        ("300,200", "ambiguous"),
        ("100,50", "could be '100 50' or '100.50'"),
        ("1 000 500", "'000' is not an amount"),
        ("1 500 300", "500 follows 1"),
        ("100 200", "from the largest down"),
        ("33.333", "not an amount"),
        ("2k 1k", "'2k' is not an amount"),
        ("50% 30%", "not an amount"),
        ("-100", "not an amount"),
        ("1e3", "not an amount"),
        ("50x3", "Put the count first"),
        ("$300 €200", "both $ and €"),
        ("", "there are no prizes"),
        ("0", "there are no prizes"),
        ("1001x2000", "limit is 1,000 cash prizes"),
        ("9" * 20, "from 0 to 1,000,000,000,000"),
        pytest.param("1 " * 150_000, "limit of 200 kB", id="long"),
        pytest.param("a." * 50_000 + "a = 1", "not a fund", id="dotted"),
        pytest.param("a = " + "[" * 50_000, "not valid TOML", id="nested"),
        ([0.1 + 0.2], "finer than a cent"),
        ([float("nan")], "from 0 to"),
        ([Decimal("1e-999999999")], "finer than a cent"),
        ([True], "list of amounts"),
        ("places = [1,000, 500]", "line 1: 'places = [1,000, 500]' is not valid TOML"),
        ("trophies = 1\nplaces = [€300]", "line 2"),
        ("palces = [1]", "'palces' is not a known key. Did you mean places?"),
        ("prizes = [1]", "Did you mean places?"),
        ('method = "hort"', "Give it as an option: `method=`."),
        ("[[categories]]", "Did you mean category?"),
        ("trophies = -1", "whole number"),
        (TOML + "max_rating = 1800", "in category 'Schüler', 'max_rating' is not a known key"),
        (TOML + "gender = 'f'", "Did you mean sex?"),
        (TOML + "declined = [1]", "Move it above the first [[category]]"),
        (TOML + "sex = 'x'", 'sex: write "f" or "m"'),
        (TOML + "age_from = 18", "is for nobody"),
        (TOML + "name = 'x'", "Give each key once"),
        (TOML + TOML.partition("\n\n")[2], "two categories are called 'Schüler'"),
        (TOML.replace("age_on = 2026-01-01", ""), "no day on which ages count"),
        (TOML.replace("2026-01-01", '"01/02/2026"'), "year first"),
        (TOML.replace("age_under = 18", ""), "does not say who it is for"),
        (TOML.replace("prizes = [50]", ""), "has no prizes"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_fund(typed)


def test_every_fault_is_reported_at_once():
    with pytest.raises(InputError) as caught:
        read_fund("trophys = 3\n" + TOML + "sex = 3")
    assert len(caught.value.problems) == 2


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding, newline):
    path = tmp_path / "prizes.toml"
    path.write_bytes(TOML.replace("\n", newline).encode(encoding))
    fund = read_fund(path)
    assert (fund.currency, fund.categories[0].prizes) == ("€", (30000, 6250))
    assert (fund.categories[1].name, fund.categories[1].age_on) == ("Schüler", date(2026, 1, 1))
    assert [note.code for note in fund.notes] == ["fund-encoding-guessed"] * (encoding == "cp1252")


def test_cyrillic_in_a_windows_code_page():
    fund = read_fund(TOML.replace("Schüler", "Юниоры").encode("cp1251"))
    assert fund.categories[1].name == "Юниоры"


def test_text_is_never_opened_as_a_file(tmp_path):
    (tmp_path / "prizes.toml").write_text(TOML, encoding="utf-8")
    with pytest.raises(UsageError, match="never opened"):
        read_fund(str(tmp_path / "prizes.toml"))


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_fund(tmp_path / "none.toml")
    with pytest.raises(InputError, match="this is a folder"):
        read_fund(tmp_path)


def test_damaged_text_is_read_or_refused():
    random, verdicts = Random(1), set()
    scraps = [*"[]{}=,.\"'\n x-0€²\0", "true", "1e999", "inf", "10:00:00", "0x" + "f" * 5000]
    for _ in range(2000):
        text = random.choice([TOML + "trophies = 2\nboard = 1\ninclude = 3", "$1,000.50 3x20; 5"])
        at = random.randrange(len(text))
        try:
            read_fund(text[:at] + random.choice(scraps) + text[at + random.randint(0, 3) :])
            verdicts.add("read")
        except TiebreakError:
            verdicts.add("refused")
    assert verdicts == {"read", "refused"}
