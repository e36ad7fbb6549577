"""Events from the data that programs have at hand."""

from datetime import date, datetime

import numpy as np
import pytest

from tiebreak import Scoring, TeamPlay, TiebreakError, Tournament, rank

GAMES = [(1, 1, 2, "1-0"), (1, 3, None, "half"), (2, 3, 1, "1/2-1/2"), (2, 2, None, "bye")]
KEYS = ("Round", "White", "Black", "Result")
NUMBERS = [(1, 1, 2, 1), (1, 3, np.nan, 0.5), (2, 3, 1, 0.5), (2, 2, np.nan, 1)]


@pytest.mark.parametrize(
    "games",
    [
        [dict(zip(KEYS, game, strict=True), venue="hall") for game in GAMES],
        dict(zip(KEYS, zip(*GAMES, strict=True), strict=True)),
        [(np.int64(r), np.int32(w), b and np.uint8(b), np.str_(s)) for r, w, b, s in GAMES],
        NUMBERS,
        np.array(NUMBERS),
        np.array(NUMBERS, dtype=[(key, float) for key in KEYS]),
    ],
)
def test_every_shape_gives_the_same_event(games):
    event = Tournament.from_games(games)
    assert event == Tournament.from_games(GAMES)
    assert {type(who.number) for who in event.participants} == {int}


def test_data_frames():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(GAMES, columns=KEYS)
    for games in (frame, frame.convert_dtypes(), frame.itertuples()):
        assert Tournament.from_games(games) == Tournament.from_games(GAMES)
    players = pandas.DataFrame(
        {"Name": [*"ABC"], "Born": pandas.to_datetime(["2010-02-03", None, None])}
    )
    event = Tournament.from_games(frame, players, ratings=pandas.Series({"A": 1500, "B": None}))
    assert [(who.born, who.rating) for who in event.participants[:2]] == [
        (date(2010, 2, 3), 1500),
        (None, None),
    ]


@pytest.mark.parametrize(
    "day", ["2025-03-01", datetime(2025, 3, 1, 9), np.datetime64("2025-03-01")]
)
def test_dates_and_players(day):
    players = [{"name": "A", "born": day, "rating": np.float64(1500), "sex": "F"}, "B", "C"]
    event = Tournament.from_games(GAMES, players, start_date=day)
    first = event.participant("A")
    assert (first.born, first.rating, first.sex) == (date(2025, 3, 1), 1500, "f")
    assert rank(event).rules == "fide-2024"


@pytest.mark.parametrize("more", [{}, {"teams": TeamPlay(4)}])
def test_match_results_make_a_team_event(more):
    matches = [
        (1, "A", "B", "2½-1½"),
        (1, "C", "D", (2, 2)),
        (2, "B", "C", "1-3"),
        (2, "D", "A", "-/+"),
    ]
    table = rank(Tournament.from_games(matches, **more), "MPTS GPTS")
    assert [(row.name, row.points, row.values["GPTS"]) for row in table] == [
        *[("A", 4, 6.5), ("C", 3, 5), ("D", 1, 2), ("B", 0, 2.5)]
    ]


@pytest.mark.parametrize(
    ("games", "more"),
    [
        (5, {}),
        ([(1, "A", "B")], {}),
        ([{"rnd": 1, "white": "A", "black": "B", "result": 1}], {}),
        ([{"round": 1, "white": "A", "opponent": "B", "result": 1}], {}),
        ([(1.5, "A", "B", 1)], {}),
        ([(1, None, "B", 1)], {}),
        ([(1, "A", "B", None)], {}),
        ([(1, "A", "B", 2)], {}),
        ([(1, "A", "B", 1)], {"scoring": Scoring(3, 1, 0)}),
        ([(1, "A", "B", "3-0")], {"scoring": Scoring(3, 1, 0)}),
        ([(1, "A", "B", "2-0"), (2, "A", "B", "1-0")], {}),
        ([(1, "A", "B", "4-1")], {"teams": TeamPlay(4)}),
        (GAMES, {"start_date": "1/3/2025"}),
        (GAMES, {"start": "2025-03-01"}),
        (GAMES, {"ratings": {1: "high"}}),
        (GAMES, {"players": [{"name": "A", "elo": 1500}]}),
    ],
)
def test_anything_else_is_our_own_error(games, more):
    with pytest.raises(TiebreakError):
        Tournament.from_games(games, **more)
