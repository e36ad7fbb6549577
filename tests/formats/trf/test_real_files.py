"""Other people's files. Expected values are those that the files and their sources state."""

import csv
from datetime import date
from fractions import Fraction

import pytest

import tiebreak
from tests.formats.trf.made_up import notes, points, team_points
from tests.support import corpus
from tiebreak import Result

INDIVIDUAL = {
    "trf/karl-mala-2005": (284, 7),
    "trf/lichess-2020-05": (13, 10),
    "trf/gros-2010-after-round4": (52, 4),
    "trf/sharly-swiss-trf26": (16, 5),
    "trf/bunratty-2011-masters": (34, 6),
    "trf/bunratty-2011-minor": (103, 6),
    "trf/irish-2011-junior-latin1": (34, 5),
    "trf-transcribed/tec-2023-swiss": (16, 5),
    "trf-transcribed/tec-2023-swiss-9-rounds": (16, 9),
    "trf-transcribed/tec-2023-round-robin": (6, 5),
    "trf-transcribed/french-course-2026-swiss": (14, 5),
    "trf-transcribed/potsdam-2025-swiss": (21, 7),
    "trf-transcribed/alitzheim-2025-round-robin": (8, 7),
    "trf-transcribed/france-rapid-2023-581-players": (581, 9),
}
SPECIMEN = "trf/fide-team-sample-trf26"
TEAMS = {
    SPECIMEN: (50, 249, 14),
    "trf/armstrong-cup-2011-league": (12, 160, 11),
    "trf/crete-friendship-cup-2024-teams": (15, 129, 7),
    "trf-transcribed/tec-2023-team-swiss": (14, 84, 7),
    "trf-transcribed/eschlkam-2025-team-swiss": (11, 51, 7),
}


def read(name):
    return tiebreak.read(corpus(f"{name}.trf"))


def records(name, code):
    text = corpus(f"{name}.trf").read_text(encoding="latin-1" if "latin1" in name else "utf-8")
    return [line for line in text.splitlines() if line.startswith(f"{code} ")]


def test_no_file_is_left_out():
    found = {f"{path.parent.name}/{path.stem}" for path in corpus("").glob("trf*/*.trf")}
    assert found == {*INDIVIDUAL, *TEAMS}


@pytest.mark.parametrize("name", INDIVIDUAL)
def test_players_rank_with_the_stated_points(name):
    event = read(name)
    assert (len(tiebreak.rank(event)), event.rounds) == INDIVIDUAL[name]
    stated = {int(line[4:8]): Fraction(line[80:84].strip()) for line in records(name, "001")}
    if "gros" in name:  # its totals have the byes of round 5 already
        stated = {n: total - event.participant(n).entry(5).points for n, total in stated.items()}
    assert points(event) == stated


@pytest.mark.parametrize("name", TEAMS)
def test_teams_and_their_players_rank(name):
    event = read(name)
    players = event.teams.players
    assert (len(tiebreak.rank(event)), len(tiebreak.rank(players)), event.rounds) == TEAMS[name]
    for who in players.participants:
        for round, entry in enumerate(who.entries, 1):
            if entry.opponent:
                match = event.participant(who.club).entry(round)
                assert match.boards[entry.board - 1] == entry.points
                assert players.participant(entry.opponent).entry(round).board == entry.board


def test_the_specimens_match_and_game_points_are_reproduced():
    stated = {
        int(line[4:7]): (Fraction(line[54:60].strip()), Fraction(line[61:67].strip()))
        for line in records(SPECIMEN, "310")
    }
    event = read(SPECIMEN)
    assert team_points(event) == stated
    assert {"awards-ignored", "team-bye-twice"} == notes(event).keys()
    assert event.participant(47).entry(3).result is Result.HALF_BYE  # only 801 and 802 have it


def test_the_specimens_ranks_do_not_follow_its_own_list():
    """Teams 16 and 22 are level on points and EDET, and the next tie-break favours 16."""
    event = read(SPECIMEN)
    assert [row.number for row in event.published.rows[:2]] == [22, 16]
    first, second = tiebreak.rank(event)[:2]
    assert (first.number, second.number, second.decided_by) == (16, 22, "EMGSB/C1/P")
    assert [row.values["EMGSB/C1/P"] for row in (first, second)] == [528, 504.5]  # as gacrux


@pytest.mark.parametrize("name", list(TEAMS)[2:])
def test_published_match_and_game_points(name):
    with corpus(f"{name}.published.csv").open(encoding="utf-8") as file:
        heading, *rows = csv.reader(file)
    games = next(n for n, label in enumerate(heading) if label == "GP" or "game points" in label)
    expected = {int(row[0]): (Fraction(row[3]), Fraction(row[games])) for row in rows}
    assert team_points(read(name)) == expected


def test_blank_byes_are_inferred_and_named():
    masters = read("trf/bunratty-2011-masters")
    assert masters.participant("Osborne").entry(1).result is Result.HALF_BYE
    assert "Osborne, Sam (half-point bye in round 1)" in notes(masters)["byes-inferred"].text
    irish = read("trf/irish-2011-junior-latin1")
    assert "Morgan, Mícheál" in notes(irish)["byes-guessed"].text


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("karl-mala-2005", date(2005, 7, 28)),
        ("lichess-2020-05", date(2020, 5, 29)),
        ("gros-2010-after-round4", date(2010, 9, 24)),
        ("bunratty-2011-masters", date(2011, 2, 25)),
        ("armstrong-cup-2011-league", date(2010, 9, 13)),
    ],
)
def test_start_dates(name, start):
    assert read(f"trf/{name}").start_date == start
