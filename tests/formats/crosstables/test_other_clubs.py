"""One made-up crosstable and one list, with the columns, footers and blanks of other clubs."""

import pytest

from tests.formats.club_night import notes
from tests.support import read_text

NAMES = ["Ames, Lu", "Bell, Tom", "Cox, Jo", "Dunn, Ray"]
RATINGS = [1900, 1800, 1700, 1600]
ROUNDS = [["3w0", "2b½"], ["4b1", "1w½"], ["1b1", "4w1"], ["2w0", "3b0"]]
POINTS = [0.5, 1.5, 2, 0]


def rows(form, order=range(4), names=NAMES):
    return "".join(
        form.format(*ROUNDS[n], no=n + 1, row=row, name=names[n], rtg=RATINGS[n], pts=POINTS[n])
        + "\n"
        for row, n in enumerate(order, 1)
    )


def summary(event):
    return sorted(
        (who.name, who.rating, sum(entry.points for entry in who.entries))
        for who in event.participants
    )


def expected(names=NAMES):
    return sorted(zip(names, RATINGS, POINTS, strict=True))


PLAIN = "No;Name;Rtg;1.Rd;2.Rd;Pts\n" + rows("{no};{name};{rtg};{};{};{pts}")


def test_start_numbers_under_an_unknown_heading_are_found_by_the_games():
    body = rows("{row};{no};{name};{rtg};{};{};{pts}", order=(2, 1, 0, 3))
    event = read_text("Platz;Los;Name;Elo;1;2;Punkte\n" + body)
    assert summary(event) == expected()
    assert "'Los'" in notes(event)["opponent-numbers"].text


@pytest.mark.parametrize("heading", ["Classement Elo", "Rapid rating", "Elo-Zahl"])
def test_ratings_under_two_words(heading):
    assert summary(read_text(PLAIN.replace("Rtg", heading))) == expected()


@pytest.mark.parametrize("unrated", ["-", "0", "ungraded"])
def test_one_unrated_player_does_not_hide_a_column_of_grades(unrated):
    event = read_text(PLAIN.replace("Rtg", "Grade").replace("1600", unrated))
    assert [who.rating for who in event.participants] == [1900, 1800, 1700, None]


@pytest.mark.parametrize("footer", ["3;players withdrew", "1st prize;Cox;100"])
def test_a_footer_that_begins_with_a_number_is_no_player(footer):
    event = read_text(PLAIN + footer)
    assert summary(event) == expected()
    assert "Line 6" in notes(event)["rows-skipped"].text


def test_a_late_entry_with_no_games_is_no_footer():
    assert read_text(PLAIN + "5;Eng, Mia;1500").participant(5).name == "Eng, Mia"


def test_cells_copied_from_a_trf_keep_their_byes():
    event = read_text(
        "No;Name;Rd 1;Rd 2\n1;Ann;2 w 1;0000 - H\n2;Bob;1 b 0;0000 - Z\n3;Cid;0000 - U;0000 - H"
    )
    assert [total for _, _, total in summary(event)] == [1.5, 0, 1.5]


@pytest.mark.parametrize(("heading", "cell"), [("Club/City", "Oak"), ("%", "50")])
def test_a_pasted_heading_does_not_swallow_the_next(heading, cell):
    body = rows(f"{{no}} {{name}} {{rtg}} {cell} {{}} {{}} {{pts}}")
    assert summary(read_text(f"No. Name Rtg {heading} 1.Rd 2.Rd Pts.\n{body}")) == expected()


@pytest.mark.parametrize("name", ["Wu, W", "Xu, X", "LEE, IAN", "Bye, Anders"])
def test_a_pasted_name_may_look_like_a_cell_or_a_federation(name):
    names = [name, *NAMES[1:]]
    body = rows("{no} {name} {rtg} ENG {} {} {pts}", names=names)
    assert summary(read_text(f"No. Name Rtg FED 1.Rd 2.Rd Pts.\n{body}")) == expected(names)


def test_a_second_page_with_no_titled_player_keeps_the_columns():
    heading = "No.      Name       Rtg   1.Rd  2.Rd  Pts.\n"
    lines = rows("{no:3}      {name:9}  {rtg}  {}   {}   {pts}").splitlines(keepends=True)
    text = "".join([heading, lines[0].replace("1    ", "1  CM", 1), lines[1], heading, *lines[2:]])
    assert summary(read_text(text)) == expected()


GAMES = [(1, 0, 2, "0-1"), (1, 3, 1, "0-1"), (2, 1, 0, "½-½"), (2, 2, 3, "1-0")]


def games(form, some=GAMES):
    return "".join(
        form.format(r=r, w=NAMES[w], b=NAMES[b], res=res, wr=RATINGS[w], br=RATINGS[b]) + "\n"
        for r, w, b, res in some
    )


@pytest.mark.parametrize(
    ("heading", "form"),
    [
        (
            "Runde  Weiß       Schwarz    Ergebnis  DWZ Weiß  DWZ Schwarz",
            "{r:5}  {w:9}  {b:9}  {res:8}  {wr:8}  {br:11}",
        ),
        (
            "Rd  White      Black      Elo W  Elo B  Result",
            "{r:2}  {w:9}  {b:9}  {wr:5}  {br:5}  {res}",
        ),
        (
            "Rd  Elo   White         Black      Elo   Result",
            "{r:2}  {wr}  {w:9}  -  {b:9}  {br}  {res}",
        ),
        (
            "Rd    White      Elo   Black      Elo   Result",
            "{r:4}  {w:9}  {wr}  {b:9}  {br}  {res}",
        ),
    ],
)
def test_a_list_lined_up_with_blanks(heading, form):
    assert summary(read_text(f"{heading}\n{games(form)}")) == expected()


def test_a_dated_title_between_lined_up_rounds_is_no_game():
    heading = "White      Rtg   Result  Black      Rtg\n"
    form = "{w:9}  {wr}  {res:6}  {b:9}  {br}"
    text = "".join(
        f"Round {n} on 2026/06/0{n} at 10:00\n{heading}{games(form, some)}"
        for n, some in ((1, GAMES[:2]), (2, GAMES[2:]))
    )
    assert summary(read_text(text)) == expected()


def test_tabs_part_the_cells_under_headings_of_two_words():
    text = "Round\tTeam A\tPoints A\tTeam B\tPoints B\n" + "".join(
        f"{r}\tOak {a}\t3\tOak {b}\t1\n" for r, a, b in ((1, 1, 2), (1, 3, 4), (2, 1, 3), (2, 2, 4))
    )
    assert [total for _, _, total in summary(read_text(text))] == [4, 2, 2, 0]
