"""What TRF26 says beyond the players' lines. Expected values are hand arithmetic."""

import pytest

import tiebreak
from tests.formats.trf.made_up import OPEN, OPEN_POINTS, changed, cup, notes, points, problems
from tests.support import FAULTS, read_text, run
from tiebreak.formats.writing import write


def fault(name, *replacements):
    return changed((FAULTS / name).read_text(), *replacements)


def values(event, code):
    return {row.name: row.values[code] for row in tiebreak.rank(event, code)}


@pytest.mark.parametrize(
    "code",
    """FIDE_SCHEVENINGEN FIDE_SCHEVENINGEN_G1 FIDE_DOUBLESCHEVENINGEN CUSTOM_SCHEVENINGEN
    FIDE_SCHILLER FIDE_SCHILLER_4x3 CUSTOM_SCHILLER BERGER_ROUNDROBIN_G3 CUSTOM_KNOCKOUT""".split(),
)
def test_with_fixed_pairings_a_forfeit_counts_as_a_game(code):
    event = read_text(fault("scheveningen.trf", "FIDE_SCHEVENINGEN", code))
    assert values(event, "SB")["Dogwood"] == 2  # Alder's score


@pytest.mark.parametrize(
    ("method", "ratings"),
    [
        ("FRA FIDE", [2000, 1900, None, None]),
        ("FRA OTHER", [2000, 1900, None, None]),
        ("FRA NRO", [1950, None, 1500, 1700]),
        ("FRA FIDON", [2000, 1900, 1500, 1700]),
        ("NIDOF", [1950, 1900, 1500, 1700]),
        ("FRA HBFN", [2000, 1900, 1500, 1700]),
        ("FRA LBFN", [1950, 1900, 1500, 1700]),
        ("GER NIDOF", [2000, 1900, None, None]),
    ],
)
def test_record_172_chooses_the_ratings(method, ratings):
    text = fault("national.trf", "FRA FIDON", method) + f"FRA    1      {'Alder':33} 1950\n"
    assert [who.rating for who in read_text(text).participants] == ratings


def test_national_ratings_serve_for_the_unrated():
    averages = values(read_text(fault("national.trf")), "ARO")
    assert (averages["Birch"], averages["Alder"]) == (1850, 1700)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1500", "15O0", "line 10: the national rating cannot be read"),
        ("FRA    3", "FRA    9", "line 10: this national rating is for player 9"),
        ("FRA    3", "FRA    4", "line 11: 'FRA 4 Dogwood 1700' contradicts"),
        ("1900", "19 0", "line 7: player 2 has the rating '19 0'"),
        ("1900", "19O0", "line 7: the line of player 2 is not in TRF's columns"),
    ],
)
def test_a_rating_is_read_whole_or_refused(old, new, said):
    assert any(said in problem for problem in problems(fault("national.trf", old, new)))


@pytest.mark.parametrize("scoring", ["162  W 1.0    X 0.5\n", ""])
def test_an_unknown_result_pays_as_162_says_or_as_a_draw(scoring):
    event = read_text(fault("adjourned.trf", "162  W 1.0    X 0.5\n", scoring))
    assert points(event) == {1: 1, 2: 0.5, 3: 0, 4: 0.5}
    assert notes(event)["unknown-result-paid"].warning
    assert points(read_text(write(event, "trf26")[0])) == points(event)
    assert points(event.with_result(1, 2, 4, "1-0")) == {1: 1, 2: 1, 3: 0, 4: 0}


def test_an_unknown_result_pays_nothing_if_the_totals_show_that():
    text = fault("adjourned.trf", "162  W 1.0    X 0.5\n", "").replace("0.5", "0.0")
    assert points(read_text(text)) == {1: 1, 2: 0, 3: 0, 4: 0}


def test_the_points_of_an_unknown_result_are_not_counted_twice_in_an_outlook():
    event = read_text(fault("adjourned.trf", "142 3", "142 1"))
    # A win gives 1 point, level with Alder, and not 1.5.
    status = {each.name: each.status for each in tiebreak.outlook(event, "TPN").players}
    assert status["Alder"] == "certain"


def test_lichess_writes_z_for_a_game_in_play():
    event = read_text(fault("lichess-live.trf"))
    assert points(event) == {1: 1, 2: 1, 3: 1, 4: 0}
    assert "provisional" in notes(tiebreak.rank(event, "SB"))
    assert [s.value for s in notes(event)["from-lichess"].settings] == ["lichess"]
    assert problems(fault("lichess-live.trf").replace("ichess", "ocal"))


@pytest.mark.parametrize(
    "records",
    [
        "142 5\nXXR 7",
        "142 5\n142 7",
        "042 2026/05/13",
        "062 6",
        "202 BH\n212 PTS,SB",
        "192 FIDE_DUTCH\n192 FIDE_ROUNDROBIN",
        "192 FIDE_DUTCH\n092 Individual: Round Robin",
        "162  W 1.0\n162  W 3.0",
        "162  W 1.0\nXXS W=3",
        "172 FRA NRO\n172 FRA FIDE",
    ],
)
def test_records_that_contradict_each_other_are_refused(records):
    assert any("contradicts" in problem for problem in problems(f"{OPEN}{records}\n"))


def test_a_record_that_says_the_same_again_is_harmless():
    event = read_text(OPEN + "142 5\nXXR 5\n042 13.04.2026\n202 BH\n202 BH\n162  W 1.0\nXXS W=1\n")
    assert (event.tiebreaks, points(event)) == (("BH",), OPEN_POINTS)


def test_more_rounds_than_planned_are_refused():
    assert "line 9: this says 2 rounds, but round 3 is paired" in problems(OPEN + "142 2\n")[0]


def test_a_summary_must_name_the_opponent_of_the_games():
    summary = "802   1 Ash      3.0    2.5   {} w  1.5"
    assert read_text(cup(summary.format(2)))
    assert "met team 2 in round 1, but record 802" in problems(cup(summary.format(3)))[0]


@pytest.mark.parametrize(
    "line",
    ["229       0.0  -1.0    3    1", "2O2 BH,SB", "20 BH", "162W 3.0", "1429", "Eze - Dahl 1-0"],
)
def test_a_line_that_looks_like_data_is_named(line):
    note = notes(read_text(f"{OPEN}{line}\n"))["unread-lines"]
    assert (note.warning, note.facts["lines"]) == (True, [9])


@pytest.mark.parametrize(
    "line",
    ["2026 Spring Open", "1234567890" * 9, "         1         2         3         4", "### 1-0"],
)
def test_titles_rulers_and_comments_pass(line):
    assert "unread-lines" not in notes(read_text(f"{line}\n{OPEN}"))


@pytest.mark.parametrize(
    ("options", "record"),
    [
        (["-t", "buchholz-cut-1 sb"], "202 BH/C1,SB"),
        (["-t", "BH/C1@fide-2026"], "202 BH/C1"),
        (["-t", "BH/C1@fide-2024 ARO/U1400"], "202 BH/C1,ARO"),
        (["-t", "WIN PTS BH/C3"], "212 WIN,PTS,OTHER_BH_C3"),
        (["-t", "MM@us-chess BH@papi"], "202 OTHER_MM,OTHER_PAPI_BUCHHOLZ_STANDARD"),
    ],
)
def test_only_the_specifications_codes_are_written_and_the_list_is_kept(options, record):
    written = run("convert", "-", "--format", "trf26", *options, input=OPEN).stdout
    assert f"\n{record}\n" in written
    before = run("standings", "-", "--format", "csv", *options, input=OPEN).stdout
    after = run("standings", "-", "--format", "csv", input=written).stdout
    assert after == before.replace("@fide-2026", "") != ""


def test_the_rulebook_and_its_list_are_kept():
    written = run("convert", FAULTS / "swisssys-web.json", "--format", "trf26", "-t", "MM").stdout
    assert values(read_text(written), "PS") == values(read_text(fault("swisssys-web.json")), "PS")
    assert read_text(written).rules == "us-chess"
    written = run("convert", "-", "--format", "trf26", input=OPEN + "### Tie-break rules: us-chess")
    assert "\n202 OTHER_MM,BH,PS,OTHER_OPPCUM\n" in written.stdout


def test_a_changed_record_overrules_the_comment():
    text = OPEN + "202 OTHER_MM\n### Tie-breaks in full: MM@us-chess\n"
    assert read_text(text).tiebreaks == ("MM@us-chess",)
    assert read_text(changed(text, "OTHER_MM", "SB")).tiebreaks == ("SB",)


def test_a_team_round_robin_on_game_points_has_a_type_of_the_specification():
    text = changed(cup("212 GPTS,MPTS,BC"), "Team Swiss", "Team Round Robin")
    written = write(read_text(text), "trf26")[0]
    assert "\n192 CUSTOM_TEAM_ROUNDROBIN\n212 PTS,MPvGP,BC\n" in written
    back = read_text(written)
    assert (back.teams.primary, back.tiebreaks) == ("GP", ("GPTS", "MPTS", "BC"))


def test_koyas_limit_needs_no_sign():
    event = read_text(fault("koya-l1.trf"))
    # The line is 3 points, not 2.5: Alder, Birch and Elm are on or above it, and Dogwood is not.
    koya = {row.name: next(iter(row.values.values())) for row in tiebreak.rank(event)}
    assert koya == {"Alder": 1, "Birch": 1, "Cedar": 0.5, "Dogwood": 1, "Elm": 1, "Fir": 1}


def test_a_programs_own_tie_break_is_left_out_with_a_warning():
    table = tiebreak.rank(read_text(fault("other-code.trf")))
    assert [list(row.values) for row in table] == [["SB"]] * 4
    assert any(note.warning and "OTHER_MAN" in note.text for note in table.notes)


def test_a_finished_scheveningen_has_no_games_to_come():
    event = read_text(fault("scheveningen.trf"))
    assert not any("not complete" in note.text for note in tiebreak.rank(event, "SB").notes)
    status = {each.name: each.status for each in tiebreak.outlook(event, "SB").players}
    assert status["Birch"] == "certain"
    assert "\n192 CUSTOM_SCHEVENINGEN\n" in write(event, "trf26")[0]
