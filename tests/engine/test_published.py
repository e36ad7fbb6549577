"""Tables that others published: FIDE's official answers, and real events."""

from fractions import Fraction

import pytest

import tiebreak
from tests.engine.small import misplaced, misprints, published, values
from tests.oracle.ranking import standings
from tests.support import corpus


def transcribed(name):
    return corpus(f"trf-transcribed/{name}.trf")


def by_code(codes):
    return {code: code for code in codes.split()}


@pytest.mark.parametrize("rules", ["fide-2024", "fide-2023"])
def test_fides_swiss_exercise(rules):
    path = transcribed("tec-2023-swiss")
    columns = list(published(path)[1])[4:]
    assert len(columns) == 19
    # No. 12 played one game, so a cut leaves nothing to average. The paper prints that as 0.
    assert misprints(path, by_code(" ".join(columns)), rules) == {(12, "ARO/C1")}
    assert values(tiebreak.read(path), 12, "ARO/C1", rules) == [None]


@pytest.mark.parametrize("name", ["tec-2023-swiss-9-rounds", "tec-2023-round-robin"])
def test_fides_direct_encounter_exercises(name):
    assert misplaced(transcribed(name), "DE", "fide-2024") == set()


def test_fides_round_robin_exercise():
    assert not misprints(transcribed("tec-2023-round-robin"), by_code("SB SB/C1 KS"), "fide-2024")


@pytest.mark.parametrize("name", ["tec-2023-swiss-9-rounds", "tec-2023-round-robin"])
def test_fides_mini_tables(name):
    path = transcribed(name)
    table = tiebreak.rank(tiebreak.read(path), "DE", rules="fide-2024")
    first = table.calculation.stages[-1].steps[0].terms
    ours = first.reduce().fractions()
    printed = {n: Fraction(row["DE"]) for n, row in published(path).items() if row["DE"]}
    assert len(printed) >= 4
    assert {n: ours[n - 1] for n in printed} == printed


def test_fides_team_exercise():
    codes = "GP BH:MP BH:MP/C1 BH:GP BH:GP/C1 EMMSB EGMSB EMGSB EGGSB SSSC EMMSB/C1"
    path = transcribed("tec-2023-team-swiss")
    assert not misprints(path, by_code(codes), "fide-2024")
    assert not misprints(path, {"EDE place": "EDE"}, "fide-2024")


def test_fides_team_exercise_on_the_boards_of_a_drawn_match():
    path = transcribed("tec-2023-team-swiss")
    event = tiebreak.read(path)
    printed = {n: Fraction(published(path)[n]["BC in the direct match"]) for n in (11, 14)}
    for code in ("EDEBT", "EDEBB", "EDET", "EDEB"):
        assert [values(event, team, code, "fide-2024") for team in (11, 14)] == [[1], [2]]
    steps = tiebreak.rank(event, "EDEBT", rules="fide-2024").calculation.stages[-1].steps
    counts = next(s for s in steps if s.title.startswith("board count")).terms.reduce().fractions()
    assert {n: counts[n - 1] for n in printed} == printed


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("trf-transcribed/potsdam-2025-swiss.trf", {"TB1": "BH", "TB2": "SB"}),
        ("trf-transcribed/alitzheim-2025-round-robin.trf", {"TB1": "SB", "TB2": "WIN"}),
        ("trf/crete-friendship-cup-2024-teams.trf", by_code("GP EGGSB BH:MP")),
    ],
)
def test_real_events_under_fide_2024(name, columns):
    assert not misprints(corpus(name), columns, "fide-2024")
    assert not misplaced(corpus(name), ["PTS", *columns.values()], "fide-2024")


def test_the_french_course_but_for_one_slip_of_the_slide():
    path = transcribed("french-course-2026-swiss")
    columns = by_code("PS BH BH/C1") | {"Perf": "TPR@papi"}
    assert misprints(path, columns, "fide-2026") == {(8, "BH")}
    assert values(tiebreak.read(path), 8, "BH") == [11]


def test_eschlkam_counts_an_opponents_pairing_bye_as_a_draw():
    path, columns = transcribed("eschlkam-2025-team-swiss"), {"TB2": "GPTS", "TB3": "BH:MP"}
    assert not misplaced(path, "MPvGP BH:MP", "fide-2024")
    assert misprints(path, columns, "fide-2024") == {(team, "TB3") for team in range(1, 12)}
    assert not misprints(path, columns, "bye-as-draw")


@pytest.mark.parametrize(
    ("name", "by_the_article"),
    [
        ("chess-results-html/ussa-2026-round-robin-grid.html", {2: 17.5}),
        ("chess-results-xlsx/keshmat-2026-02-classic-b.xlsx", {4: 7, 5: 1.5}),
    ],
)
def test_two_round_robins_count_a_forfeit_against_a_dummy(name, by_the_article):
    path = corpus(name)
    assert not misprints(path, {"TB3": "SB"}, "forfeit-dummy")
    assert misprints(path, {"TB3": "SB"}, "fide-2026") == {(n, "TB3") for n in by_the_article}
    for number, value in by_the_article.items():
        assert values(tiebreak.read(path), number, "SB") == [value]


def test_koya_and_wins_of_a_real_odd_round_robin():
    path = corpus("chess-results-html/ussa-2026-round-robin-grid.html")
    assert not misprints(path, {"TB2": "WIN", "TB4": "KS"}, "fide-2026")


def test_fides_specimen_has_its_stated_scores():
    path = corpus("trf/fide-team-sample-trf26.trf")
    lines = [line for line in path.read_text("latin-1").splitlines() if line.startswith("310")]
    stated = {int(line[4:7]): (Fraction(line[54:60]), Fraction(line[61:67])) for line in lines}
    table = tiebreak.rank(tiebreak.read(path))
    assert len(stated) == 50
    assert {row.number: (row.points, row.values["MPvGP"]) for row in table} == stated


def test_the_olympiad_list_gives_the_first_ten_places_of_batumi():
    """Further down, teams met opponents whose unplayed matches the file does not describe."""
    event = tiebreak.read(corpus("chess-results-csv/olympiad-2018-open-teams.csv"))
    for table in (tiebreak.rank(event, "olympiad"), tiebreak.rank(event, rules="olympiad")):
        assert [(row.rank, row.number) for row in table[:10]] == [(n, n) for n in range(1, 11)]
        assert len({row.points for row in table[:3]}) == 1
        assert "olympiad-unplayed" in [note.code for note in table.notes]


@pytest.mark.parametrize(
    ("name", "asked", "rules", "codes"),
    [
        ("uschess/msa-crosstable-64-players.txt", None, "us-chess", "MM BH PS OPPCUM"),
        ("papi/bretagne-2024-open-a.papi", None, "papi", "BRAZIL BH TPR"),
        ("papi/champignol-2025.papi", None, "papi", "BRAZIL BH TPR"),
        ("trf/lichess-2020-05.trf", "lichess", "lichess", "SB"),
    ],
)
def test_files_without_published_values_rank_under_their_own_rules(name, asked, rules, codes):
    table = tiebreak.rank(tiebreak.read(corpus(name)), rules=asked)
    assert (table.rules, table.tiebreaks) == (rules, tuple(codes.split()))
    ranks, columns = standings(table.event, table.tiebreaks, rules)
    assert {row.number: row.rank for row in table} == ranks
    for key, column in zip(table.tiebreaks, columns, strict=True):
        assert {row.number: row.values[key] for row in table} == column
