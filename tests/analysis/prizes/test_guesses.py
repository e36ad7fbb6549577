"""A note that prizes have never heard of holds up exactly what it says that it affects."""

from dataclasses import replace

import pytest

import tiebreak
from tests.analysis.prizes.fields import field
from tests.analysis.test_boards import league
from tiebreak import MissingFactError, Tournament
from tiebreak.examples import example
from tiebreak.model.messages import Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.players import players_of

# The start number parts A from B, and so does the rating. C is behind on points.
TIED = field(*((points, {"rating": 1500 - n, "club": "X"}) for n, points in enumerate((5, 5, 4))))
OPEN = tiebreak.read(example("open").path)
ACCEPT = [Setting("accept", "made-up")]


def remedies(event, affects, fund="9", method="tiebreak", facts=None, **options):
    """The settings that the refusal asks for, or nothing if the prizes are paid."""
    note = Note("made-up", "Something is a guess.", True, affects=affects, **facts or {})
    try:
        tiebreak.prizes(replace(event, notes=(note,)), fund, method=method, **options)
    except MissingFactError as error:
        return [setting for message in error.messages for setting in message.settings]
    return []


def category(**conditions):
    return {"category": [{"name": "Best", "prizes": [50], **conditions}]}


def test_nothing():
    assert not remedies(TIED, Affects.NOTHING)


@pytest.mark.parametrize("affects", [None, Affects.POINTS, Affects.POINTS | Affects.CLUBS])
def test_points(affects):
    assert remedies(TIED, affects, method="equal") == ACCEPT
    assert not remedies(TIED, affects, accept="made-up")


def test_team_points():
    assert remedies(league(), Affects.TEAM_POINTS, method="equal") == ACCEPT
    assert not remedies(players_of(league()), Affects.TEAM_POINTS, method="equal")


@pytest.mark.parametrize("affects", [Affects.TIEBREAKS, Affects.LIST])
def test_tiebreaks_and_part_of_the_list(affects):
    assert remedies(TIED, affects) == ACCEPT
    assert not remedies(TIED, affects, method="equal")
    assert not remedies(TIED, affects, accept="made-up")


def test_the_whole_list():
    asked = remedies(TIED, Affects.LIST, facts={"default": "TPN"}, accept="made-up")
    assert {setting.name for setting in asked} == {"tiebreaks"}


def test_columns():
    facts = {"columns": ["RTNG"]}
    assert remedies(TIED, Affects.COLUMNS, facts=facts, tiebreaks="RTNG TPN") == ACCEPT
    assert not remedies(TIED, Affects.COLUMNS, facts=facts, tiebreaks="TPN RTNG")


def test_rules():
    assert remedies(OPEN, Affects.RULES) == [Setting("rules")]
    assert not remedies(OPEN, Affects.RULES, rules="fide-2026")
    assert not remedies(OPEN, Affects.RULES, tiebreaks="RTNG")


def test_system():
    # A and B end on 2. As a round robin A's forfeit win is worth C's 1; as a Swiss, A's own 2.
    games = [(1, "A", "C", "+/-"), (1, "B", "D", "1-0"), (2, "A", "B", "1-0"), (2, "C", "D", "1-0")]
    event = Tournament.from_games(
        [*games, (3, "A", "D", "0-1"), (3, "B", "C", "1-0")], system="swiss"
    )
    assert Setting("system", "swiss") in remedies(
        event, Affects.SYSTEM, tiebreaks="BH", rules="fide-2024"
    )
    assert not remedies(event, Affects.SYSTEM, tiebreaks="DE", rules="fide-2024")


def test_primary():
    # A and C have 5 match points each, but 5 and 4 game points.
    assert Setting("primary", "GP") in remedies(league(), Affects.PRIMARY, method="equal")
    assert not remedies(league(), Affects.PRIMARY, "9 9", "equal")


@pytest.mark.parametrize(
    ("affects", "conditions"),
    [
        (Affects.RATINGS, {"rating_under": 1800}),
        (Affects.UNRATED, {"unrated": False}),
        (Affects.CLUBS, {"club": "X"}),
    ],
)
def test_a_fact_that_a_category_asks_for(affects, conditions):
    assert remedies(TIED, affects, category(**conditions), "equal") == ACCEPT
    assert not remedies(TIED, affects)


@pytest.mark.parametrize("affects", [Affects.RATINGS, Affects.UNRATED])
def test_ratings_reach_the_columns_that_use_them(affects):
    assert remedies(TIED, affects, tiebreaks="ARO TPN") == ACCEPT
    assert not remedies(TIED, affects, tiebreaks="TPN ARO")


def test_boards():
    players = players_of(league())
    assert remedies(players, Affects.BOARDS, category(board=1), "equal") == ACCEPT
    assert remedies(players, Affects.BOARDS, method="equal", board=1) == ACCEPT
    assert not remedies(players, Affects.BOARDS, method="equal")
    assert remedies(league(), Affects.BOARDS, tiebreaks="TBR") == ACCEPT
    assert not remedies(league(), Affects.BOARDS, tiebreaks="GPTS")
