"""Real tables. The expected rules are those that a separate recomputation found."""

import pytest

import tiebreak
from tests.analysis.audit.tables import published, unlabelled
from tests.support import corpus

ARAD = "chess-results-html/arad-2026-a-crosstable.html"
VIRTUAL = {1: "BH/C1@fide-2009", 2: "BH@fide-2009"}
RULES = {
    "chess-results-xlsx/keshmat-2024-07-rapid.xlsx": VIRTUAL,
    "chess-results-xlsx/keshmat-2024-12-rapid.xlsx": VIRTUAL | {0: "DE@fide-2024"},
    "chess-results-xlsx/keshmat-2025-02-rapid.xlsx": VIRTUAL | {0: "DE@fide-2024"},
    "chess-results-xlsx/keshmat-2025-04-rapid.xlsx": VIRTUAL,
    "chess-results-xlsx/keshmat-2025-05-rapid.xlsx": VIRTUAL,
    "chess-results-xlsx/keshmat-2026-02-rapid.xlsx": VIRTUAL | {2: "BH/C2@fide-2009"},
    "chess-results-xlsx/keshmat-2026-02-classic-b.xlsx": {1: "WON", 2: "SB@forfeit-dummy"},
    "chess-results-html/ussa-2026-round-robin-grid.html": {
        1: "WIN",
        2: "SB@forfeit-dummy",
        3: "KS",
    },
    "chess-results-html/frome-2026-open-crosstable.html": {0: "PTS", 2: "PS"},
    "chess-results-csv/round-robin-tnr437642.csv": {0: "SB"},
    "chess-results-csv/world-blitz-2021.csv": {
        0: "BH/C1@fide-2009",
        1: "BH@fide-2009",
        2: "ARO/C1@unplayed-cut",
    },
    "trf-transcribed/potsdam-2025-swiss.trf": {0: "BH@fide-2024", 1: "SB@fide-2024"},
    "trf-transcribed/alitzheim-2025-round-robin.trf": {0: "SB", 1: "WIN"},
    "trf-transcribed/eschlkam-2025-team-swiss.trf": {0: "MPTS", 1: "GPTS", 2: "BH:MP@bye-as-draw"},
    "trf/crete-friendship-cup-2024-teams.trf": {1: "EGGSB@fide-2024", 2: "BH:MP@fide-2024"},
    "vega-html/appliedtech-2018-crosstable.html": {0: "BH/C1@fide-2009", 1: "BH@fide-2009"},
    "club/thuringia-rapid-2024.md": {0: "BH@fide-2009", 1: "SB@fide-2009"},
}
both_ways = pytest.mark.parametrize("labels", [True, False], ids=["labelled", "bare"])


def audited(name, labels=True, **reading):
    table = tiebreak.read_published(corpus(name).with_suffix(".published.csv"))
    event = tiebreak.read(corpus(name), **reading)
    return tiebreak.audit(event, table if labels else unlabelled(table))


@both_ways
@pytest.mark.parametrize("name", RULES)
def test_the_recorded_rule_is_the_first_fit(name, labels):
    found = audited(name, labels)
    for position, rule in RULES[name].items():
        assert rule in (
            "@".join(found.columns[position].fits[0]),
            found.columns[position].fits[0].code,
        )
    assert found.passed()


@both_ways
def test_arad_mixes_two_editions(labels):
    found = audited(ARAD, labels, ratings=corpus(ARAD.replace("crosstable", "starting-rank")))
    assert [column.fits[0].code for column in found.columns[:3:2]] == ["APRO", "ARO/C1"]
    for column, fit in zip(found.columns[3:], ("BH/C1@fide-2026", "BH/M1@fide-2024"), strict=True):
        assert ("@".join(column.fits[0]), column.matched) == (fit, 208)
        # Two players have a full-point bye in round 1, so one of the two was asked for.
        assert [(d.number, d.causes[0].code) for d in column.differences] == [(140, "other-cut")]
    assert (found.departure.rules, found.departure.columns) == ("fide-2026", (4,))
    assert not found.corrections


def test_a_rating_column_is_not_judged_without_ratings():
    found = tiebreak.audit(tiebreak.read(corpus(ARAD)))
    assert [column.status for column in found.columns[:3]] == ["unchecked", "blank", "unchecked"]
    assert [each.name for each in found.columns[0].remarks[0].settings] == ["ratings", "unrated"]


@both_ways
def test_the_french_slide_has_one_slip(labels):
    found = audited("trf-transcribed/french-course-2026-swiss.trf", labels)
    _, buchholz, _, performance = found.columns
    assert (buchholz.fits[0], performance.fits) == (("BH", "fide-2026"), (("TPR", "papi"),))
    (slip,) = buchholz.differences
    assert (slip.number, slip.published, slip.computed) == (8, 10.5, 11)
    assert slip.causes[0].code == "opponent-miscounted"


@pytest.mark.parametrize("name", ["tec-2023-swiss", "tec-2023-team-swiss"])
def test_fides_own_answers_follow_their_labels(name):
    found = audited(f"trf-transcribed/{name}.trf")
    assert found.passed()
    for column in found.columns:
        assert column.fits[0].rules == "fide-2024"
        if " " not in column.label:
            assert column.fits[0].code == column.label.replace("GP", "GPTS", column.label == "GP")


def test_keshmat_kept_the_virtual_opponent_after_it_was_abolished():
    found = tiebreak.audit(tiebreak.read(corpus("chess-results-xlsx/keshmat-2024-12-rapid.xlsx")))
    assert (found.departure.rules, found.departure.columns) == ("fide-2024", (1, 2))
    right = tiebreak.rank(found.event, "DE BH/C1 BH", rules="fide-2024")
    assert found.departure.moves
    assert all(move.would_be == right.row(move.number).rank for move in found.departure.moves)
    assert not found.passed(strict=True)


def test_the_board_missing_from_the_cretan_cup_is_found():
    found = audited("trf/crete-friendship-cup-2024-teams.trf", trust="results")
    (correction,) = found.corrections
    assert (correction.round, set(correction.numbers), correction.remaining) == (6, {13, 14}, 0)


def test_a_table_without_games_has_its_order_checked():
    table = tiebreak.read_published(
        corpus("chess-results-html/portimao-2024-final-ranking-pt.html")
    )
    found = tiebreak.audit(None, table)
    assert (found.order.compared, found.order.inversions, found.passed()) == (99, (), True)


def test_ranks_made_on_one_column_alone_are_recognised():
    found = audited("trf-transcribed/tec-2023-round-robin.trf")
    assert [note.text for note in found.order.remarks] == [
        "The whole order does follow points, then DE."
    ]


@pytest.mark.parametrize(
    ("name", "codes", "rules"),
    [
        ("uschess/msa-crosstable-64-players.txt", "MM BH PS OPPCUM", "us-chess"),
        ("papi/champignol-2025.papi", "BRAZIL BH TPR", "papi"),
    ],
)
def test_national_lists_are_found_under_their_own_rules(name, codes, rules):
    event = tiebreak.read(corpus(name))
    found = tiebreak.audit(event, published(event, codes, rules=rules), rules=rules)
    assert [column.fits[0] for column in found.columns] == [(code, rules) for code in codes.split()]
    assert found.passed(strict=True)
