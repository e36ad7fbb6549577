"""Sensitive results in great ties, in matches and for schools, against ranking afresh."""

from dataclasses import replace

import pytest

import tiebreak
from tests.support import generated
from tiebreak.analysis.compare import leaders
from tiebreak.analysis.compare.sensitive import sensitive_results
from tiebreak.analysis.compare.sensitive_clubs import sensitive_for_clubs
from tiebreak.examples import example
from tiebreak.model.pairings import pairings


def all_drawn(players, rounds):
    games = [
        (round, 1 + n, 1 + players // 2 + (n + round) % (players // 2), "=")
        for round in range(1, rounds + 1)
        for n in range(players // 2)
    ]
    return tiebreak.Tournament.from_games(games, system="swiss")


@pytest.mark.parametrize("tiebreaks", ["BH/C1 BH SB DE", "DE SB", "WON", "AOB PS", "BPG RBH"])
@pytest.mark.parametrize("seed", range(4))
def test_ranking_only_those_nearby_gives_the_same(tiebreaks, seed, monkeypatch):
    event = generated(90, 2, seed=seed, unplayed=0.2) if seed > 1 else all_drawn(60, 1 + seed)
    table, top = tiebreak.rank(event, tiebreaks), 1 + 3 * (seed % 2)
    whole = sensitive_results(table, top)
    monkeypatch.setattr(leaders, "MANY_ROWS", 0)
    monkeypatch.setattr(leaders, "LOCAL_BATCH", 3)
    nearby = sensitive_results(table, top)
    assert whole and [(r, r.unlisted) for r in nearby] == [(r, r.unlisted) for r in whole]


def test_a_great_tie_names_a_few_and_counts_the_rest():
    first = tiebreak.compare(all_drawn(400, 2), "SB", top=1, sensitive=True).sensitive[0]
    # All 400 share first place. The winner keeps it, and the other 399 lose it.
    assert (len(first.shifts), first.unlisted) == (20, 379)


def test_a_match_names_the_board_and_its_players():
    event = tiebreak.read(example("league").path)
    found = [each for each in tiebreak.compare(event, sensitive=True).sensitive if each.board]
    assert found
    for each in found:
        one, other = map(event.teams.players.participant, each.players)
        entry = one.entry(each.round)
        assert (entry.opponent, entry.board) == (other.number, each.board)
        assert one.club == event.participant(each.white).name


@pytest.mark.parametrize(("seed", "tiebreaks"), [(1, "BH SB"), (2, "DE BH"), (3, "SB"), (4, "BH")])
def test_schools_equal_ranking_afresh(seed, tiebreaks):
    event = generated(24, 3, seed=seed, unplayed=0)
    field = tuple(replace(p, club=f"School {p.number % 7}") for p in event.participants)
    event = replace(event, participants=field)

    def places(tournament):
        clubs = tiebreak.club_standings(tiebreak.rank(tournament, tiebreaks), 2)
        return {club.name: club.rank if club.rank <= 2 else None for club in clubs.rows}

    now = places(event)
    tried = (
        (game.round, *game.numbers, result)
        for game in pairings(event, 3)
        for result in ("1-0", "1/2-1/2", "0-1")
    )
    expected = {each: then for each in tried if (then := places(event.with_result(*each))) != now}
    found = sensitive_for_clubs(tiebreak.rank(event, tiebreaks), 2, 2)
    assert expected
    assert {
        (*r[:3], r.result): now | {s.name: s.after for s in r.shifts} for r in found
    } == expected


def test_excluded_leaders_hide_nothing():
    # A and B are far ahead and have no place, so first place is between C and D, on 0 points.
    games = [(n, *pair, "1-0") for n in (1, 2, 3) for pair in (("A", "C"), ("B", "D"))]
    event = tiebreak.Tournament.from_games(games, system="swiss")
    found = tiebreak.compare(event, "WON", top=1, sensitive=True, exclude=["A", "B"]).sensitive
    assert len(found) == 12
