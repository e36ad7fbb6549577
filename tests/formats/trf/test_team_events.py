"""Team events, from 013 alone and from 310 with its companions."""

import pytest

import tiebreak
from tests.formats.trf.made_up import (
    CUP_PLAYERS,
    OLD_TEAMS,
    changed,
    cup,
    notes,
    player,
    points,
    problems,
    team,
    team_points,
    trf,
)
from tests.support import read_text
from tiebreak import Colour, Result

NO_BYES = "320  0.0  0.0"
MATCHES_ONLY = {1: (3, 2.5), 2: (0, 0.5), 3: (3, 3)}


def test_matches_are_put_together_from_013():
    event = read_text(trf(*CUP_PLAYERS, *OLD_TEAMS))
    assert team_points(event) == MATCHES_ONLY  # all have met, so the free rounds are rests
    match = event.participant("Ash").entry(1)
    assert (match.opponent, match.colour, match.boards) == (2, Colour.WHITE, (1, 0.5))
    assert not event.has_start_numbers
    assert "matches-inferred" in notes(event)


def test_the_team_left_over_in_a_swiss_gets_a_guessed_bye():
    event = read_text(trf("092 Team Swiss", *CUP_PLAYERS, *OLD_TEAMS))
    assert team_points(event) == {1: (4, 3.5), 2: (1, 1.5), 3: (4, 4)}
    assert notes(event)["team-byes-guessed"].warning


def test_stated_totals_tell_what_a_bye_paid():
    event = read_text(cup(totals=(("5.0", "4.5"), ("2.0", "2.5"), ("5.0", "5.0"))))
    assert event.participant(3).entry(1).points == 2


def test_the_players_are_an_event_of_their_own():
    players = read_text(cup(NO_BYES)).teams.players
    assert points(players) == {1: 1, 2: 0.5, 3: 0, 4: 0.5, 5: 2, 6: 1, 7: 1}
    assert [who.club for who in players.participants[::3]] == ["Ash", "Birch", "Ash"]
    assert [players.participant(n).entry(2).board for n in (1, 7, 2)] == [1, 2, None]


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([NO_BYES, "362 TW 3.0   TD 1.0"], {1: (4, 2.5), 3: (4, 3)}),
        (["320  1.0  1.5 003"], {3: (4, 4.5)}),
        ([NO_BYES, "240 H   2    2", "240 F   3    1"], {1: (5, 4.5), 2: (1, 1.5)}),
        ([NO_BYES, "330 -+   4   1   2"], {2: (2, 2.5)}),
        ([NO_BYES, "330 --   4   1   2"], {}),
        ([NO_BYES, "299    -1.0  -0.5    1    3"], {3: (2, 2.5)}),
        ([NO_BYES, "330 +-   4   1   2", "299 +   1.0   1.5"], {1: (4, 4)}),
        ([NO_BYES, "330 +-   4   1   2", "299 +  1.0  1.5   4    1"], {1: (4, 4)}),
    ],
)
def test_team_records(records, expected):
    assert team_points(read_text(cup(*records))) == MATCHES_ONLY | expected


def test_a_line_up_sets_the_boards():
    event = read_text(cup(NO_BYES, "300   2   1   3    7    1", "300   2   3   1    6    5"))
    assert event.participant(1).entry(2).boards == (1, 0)
    assert event.teams.players.participant(7).entry(2).board == 1


def test_352_gives_the_number_of_boards_and_192_the_score_that_ranks():
    event = read_text(cup(NO_BYES, "352 WBW", "192 FIDE_TEAM_TYPEA_GP_MP"))
    assert (event.teams.boards, event.teams.primary, event.system) == (3, "GP", "swiss")
    assert tiebreak.rank(event)[0].points == 3


def test_a_match_with_every_board_forfeited_is_a_forfeit():
    text = changed(
        cup(NO_BYES), "5 w 0", "5 w -", "6 b 0", "6 b -", "3 b 1", "3 b +", "4 w 1", "4 w +"
    )
    assert read_text(text).participant(3).entry(3)[:3] == (Result.FORFEIT_WIN, 2, 2)


def test_a_match_with_a_board_in_play_pays_nothing_yet():
    event = read_text(changed(cup(NO_BYES), "6 b 0", "6 b  ", "4 w 1", "4 w  "))
    assert event.participant(3).entry(3).boards == (1, None)
    assert team_points(event)[3] == (1, 1)


def test_a_gap_in_a_teams_totals_is_refused_until_the_user_chooses():
    text = cup(NO_BYES, totals=(("4.0", "2.5"), ("0.0", "0.5"), ("3.0", "3.0")))
    (problem,) = problems(text)
    assert "line 10: team 1 (Ash) has 4 match points and 2.5 game points stated" in problem
    assert problem.endswith("give --trust results or --trust points.")
    assert team_points(read_text(text, trust="results")) == MATCHES_ONLY
    assert team_points(read_text(text, trust="points"))[1] == (4, 2.5)


@pytest.mark.parametrize(
    ("record", "told"),
    [
        (team(3, "Elm", "", ""), "line 13: team 3 is listed twice"),
        (team(4, "Elm", "", "", 1), "Ash One is in both Ash and Elm"),
        (team(4, "Elm", "", "", 44), "Elm has player 44, who is not listed"),
        ("240 F   1    1", "team 1 is down as 'full-point bye' in round 1, but its players met"),
        ("240 F   1    9", "line 13: this is about team 9 in round 1"),
        ("300   1   1   2    1    5", "player 5 is on board 2 in round 1, but is not in team 1"),
        ("330 ++   4   1   2", "line 13: record 330 cannot be read"),
        ("352 W", "but a match has 1 boards"),
    ],
)
def test_contradictions(record, told):
    assert told in problems(cup(record))[0]


def test_a_team_meets_one_other_in_a_round():
    text = changed(
        cup(), player(2, "Ash Two", "0.5", "4 b ="), player(2, "Ash Two", "0.5", "6 b =")
    )
    text = changed(text, "     2 w =", " " * 10, " " * 10 + "     7 b 0", "     2 w =     7 b 0")
    assert "Ash must meet one other team in round 1" in problems(text)[0]


def test_the_players_of_a_team_that_won_by_forfeit_have_no_bye():
    text = changed(cup(NO_BYES, "330 +-   4   3   2"), "3 b 1", "3 b 1  0000 - +")
    assert read_text(text).teams.players.participant(5).entry(4).result is Result.FORFEIT_WIN
