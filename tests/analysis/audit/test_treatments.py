"""Combinations of known parts, treatments that we lack, and columns that do not rank."""

import json
from decimal import Decimal

import pytest

import tiebreak
from tests.analysis.audit.tables import published, typed, with_cells, without_ranks
from tests.support import ROOT, generated, generated_trf, run, wild
from tiebreak import Colour, Result, UsageError
from tiebreak.model.published import PublishedColumn
from tiebreak.rules.rulebooks import RULEBOOKS, rulebook
from tools.withheld_trial import ACCUSED, accuses, trial


@pytest.fixture(scope="module")
def event():
    return generated(40, 7, unplayed=0.1)


def test_heart_of_finland_is_identified():
    found = tiebreak.audit(tiebreak.read(wild("chess-results-html/heart-of-finland-2016.html")))
    column = found.columns[1]
    assert (column.fits[0], column.matched) == (("SB/C1", "swiss-manager-2016"), 103)
    assert found.passed()


def test_its_made_up_twin_is_too():
    found = tiebreak.audit(tiebreak.read(ROOT / "tests/faults/sb-cut-lowest-product.csv"))
    assert ("SB/C1", "swiss-manager-2016") in found.columns[0].fits
    assert (found.columns[0].matched, found.passed()) == (24, True)


def test_sevillas_sonneborn_berger_is_identified_and_nothing_accused():
    event = tiebreak.read(wild("sevilla-html/dojo-2022-games.html"))
    found = tiebreak.audit(
        event, tiebreak.read_published(wild("sevilla-html/dojo-2022-round-6.html"))
    )
    assert [each.status for each in found.columns if each.label == "SBgr"] == ["identified"]
    assert not accuses(found)


def test_san_sebastians_recursive_performance_is_identified():
    path = wild("chess-results-csv/san-sebastian-recursive-performance.txt")
    (column,) = tiebreak.audit(tiebreak.read(path, trust="results")).columns
    assert (column.status, column.fits[0].code) == ("identified", "RP/U1200")


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("BH", "fide-2009+opponents=real"),
        ("BH/C1", "fide-2024+forfeit=opponent+cut=lowest"),
        ("SB", "fide-2024+weight=draw"),
    ],
)
def test_a_combination_is_found_and_can_be_given_back(event, code, rules):
    table = published(event, code, rules=rules)
    (column,) = tiebreak.audit(event, table).columns
    assert column.status == "identified"
    assert column.fits[0].rules not in RULEBOOKS
    assert published(event, "@".join(column.fits[0])) == table


def test_a_combination_has_one_spelling_and_keeps_its_name():
    assert rulebook("2009 + Cut=product + weight=draw") is RULEBOOKS["swiss-manager-2016"]
    assert rulebook("vega+bye=zero").name == "fide-2024+opponents=last-byes+bye=zero"
    assert rulebook("fide-2024+bye=own") is RULEBOOKS["fide-2024"]


@pytest.mark.parametrize(
    "name", ["2024+by=zero", "2024+bye=opponent", "2024+bye=zero+bye=own", "chesspairing+bye=zero"]
)
def test_a_combination_that_means_nothing_is_refused(name):
    with pytest.raises(UsageError):
        rulebook(name)


def test_a_treatment_that_we_lack_is_no_list_of_mistakes(event):
    table = published(event, "BH", rules="us-chess")  # one's own unplayed round is 0
    missed = {p.number: sum(not e.result.is_game for e in p.entries) for p in event.participants}
    cells = {row.number: row.values[0] + Decimal("1.5") * missed[row.number] for row in table.rows}
    (column,) = tiebreak.audit(event, without_ranks(with_cells(table, cells))).columns
    assert (column.status, column.unknown, column.name) == ("unexplained", "unplayed", "Buchholz")
    assert (column.fits, column.differences) == ((), ())


@pytest.mark.parametrize("seed", [1, 3, 28, 30, 386, 463])
def test_a_withheld_treatment_is_not_accused(seed):
    assert not trial(seed)[ACCUSED]


def test_a_colour_balance_is_no_tie_break():
    rows = (1, "A", 2.5, -1, 5), (2, "B", 2.5, 1, 4), (3, "C", 2, -1, 3)
    found = tiebreak.audit(None, typed(["B", "BH"], *rows))
    assert ([each.ranks for each in found.columns], found.passed()) == ([False, True], True)


def test_nor_is_a_starting_rating(event):
    table = published(event, "BH SB")
    rows = [
        r._replace(values=(Decimal(event.participant(r.number).rating), *r.values))
        for r in table.rows
    ]
    table = table._replace(columns=(PublishedColumn("SRtg"), *table.columns), rows=tuple(rows))
    found = tiebreak.audit(event, table)
    assert ([each.ranks for each in found.columns], found.passed()) == ([False, True, True], True)


def test_a_play_off_that_is_stated_breaks_no_order(event):
    table = published(event, "BH")
    at = next(n for n in range(39) if table.rows[n].points == table.rows[n + 1].points)
    first, second = table.rows[at : at + 2]
    turned = second._replace(rank=first.rank), first._replace(rank=second.rank)
    table = table._replace(rows=(*table.rows[:at], *turned, *table.rows[at + 2 :]))
    assert tiebreak.audit(event, table).order.inversions
    assert tiebreak.audit(event, table, play_off=[second.number, first.number]).passed()


def test_a_stated_penalty_accounts_for_the_points(event):
    table = published(event, "BH", penalty="3=1")
    assert tiebreak.audit(event, table).points.differences
    assert tiebreak.audit(event, table, penalty="3=1").passed()


def test_two_results_entered_for_each_other_are_named(event):
    def white_with(result):
        entries = ((each.number, each.entry(3)) for each in event.participants)
        return next(
            (n, e.opponent) for n, e in entries if (e.result, e.colour) == (result, Colour.WHITE)
        )

    won, drawn = white_with(Result.WIN), white_with(Result.DRAW)
    spoilt = event.with_result(3, *won, "1/2-1/2").with_result(3, *drawn, "1-0")
    found = tiebreak.audit(spoilt, published(event, "BH SB"))
    changes = {"3:{}:{}=1-0".format(*won), "3:{}:{}=1/2-1/2".format(*drawn)}
    assert {each.change for each in found.corrections} == changes
    assert {each.together_with for each in found.corrections} == changes


@pytest.mark.parametrize("codes", ["BH/C1@fide-2009 SB TPN/R", "ARO PTS SB"])
def test_the_settings_printed_give_the_table_again(tmp_path, codes):
    path, table = tmp_path / "event.trf", tmp_path / "table.csv"
    path.write_text(generated_trf(24, 5))
    run("standings", path, "-t", codes, "-o", table)
    audited = run("audit", path, "--published", table, "--format", "json")
    event = tiebreak.read(path)
    again = tiebreak.rank(event, **json.loads(audited.stdout)["settings"])
    assert [row.number for row in again] == [row.number for row in tiebreak.rank(event, codes)]
