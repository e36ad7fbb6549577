import sys
from datetime import date
from types import SimpleNamespace as Record

import pytest

import tiebreak
from tests.formats.club_night import notes, points, refusal, scores, story
from tests.support import corpus, in_terminal
from tiebreak.formats.swiss_manager import event_from_decoded

HAS_LIBRARY = sys.version_info >= (3, 12)
HEAD = b"\x93\xff\x89\x44"
# Players, rounds, system and tie-break numbers, as the corpus lists them.
REAL = {
    "llobregat-2023-a.TUNX": (210, 9, "swiss", [5, 37, 37, 52, 11]),
    "agzamov-2026-b.TUNX": (229, 10, "swiss", [84, 84, 81, 68, 88]),
    "club-round-robin-2026-unfinished.TUNX": (9, 9, "round-robin", None),
    "stockholm-seniors-2025.TUNx": (45, 11, "swiss", None),
    "rio-round-robin.TURX": (6, 5, "round-robin", [81, 85, 87]),
}


def real(name):
    """The event; or None on a Python that is too old, where the refusal must say so."""
    path = corpus(f"swiss-manager/{name}")
    if HAS_LIBRARY:
        return tiebreak.read(path)
    (problem,) = refusal(path.read_bytes())
    assert "Python 3.12 or later" in problem and "export a TRF" in problem
    return None


@pytest.mark.parametrize("name", REAL)
def test_real_files_rank_with_the_librarys_own_points(name):
    if not (event := real(name)):
        return
    from chess_results_api import load_tournament

    players, rounds, system, numbers = REAL[name]
    assert (len(event.participants), event.rounds, event.system) == (players, rounds, system)
    if numbers:
        assert [int(label.split()[-1]) for label in event.tiebreak_labels] == numbers
    expected = dict.fromkeys(range(1, players + 1), 0)
    for round in load_tournament(corpus(f"swiss-manager/{name}")).rounds:
        for game in round.games:
            if game.points and not (system == "round-robin" and game.black_player < 0):
                for player, won in zip(
                    (game.white_player, game.black_player), game.points, strict=True
                ):
                    if player > 0:
                        expected[player] += won
    assert {row.number: row.points for row in tiebreak.rank(event)} == expected


@pytest.mark.parametrize(
    ("name", "kind", "games"),
    [
        ("agzamov-2026-b.TUNX", "forfeit_win", 44),
        ("rio-round-robin.TURX", "forfeit_win", 5),
        ("club-round-robin-2026-unfinished.TUNX", "playing w", 4),
        ("stockholm-seniors-2025.TUNx", "playing w", 1),
    ],
)
def test_real_files_have_their_unplayed_games(name, kind, games):
    if event := real(name):
        assert sum(told.startswith(kind) for own in story(event).values() for told in own) == games


def test_an_unknown_result_is_left_open_until_it_is_given():
    if event := real("stockholm-seniors-2025.TUNx"):
        assert "--set 8:24:34=RESULT" in in_terminal(notes(event)["result-unknown"])
        assert tiebreak.rank(event).provisional
        assert not tiebreak.rank(event.with_result(8, 24, 34, "1-0")).provisional


def test_a_file_that_the_library_refuses_says_how_to_go_on():
    for data in (HEAD + bytes(500), corpus("swiss-manager/rio-team-swiss.TUMX").read_bytes()):
        (problem,) = refusal(data)
        assert ("cannot read this" if HAS_LIBRARY else "Python 3.12") in problem
        assert "export a TRF" in problem


def test_without_the_library_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "chess_results_api", None)
    assert "pip install chess-results-api" in refusal(HEAD + bytes(500))[0]


def decoded(names, rounds, kind=0, teams=()):
    """The library's records for a made-up event. A team has two players."""
    players = [
        Record(
            number=n,
            last_name=name,
            first_name="",
            title="",
            federation="",
            rating=0,
            fide_id=0,
            sex_code=n % 2,
            birth_date=Record(year=2010, month=None, day=None),
            team_number=(n + 1) // 2 if teams else 0,
            board_number=2 - n % 2,
            text_fields=[""] * 18,
            numeric_data=bytes(34) + (1500).to_bytes(2, "little"),
        )
        for n, name in enumerate(names.split(), 1)
    ]
    return Record(
        metadata=Record(name="Made up", section="A"),
        configuration=Record(
            tournament_type=kind,
            start_date=date(2026, 5, 1),
            round_count=len(rounds),
            tie_break_codes=(),
            boards_per_match=2,
        ),
        players=players,
        teams=[Record(number=n, name=name) for n, name in enumerate(teams, 1)],
        rounds=[
            Record(
                games=[
                    Record(white_player=w, black_player=b, result_code=code, board_number=board)
                    for w, b, code, board in games
                ],
                matches=[
                    Record(first_team=team, second_team=-1, stored_board_points=(1.0, 0.0))
                    for team in byes
                ],
            )
            for games, byes in rounds
        ],
    )


def test_each_result_code():
    first = [(1, 2, 10, 1), (3, 4, 6, 2), (5, -1, 9, None)]
    second = [(2, 5, 5, 1), (1, -2, 2, None), (3, -2, 3, None), (4, -2, 1, None)]
    event = event_from_decoded(decoded("A B C D E", [(first, ()), (second, ())]), "")
    assert story(event) == {
        "A": ["loss w B", "half_bye"],
        "B": ["loss b A", "forfeit_loss w E"],
        "C": ["forfeit_loss w D", "zero_bye"],
        "D": ["forfeit_loss b C", "full_bye"],
        "E": ["pairing_bye", "forfeit_win b B"],
    }
    assert (event.participant(1).rating, event.participant(1).sex) == (1500, "f")
    assert "ratings-national" in notes(event)


def test_the_rest_round_of_a_round_robin_pays_nothing():
    games = [(1, 2, 1, 1), (3, -1, 9, None)]
    event = event_from_decoded(decoded("A B C", [(games, ())], kind=1), "")
    assert points(event) == {"A": 1, "B": 0, "C": 0}


def test_a_team_swiss_with_a_bye_and_an_empty_board():
    rounds = [([(1, 3, 1, 1), (4, 2, 2, 2)], [3]), ([(5, 1, 3, 1), (0, 6, 5, 2)], [2])]
    event = event_from_decoded(decoded("A B C D E F", rounds, 3, ["X", "Y", "Z"]), "")
    assert scores(event) == {"X": (3, 2.5), "Y": (1, 1.5), "Z": (2, 2)}
    assert notes(event)["team-byes-guessed"].warning
