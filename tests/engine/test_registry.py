"""Listing, looking up and registering criteria."""

import os
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import tiebreak
from tests.engine.small import event, order, values
from tests.support import CASES
from tiebreak import MissingFactError, Terms, UsageError
from tiebreak.engine import registry
from tiebreak.engine.dependence import UNDECLARED

FIDE = """DE WIN WON BPG BWG PS REP STD TPN BH AOB FB SB KS ARO TPR PTP APRO APPO RTNG BC TBR BBE
MPvGP EMMSB EMGSB EGMSB EGGSB EDE EDEBT EDEBB EDET EDEB SSSC""".split()
GAMES = event("A B 1/2-1/2, C D 1-0", "A C 1/2-1/2, B D 1-0", "A D 1/2-1/2, B C 1/2-1/2")


@pytest.fixture
def own_registry(monkeypatch):
    tiebreak.criteria()
    monkeypatch.setattr(registry, "_by_name", dict(registry._by_name))


def test_every_criterion_is_described_and_fides_cite_their_article():
    listed = {each.code: each for each in tiebreak.criteria()}
    for each in listed.values():
        assert each.summary.endswith(".") and each.advice.endswith(".")
        assert tiebreak.lookup(each.code.lower()) == each
    for code in FIDE:
        assert listed[code].article[0].isdigit()
        assert listed[code].type and set(listed[code].type) <= set("ABCD")


@pytest.mark.usefixtures("own_registry")
def test_every_built_in_criterion_says_what_it_rises_with_and_a_users_own_claims_nothing():
    for each in (*registry.loaded().values(), *registry._variants.values()):
        assert each.rises_with is not UNDECLARED, each.code
    tiebreak.criterion("MINE", "Mine")(lambda grid: Terms(grid.won))
    assert tiebreak.lookup("MINE").criterion.rises_with is UNDECLARED


def test_terms_refuse_a_misspelt_attribute():
    with pytest.raises(TypeError, match="lable"):
        Terms(np.ones((1, 1, 1), int)).but(lable="Ticket")


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("BH", "bh buchholz Solkoff SK"),
        ("BH/C1", "BH-C1 bh/c1 Bh-c1 buchholz-cut1 buchholz_cut1 BH/cut-1"),
        ("BH/M1", "BH-M1 median-buchholz buchholz-median"),
        ("BH/M2", "BH-M2 buchholz-median2"),
        ("BH/C1/P", "BH/P/C1 BH-P-C1"),
        ("BH:MP/C1", "bh:mp-c1 BH/C1:MP"),
        ("BH/M1@fide-2024", "BH-M1@2024 bh/m1@FIDE-2024 BH/M1/V2024 median-buchholz@fide-2024"),
        ("SB", "neustadtl sonneborn-berger OTHER_SB"),
        ("PS", "cumulative progressive progress"),
        ("DE", "head-to-head direct-encounter"),
        ("REP", "GE rounds-played"),
        ("WON", "wins"),
        ("WIN", "win"),
        ("KS/L-1", "KS-L-1 koya/l-1"),
        ("KS/L40%", "KS/L40"),
        ("KS", "KS/L50%"),
        ("EMGSB/C1", "ESB:MG/C1"),
        ("MPvGP", "MPVGP"),
        ("BRAZIL@papi", "OTHER_PAPI_BUCHHOLZ_CUT"),
    ],
)
def test_spellings(code, spellings):
    assert {tiebreak.lookup(each).code for each in (code, *spellings.split())} == {code}


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("bucholz", "buchholz"), ("HB", "BH"), ("BHC1", "BH/C1"), ("progresive", "progressive")],
)
def test_an_unknown_code_suggests_the_nearest(typed, nearest):
    with pytest.raises(UsageError, match=rf"Unknown tie-break '{typed}'. Did you mean {nearest}\?"):
        tiebreak.lookup(typed)


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("WIN/C1", "does not take /C1"),
        ("DE/R", "does not take /R"),
        ("ARO:MP", "does not take :MP"),
        ("BH/Q", "unknown option, Q"),
        ("BH/C0", "unknown option, C0"),
        ("BH/C1/C2", "one option twice"),
        ("BH/C1/M1", "both a cut and a median"),
        ("KS/L3", r"Write /L\+3 or /L-3"),
        ("BH@fide-2025", "Unknown rulebook"),
        ("BH/V2022", "Unknown rulebook"),
        ("BH@", "names no rulebook"),
        ("BH/V2024@fide-2026", "two rulebooks"),
        ("OTHER_coin", "Unknown tie-break"),
        ("", "Unknown tie-break"),
        ("B" * 10_000, "Unknown tie-break"),
    ],
    ids=lambda text: text[:20],
)
def test_a_code_that_means_nothing_is_refused(code, says):
    with pytest.raises(UsageError, match=says):
        tiebreak.lookup(code)


def test_every_bad_code_of_a_list_is_named_at_once():
    with pytest.raises(UsageError) as caught:
        tiebreak.rank(GAMES, "XYZ, BH; WIN/C1")
    assert len(caught.value.problems) == 2


@pytest.mark.usefixtures("own_registry")
def test_a_users_own_criterion_ranks_and_explains():
    @tiebreak.criterion("DRAWS", "Fewest draws", lower_first=True, aliases=("fighting-spirit",))
    def draws(grid):
        """Games drawn."""
        return Terms(grid.drew)

    level = event("A B 1/2-1/2, C D 1-0", "A D 1/2-1/2, C B 0-1")
    assert order(level, "fighting-spirit") == "B C A D"
    assert order(level, "draws/R") == "B A C D"
    assert tiebreak.lookup("draws").summary == "Games drawn."
    assert "DRAWS" in [each.code for each in tiebreak.criteria()]
    assert "Fewest draws" in str(tiebreak.explain(tiebreak.rank(level, "DRAWS"), "C", versus="A"))


@pytest.mark.usefixtures("own_registry")
def test_a_users_own_criterion_takes_cuts_and_the_rulebooks_opponents():
    @tiebreak.criterion("MEANBH", "Mean opponent", cuts=True)
    def mean_opponent(grid):
        return Terms(grid.opponent_scores, unit=grid.unit, reduce="mean")

    assert values(GAMES, "A", "MEANBH MEANBH/C1") == [Fraction(2 + 2 + 0.5) / 3, 2]


@pytest.mark.usefixtures("own_registry")
def test_a_users_own_criterion_is_refused_without_what_it_needs():
    @tiebreak.criterion("BEST", "Ratings beaten", needs=("ratings",))
    def beaten(grid):
        return Terms(grid.of_opponents(lambda others: others.ratings), counted=grid.won)

    with pytest.raises(MissingFactError, match=r"BEST \(Ratings beaten\) needs ratings"):
        tiebreak.rank(GAMES, "BEST")
    assert values(GAMES, "B", "BEST", unrated=1400) == [1400]


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize(
    ("code", "options", "says"),
    [
        ("bh", {}, "already called"),
        ("NEW", {"aliases": ("olympiad",)}, "already called"),
        ("LOTS", {}, "already called"),
        ("BH-C1", {}, "already called"),
        ("A/B", {}, "only letters"),
        ("NEW", {"needs": ("luck",)}, "cannot need 'luck'"),
    ],
)
def test_a_bad_registration_is_refused_and_leaves_nothing(code, options, says):
    before = tiebreak.criteria()
    with pytest.raises(UsageError, match=says):
        tiebreak.criterion(code, "Mine", **options)(lambda grid: Terms(grid.won))
    assert tiebreak.criteria() == before


@pytest.mark.usefixtures("own_registry")
@pytest.mark.parametrize(
    "formula", [lambda grid: grid.won, lambda grid: Terms(grid.points / 2), lambda grid: None]
)
def test_a_criterion_that_gives_no_terms_is_told_so(formula):
    tiebreak.criterion("ODD", "Odd")(formula)
    with pytest.raises(UsageError, match="Terms"):
        tiebreak.rank(GAMES, "ODD")


PLUG_IN = '''
import tiebreak

@tiebreak.criterion("LOSSES", "Losses", lower_first=True)
def losses(grid):
    """Games lost."""
    return tiebreak.Terms(grid.lost)
'''
USE = """
import sys, tiebreak
print(tiebreak.rank(tiebreak.read(sys.argv[1]), "losses").row(1).values["LOSSES"])
try:
    tiebreak.lookup("missing")
except tiebreak.UsageError as error:
    print(error.problems[-1])
"""


def test_an_installed_package_adds_a_criterion_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "club_rules.py").write_text(PLUG_IN)
    info = tmp_path / "club_rules-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: club-rules\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[tiebreak.criteria]\nbroken = gone\nclub = club_rules\n"
    )
    done = subprocess.run(
        [sys.executable, "-c", USE, CASES / "classroom.trf"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.splitlines() == [
        "0",
        "The plug-in 'broken' did not load: No module named 'gone'",
    ]
