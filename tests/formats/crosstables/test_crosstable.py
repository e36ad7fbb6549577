"""Small typed tables: notations, what is settled by agreement, and what is refused."""

from datetime import date
from fractions import Fraction

import pytest

import tiebreak
from tests.support import read_text
from tiebreak.model.errors import InputError, MissingFactError, NoGamesError
from tools.make_tables import round_cell

PAIR = "No;Name;1.Rd;2.Rd;Pts\n1;Ames;2w1;2b½;1,5\n2;Bell;1b0;1w½;0,5\n"
TRIO = ["2:1 3:½", "1:0 3:1", "1:½ 2:0"]


def cells(text):
    return [" ".join(map(round_cell, who.entries)) for who in read_text(text).participants]


def notes(text):
    """Each note's code, and whether it is a warning."""
    return {note.code: note.warning for note in read_text(text).notes}


@pytest.mark.parametrize("half", ["½", "0,5", "0.5", ".5", "1/2", "="])
def test_every_spelling_of_a_draw(half):
    assert cells(PAIR.replace("½", half)) == ["2w1 2b½", "1b0 1w½"]


@pytest.mark.parametrize(("white", "black"), ["ws", "wz", "bn", "bp", "бч"])
def test_b_is_white_only_beside_another_letter_for_black(white, black):
    table = f"No;Name;R1\n1;Ames;2{white}1\n2;Bell;1{black}0"
    assert cells(table) == ["2w1", "1b0"]
    assert ("colour-letters" in notes(table)) == (white == "b")


@pytest.mark.parametrize(
    ("opponents", "words"), [("3 4 1 2", "rows of the table"), ("4 1 2 3", "numbers under 'SNo'")]
)
def test_opponents_are_places_or_start_numbers_as_both_sides_agree(opponents, words):
    rows = "1;2;Ames;{}w1\n2;3;Bell;{}w1\n3;4;Cox;{}b0\n4;1;Dunn;{}b0".format(*opponents.split())
    event = read_text("Rk.;SNo;Name;1.Rd\n" + rows)
    assert event.participant("Ames").entries[0].opponent == event.participant("Cox").number == 4
    assert words in event.notes[0].text


def test_a_warning_when_both_numberings_fit_and_differ():
    rows = "1;2;Ames;3w½\n2;1;Bell;4w½\n3;4;Cox;1b½\n4;3;Dunn;2b½"
    assert notes("Rk.;SNo;Name;1.Rd\n" + rows) == {"opponent-numbers": True}


def test_minus_one_is_a_bye_beside_colours_and_a_loss_beside_signs():
    assert cells("No;Name;R1\n1;Ames;2w1\n2;Bell;1b0\n3;Cox;-1") == ["2w1", "1b0", "-1"]
    assert cells("No;Name;R1\n1;Ames;+2\n2;Bell;-1\n3;Cox;+") == ["2:1", "1:0", "-1"]


def test_a_forfeit_among_games_in_play_stays_a_forfeit():
    pairs = ["4w+", "5w", "6w", "1b-", "2b", "3b"]
    rows = (f"{n};Player {n};{cell}" for n, cell in enumerate(pairs, 1))
    assert cells("No;Name;R1\n" + "\n".join(rows)) == pairs


def test_empty_columns_state_no_length_but_hold_up_prizes():
    event = read_text("No;Name;R1;R2;R3;Pts\n1;Ames;2w1;;;1\n2;Bell;1b0;;;0")
    assert (event.rounds, event.planned_rounds) == (1, None)
    assert [(note.code, note.affects.name) for note in event.notes] == [
        ("rounds-left-empty", "POINTS")
    ]


@pytest.mark.parametrize(
    "headings",
    ["No;Name;I;II;Pts", "No;Name;Game 1;Game 2;Pts", "No;Name;5 Jan;12 Jan;Pts", ""],
)
def test_rounds_are_found_by_their_cells(headings):
    table = PAIR.replace("No;Name;1.Rd;2.Rd;Pts", headings)
    assert cells(table) == ["2w1 2b½", "1b0 1w½"]
    assert "rounds-from-cells" in notes(table)


def test_headings_in_another_language():
    event = read_text(PAIR.replace("No;Name;1.Rd;2.Rd;Pts", "Sija;Nimi;1;2;Pisteet"))
    assert [(row.name, row.points) for row in event.published.rows] == [
        ("Ames", 1.5),
        ("Bell", 0.5),
    ]


def test_rounds_follow_their_headings_and_not_their_order():
    assert cells(PAIR.replace("1.Rd;2.Rd", "2.Rd;1.Rd")) == ["2b½ 2w1", "1w½ 1b0"]


def test_vega_text():
    table = """
      N NAME            Rtg   T  Fed  Pts |   1     2
    -------------------------------------------------
      1 Ames, Lu       2301  FM SUI  1.5 | +W3   =B2
      2 Bell, Tom      2044     SUI  1.5 | +F4   =W1
      3 Cox, Jo        1987     GER  0.5 | -B1   =HPB
      4 Dunn, Ray         0     SUI  1.0 | -F2   +PAB
    """
    assert cells(table) == ["3w1 2b½", "4:+ 1w½", "1b0 -½", "2:- -1"]


def test_us_chess_crosstable_of_two_lines_a_player():
    table = """
    ----------------------------------------------------
     Pair | Player Name               |Total|Round|Round|
     Num  | USCF ID / Rtg (Pre->Post) | Pts |  1  |  2  |
    ----------------------------------------------------
        1 | LU AMES                   |2.0  |W   3|X    |
       MI | 10000001 / R: 1500->1510  |N:4  |B    |     |
    ----------------------------------------------------
        2 | TOM BELL                  |1.0  |B    |F    |
       OH | 10000002 / R:  900P7->950 |     |     |     |
    ----------------------------------------------------
        3 | JO COX                    |0.5  |L   1|H    |
       MI | 10000003 / R: Unrated->80 |     |W    |     |
    """
    event = read_text(table)
    assert [[entry.result.name for entry in who.entries] for who in event.participants] == [
        ["WIN", "FORFEIT_WIN"],
        ["PAIRING_BYE", "FORFEIT_LOSS"],
        ["LOSS", "HALF_BYE"],
    ]
    assert [who.rating for who in event.participants] == [1500, 900, None]
    assert (event.rules, event.participants[0].entries[0].colour) == ("us-chess", "black")


def test_a_wall_chart_gives_results_by_the_running_score():
    table = """
    #  Name/Rtng/ID     Rd 1   Rd 2   Tot
    1  Ames, Lu         W 3    B 2
       1800  10000001   1.0    1.5    1.5
    2  Bell, Tom        bye    W 1
       1700  10000002   1.0    1.5    1.5
    3  Cox, Jo          B 1    half
       unr.  10000003   0.0    0.5    0.5
    """
    assert cells(table) == ["3w1 2b½", "-1 1w½", "1b0 -½"]


def test_swisssys_standings_keep_schools_and_shared_places():
    event = read_text(
        "#,Place,Name,ID,Rtng,Team,Rd 1,Rd 2,Tot,TBrk[M],TBrk[S],Prize\n"
        "1,1-2,Lu Ames,10000001,1800,OAK,W3,D2,1.5,1,2,$50\n"
        "2,,Tom Bell,10000002,1700,ELM,B---,D1,1.5,1,1.5,$50\n"
        "3,3,Jo Cox,10000003,unr.,OAK,L1,H---,0.5,1,1.5,\n"
    )
    assert (event.rules, event.teams, event.has_start_numbers) == ("us-chess", None, False)
    assert event.tiebreak_labels == ("TBrk[M]", "TBrk[S]")
    assert [who.club for who in event.participants] == ["OAK", "ELM", "OAK"]
    assert [row.rank for row in event.published.rows] == [1, 1, 3]


@pytest.mark.parametrize(
    "grid",
    [
        ",Ann,Ben,Cleo\nAnn,,1,0.5\nBen,0,,1\nCleo,0.5,0,",
        ",Name,A,B,C,Pts\nA,Ann,-,W,D,1.5\nB,Ben,L,-,W,1\nC,Cleo,D,L,-,0.5",
        "No,Name,1,2,3\n1,Ann,x,1,½\n2,Ben,,x,1\n3,Cleo,,,x",
        "No,Name,1,2,3\n3,Cleo,½,0,x\n1,Ann,x,1,½\n2,Ben,0,x,1",
        "No,Name,1,2,3,4,Pts\n1,Ann,x,1,½,,1.5\n2,Ben,0,x,1,,1\n3,Cleo,½,0,x,,0.5\n4,,,,,x,0",
        "No,Name,1,2,3\n1,Ann,x,1,02-Jan\n2,Ben,0,x,1\n3,Cleo,02-Jan,0,x",
    ],
    ids=["names", "letters", "half filled", "sorted rows", "spare lines", "draws made dates"],
)
def test_grids_as_clubs_keep_them(grid):
    assert cells(grid) == TRIO


def test_a_grid_with_its_columns_sorted_too():
    read = cells("No,Name,3,1,2\n3,Cleo,x,½,0\n1,Ann,½,x,1\n2,Ben,1,0,x")
    assert [" ".join(sorted(own.split())) for own in read] == TRIO


@pytest.mark.parametrize(
    "grid",
    [
        "No,Name,1,,2,,3,\n1,Ann,x,x,1,½,0,0\n2,Ben,0,½,x,x,1,0\n3,Cleo,1,1,0,1,x,x",
        "No,Name,1,2,3\n1,Ann,x,1,0\n,,x,½,0\n2,Ben,0,x,1\n,,½,x,0\n3,Cleo,1,0,x\n,,1,1,x",
        "No,Name,1,2,3\n1,Ann,**,1½,00\n2,Ben,½0,**,10\n3,Cleo,11,10,**",
    ],
    ids=["two columns", "two rows", "white first"],
)
def test_double_grids(grid):
    assert cells(grid) == ["2:1 3:0 2:½ 3:0", "1:0 3:1 1:½ 3:0", "1:1 2:0 1:1 2:1"]


@pytest.mark.parametrize(("win", "draw"), ["31", "1½"])
def test_three_points_for_a_win_show_in_the_cells_or_the_totals(win, draw):
    grid = f"Name,1,2,3,Pts\nAnn,x,{win},{draw},4\nBen,0,x,{win},3\nCleo,{draw},0,x,1"
    assert [row.points for row in tiebreak.rank(read_text(grid))] == [4, 3, 1]


def test_a_grid_refuses_only_the_criteria_that_need_rounds_or_colours():
    event = read_text("Name,1,2,3\nAnn,x,1,½\nBen,0,x,1\nCleo,½,0,x")
    assert tiebreak.rank(event, "SB")[0].values["SB"] == 1 + Fraction(1, 4)
    for code in ("PS", "BPG"):
        with pytest.raises(MissingFactError, match=code):
            tiebreak.rank(event, f"SB {code}")


def test_an_unfinished_grid_is_provisional():
    grid = "Name,1,2,3\nAnn,x,1,½\nBen,0,x,\nCleo,½,,x"
    assert cells(grid) == ["2:1 3:½", "1:0 3:", "1:½ 2:"]
    assert notes(grid) == {"grid-unfinished": True}


def test_last_update_is_not_the_date():
    updated = "Spring Open\nLast update 30.12.2021 20:10:55\n"
    event = read_text(updated + PAIR)
    assert (event.name, event.start_date) == ("Spring Open", None)
    assert "date-missing" in notes(updated + PAIR)
    dated = "Date : 2021/12/26 to 2021/12/28\n" + updated + PAIR
    assert (read_text(dated).start_date, notes(dated)) == (date(2021, 12, 26), {})


def test_a_full_label_becomes_the_default_list():
    table = PAIR.replace("Pts", "Pts;TB1").replace(",5\n", ",5;0\n")
    legend = "Tie Break1: Buchholz Tie-Break Variable (2026) (Gamepoints, Cut1)"
    standings = tiebreak.rank(read_text(table + legend), system="swiss")
    assert [code.partition("@")[0] for code in standings[0].values] == ["BH/C1"]


def test_a_second_section_is_warned_of_but_repeated_headings_are_not():
    assert notes(f"Open\n{PAIR}Minor\n{PAIR}") == {"several-tables": True}
    paged = PAIR.replace("2;Bell", "Page 1\nNo;Name;1.Rd;2.Rd;Pts\n2;Bell")
    assert (cells(paged), notes(paged)) == (["2w1 2b½", "1b0 1w½"], {})


@pytest.mark.parametrize(
    ("table", "error", "message"),
    [
        ("Rk.;Name;Pts.;TB1\n1;Ames;3;7\n2;Bell;2;6", NoGamesError, "Starting rank crosstable"),
        ("Name;R1;R2;R3\nAnn;0;1;1\nBen;0;0;1\nCleo;0;0;0", NoGamesError, "who played whom"),
        (PAIR.replace("1b0", "1b1"), InputError, "line 2: Ames beat Bell in round 1, but line 3"),
        (PAIR.replace("1b0", "1q7"), InputError, "line 3: '1q7' is not a result, for Bell"),
        (PAIR.replace("1b0", "#NAME?"), InputError, "format the column as text"),
        (PAIR.replace("1,5", "2"), InputError, "Ames has 2 points stated"),
        (PAIR.replace("1,5", "01-May"), InputError, "line 2: '01-May' under 'Pts'"),
        (PAIR.replace("2.Rd", "3.Rd"), InputError, "'3.Rd' stands where round 2 should"),
        ("Name,1,2,3,4\nAnn,x,1,1,1\nBen,0,x,1,1\nCleo,0,0,x,1", InputError, "4 opponents, but 3"),
        ("Name,1,2,3\nAnn,x,1½,2\nBen,½,x,1\nCleo,0,1,x", InputError, "1 ½ for two"),
        ("Dear all,\nsee you on Friday.", InputError, "No table of results"),
    ],
)
def test_refusals_name_the_cause(table, error, message):
    with pytest.raises(error, match=message):
        read_text(table)


def test_a_page_cut_off_at_150_rows_says_how_to_get_the_rest():
    rows = [f"{n};Player {n};{151 - n}{'w1' if n < 76 else 'b0'}" for n in range(1, 151)]
    rows[0], rows[-1] = "1;Player 1;151w1", "150;Player 150;-0"
    with pytest.raises(NoGamesError, match=r"150 rows.*no\. 151.*zeilen=99999"):
        read_text("No.;Name;1.Rd\n" + "\n".join(rows))
