"""Team crosstables. Oak beat Elm 2½-1½ and drew with Ash; Elm beat Ash 4-0."""

import pytest

import tiebreak
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, split
from tests.support import read_text
from tiebreak import InputError
from tiebreak.model.messages import Setting
from tiebreak.model.notes import Affects

GRID = "Rk.;Team;1;2;3;TB1;TB2\n1;Oak;*;2½;2;3;4,5\n2;Elm;1½;*;4;2;5,5\n3;Ash;2;0;*;1;2"
TABLES = {
    "grid": GRID,
    "by match points": GRID.replace("Team", "Name").replace("TB1;TB2", "MP;BP"),
    "for and against": """
        Pl;Mannschaft;1;2;3;Man.Pkt.;Brt.Pkt.
        1;Oak;*;2½:1½;2:2;3:1;4,5:3,5
        2;Elm;1½:2½;*;4:0;2:2;5,5:2,5
        3;Ash;2:2;0:4;*;1:3;2:6""",
    "by rounds": """
        Rk.;SNo;Equipo;1.Rd;2.Rd;3.Rd;Des 1;Des 2
        1;3;Oak;2w2½;3b2;-0;3;4,5
        2;1;Elm;1b1½;-0;3w4;2;5,5
        3;2;Ash;-0;1w2;2b0;1;2""",
}


def scores(event):
    return [(row.name, row.points, row.values["GPTS"]) for row in tiebreak.rank(event, "MPTS GPTS")]


@pytest.mark.parametrize("container", EVERY_CONTAINER)
@pytest.mark.parametrize("layout", TABLES)
def test_match_points_and_game_points(layout, container):
    event = read_text(save(split(TABLES[layout]), container))
    assert event.teams.boards == 4
    assert scores(event) == [("Oak", 3, 4.5), ("Elm", 2, 5.5), ("Ash", 1, 2)]
    assert [row.points for row in event.published.rows] == [3, 2, 1]


def test_the_totals_show_three_points_for_a_match():
    event = read_text(GRID.replace(";3;4,5", ";4;4,5").replace(";2;5,5", ";3;5,5"))
    assert [points for _, points, _ in scores(event)] == [4, 3, 1]


def test_game_points_rank_first_where_the_table_has_them_first():
    event = read_text(
        "Rk.;Team;1;2;3;GP;MP\n1;Elm;*;1½;4;5,5;2\n2;Oak;2½;*;2;4,5;3\n3;Ash;0;2;*;2;1"
    )
    winner = tiebreak.rank(event)[0]
    assert (winner.name, winner.points) == ("Elm", 5.5)


@pytest.mark.parametrize("bye", [1, 2])
def test_the_totals_show_what_a_bye_pays(bye):
    rows = f"1;Oak;2w3;3b2;3\n2;Elm;1b1;-2;{bye}\n3;Ash;-2;1w2;{bye + 1}"
    event = read_text("No.;Team;1.Rd;2.Rd;MP\n" + rows)
    assert event.participant("Elm").entry(2).points == bye


def test_a_forfeited_match_and_one_in_play():
    event = read_text("No.;Team;R1;R2;R3\n1;Oak;2w3;2b+;2w\n2;Elm;1b1;1w-;1b")
    oak = event.participant("Oak").entries
    assert [(entry.result.name, entry.game_points) for entry in oak] == [
        ("WIN", 3),
        ("FORFEIT_WIN", 4),
        ("PLAYING", 0),
    ]
    assert any(note.code == "match-scoring" and note.warning for note in event.notes)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("1½;*", "2½;*", "lines 2 and 3 give out more"), ("5,5", "6", "game points of Elm")],
)
def test_scores_that_disagree_are_refused(old, new, message):
    with pytest.raises(tiebreak.TiebreakError, match=message):
        read_text(GRID.replace(old, new))


def test_wrong_game_points_are_refused_until_the_results_are_trusted():
    """Ash has 2 game points, and 3 are stated."""
    table = "No;Team;1;2;3;MP;GP\n1;Oak;*;2½;2;3;4½\n2;Elm;1½;*;4;2;5½\n3;Ash;2;0;*;1;3"
    with pytest.raises(InputError) as caught:
        read_text(table)
    (message,) = caught.value.messages
    assert (message.code, message.facts["teams"]) == ("game-points-differ", ["Ash"])
    assert message.settings == (Setting("trust", "results"),)
    note = read_text(table, trust="results").notes[-1]
    assert (note.code, note.warning, note.affects) == ("totals-ignored", True, Affects.NOTHING)
