"""One made-up event, in the small ways in which programs and clubs differ."""

import pytest

import tiebreak
from tests.support import in_terminal, read_text
from tiebreak.formats.cells import spaced
from tiebreak.model.errors import InputError, NoGamesError
from tools.make_tables import round_cell

NAMES = ["Lu Ames", "Tom Bell", "Jo Cox", "Ray Dunn", "Mia Eng"]
RATINGS = [1900, 1800, 1700, 1600, 1500]
COLOURED = ["4w1 2b½", "5b1 1w½", "-1 4w1", "1b0 3b0", "2w0 -½"]
PLAIN = ["4:1 2:½", "5:1 1:½", "-1 4:1", "1:0 3:0", "2:0 -½"]
TOTALS = ["1.5", "1.5", "2.0", "0.0", "0.5"]
US = "W4|D2 ; W5|D1 ; B---|W4 ; L1|L3 ; L2|H---"
USUAL = "4w1|2b½ ; 5b1|1w½ ; -1|4w1 ; 1b0|3b0 ; 2w0|-½"


def table(rounds, heading="No|Name|Rtg|Rd 1|Rd 2", row="{n}|{name}|{rating}|{games}"):
    facts = zip(NAMES, RATINGS, rounds.split(" ; "), TOTALS, strict=True)
    lines = (
        row.format(n=n, name=name, rating=rating, games=games, total=total, seed=6 - n)
        for n, (name, rating, games, total) in enumerate(facts, 1)
    )
    return [line.split("|") for line in (heading, *lines)]


def tabbed(rows):
    return "\n".join(map("\t".join, rows))


def lined_up(rows):
    return "\n".join("".join(cell.ljust(19) for cell in row) for row in rows)


def pasted(rows):
    return "\n".join(" ".join(filter(None, row)) for row in rows)


def told(text):
    """Each player's name, rating and rounds."""
    everybody = read_text(text).participants
    return [(who.name, who.rating, " ".join(map(round_cell, who.entries))) for who in everybody]


def expected(games):
    return list(zip(NAMES, RATINGS, games, strict=True))


STYLES = {
    "byes against no. 0": (table("W 4|D 2 ; W 5|D 1 ; B 0|W 4 ; L 1|L 3 ; L 2|H 0"), PLAIN),
    "dashes": (table("W--4|D--2 ; W--5|D--1 ; B--0|W--4 ; L--1|L--3 ; L--2|H--0"), PLAIN),
    "byes against nobody": (table("4:W|2:D ; 5:W|1:D ; :W|4:W ; 1:L|3:L ; 2:L|:D"), PLAIN),
    "result first": (table("1W4|½S2 ; 1S5|½W1 ; +|1W4 ; 0S1|0S3 ; 0W2|½"), COLOURED),
    "opponent in brackets": (
        table("1 (W4)|½ (B2) ; 1 (B5)|½ (W1) ; 1 (bye)|1 (W4) ; 0 (B1)|0 (B3) ; 0 (W2)|½ (bye)"),
        COLOURED,
    ),
    "colour in brackets": (
        table("W4 (w)|D2 (b) ; W5 (b)|D1 (w) ; B---|W4 (w) ; L1 (b)|L3 (b) ; L2 (w)|H---"),
        COLOURED,
    ),
    "number before the word": (table(USUAL, "№|Имя|Рейтинг|1 тур|2 тур"), COLOURED),
    "Italian": (table(USUAL, "Pos|Giocatore|Elo|Turno 1|Turno 2"), COLOURED),
    "unknown word for a round": (table(USUAL, "No|Name|Rtg|Game 1|Game 2"), COLOURED),
    "old rating": (table(US, "No|Name|Old|Rd 1|Rd 2"), PLAIN),
    "state": (table(US, "No|Name|St|Pre|Post|1|2", "{n}|{name}|NY|{rating}|999|{games}"), PLAIN),
    "grade": (table(US, "No|Name|Grade|Rd 1|Rd 2"), PLAIN),
    "dots after names": (table(US, row="{n}|{name}.....|{rating}|{games}"), PLAIN),
    "comma after names": (table(US, row="{n}|{name},|{rating}|{games}"), PLAIN),
    "total out of": (
        table(US, "No|Name|Rtg|Rd 1|Rd 2|Score", "{n}|{name}|{rating}|{games}|{total}/2"),
        PLAIN,
    ),
}


@pytest.mark.parametrize("saved", [tabbed, lined_up, pasted])
@pytest.mark.parametrize("style", STYLES)
def test_each_style_tells_the_same_games(style, saved):
    rows, games = STYLES[style]
    assert told(saved(rows)) == expected(games)


@pytest.mark.parametrize("saved", [lined_up, pasted])
def test_a_title_in_lower_case_is_no_part_of_the_name(saved):
    rows = table(USUAL, "Pl||Nom|Elo|R 1|R 2", "{n}||{name}|{rating}|{games}")
    rows[1][1] = "f"
    assert told(saved(rows)) == expected(COLOURED)


@pytest.mark.parametrize("saved", [tabbed, pasted])
def test_numbers_after_the_names_are_start_numbers(saved):
    event = read_text(saved(table(US, row="{n}.|{name} ({seed})|{rating}|{games}")))
    ames = event.participant("Ames")
    assert (ames.name, ames.number, event.has_start_numbers) == ("Lu Ames", 5, True)
    assert event.participant(ames.entry(1).opponent).name == "Ray Dunn"


def test_a_pasted_total_is_not_taken_for_a_missing_last_round():
    rows = ["Pl Nom R 1 R 2 R 3 Pts Bu. Perf", "1 AMES Lu + 2B = 3N + 2N 2½ 3 1800"]
    rows += ["2 BELL Tom - 1N = - 1B ½ 5 1500", "3 COX Jo EXE = 1B 1½ 2½ 1700"]
    assert told("\n".join(rows))[2] == ("COX Jo", None, "-1 1w½ -0")


def test_a_wall_chart_may_have_ratings_and_totals_on_the_second_line():
    rows = ["#|Name|Rating|Rd 1|Rd 2|Tot", "1|Ames||W 2|B 2", "|CA|1900|1.0|1.5|1.5"]
    rows += ["2|Bell||B 1|W 1", "|NY|1800|0.0|0.5|0.5"]
    text = tabbed(row.split("|") for row in rows)
    assert told(text) == [("Ames", 1900, "2w1 2b½"), ("Bell", 1800, "1b0 1w½")]
    event = read_text(text)
    assert [row.points for row in event.published.rows] == [1.5, 0.5]
    assert "round-missing" not in {note.code for note in event.notes}


SPARSE = """Nr.;Teilnehmer;1;2;3;4;5;Punkte
1;Ames;**;½;;1;;1.5
2;Bell;½;**;;;1;1.5
3;Cox;;;**;1;;2.0
4;Dunn;0;;0;**;;0.0
5;Eng;;0;;;**;0.5"""


@pytest.mark.parametrize("title", ["Kreuztabelle im Schweizer-System", "Swiss system"])
def test_in_the_grid_of_a_swiss_empty_cells_are_no_games(title):
    event = read_text(f"{title}\n{SPARSE}")
    assert (event.system, event.has_rounds) == ("swiss", False)
    games = [" ".join(map(round_cell, who.entries)) for who in event.participants]
    assert games == ["2:½ 4:1", "1:½ 5:1", "4:1 -1", "1:0 3:0", "2:0 -½"]
    assert any(note.code == "grid-of-swiss" and note.warning for note in event.notes)


def test_a_swiss_championship_may_be_an_unfinished_round_robin():
    text = "Swiss Championship\n" + SPARSE.replace("2.0", "1.0").replace("0.5", "0.0")
    assert read_text(text).system == "round-robin"


def test_a_table_without_games_is_sent_to_chess_results_only_if_it_is_from_there():
    with pytest.raises(NoGamesError, match="Give the crosstable") as caught:
        read_text("Rank,Name,Points,BH\n1,Ames,2,3\n2,Bell,1,4")
    assert "--ratings, or in an audit as --published" in in_terminal(caught.value)
    with pytest.raises(NoGamesError, match="art=5"):
        read_text("Rk.,SNo,Name,Pts.,TB1\n1,2,Ames,2,3\n2,1,Bell,1,4")


def test_an_unknown_notation_is_named():
    with pytest.raises(NoGamesError, match="line 2: the rounds have cells such as 'won v 2'"):
        read_text("No,Name,Rd 1,Pts\n1,Ames,won v 2,1\n2,Bell,lost v 1,0")


def test_pasted_text_that_fails_names_the_uneven_line():
    text = "No Name Rtg Perf Diff Rd 1 Rd 2\n1 Lu Ames 1900 2000 +5 2w1 3b1\n"
    text += "2 Tom Bell 1800 1700 -5 1b0 -1\n3 Jo Cox Bye 1w0 x y z 7 7 7 7"
    with pytest.raises(InputError, match="not lined up, and the cells of line 4"):
        read_text(text.replace("2w1", "2w0 "))


def test_endless_headings_are_refused(monkeypatch):
    monkeypatch.setattr(spaced, "MAX_HEADING_WORDS", 1000)
    with pytest.raises(InputError, match="line 201: the text is past the limit of 1,000 words"):
        read_text("No Name Rtg Pts BH\n" * 300)


@pytest.mark.parametrize(
    "text",
    [
        """                 1 2 3
1 Lu Ames  1900  * 1 ½  1.5/2
2 Tom Bell 1800  0 * 1  1.0/2
3 Jo Cox   1700  ½ 0 *  0.5/2""",
        """Spring Masters, cat. I
---------------------------------------
                           1 2 3
---------------------------------------
1. Lu Ames    g ENG 1900   * 1 =  1.5  2000
2. Tom Bell   m FRA 1800   0 * 1  1.0  1800
3. Jo Cox       GER 1700   = 0 *  0.5  1600""",
    ],
)
def test_a_grid_headed_by_numbers_alone(text):
    assert told(text) == list(zip(NAMES, RATINGS, ["2:1 3:½", "1:0 3:1", "1:½ 2:0"], strict=False))
    assert [row.points for row in read_text(text).published.rows] == [1.5, 1, 0.5]


def test_the_line_with_the_place_and_two_days_gives_the_date():
    text = "Spring Open\nOakham - 04/25/2025, 04/27/2025\n" + lined_up(table(USUAL))
    assert str(read_text(text).start_date) == "2025-04-25"


def test_a_menu_pasted_along_with_the_table_is_passed_over():
    menu = "Home\nContact\nPairings, Rd.1, Rd.2, Rd.3\n"
    assert told(menu + pasted(table(USUAL))) == expected(COLOURED)


def with_third_row(cell):
    return read_text(f"No,Name,Rd 1,Rd 2\n1,Ames,2w1,3b1\n2,Bell,1b0,-0\n3,Cox,{cell},1w0")


@pytest.mark.parametrize(
    ("cell", "points"),
    [("riposo", 1), ("1 frei", 1), ("½ (bye)", 0.5), ("Half-point bye", 0.5), ("-N-", 0)],
)
def test_a_bye_may_be_a_word(cell, points):
    event = with_third_row(cell)
    assert event.participant("Cox").entry(1).points == points
    assert "cell-unknown" not in {note.code for note in event.notes}


def test_a_number_after_withdrawn_is_not_taken_for_points():
    with pytest.raises(tiebreak.InputError) as caught:
        with_third_row("wd 1")
    assert [message.code for message in caught.value.messages] == ["result-unreadable"]
