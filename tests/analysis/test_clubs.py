"""School and club standings."""

import io
import re
from dataclasses import replace

import pytest

import tiebreak
from tests.support import corpus
from tiebreak import InputError, MissingFactError, Participant, Tournament, UsageError
from tiebreak.examples import example
from tiebreak.model.lookalikes import alike_clubs, clubs_alike

GAMES = [
    *[(1, 1, 4, "1-0"), (1, 2, 5, "1-0"), (1, 3, 6, "0-1")],
    *[(2, 1, 6, "1-0"), (2, 2, 4, "0-1"), (2, 3, 5, "1-0")],
]
# Points: 2, 1, 1, 1, 0, 1. Opponents' points: 2, 1, 1, 3, 2, 3.


def ranked(clubs, tiebreaks="BH", **options):
    people = [Participant(n, f"P{n}", club=club) for n, club in enumerate(clubs, 1)]
    event = Tournament.from_games(GAMES, people, system="swiss")
    return tiebreak.club_standings(tiebreak.rank(event, tiebreaks, rules="us-chess"), **options)


def lines(found):
    return [(row.rank, row.name, row.points, *row.values.values()) for row in found.rows]


def test_the_best_scores_count_and_their_tiebreaks_are_added_up():
    found = ranked("XYYZXZ", best=2)
    assert lines(found) == [(1, "Z", 2, 6), (2, "X", 2, 4), (3, "Y", 2, 2)]
    assert [row.decided_by for row in found.rows] == [None, "BH", "BH"]


def test_of_players_level_at_the_cut_the_higher_placed_counts():
    (row, _) = ranked("XXXXYY", best=2).rows
    assert ([player.number for player in row.players], row.entrants) == ([1, 4], 4)


def test_clubs_level_on_everything_share_a_rank():
    assert lines(ranked("WXYZWZ", best=1))[2:] == [(3, "X", 1, 1), (3, "Y", 1, 1)]


def test_a_short_team_counts_what_it_has_unless_there_is_a_minimum():
    assert lines(ranked("XYYYYY", best=4)) == [(1, "Y", 4, 8), (2, "X", 2, 2)]
    found = ranked("XYYYYY", minimum=2)
    assert [row.name for row in found.rows] == ["Y"]
    assert found.notes[-1].text == "Not ranked, with fewer than 2 players: X."


def test_a_short_team_gains_nothing_where_lower_is_better():
    assert lines(ranked("XYYZZZ", "TPN", best=2))[1:] == [(2, "Z", 2, 10), (3, "X", 2, None)]


def test_a_place_among_the_tied_is_not_added_up():
    found = ranked("XYYZXZ", "DE BH", best=2)
    assert (found.tiebreaks, found.notes[-1].code) == (("BH",), "criterion-not-summed")


def test_us_chess_sums_of_the_exercise_swiss():
    event = tiebreak.read(corpus("trf-transcribed/tec-2023-swiss.trf"))
    schools = {3: "North", 14: "North", 4: "South", 11: "South"}
    people = tuple(replace(who, club=schools.get(who.number)) for who in event.participants)
    table = tiebreak.rank(replace(event, participants=people), "MM BH PS OPPCUM", rules="us-chess")
    found = tiebreak.club_standings(table)
    assert lines(found) == [
        (1, "South", 3.5 + 2.5, 10.5 + 7.5, 10.5 + 11, 11 + 4.5, 34 + 32.5),
        (2, "North", 3.5 + 2, 12.5 + 4, 14.5 + 6.5, 11 + 6, 42 + 20.5),
    ]
    assert "players-without-club" in [note.code for note in found.notes if note.warning]


def test_spellings_are_reported_and_not_merged():
    found = ranked(["Lincoln ES", "Lincoln Elementary School", "Adams", "Adams", "adams", "Polk"])
    assert len(found.rows) == 5
    (warning,) = (note.text for note in found.notes if note.warning)
    assert "'Adams' / 'adams' and 'Lincoln ES' / 'Lincoln Elementary School'" in warning


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("St. Mary's", "Saint Marys", True),
        ("Lincoln Elem.", "Lincoln Elementary", True),
        ("Lincoln", "Lincoln Middle School", True),
        ("Linclon High", "Lincoln High", True),
        ("Kincoln", "Lincoln", True),
        ("SC München", "Munchen SC", True),
        ("LHS", "Lincoln High School", True),
        ("P.S. 11", "PS11", True),
        ("The Oak Chess Club", "Oak CC", True),
        ("PS 11", "PS 12", False),
        ("PS 11", "PS 116", False),
        ("Rovers A", "Rovers B", False),
        ("Rovers", "Rovers 2", False),
        ("Lincoln Middle", "Lincoln Elementary", False),
        ("East High", "West High", False),
    ],
)
def test_what_looks_alike(one, other, alike):
    assert clubs_alike(one, other) == clubs_alike(other, one) == alike
    crowd = [f"{letter}{letter}q {n}" for letter in "akloz" for n in range(30)]
    assert alike_clubs([one, *crowd, other]) == [tuple(sorted((one, other)))] * alike


def test_what_cannot_be_ranked_by_club():
    with pytest.raises(MissingFactError, match="`clubs=`"):
        ranked([None] * 6)
    with pytest.raises(UsageError, match="from 1 up"):
        ranked("XYYZXZ", best=0)
    with pytest.raises(UsageError, match="already ranks teams"):
        tiebreak.club_standings(tiebreak.rank(tiebreak.read(example("league").path)))


def with_list(text, encoding="utf-8"):
    return tiebreak.read(example("open").path, clubs=io.BytesIO(text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Name,School\nHeron,Schule Süd\nAvocet,North\n",
        "Entries 2026\r\n\r\nVEREIN;NAME\r\nSchule Süd;HERON\r\n;\r\nNorth;avocet\r\n-;Teal\r\n",
        "No.\tTeam\n1\tSchule Süd\n3\tNorth\n",
        "| Player | Club |\n|---|---|\n| Heron | Schule Süd |\n| Avocet | North |\n",
        "Name     School\nHeron    Schule Süd\nAvocet   North\n",
    ],
)
def test_a_list_of_clubs_as_people_save_it(text, encoding):
    clubs = {who.number: who.club for who in with_list(text, encoding).participants if who.club}
    assert clubs == {1: "Schule Süd", 3: "North"}


def test_a_row_that_fits_nobody_is_a_warning():
    event = with_list("Name,Club\nHeron,A\nAvocat,B\n")
    assert ["Avocat" in note.text for note in event.notes if note.warning] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Heron,North\nAvocet,South\n", "one headed Club or School"),
        ("Name,Club\nNobody,North\n", "Nobody here is a player"),
        ("Name,Club\nHeron,North\nHeron,South\n", "line 3: Heron has another club on line 2"),
        ("Name,Club\nAvocet,North\nHeron, Grey,South\n", "line 3: the row has more cells"),
    ],
)
def test_a_list_of_clubs_that_cannot_be_used(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        with_list(text)
