"""The recursive criteria, against a dense solution in exact fractions and a published table."""

import random
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from math import floor

import pytest

import tiebreak
from tests.engine.small import event, notes, values
from tests.oracle.events import odd_event
from tests.oracle.ratings import HUNDREDTHS, dp, half_up
from tests.support import generated, wild
from tiebreak.engine.network import Network

HALF = Fraction(1, 2)


def eliminated(rows):
    """Gauss-Jordan, for equations that have one solution."""
    for at in range(len(rows)):
        pivot = next(n for n in range(at, len(rows)) if rows[n][at])
        rows[at], rows[pivot] = rows[pivot], rows[at]
        rows[at] = [Fraction(each) / rows[at][at] for each in rows[at]]
        for n, row in enumerate(rows):
            if n != at and row[at]:
                rows[n] = [own - row[at] * each for own, each in zip(row, rows[at], strict=True)]
    return [row[-1] for row in rows]


def dense(tournament, bonus, level):
    """Each group's values and its constant are the unknowns; the last equation sets the level."""
    games = {p.number: [e for e in p.entries if e.result.is_game] for p in tournament.participants}
    found = {}
    for start in games:
        if start in found or not games[start]:
            continue
        group = [start]
        for number in group:
            group += {e.opponent for e in games[number]} - set(group)
        rows = []
        for p in group:
            share = Fraction(sum(HUNDREDTHS[e.result] for e in games[p]), len(games[p]))
            met = [e.opponent for e in games[p]]
            rows.append([*((p == q) - Fraction(met.count(q), len(met)) for q in group), 1])
            rows[-1].append(bonus(share))
        weights = [len(games[p]) for p in group]
        rows.append([*weights, 0, sum(w * level(p) for w, p in zip(weights, group, strict=True))])
        found |= zip(group, eliminated(rows), strict=False)
    return found, games


def hundredths(value):
    return Fraction(floor(100 * value + HALF), 100)


@pytest.mark.parametrize("seed", range(30))
def test_they_equal_a_dense_solution(seed):
    tournament = odd_event(seed, False) if seed % 3 else generated(14, 1 + seed % 5, seed=seed)
    rating = {p.number: p.rating or 1300 for p in tournament.participants}
    rp, games = dense(tournament, lambda share: dp(half_up(share)), rating.get)
    rbh, _ = dense(tournament, lambda share: share, lambda _: 50)
    for row in tiebreak.rank(tournament, "RP RBH ARPO ARPO/M1", unrated=1300):
        theirs = sorted(rp[e.opponent] for e in games[row.number])
        means = [sum(each) / len(each) if each else None for each in (theirs, theirs[1:-1])]
        exact = [rp.get(row.number), rbh.get(row.number), *means]
        assert list(row.values.values()) == [x if x is None else hundredths(x) for x in exact]


@pytest.mark.parametrize("seed", range(6))
def test_renumbering_changes_nothing(seed):
    before = generated(120, 3 + seed, seed=seed)
    new = dict(zip(range(1, 121), random.Random(seed).sample(range(1, 121), 120), strict=True))
    field = tuple(
        replace(
            p,
            number=new[p.number],
            entries=tuple(e._replace(opponent=new.get(e.opponent)) for e in p.entries),
        )
        for p in before.participants
    )
    old, then = (
        {row.name: (row.rank, dict(row.values)) for row in tiebreak.rank(each, "RP ARPO/C1 RBH")}
        for each in (before, replace(before, participants=field))
    )
    assert old == then


def test_two_camps_that_play_only_each_other_get_values():
    # A has 100% and B 0%, so A - B = 50 and B - A = -50, around a mean of 50.
    assert [values(event("A B 1-0"), who, "RBH") for who in "AB"] == [[75], [25]]


def test_equal_scores_in_a_round_robin_are_equal():
    rounds = ("A B 1-0, C D 1-0", "B C 1-0, A D 1-0", "C A 1-0, B D 1-0")
    ratings = {"A": 2011, "B": 1703, "C": 1555, "D": 1400}
    table = tiebreak.rank(event(*rounds, ratings=ratings), "RP ARPO RBH")
    assert [row.rank for row in table] == [1, 1, 1, 4]


def test_columns_that_share_the_equations_solve_them_once(monkeypatch):
    solved, solve = [], Network.solve
    monkeypatch.setattr(Network, "solve", lambda *given: solved.append(1) or solve(*given))
    field = event("A B 1-0, C D 1-0", "A C 1-0, B D =", ratings={"A": 2000, "B": 1700})
    codes = ["RP/U1400", "ARPO/U1400", "ARPO/C1/U1400", "ARPO/U1000"]
    together = values(field, "A", codes)
    assert len(solved) == 2
    assert together == [value for code in codes for value in values(field, "A", code)]


def test_a_field_in_pieces_gets_a_warning():
    apart, joined = event("A B 1-0, C D 1-0"), event("A B 1-0, C D 1-0", "A C 1-0, B D =")
    assert notes(tiebreak.rank(apart, "RBH"))["field-not-connected"].warning
    assert "field-not-connected" not in notes(tiebreak.rank(joined, "RBH"))


def test_san_sebastian():
    path = wild("chess-results-csv/san-sebastian-recursive-performance.txt")
    tournament = tiebreak.read(path, trust="results")
    table = tiebreak.rank(tournament, "RP", unrated=1200)
    pairs = [(table.row(r.number).values["RP"], r.values[0]) for r in tournament.published.rows]
    gaps = [abs(ours - Fraction(printed)) for ours, printed in pairs if ours is not None]
    assert len(gaps) == 147 and max(gaps) < 1


def test_nothing_is_of_size_players_squared():
    tournament = generated(3000, 5, seed=1)
    tracemalloc.start()
    tiebreak.rank(tournament, "RP ARPO RBH")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2
