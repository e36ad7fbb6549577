"""What stands beside a crosstable: other sections, rankings, stray results, the event's length."""

import io

import pytest
from openpyxl import Workbook

import tiebreak
from tests.support import FAULTS, read_text
from tiebreak.model.errors import InputError, NoGamesError, UsageError
from tiebreak.model.notes import Affects

TABLE = "No;Name;1.Rd;2.Rd\n1;Ames;3w1;2b½\n2;Bell;4b1;1w½\n3;Cox;1b0;4w1\n4;Dunn;2w0;3b0\n"
RANKING = "Rank;Name;Pts;BH\n1;Ames;1,5;2,5\n2;Bell;1,5;1,5\n3;Cox;1;1,5\n4;Dunn;0;2,5\n"
OTHERS = "No;Name;1.Rd\n1;Eng;2w1\n2;Fox;1b0\n"


def workbook(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for line in text.splitlines():
            sheet.append(line.split(";"))
    book.save(file := io.BytesIO())
    return file.getvalue()


def holding(event):
    """The notes that hold up prizes."""
    return {note.code: note for note in event.notes if note.affects is Affects.POINTS}


@pytest.mark.parametrize("section", [2, "2", "second CLASS"])
def test_stacked_divisions_are_sections(section):
    event = tiebreak.read(FAULTS / "stacked-divisions.csv", section=section)
    assert (event.name, event.participant(1).name, holding(event)) == ("Second class", "Di", {})


def test_without_a_choice_the_first_section_is_read_and_all_are_named():
    note = holding(tiebreak.read(FAULTS / "stacked-divisions.csv"))["several-tables"]
    assert note.facts["sections"] == ["First class", "Second class"]
    with pytest.raises(UsageError, match="First class and Second class"):
        tiebreak.read(FAULTS / "stacked-divisions.csv", section="Third")


def test_sheets_are_sections_and_a_faulty_one_spoils_no_other():
    data = workbook(Open=TABLE.replace("3w1", "4w1"), Minor=OTHERS)
    assert read_text(data, section="minor").participant(1).name == "Eng"
    assert tiebreak.read_published(io.BytesIO(data), section=2).rows[0].name == "Eng"
    with pytest.raises(InputError):
        read_text(data, section="Open")


def test_a_section_has_the_date_at_the_top():
    event = read_text(f"Date: 2024/02/17\nOpen\n{TABLE}Minor\n{OTHERS}", section="Minor")
    assert str(event.start_date) == "2024-02-17"


def test_a_hidden_sheet_is_read_only_for_want_of_another():
    assert read_text(workbook(["Old"], Old=TABLE, New=OTHERS)).participant(1).name == "Eng"
    assert [*holding(read_text(workbook(["Old"], Cover="Open", Old=TABLE)))] == [
        "hidden-sheet-read"
    ]


@pytest.mark.parametrize("join", [str.__add__, lambda a, b: workbook(Games=a, Ranking=b)])
def test_a_ranking_checks_the_games(join):
    event = read_text(join(TABLE, RANKING))
    assert (holding(event), event.published.columns[0].label) == ({}, "BH")
    wrong = join(TABLE, RANKING.replace("Cox;1;", "Cox;2;"))
    assert "Cox (stated 2, results 1)" in holding(read_text(wrong))["ranking-differs"].text
    assert holding(read_text(wrong, trust="results")) == {}
    assert read_text(wrong, trust="points").participant("Cox").score == 2
    assert [*holding(read_text(join(TABLE, RANKING + "5;Eng;1;0")))] == ["ranking-has-others"]


def test_an_earlier_ranking_is_no_doubt():
    earlier = "Rank;Name;Pts\n1;Ames;1\n2;Bell;1\n3;Cox;0\n4;Dunn;0\n"
    assert holding(read_text(workbook(Games=TABLE, Final=RANKING, First=earlier))) == {}


def test_one_round_beside_the_ranking_of_three():
    with pytest.raises(NoGamesError, match=r"only (one round|round 3) is here"):
        tiebreak.read(FAULTS / "sevilla-round-page.html")
    rows = tiebreak.read_published(FAULTS / "sevilla-round-page.html").rows
    assert [row.points for row in rows] == [2.5, 2.5, 2, 1.5, 0.5, 0]


def test_one_game_beside_a_ladder():
    assert "ranking-has-others" in holding(tiebreak.read(FAULTS / "ladder-one-game.xls"))


@pytest.mark.parametrize(
    "line",
    ["Ames - Dunn 1-0", "Late: Bell beat Cox", "5 Eng -1 -1", "Zed - Yan 1-0", "Zed 7 w 1 8 b 0"],
)
def test_results_under_the_table_are_named(line):
    assert holding(read_text(TABLE + line))["unread-lines"].facts["lines"] == [6]


@pytest.mark.parametrize("line", ["Best game: Ames - Cox 1-0", "1-0 is a win", "Thanks to Ames"])
def test_remarks_are_not(line):
    assert holding(read_text(TABLE + line)) == {}


def test_a_row_cut_short_is_named():
    text = "No;Name;1;2;Pts\n1;Ames;2w1;3b1;2\n2;Bell;1b0\n3;Cox;-1;1w0;1"
    assert holding(read_text(text))["row-cut-short"].facts["lines"] == [3]


def test_a_later_round_on_another_sheet_is_named():
    games = "Round;White;Black;Result\n1;Ames;Cox;1-0\n3;Ames;Dunn;1-0"
    facts = holding(read_text(workbook(Table=TABLE, Games=games)))["unread-lines"].facts
    assert (facts["sheet"], facts["lines"]) == ("Games", [3])


@pytest.mark.parametrize(
    ("title", "length"),
    [
        ("Open", None),
        ("Standings after round 2", None),
        ("Sept.5/6", None),
        ("Round 2/7/2025", None),
        ("Rd.1, Rd.2/7", 7),
        ("krs.1, krs.2/7", 7),
        ("After round 2 of 7", 7),
        ("Number of rounds: 5", 5),
        ("Final Ranking crosstable after 2 Rounds", 2),
    ],
)
def test_the_length_is_only_what_the_file_states(title, length):
    assert read_text(f"{title}\n{TABLE}").planned_rounds == length


def test_the_order_of_the_rows_shows_what_an_absence_paid():
    rows = "2w1;3b1 1b0;4w1 4b1;1w0 3w0;2b0 6w½;amsg 5b½;amsg 8w1;amsg 7b0;amsg".split()

    def read(order):
        lines = (f"{n};Player {chr(64 + n)};{rows[n - 1]}" for n in order)
        return read_text("\n".join(["No;Name;1;2", *lines]))

    paid = read([1, 7, 5, 2, 6, 3, 8, 4])  # 5 and 6 are level with 2 and 3 only with ½
    assert (paid.participant(5).entry(2).points, [*holding(paid)]) == (0.5, ["pay-from-order"])
    unsorted = read(range(1, 9))
    assert (unsorted.participant(5).entry(2).points, [*holding(unsorted)]) == (0, ["cell-unknown"])
