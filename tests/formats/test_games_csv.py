import csv
import io
import random
from dataclasses import replace
from datetime import date

import pytest

import tiebreak
from tests.formats.club_night import GAMES, story
from tests.support import CASES, generated, read_text
from tiebreak import Adjustment, Participant, Scoring, Tournament
from tiebreak.formats.games_csv import write_games
from tools.make_team_trf import Format, make_team_trf

RESULTS = "1-0 0-1 1/2-1/2 +/- -/+ -/- 0-0 1/2-0 0-1/2 1/2F-1/2F *".split()
NAMES = [
    *("Lee, Ann", "Lee, Ann", "lee ann", 'Bob "Rook" Roy', "Ирина; К.", "李明", "O'Day", "=1+1"),
    *("@home", "-", "?", "'=x", "Bye", "17", "1-0", "Round 2", "White", "# one", "a|b"),
    *("sep=;", '="x"', '[White "x"]', "½", "Al (2010)"),
]


def made_up(seed):
    """Every kind of result, awkward names, and with or without rounds, colours and numbers."""
    rng = random.Random(seed)
    names = sorted(rng.sample(NAMES, rng.randint(2, 9)), key=lambda name: (name.casefold(), name))
    players = [
        Participant(
            number,
            name,
            rating=rng.choice([None, rng.randint(1, 2900)]),
            title=rng.choice([None, "WFM"]),
            federation=rng.choice([None, "NOR"]),
            fide_id=rng.choice([None, 1000 + number]),
            sex=rng.choice([None, "m", "f"]),
            born=rng.choice([None, 2011, date(2012, 3, 4)]),
            club=rng.choice([None, "North, East", "+44"]),
        )
        for number, name in enumerate(names, 1)
    ]
    has_rounds, games = rng.random() < 0.8, []
    for round in range(1, rng.randint(2, 6)):
        waiting = rng.sample(range(1, len(names) + 1), len(names))
        for board in range(1, rng.randint(1, len(names) // 2) + 1):
            sides = waiting.pop(), waiting.pop()
            games.append((round if has_rounds else None, *sides, rng.choice(RESULTS), board))
        byes = ["bye", "full", "half", "zero"]
        games += [(round if has_rounds else None, n, None, rng.choice(byes)) for n in waiting]
    event = Tournament.from_games(
        games,
        players,
        name=rng.choice(["", "Spring open", "=Cup"]),
        scoring=rng.choice([Scoring(), Scoring(3, 1, 0), Scoring(3, 2, 1, pairing_bye=2)]),
        system=rng.choice([None, "swiss", "round-robin"]),
        start_date=rng.choice([None, date(2025, 3, 4)]),
        has_start_numbers=rng.random() < 0.5,
    )
    if rng.random() < 0.8:
        return event
    return with_entries(event, lambda entries: [entry._replace(colour=None) for entry in entries])


def with_entries(event, change):
    field = (replace(own, entries=tuple(change(own.entries))) for own in event.participants)
    return replace(event, participants=tuple(field))


def comparable(event):
    """Without rounds, the order of somebody's games says nothing."""
    if event.has_rounds:
        return event
    return with_entries(event, lambda entries: sorted(entries, key=lambda e: e.opponent or 0))


@pytest.mark.parametrize("seeds", [range(n, n + 100) for n in range(0, 400, 100)], ids=str)
def test_write_then_read_is_the_identity(seeds):
    for seed in seeds:
        event = made_up(seed)
        text, notes = write_games(event)
        assert (comparable(read_text(text)), notes) == (comparable(event), ()), seed


@pytest.mark.parametrize("system", ["swiss", "rr", "drr"])
def test_a_trf_keeps_its_games_and_players(system):
    event = generated(9, {"swiss": 5, "rr": 9, "drr": 18}[system], system=system, unplayed=0.3)
    assert read_text(write_games(event)[0]).participants == event.participants


@pytest.mark.parametrize("seed", range(12))
def test_a_team_event_keeps_its_matches_and_boards(seed):
    format = Format(boards=2 + seed % 3, match_win=2 + seed % 2)
    event = read_text(make_team_trf(7, 5, seed, "swiss", 0.3, date(2026, 6, 1), format))
    back = read_text(write_games(event)[0])
    assert (back.participants, back.scoring) == (event.participants, event.scoring)
    assert back.teams.boards == event.teams.boards


def test_the_plain_list_is_written_as_it_is_documented():
    text, notes = write_games(read_text(GAMES))
    assert (text.splitlines()[:4], notes) == (GAMES.splitlines()[:4], ())


def test_no_name_becomes_a_formula():
    event = Tournament.from_games([(1, "=cmd()", "@x", "1-0"), (1, "+1", "-2", "0-1")])
    rows = list(csv.reader(io.StringIO(write_games(event)[0])))
    assert {cell for row in rows[1:] for cell in row[1:3]} == {"'=cmd()", "'@x", "'+1", "'-2"}
    assert story(read_text(write_games(event)[0])) == story(event)


def test_what_a_list_cannot_hold_is_named():
    event = tiebreak.read(CASES / "classroom.trf")
    first, *rest = event.participants
    fined = replace(first, adjustments=(Adjustment(-1),))
    (lost, *_) = write_games(replace(event, participants=(fined, *rest), tiebreaks=("SB",)))[1]
    assert lost.warning
    assert "penalty and bonus points and the list of tie-breaks" in lost.text
