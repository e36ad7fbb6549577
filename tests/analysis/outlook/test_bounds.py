"""Tries to refute the bounds: in no scenario of a box may a rival stand where they rule out."""

import random
from dataclasses import replace

import numpy as np
import pytest

import tiebreak
from tests.analysis.outlook.brute_force import INDIVIDUAL, SHARED, TEAM
from tests.oracle.events import odd_event
from tiebreak import Scoring
from tiebreak.analysis.outlook import duels as duelling
from tiebreak.analysis.outlook.bounds import Boxes
from tiebreak.analysis.outlook.duels import Duels
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.race import Race
from tiebreak.analysis.outlook.reopening import reopened
from tiebreak.engine import registry
from tiebreak.engine.dependence import OPPONENTS_RESULTS, OWN_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.ranking import stages
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.rules.settings import Ranking

BOXES, SCENARIOS = 24, 12
CODES = sorted({*SHARED, *INDIVIDUAL, *TEAM, *(each.code for each in tiebreak.criteria())})


def rescaled(event, scoring):
    def paid(entries):
        return tuple(entry._replace(points=scoring.points(entry.result)) for entry in entries)

    field = tuple(replace(each, entries=paid(each.entries)) for each in event.participants)
    return replace(event, scoring=scoring, participants=field)


def race_for(code, seed):
    """An odd event with its last rounds open, and a list in which `code` decides much."""
    rng = random.Random(f"{code} {seed}")
    teams = code in TEAM or "teams" in tiebreak.lookup(code).criterion.needs or rng.random() < 0.1
    event = replace(odd_event(rng.randrange(10**6), teams), planned_rounds=None)
    if not teams and rng.random() < 0.15:
        event = rescaled(event, rng.choice((Scoring(1, 0, -1), Scoring(1, 1, 0), Scoring(1, 0, 0))))
    if rng.random() < 0.2:
        event = replace(
            event,
            participants=(replace(event.participants[0], rating=None), *event.participants[1:]),
        )
    for round in range(event.rounds, 0, -1)[: rng.choice((1, 1, 2, 3))]:
        event = reopened(event, round)
    codes = rng.choice(([code, "PTS"], [code, "PTS"], [code, "DE", "BH"]))
    rules = rng.choice([*RULEBOOKS, "chesspairing", "fide-2026"])
    position = Position(event, Ranking(tiebreaks=codes, rules=rules), False, ())
    race = Race(position, top=len(event.participants))  # so that everybody is a contender
    race.top = 1
    return race


def refutations(code, seed):
    try:
        race = race_for(code, seed)
    except tiebreak.MissingFactError:
        return
    rng, scenarios = np.random.default_rng(seed), race.scenarios
    shape = (len(scenarios.parts), BOXES)
    ends = np.sort(rng.integers(0, scenarios.last + 1, (2, *shape)), axis=0)
    # From boxes that are single scenarios to boxes that are nearly everything.
    wide, narrow = rng.random((2, *shape)) < np.linspace((-1, 1.2), (1, -1), BOXES).T[:, None]
    first = np.where(wide, 0, ends[0])
    last = np.where(wide, scenarios.last, np.where(narrow, first, ends[1]))
    inside = rng.integers(np.repeat(first, SCENARIOS, 1), np.repeat(last, SCENARIOS, 1) + 1)
    inside = inside.astype(scenarios.dtype)
    grid = Grid(scenarios.varied(inside), race.rules)
    # Matches are held to the results that the scenarios drawn from the box have.
    held = scenarios.with_ends(inside)[shape[0] :].reshape(-1, BOXES, SCENARIOS)
    first, last = np.vstack([first, held.min(axis=2)]), np.vstack([last, held.max(axis=2)])
    boxes = Boxes(first.astype(scenarios.dtype), last.astype(scenarios.dtype), np.arange(BOXES))
    duels, done = Duels(race), stages(race.order, grid)
    for own in rng.permutation(len(race.rows))[:3]:
        for stage, span in zip(done, duels.spans(own, boxes)[1:], strict=False):
            lead = np.broadcast_to(stage.after[own] - stage.after, (grid.size, inside.shape[1]))
            lead = lead.reshape(grid.size, BOXES, SCENARIOS)
            for name, seen in (("ahead", lead > 0), ("level", lead == 0), ("behind", lead < 0)):
                if np.delete(seen.any(axis=2) & ~getattr(span, name), own, axis=0).any():
                    yield f"{code}, seed {seed}: a rival is {name} after {stage.column}"


@pytest.mark.parametrize("code", CODES)
def test_no_scenario_escapes_the_bounds(code):
    assert [line for seed in range(5) for line in refutations(code, seed)] == []


def test_the_bound_on_missing_games_holds_and_one_game_more_would_not(monkeypatch):
    assert [line for seed in range(150) for line in refutations("DE", seed)] == []
    bound = duelling._too_many_missing
    monkeypatch.setattr(
        duelling,
        "_too_many_missing",
        lambda grid, members, most: bound(grid, members, most - grid.scale.win),
    )
    assert any(any(refutations("DE", seed)) for seed in range(2000))


@pytest.mark.parametrize(
    ("code", "known", "name", "claim"),
    [
        ("MM", registry._by_name, "mm", OPPONENTS_RESULTS),
        ("SB/C1", registry._by_name, "sb", OPPONENTS_RESULTS),
        ("DE@chesspairing", registry._variants, ("chesspairing", "DE"), OWN_RESULTS),
    ],
)
def test_a_false_claim_would_be_refuted(monkeypatch, code, known, name, claim):
    monkeypatch.setitem(known, name, known[name]._replace(rises_with=claim))
    assert any(any(refutations(code, seed)) for seed in range(200))
