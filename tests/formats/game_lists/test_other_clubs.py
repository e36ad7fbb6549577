"""Made-up lists as other clubs type them."""

import io

import pytest
import xlsxwriter

from tests.formats.club_night import GAMES, ROWS, STORY, notes, points, refusal, scores, story
from tests.support import read_text

HEAD = "round,white,black,result\n"


@pytest.mark.parametrize(
    ("result", "told"),
    [
        ("1 0", "win"),
        ("0 1", "loss"),
        ("½ ½", "draw"),
        ("1 - F", "forfeit_win"),
        ("F-1", "forfeit_loss"),
        ("B ff", "forfeit_loss"),
        ("double forfeit", "forfeit_loss"),
    ],
)
def test_more_ways_to_write_a_result(result, told):
    assert story(read_text(f"{HEAD}1,Ann,Bob,{result}"))["Ann"] == [f"{told} w Bob"]


def test_a_lone_minus_beside_a_lone_plus_is_a_forfeit():
    event = read_text(f"{HEAD}1,Ann,Bob,+\n1,Cid,Dee,-")
    assert points(event) == {"Ann": 1, "Bob": 0, "Cid": 0, "Dee": 1}
    assert notes(event)["lone-minus"].warning


def test_a_lone_minus_by_itself_is_refused_with_its_meanings():
    (problem,) = refusal(f"{HEAD}1,Ann,Bob,1-0\n1,Cid,Dee,-")
    assert "line 3: '-' could mean several things" in problem


def test_results_of_three_one_and_nothing_give_the_scale():
    event = read_text(f"{HEAD}1,Ann,Bob,3-0\n1,Cid,,3\n2,Cid,Ann,1-1\n2,Bob,,1")
    assert points(event) == {"Ann": 4, "Bob": 1, "Cid": 4}
    assert "scoring-from-cells" in notes(event)


def test_a_bye_for_each_in_turn_is_a_rest():
    rounds = ((1, "Ann", "Bob", "Cid"), (2, "Cid", "Ann", "Bob"), (3, "Bob", "Cid", "Ann"))
    text = HEAD + "".join(f"{n},{a},{b},1-0\n{n},{c},spielfrei,\n" for n, a, b, c in rounds)
    assert points(read_text(text)) == {"Ann": 1, "Bob": 1, "Cid": 1}
    assert points(read_text(text.replace("frei,", "frei,1"))) == {"Ann": 2, "Bob": 2, "Cid": 2}


def test_a_bye_that_beats_its_player_is_a_warning():
    event = read_text(f"{HEAD}1,Ann,Bob,1-0\n1,BYE,Cid,1-0")
    assert points(event)["Cid"] == 0
    assert "Cid in round 1" in notes(event)["byes-lost"].text


def test_initials_for_headings():
    assert story(read_text("Rd,W,B,Res\n1,Ann,Bob,B"))["Bob"] == ["win b Ann"]


def test_a_footer_of_two_cells_is_passed_over():
    assert story(read_text(GAMES + "Arbiter,J. Smith")) == STORY


def test_the_score_follows_the_columns_when_the_visitors_stand_first():
    event = read_text("Round,Away,Home,Score\n1,Rooks,Pawns,3-1")
    assert scores(event) == {"Rooks": (2, 3), "Pawns": (0, 1)}
    assert notes(event)["away-first"].warning


@pytest.mark.parametrize(
    "text",
    [
        "Week,Home,,,,Away\n1,Rooks,3,-,1,Pawns",
        "Week,Away,,,,Home\n1,Rooks,3,-,1,Pawns",
        "Week,Home,,Away\n1,Rooks,3 - 1,Pawns",
    ],
)
def test_scores_under_no_heading_between_the_names(text):
    assert scores(read_text(text)) == {"Rooks": (2, 3), "Pawns": (0, 1)}


def workbook(*rounds):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for round in rounds:
            sheet = book.add_worksheet()
            for at, row in enumerate(row for row in ROWS if row[0] in ("round", round)):
                sheet.write_row(at, 0, row[1:])
    return file.getvalue()


def test_unnamed_sheets_are_the_rounds_in_order():
    event = read_text(workbook("1", "2", "3"))
    assert story(event) == STORY
    assert notes(event)["sheets-joined"].warning


def test_a_copy_of_a_sheet_is_no_further_round():
    event = read_text(workbook("1", "1"))
    assert points(event)["Ann Lee"] == 1
    assert "several-tables" in notes(event)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Winner,Loser\nAnn,Bob\nCid,Dee", "line 1: a list of winners and losers"),
        ("Round,Winner,Loser\n1,Ann,Bob\n1,Cid,Dee", "line 1: a list of winners and losers"),
        ("1 Ann Lee Bob Roy 1-0\n1 Cid Fox Dee Day 0-1", "single blanks do not show"),
        ("Result White Black Round\n1-0 Ann Lee Bob Roy 1\n0-1 Cid Dee 1", "names run together"),
        ("a;b;c;d;e\n1;x;Ann;Bob;1-0\n1;x;Cid;Dee;0-1", "line 2: this looks like a game, but its"),
        (
            "round,white,rating,black,rating,result\n1,Li,1500,Bob,900,1-0\n1,Li,1200,Cid,800,1-0",
            "Li is rated 1500 and 1200 in round 1",
        ),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    assert cause in refusal(text)[0]


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ("Cid,frei,1-0", {"Cid": 1}),
        ("Cid,riposo,1-0", {"Cid": 1}),
        ("Cid,,frei", {"Cid": 1}),
        ("Cid,no one,1-0", {"Cid": 1}),
        ("Cid,Frei,0-1", {"Cid": 0, "Frei": 1}),
        ("cid,frei,0-1", {"cid": 0, "frei": 1}),
        ("Cid,Noone,0-1", {"Cid": 0, "Noone": 1}),
        ("CID,NOONE,0-1", {"CID": 0, "NOONE": 1}),
        ("cid,noone,0-1", {"cid": 0, "noone": 1}),
        ("Cid,noone,1-0", {"Cid": 1}),
        ("Cid,WD,0-1", {"Cid": 0, "WD": 1}),
    ],
)
def test_a_word_for_a_bye_is_told_from_a_surname(row, field):
    assert points(read_text(f"{HEAD}1,Ann,Bob,1-0\n1,{row}")) == {"Ann": 1, "Bob": 0, **field}
