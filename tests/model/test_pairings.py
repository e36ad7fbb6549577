"""Games from the entries of their two sides, and those that a round robin has left."""

from tiebreak import Tournament
from tiebreak.model.pairings import pairings, written_result
from tiebreak.model.round_robin import RoundRobin, games_missing

GAMES = [(1, 2, 1, "1-0"), (1, 3, None, "bye"), (2, 1, 3, "+/-"), (3, 1, 2, "*")]


def test_each_game_comes_once_with_white_first():
    event = Tournament.from_games(GAMES)
    found = [(g.round, *g.numbers, written_result(event, g.entries)) for g in pairings(event)]
    assert found == [(1, 2, 1, "1-0"), (3, 1, 2, "*"), (2, 1, 3, "+/-")]


def test_games_can_be_chosen():
    event = Tournament.from_games(GAMES)
    assert [game.round for game in pairings(event, 2)] == [1, 2]
    assert [game.round for game in pairings(event, only_open=True)] == [3]
    assert [game.numbers for game in pairings(event, among={0, 2})] == [(1, 3)]


def test_without_rounds_a_game_is_known_by_its_meeting():
    event = Tournament.from_games([(None, *game[1:]) for game in GAMES])
    (game,) = pairings(event, only_open=True)
    assert (game.round, game.rows, game.slots) == (2, (0, 1), (2, 1))


def test_a_second_meeting_makes_a_round_robin_double():
    field = Tournament.from_games(GAMES).participants
    assert RoundRobin(field).pairs_left() == [(1, 3), (2, 3), (2, 3)]
    assert games_missing(Tournament(participants=field)) == {1: 1, 2: 2, 3: 3}


def test_a_complete_round_robin_has_nothing_left_unless_more_rounds_are_planned():
    field = Tournament.from_games([*GAMES[:3], (3, 2, 3, "0-1")]).participants
    assert (games_missing(Tournament(participants=field)), RoundRobin(field).count_left) == ({}, 0)
    assert RoundRobin(field, planned_rounds=6).count_left == 3
