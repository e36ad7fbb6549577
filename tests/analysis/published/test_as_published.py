"""A table that prints tie-breaks is followed, unless a list or rules are asked for."""

import csv
import io
import json
import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

import tiebreak
from tests.support import CASES, CORPUS, ROOT, corpus, generated, run
from tiebreak.analysis.audit.rows import line_up
from tiebreak.model.errors import NoGamesError

WALKOVER, CLASSROOM = (CASES / name for name in ("walkover.trf", "classroom.trf"))
KESHMAT = "chess-results-xlsx/keshmat-2025-04-rapid.xlsx"
RANKING = "chess-results-html/portimao-2024-final-ranking-pt.html"
# Ann and Bob have 2, Cid and Dee 1. Ann beat Bob, and Cid beat Dee.
# Sonneborn-Berger: Ann 2 + 1, Bob 1 + 1, Cid 1, Dee 2. Progressive score: 5, 3, 3, 1.
FOUR = tiebreak.Tournament.from_games(
    [
        *((1, "Ann", "Bob", "1-0"), (1, "Cid", "Dee", "1-0")),
        *((2, "Ann", "Cid", "1-0"), (2, "Bob", "Dee", "1-0")),
        *((3, "Ann", "Dee", "0-1"), (3, "Bob", "Cid", "1-0")),
    ],
    rules="fide-2026",
    system="round-robin",
)


def printed(headings, *rows):
    text = "\n".join((f"Rank,Name,Pts,{headings}", *rows))
    return tiebreak.read_published(io.BytesIO(text.encode()))


def places(table):
    return [(row.rank, row.name) for row in table]


def notes(table):
    return {note.code: note for note in table.notes}


def real_tables():
    """Each file with games that has a transcript of its table beside it."""
    suffix = ".published.csv"
    found = (
        each
        for table in sorted(CORPUS.glob(f"*/*{suffix}"))
        for each in table.parent.glob(table.name.removesuffix(suffix) + ".*")
        if each != table
    )
    return [str(each.relative_to(CORPUS)) for each in found] or [KESHMAT]


@pytest.mark.parametrize("name", real_tables())
def test_a_real_table_gives_every_printed_place_and_value(name):
    path = corpus(name)
    try:
        event = tiebreak.read(path)
    except NoGamesError:
        shown = json.loads(run("standings", path, "--format", "json").stdout)["standings"]
        rows = tiebreak.read_published(path).rows
        assert {(r["rank"], r["name"]) for r in shown} == {(r.rank, r.name) for r in rows}
        return
    own = event.published and event.published.columns
    source = event.published if own else tiebreak.read_published(path.with_suffix(".published.csv"))
    table = tiebreak.rank(event, published=None if own else source)
    rows = {
        p.number: r for p, r in zip(event.participants, line_up(event, source)[0], strict=True) if r
    }
    assert all(table.row(n).rank == row.rank for n, row in rows.items() if row.rank)
    for at, column in enumerate(tiebreak.audit(event, source).columns):
        wrong = {each.number for each in column.differences if column.status == "differs"}
        cells = {n: r.values[at] for n, r in rows.items() if r.values[at] is not None}
        assert any(
            all(
                abs((table.row(n).values[key] or 0) - Fraction(cell))
                <= Fraction(10) ** max(cell.as_tuple().exponent, -4) / 2
                + (key in ("PTP", "APPO", "RP"))
                for n, cell in cells.items()
                if n not in wrong
            )
            for key in table.tiebreaks
        ), column.label
    for upper, lower in pairwise(table):
        if upper.rank < lower.rank and upper.points == lower.points and upper.rank < 12:
            answer = tiebreak.explain(table, lower.number, upper.number).answer
            assert answer.startswith(f"{upper.name} is ahead of {lower.name} ")
    # Programs keep their fields.
    assert set(tiebreak.rank(replace(event, published=None)).tiebreaks) <= set(table[0].values)
    tiebreak.rank(event, "", rules=table.rules)


def test_the_published_second_is_ahead_of_the_third():
    said = run("explain", corpus(KESHMAT), "Adeimi", "--versus", "Khoder")
    assert " ".join(said.stdout.split()).startswith(
        "Adeimi Michel is ahead of Khoder Akram because Adeimi Michel's opponents scored more "
        "points: 30.5 to 30, leaving out one round for each. That is Buchholz Cut-1."
    )
    assert 'give -t "BH/C1 BH" --rules fide-2024' in said.stderr


def test_a_list_or_rules_stop_all_inference():
    event = tiebreak.read(corpus(KESHMAT))
    for table in (tiebreak.rank(event, "BH/C1 BH"), tiebreak.rank(event, rules="fide-2024")):
        assert "as-published" not in notes(table)
        assert table.row("Khoder").rank == 2
    followed = tiebreak.rank(event)
    assert tiebreak.rank(followed.event, rules="fide-2024").row("Khoder").rank == 2
    assert (
        tiebreak.compare(followed.event, rules="fide-2009").variants[0].table.rules == "fide-2024"
    )


def test_a_column_may_rank_before_the_points():
    source = printed("TB1", "1,Cid,1,71.3", "2,Ann,2,64.9", "3,Dee,1,64.9", "4,Bob,2,9.1")
    table = tiebreak.rank(FOUR, published=source)
    assert [(row.name, row.decided_by) for row in table[1:]] == [
        ("Ann", "TB1"),
        ("Dee", "PTS"),
        ("Bob", "TB1"),
    ]


def test_a_column_that_is_only_information_ranks_nobody():
    event, chance = generated(30, 5), random.Random(1)
    rows = tiebreak.rank(event, "BH SB")
    noise = {row.number: chance.randrange(1000, 9000) / 8 for row in rows}
    lines = (
        f'{r.rank},"{r.name}",{float(r.points)},{noise[r.number]},'
        + ",".join(str(float(value)) for value in r.values.values())
        for r in rows
    )
    table = tiebreak.rank(event, published=printed("TB1,BH,SB", *lines))
    assert [row.decided_by for row in table] == [row.decided_by for row in rows]
    assert {row.number: row.values["TB1"] for row in table} == noise


def test_lots_and_a_play_off_come_before_the_published_order():
    source = printed("TB1", "1,Bob,2,7.7", "2,Ann,2,7.7", "3,Cid,1,3.1", "4,Dee,1,2.9")
    assert tiebreak.rank(FOUR, published=source, play_off=["Ann", "Bob"])[0].name == "Ann"
    drawn = {tiebreak.rank(FOUR, published=source, lots=seed)[0].name for seed in range(8)}
    assert drawn == {"Ann", "Bob"}


def test_compare_starts_from_the_published_table():
    table = WALKOVER.with_suffix(".published.csv")
    said = run("compare", WALKOVER, "--published", table).stdout
    assert "The winner changes: Player 01 under draw-against-self, but Player 03" in said
    data = json.loads(run("compare", WALKOVER, "--published", table, "--format", "json").stdout)
    for variant in data["variants"]:  # the usual list's values are still there
        assert set(variant["standings"][0]["values"]) == {"BH/C1", "BH", "SB", "DE"}


def test_a_column_that_nothing_explains_is_carried_until_a_result_changes():
    source = printed("TB1", "1,Bob,2,71.3", "2,Ann,2,64.9", "3,Cid,1,12.7", "4,Dee,1,9.1")
    table = tiebreak.rank(FOUR, published=source)
    assert [row.name for row in table] == ["Bob", "Ann", "Cid", "Dee"]
    assert (table[1].values["TB1"], table[1].decided_by) == (Fraction("64.9"), "TB1")
    assert notes(table)["column-as-printed"].facts["columns"] == ["TB1"]
    assert "formula is unknown" in str(tiebreak.explain(table, "Ann", "Bob"))
    changed = FOUR.with_result(1, "Cid", "Dee", "0-1")
    for other in (
        tiebreak.rank(changed, published=source),
        tiebreak.rank(FOUR, published=source, round=2),
    ):
        assert "TB1" not in other.tiebreaks
        assert notes(other)["published-outdated"].facts["columns"] == ["TB1"]


def test_an_identified_column_follows_a_changed_result():
    source = printed("SB", "1,Ann,2,3", "2,Bob,2,2", "3,Dee,1,2", "4,Cid,1,1")
    table = tiebreak.rank(FOUR.with_result(1, "Ann", "Bob", "0-1"), published=source)
    assert (table[0].name, table[0].values["SB"]) == ("Bob", 3)
    assert "printed-figure-wrong" not in notes(table)


def test_an_order_that_no_column_explains_is_kept_and_only_where_needed():
    source = printed("SB", "1,Bob,2,2", "2,Ann,2,3", "3,Dee,1,2", "4,Cid,1,1")
    table = tiebreak.rank(FOUR, published=source)
    assert [(row.name, row.decided_by) for row in table] == [
        ("Bob", None),
        ("Ann", "ORDER"),
        ("Dee", "PTS"),
        ("Cid", "SB"),
    ]
    assert sorted(notes(table)["order-as-printed"].facts["names"]) == ["Ann", "Bob"]
    assert "published order" in tiebreak.explain(table, "Ann", "Bob").answer
    assert not any(each.moves for each in tiebreak.compare(FOUR, published=source).variants)


def test_a_place_that_is_printed_as_shared_stays_shared():
    source = printed("SB", "1,Ann,2,3", "1,Bob,2,2", "3,Dee,1,2", "4,Cid,1,1")
    table = tiebreak.rank(FOUR, published=source)
    assert places(table) == [(1, "Ann"), (1, "Bob"), (3, "Dee"), (4, "Cid")]
    assert "both have" not in tiebreak.explain(table, "Ann", "Bob").reasons[-1]


@pytest.mark.parametrize("seed", range(6))
def test_the_places_are_the_organisers_whatever_they_are(seed):
    event, chance = generated(16, 5, seed), random.Random(seed)
    rows = list(tiebreak.rank(event, "DE BH SB"))
    for _ in range(3):
        one, other = (at := chance.randrange(14)), at + chance.choice((1, 2))
        rows[one], rows[other] = rows[other], rows[one]
    ranks = [1]
    for place in range(2, 17):
        ranks.append(ranks[-1] if chance.random() < 0.15 else place)
    lines = (
        ",".join(
            (f'{rank},"{row.name}"', *(f"{float(v):g}" for v in (row.points, *row.values.values())))
        )
        for rank, row in zip(ranks, rows, strict=True)
    )
    table = tiebreak.rank(event, published=printed("DE,BH,SB", *lines))
    assert [table.row(row.number).rank for row in rows] == ranks
    for format in ("html", "csv", "json", "markdown", "xlsx"):
        assert tiebreak.render(table, format)
    for upper, lower in pairwise(table):
        answer = tiebreak.explain(table, upper.number, lower.number).answer
        assert answer.startswith(
            upper.name + (" and " if upper.rank == lower.rank else " is ahead")
        )
        assert str(tiebreak.explain(table, upper.number))


WRONG = ("SB", "1,Bob,2,4", "2,Ann,2,3", "3,Dee,1,2", "4,Cid,1,1")


def test_a_wrong_figure_is_shown_beside_the_right_one_with_what_depends_on_it():
    table = tiebreak.rank(FOUR, published=printed(*WRONG))
    assert (table[0].name, table[0].values["SB"]) == ("Bob", 2)
    assert notes(table)["printed-figure-wrong"].facts["names"] == ["Bob", "Ann"]
    assert "2 (printed 4)" in tiebreak.render(table, "table")
    assert json.loads(tiebreak.render(table, "json"))["standings"][0]["printed"] == {"SB": 4}
    first = next(csv.DictReader(io.StringIO(tiebreak.render(table, "csv"))))
    assert (first["SB"], first["SB as printed"]) == ("2", "4")
    found = tiebreak.explain(table, "Ann", "Bob")
    assert found.answer == "Bob is ahead of Ann on Sonneborn-Berger, 4 to 3 as printed."
    assert "With the right figures, Ann would be 1st." in found.reasons
    assert tiebreak.compare(FOUR, published=printed(*WRONG)).variants[1].winner_changes


def test_money_does_not_turn_on_a_wrong_figure_unasked():
    with pytest.raises(tiebreak.UsageError, match="printed figure"):
        tiebreak.prizes(FOUR, {"places": [100, 50]}, method="tiebreak", published=printed(*WRONG))


def test_wrong_figures_that_move_nobody_say_so():
    source = tiebreak.read_published(CLASSROOM.with_suffix(".published.csv"))
    note = notes(tiebreak.rank(tiebreak.read(CLASSROOM), published=source))["printed-figure-wrong"]
    assert (len(note.facts["figures"]), note.facts["names"]) == (3, [])


def test_a_table_may_already_hold_a_correction():
    # Bob beat Ann: he has 3, and the others 1.
    source = printed("SB", "1,Bob,3,3", "2,Dee,1,1", "3,Cid,1,1", "4,Ann,1,1")
    table = tiebreak.rank(FOUR, published=source, correct="1:Ann:Bob=0-1")
    assert [row.name for row in table] == ["Bob", "Dee", "Cid", "Ann"]
    assert "printed-figure-wrong" not in notes(table)


def test_results_are_struck_where_the_table_shows_it_done():
    event = tiebreak.read(ROOT / "tests" / "faults" / "rr-withdrawn.trf")
    rows = ("1,Alder,3", "2,Birch,2.5", "3,Elm,2", "4,Dogwood,1.5", "5,Cedar,1")
    table = tiebreak.rank(event, published=printed("", *rows))
    assert [(row.name, row.points) for row in table[:2]] == [("Alder", 3), ("Birch", 2.5)]
    assert [(row.name, row.why) for row in table.unranked] == [("Fir", "struck")]


def test_a_ranking_without_games_says_what_decided_and_which_page_to_save():
    path = corpus(RANKING)
    said = run("explain", path, "Spraggett", "--versus", "Martinez Ramirez")
    assert said.exit_code == 0
    assert "SPRAGGETT, Kevin" in said.stdout and "as printed" in said.stdout
    assert "Starting rank crosstable" in said.stderr
    for refused in (("standings", path, "-t", "BH"), ("outlook", path), ("compare", path)):
        assert run(*refused).exit_code == 2
