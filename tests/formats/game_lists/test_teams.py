import pytest

import tiebreak
from tests.formats.club_night import (
    BOARD_PAIRINGS,
    BOARDS,
    HOME_AND_AWAY,
    MATCHES,
    notes,
    points,
    refusal,
    scores,
)
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, split
from tests.support import corpus, read_text

SCORES = {"Rooks": (4, 3.5), "Pawns": (2, 2), "Kings": (1, 1.5), "Bishops": (1, 1)}


@pytest.mark.parametrize("container", EVERY_CONTAINER)
@pytest.mark.parametrize("text", [MATCHES, BOARDS], ids=["matches", "boards"])
def test_both_kinds_of_list_in_every_container(text, container):
    event = read_text(save(split(text), container))
    assert (scores(event), event.teams.boards) == (SCORES, 2)
    assert [row.name for row in tiebreak.rank(event)] == list(SCORES)


@pytest.mark.parametrize(
    "heading",
    [
        "Round;Team 1;Team 2;Score",
        "Jornada;Local;Visitante;Resultado",
        "Rodada;Casa;Fora;Resultado",
        "Runde;Heim;Gast;Ergebnis",
        "Ronde;Domicile;Extérieur;Résultat",
        "Ronde;Thuis;Uit;Uitslag",
        "Тур;Хозяева;Гости;Счёт",
        "Round;Home team;Away team;Result",
    ],
)
def test_the_headings_of_matches(heading):
    rows = MATCHES.partition("\n")[2].replace("1.5-0.5", "1½ : ½")
    assert scores(read_text(f"{heading}\n{rows}")) == SCORES


def test_scores_in_two_columns_and_another_scale():
    text = MATCHES.replace("result", "home score;away score;scoring").replace("-", ";")
    assert scores(read_text(text + ";3 1 0"))["Rooks"] == (6, 3.5)


def test_the_team_pairings_of_chess_results():
    text = """Round 1 on 2026/01/03 at 15:00
No.;Team;Team;Res.;:;Res.
1;Rooks;Pawns;2½;:;1½
2;Kings;bye;2;:;0
Round 2 on 2026/01/10 at 15:00
No.;Team;Team;Res.;:;Res.
1;Kings;Rooks;2;:;2
2;Pawns;bye;2;:;0"""
    event = read_text(save(split(text), "html"))
    assert scores(event) == {"Rooks": (3, 4.5), "Kings": (2, 4), "Pawns": (1, 3.5)}
    assert notes(event)["bye-points-assumed"].warning


def test_a_forfeited_match_and_one_in_play():
    event = read_text(MATCHES + "\n3;Rooks;Kings;-/+\n3;Pawns;Bishops;")
    assert scores(event)["Kings"] == (3, 3.5)
    assert notes(event)["game-points-inferred"].warning
    assert tiebreak.rank(event).provisional


def test_faults_in_matches_are_reported_together():
    text = MATCHES.replace("result", "result;boards") + ";2\n3;Rooks;Kings;3-1\n3;Pawns;Rooks;x"
    first, second = refusal(text)
    assert first.startswith("line 6: the match of Rooks gives out 4 points on 2 boards")
    assert second.startswith("line 7: for Pawns against Rooks in round 3")


def test_boards_give_the_players_and_the_board_results():
    event = read_text(BOARDS)
    assert [entry.boards for entry in event.participant("Kings").entries] == [(0, 1), (0.5, 0)]
    players = event.teams.players
    assert (points(players)["Ray"], players.participant("Rex").club) == (2, "Rooks")
    assert not any(note.warning for note in event.notes)


def test_white_is_not_taken_for_the_home_team():
    assert scores(read_text(HOME_AND_AWAY)) == SCORES
    one_round = "\n".join(HOME_AND_AWAY.splitlines()[:5])
    assert "cannot be told who plays for which team, in Ray against Pam" in refusal(one_round)[0]


def test_home_and_away_players_with_the_teams_written_once():
    event = read_text(
        """round;home team;away team;board;home player;away player;result
        1;Rooks;Pawns;1;Ray;Pam;1-0
        1;;;2;Roy;Pat;1/2-1/2
        1;;;3;Rex;;+/-
        1;Kings;bye;;;;half"""
    )
    assert scores(event) == {"Rooks": (2, 2.5), "Pawns": (0, 0.5), "Kings": (1, 1.5)}


def test_teams_that_make_no_matches_are_clubs():
    event = read_text(
        """round;white;white team;black;black team;result
        1;Ann;North;Bob;South;1-0
        1;Cid;North;Dee;East;1-0
        1;Eve;South;Fay;South;1-0"""
    )
    assert (event.teams, event.participant("Dee").club) == (None, "East")
    assert notes(event)["teams-as-clubs"].warning


def test_a_game_against_a_third_team_is_refused():
    assert (
        "must meet one other team in round 2"
        in refusal(BOARDS + "\n2;3;Rooks;Roy;Kings;Kay;1-0")[0]
    )


def test_a_missing_board_is_reported():
    event = read_text(BOARDS.replace("2;2;Rooks;Rex;Bishops;Ben;+/-\n", ""))
    assert scores(event)["Rooks"] == (4, 2.5)
    assert "Bishops v Rooks in round 2 (1 game)" in notes(event)["boards-missing"].text


@pytest.mark.parametrize("container", ["html", "xlsx", "tsv", "csv"])
def test_the_board_pairings_of_chess_results(container):
    event = read_text(save(split(BOARD_PAIRINGS), container))
    assert scores(event) == {"Pawns": (1, 1.5), "Rooks": (3, 2.5)}
    assert (event.participant(2).name, event.has_start_numbers) == ("Rooks", True)
    assert event.teams.players.participant("Ray").rating == 2300


def test_a_match_score_that_its_boards_do_not_give_is_refused():
    text = BOARD_PAIRINGS.replace("1 : 1", "2 : 0")
    assert refusal(text)[0].startswith("line 6: Pawns against Rooks is given as 2 : 0, but")
    assert scores(read_text(text, trust="results"))["Pawns"] == (1, 1.5)


def test_the_porto_board_pairings_have_the_printed_match_scores():
    event = tiebreak.read(corpus("chess-results-html/porto-teams-2026-board-pairings-r1.html"))
    home = [13, 2, 15, 4, 17, 6, 19, 8, 21, 10, 23, 12]
    printed = [0, 3, 1, 4, 0, 2, 2, 3, 1, 2.5, 0, 4]
    assert [event.participant(team).entry(1).game_points for team in home] == printed
    assert (len(event.participants), len(event.teams.players.participants)) == (24, 96)
    assert notes(event)["one-round-only"].warning
