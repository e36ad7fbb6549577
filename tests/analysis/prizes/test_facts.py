"""The prizes follow what only the organiser knows."""

import io

import pytest

import tiebreak
from tests.analysis.prizes.fields import field, paid
from tests.support import FAULTS, read_text
from tiebreak import MissingFactError, UsageError

BOARDS = """round;board;white team;white;black team;black;result
1;1;Oak;Ann;Elm;Bob;1-0
1;2;Elm;Cid;Oak;Dee;0-1"""
BOARD_FUND = {"boards": {"prizes": [30]}, "board_tiebreaks": "PTS"}


def test_the_events_play_off_settles_a_prize_though_the_list_is_a_guess():
    event = field(5, 5, 3, tiebreaks=())
    assert paid(event, [100, 50], "tiebreak", play_off=["B", "A"]) == {"B": "100", "A": "50"}
    assert paid(event, [100, 50], "equal", play_off=["B", "A"]) == {"A": "75", "B": "75"}
    with pytest.raises(UsageError, match="Give the play-off once"):
        paid(event, {"places": [9], "play_off": ["A", "B"]}, "tiebreak", play_off=["B", "A"])


def test_an_excluded_player_wins_nothing_and_a_penalty_counts():
    assert paid(field(5, 4, 3), [100, 50], "equal", exclude=["A"]) == {"B": "100", "C": "50"}
    event = tiebreak.read(FAULTS / "games.csv")  # Cid 1.5, Ann 1, Bob 1
    assert paid(event, [90], "equal", penalty=["Cid=1"]) == {"Ann": "45", "Bob": "45"}


def test_a_leaver_holds_up_only_the_prizes_that_turn_on_the_rule():
    event = tiebreak.read(FAULTS / "rr-withdrawn.trf")
    with pytest.raises(MissingFactError, match=r"6\.6"):
        paid(event, [100], "equal")
    assert paid(event, [100], "equal", withdrawn=["Fir"]) == {"Alder": "100"}
    assert paid(event, [100], "equal", accept=["may-have-withdrawn"]) == {"Birch": "100"}
    # The same three lead either way.
    assert paid(event, [9, 9, 9], "equal") == {"Alder": "9", "Birch": "9", "Elm": "9"}


def test_an_unknown_length_pays_with_a_notice():
    event = field(5, 4, planned_rounds=None)
    result = tiebreak.prizes(event, [100], method="equal")
    assert (result.paid, "last-round-assumed" in {note.code for note in result.notes}) == (
        100,
        True,
    )
    stated = tiebreak.prizes(event, [100], method="equal", total_rounds=1)
    assert "last-round-assumed" not in {note.code for note in stated.notes}
    with pytest.raises(MissingFactError, match="not over"):
        tiebreak.prizes(event, [100], method="equal", total_rounds=5)


def test_board_prizes_follow_a_corrected_board_but_not_a_whole_match():
    event = read_text(BOARDS)
    assert paid(event, BOARD_FUND, "equal") == {"Ann": "30", "Dee": "30"}
    assert paid(event, BOARD_FUND, "equal", correct=["1:Oak:Elm:1=0-1"]) == {
        "Bob": "30",
        "Dee": "30",
    }
    with pytest.raises(UsageError, match="Change each board"):
        paid(event, BOARD_FUND, "equal", correct=["1:Oak:Elm=1-1"])


def test_the_players_of_an_excluded_team_win_no_board_prize():
    assert paid(read_text(BOARDS), BOARD_FUND, "equal", exclude=["Oak"]) == {
        "Bob": "30",
        "Cid": "30",
    }


def test_a_fact_on_which_two_files_differ_holds_up_only_its_category():
    entries = io.BytesIO(b"Name,Sex\nAna,male\nBo,male\nCy,male\nDi,female")
    event = tiebreak.read(FAULTS / "sexo.csv", entries=entries)
    assert paid(event, [100], "equal") == {"Ana": "100"}
    with pytest.raises(MissingFactError, match="entries-differ"):
        paid(event, FAULTS / "women.toml", "equal")
