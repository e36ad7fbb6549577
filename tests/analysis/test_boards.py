"""Board prizes: the players of a team event."""

from datetime import date

import pytest

import tiebreak
from tests.support import corpus
from tiebreak import MissingFactError, Participant, Tournament, UsageError
from tiebreak.analysis.boards import board_list
from tiebreak.examples import example
from tiebreak.formats.building.team_event import teams_from_players
from tiebreak.model.messages import Setting
from tiebreak.model.players import players_of

NAMES = "A1 A2 A3 B1 B2 C1 C2 D1 D2".split()
# A1 sits out round 3, when A2 moves up to board 1 and the reserve A3 comes in.
GAMES = [
    *[(1, "A1", "B1", "1-0", 1), (1, "B2", "A2", "0-1", 2)],
    *[(1, "C1", "D1", "1-0", 1), (1, "D2", "C2", "1/2-1/2", 2)],
    *[(2, "A1", "C1", "1-0", 1), (2, "C2", "A2", "1-0", 2)],
    *[(2, "B1", "D1", "1-0", 1), (2, "D2", "B2", "0-1", 2)],
    *[(3, "A2", "D1", "1-0", 1), (3, "D2", "A3", "0-1", 2)],
    *[(3, "B1", "C1", "0-1", 1), (3, "C2", "B2", "1/2-1/2", 2)],
]
# Points: A1 2, A2 2, A3 1, B1 1, B2 1.5, C1 2, C2 2, D1 0, D2 0.5.
# Match points: A 5, C 5, B 2, D 0.


def league(games=GAMES):
    people = [Participant(n, name, rating=2000) for n, name in enumerate(NAMES, 1)]
    players = Tournament.from_games(
        games, people, start_date=date(2026, 6, 1), system="round-robin"
    )
    rosters = [(1, "A", [1, 2, 3]), (2, "B", [4, 5]), (3, "C", [6, 7]), (4, "D", [8, 9])]
    return teams_from_players(players, rosters)


def lines(found):
    return [(row.rank, row.name) for row in found.rows]


@pytest.mark.parametrize("rules", ["fide-2026", "fide-2024", "fide-2009", "us-chess"])
def test_a_round_sat_out_is_no_bye(rules):
    table = tiebreak.rank(league().teams.players, "BH BH/C1", rules=rules)
    # No stand-in for one's own missing rounds, and the cut takes a real opponent.
    assert list(table.row("A1").values.values()) == [1 + 2, 2]
    assert table.row("A3").values["BH"] == 0.5
    # A1 is worth the 2 points scored, with no draw for the last round.
    assert table.row("B1").values["BH"] == 2 + 0 + 2


def test_a_board_is_ranked_on_values_from_the_whole_field():
    table = tiebreak.rank(players_of(league()), "BH")
    found = board_list(table, 2)
    # A2 met B2, C2 and on board 1 D1: 3.5. C2 met D2, A2 and B2: 4.
    assert lines(found) == [(1, "C2"), (2, "A2"), (3, "B2"), (4, "A3"), (5, "D2")]
    assert [row.values["BH"] for row in found.rows[:2]] == [4, 3.5]
    assert [row.decided_by for row in found.rows[:3]] == [None, "BH", "PTS"]


def test_a_minimum_of_games_and_a_list_that_places_points_later():
    table = tiebreak.rank(players_of(league()), "TPR PTS")
    assert lines(board_list(table, 2))[0] == (1, "A3")  # 1 out of 1
    assert lines(board_list(table, 2, 2))[:3] == [(1, "A2"), (1, "C2"), (3, "B2")]
    assert board_list(table, 2, 4).notes[-1].code == "nobody-qualifies"


def test_a_forfeit_is_no_game():
    games = [(*g[:3], "+/-", g[4]) if g[:2] == (1, "A1") else g for g in GAMES]
    table = tiebreak.rank(players_of(league(games)), "PTS")
    assert "A1" in dict(map(reversed, lines(board_list(table, 1))))
    assert "A1" not in dict(map(reversed, lines(board_list(table, 1, 2))))


def test_as_many_games_on_two_boards():
    games = [g for g in GAMES if g[0] != 2]
    event = league([(min(g[0], 2), *g[1:]) for g in games])
    found = board_list(tiebreak.rank(players_of(event), "PTS"), 1)
    assert "A2" in [row.name for row in found.rows]
    assert "A2 (1 and 2)" in found.notes[-1].text
    fund = {"category": [{"name": "Board 1", "board": 1, "prizes": [50]}]}
    with pytest.raises(MissingFactError, match="turns on the board of A2"):
        tiebreak.prizes(event, fund, method="equal", accept=["rounds-to-come"])


def test_boards_that_do_not_exist():
    with pytest.raises(UsageError, match="from 1 to 2"):
        board_list(tiebreak.rank(players_of(league())), 3)
    event = tiebreak.read(example("open").path)
    with pytest.raises(UsageError, match="players of a team event"):
        board_list(tiebreak.rank(event), 1)
    with pytest.raises(UsageError, match="need a team event"):
        tiebreak.prizes(event, FUND, method="equal")


FUND = {
    "places": [100, 40],
    "board_tiebreaks": "TPR PTS",
    "category": [
        {"name": "Board 1", "board": 1, "prizes": [30]},
        {"name": "Board 2", "board": 2, "prizes": [30], "min_games": 2},
        {"name": "Best of the rest", "board": "any", "prizes": [10]},
    ],
}


def winners(event, fund, method="equal"):
    awards = tiebreak.prizes(event, fund, method=method).awards
    return {award.name: (award.amount, award.board_prize) for award in awards}


def test_teams_and_their_players_win_side_by_side():
    assert winners(league(), FUND) == {
        "A": (70, False),
        "C": (70, False),
        "A1": (30, True),
        "A3": (10, True),
        "A2": (15, True),
        "C2": (15, True),
    }


def test_a_name_is_a_teams_or_a_players():
    found = winners(league(), FUND | {"declined": ["A", "A2"]})
    assert (found["C"], found["C2"]) == ((100, False), (30, True))
    with pytest.raises(UsageError, match="a number could be a team's or a player's"):
        winners(league(), FUND | {"declined": [1]})


def test_the_list_for_the_boards_is_not_guessed():
    fund = {"category": FUND["category"][:1]}
    with pytest.raises(MissingFactError, match="board_tiebreaks"):
        winners(league(), fund, "tiebreak")


def test_an_open_board_holds_up_only_the_prizes_it_can_change():
    event = league([(*g[:3], "*", g[4]) if g[:2] == (3, "D2") else g for g in GAMES])
    # A has 3 match points and leads 1-0, so it ends on 4 or 5. C has 5.
    with pytest.raises(MissingFactError, match="1 match without a result"):
        winners(event, "100")
    assert winners(event, "100 100") == {"A": (100, False), "C": (100, False)}


def test_a_league_with_a_round_missing_pays_no_board_prize():
    with pytest.raises(MissingFactError, match="not over"):
        winners(league(GAMES[:8]), FUND | {"places": []})


def test_a_match_that_was_set_cannot_settle_board_prizes():
    with pytest.raises(UsageError, match="Change each board"):
        winners(league().with_result(1, 1, 2, "0.5-1.5"), FUND)


def test_every_player_of_a_real_league_is_on_one_board():
    event = players_of(tiebreak.read(corpus("trf/armstrong-cup-2011-league.trf")))
    table = tiebreak.rank(event, "PTS")
    listed = [row.number for board in range(1, 9) for row in board_list(table, board, 1).rows]
    played = [
        who.number for who in event.participants if any(e.result.is_game for e in who.entries)
    ]
    assert sorted(listed) == played


def on_board(event, fund, tiebreaks="PTS", method="tiebreak", **options):
    result = tiebreak.prizes(players_of(event), fund, method=method, tiebreaks=tiebreaks, **options)
    return [(award.rank, award.name, award.amount) for award in result.awards]


def test_only_the_chosen_board_competes_for_prizes_in_its_own_order():
    assert on_board(league(), "30 20 10", "BH", board=2) == [
        (1, "C2", 30),
        (2, "A2", 20),
        (3, "B2", 10),
    ]
    assert on_board(league(), "30 20 10", method="equal", board=1) == [
        (1, "A1", 25),
        (1, "C1", 25),
        (3, "B1", 10),
    ]


def test_too_few_games_win_no_prize():
    assert on_board(league(), "30", "TPR PTS", board=2) == [(1, "A3", 30)]
    assert on_board(league(), "30", "TPR PTS", board=2, min_games=2) == [
        (1, "A2", 15),
        (1, "C2", 15),
    ]
    assert on_board(league(), "30", min_games=4) == []


def test_a_trophy_is_ranked_within_the_board():
    result = tiebreak.prizes(
        players_of(league()), {"trophies": 3}, method="equal", tiebreaks="BH", board=2
    )
    assert [(each.rank, each.name) for each in result.trophies] == [(1, "C2"), (2, "A2"), (3, "B2")]
    assert result.notes[-1].text == "The prizes are only for those who played mostly on board 2."


def test_a_player_on_two_boards_holds_up_only_a_prize_within_reach():
    event = league([(min(g[0], 2), *g[1:]) for g in GAMES if g[0] != 2])
    # A2 has 2 points, from one game on each board. C1 has 2 on board 1.
    with pytest.raises(MissingFactError) as caught:
        on_board(event, "30", board=1, accept="rounds-to-come")
    assert caught.value.messages[0].settings == (Setting("accept", "board-shared"),)
    accepted = on_board(event, "30", board=1, accept="rounds-to-come board-shared")
    assert accepted == [(1, "A2", 15), (1, "C1", 15)]
    without = {"places": [30], "exclude": "A2"}
    assert on_board(event, without, board=1, accept="rounds-to-come") == [(1, "C1", 30)]
