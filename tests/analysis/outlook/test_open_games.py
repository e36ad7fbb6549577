"""Which games are open: reopened rounds, unlisted games of a round robin, and matches."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

import tiebreak
from tests.analysis.outlook.brute_force import RESULTS, by_search_alone, finishes
from tests.oracle.events import odd_event, renumbered
from tests.support import generated
from tiebreak import MissingFactError, Participant, Result, TeamPlay, Tournament, UsageError
from tiebreak.analysis.outlook.schedule import Remainder
from tiebreak.model.tournament import with_results


def after_round(event, round):
    field = tuple(replace(each, entries=each.entries[:round]) for each in event.participants)
    return replace(event, participants=field)


def without_rounds(event):
    def games(each):
        return tuple(entry._replace(colour=None) for entry in each.entries if entry.opponent)

    field = tuple(replace(each, entries=games(each)) for each in event.participants)
    return replace(event, participants=field, has_rounds=False, planned_rounds=None)


def test_reopening_leaves_forfeits_byes_and_irregular_results():
    games = [(1, 1, 2, "1-0"), (1, 3, 4, "+/-"), (1, 5, 6, "0-0"), (1, 7, None, "half")]
    found = tiebreak.outlook(Tournament.from_games(games), "", reopen=True)
    assert found.open_games == ((1, 1, 2),)
    assert [found.prospect(n).points for n in range(1, 8)] == [0, 0, 1, 0, 0, 0, 0.5]


@pytest.mark.parametrize(("seed", "teams"), list(product(range(12), (False, True))))
def test_what_happened_is_among_the_outcomes_of_a_reopened_round(seed, teams):
    event = replace(odd_event(seed, teams), planned_rounds=None)
    table = tiebreak.rank(event)
    found = tiebreak.outlook(
        event, top=2, reopen=True, scenarios=500, budget=1, player=table[-1].number
    )
    for row in () if table.provisional else table:
        assert found.prospect(row.number).status != ("impossible" if row.rank <= 2 else "certain")


@pytest.mark.parametrize(
    ("size", "system", "rounds", "played"), [(5, "rr", 5, 3), (4, "drr", 6, 4), (3, "drr", 6, 4)]
)
@pytest.mark.parametrize("grid", [False, True])
def test_unlisted_games_of_a_round_robin_are_open(size, system, rounds, played, grid):
    whole = generated(size, rounds, 3, system, unplayed=0)
    event = after_round(whole, played)
    left = [
        (round, each.number, entry.opponent)
        for each in whole.participants
        for round, entry in enumerate(each.entries, 1)
        if round > played and each.number < (entry.opponent or 0)
    ]
    truth = [
        finishes(whole, [(*game, r) for game, r in zip(left, each, strict=True)], "DE SB", 1, {})
        for each in product(RESULTS, repeat=len(left))
    ]
    event = without_rounds(event) if grid else event
    found = tiebreak.outlook(event, "DE SB", odds="equal")
    assert sorted(game[1:] for game in found.open_games) == sorted(game[1:] for game in left)
    assert grid or sorted(found.open_games) == sorted(left)  # the rounds of Berger's table
    searched = by_search_alone(event, "DE SB")
    for each in found.players:
        assert each.chance == pytest.approx(sum(t[each.number] > 0 for t in truth) / len(truth))
        assert searched.prospect(each.number).status == each.status
        if each.status == "possible":  # and the witnesses apply to the event as it was read
            assert finishes(event, each.reaches_if, "DE SB", 1, {})[each.number]
            assert not finishes(event, each.misses_if, "DE SB", 1, {})[each.number]


@pytest.mark.parametrize(("size", "played"), [(8, 3), (9, 5), (14, 1)])
def test_a_round_robin_off_bergers_table_still_gets_each_pair_once(size, played):
    event = after_round(generated(size, size - 1 + size % 2, 1, "rr", 0), played)
    event = renumbered(event, {n: n * 7 % 17 for n in range(1, size + 1)})
    entered, _ = Remainder(event).entered()
    met = Counter(
        (each.number, entry.opponent)
        for each in entered.participants
        for entry in each.entries
        if each.number < (entry.opponent or 0)
    )
    assert met == Counter(combinations([each.number for each in event.participants], 2))
    assert entered.rounds == size - 1 + size % 2


@pytest.mark.parametrize(("code", "fact"), [("PS", "rounds"), ("BWG", "colours")])
def test_what_depends_on_unlisted_pairings_is_refused(code, fact):
    event = after_round(generated(6, 5, 1, "rr", 0), 3)
    with pytest.raises(MissingFactError, match=f"needs the {fact} of the games that are left"):
        tiebreak.outlook(event, code)


def test_an_event_without_rounds_cannot_be_reopened():
    with pytest.raises(MissingFactError, match="no last round to reopen"):
        tiebreak.outlook(without_rounds(generated(4, 3, 1, "rr", 0)), reopen=True)


def test_too_many_open_games_are_refused():
    field = tuple(Participant(n, f"Player {n}") for n in range(1, 301))
    with pytest.raises(UsageError, match="44,850 games are open"):
        tiebreak.outlook(Tournament(participants=field, system="round-robin"))


def match(boards):
    event = Tournament.from_games([(1, "Oak", "Yew", "*")], scoring=tiebreak.Scoring(2, 1, 0))
    return with_results(replace(event, teams=TeamPlay(4)), [(1, 1, 2, boards)])


def test_a_match_is_its_boards():
    # Of 81 outcomes 19 are 2-2, and each side wins 31.
    oak = tiebreak.outlook(match("*"), "MPvGP").prospect("Oak")
    assert (oak.chance, oak.chance_outright) == pytest.approx((50 / 81, 31 / 81))
    # Top boards split every 2-2 but that of four draws.
    oak = tiebreak.outlook(match("*"), "TBR").prospect("Oak")
    assert (oak.chance, oak.chance_outright) == pytest.approx((41 / 81, 40 / 81))


def test_finished_boards_of_a_match_stand():
    event = match("1-0,+/-,0-0,*")
    assert event.participant(1).entry(1).result is Result.PLAYING
    assert tiebreak.outlook(event, "TBR").prospect("Oak").outright
    yew = tiebreak.outlook(match("1-0,0-0,*,*"), "TBR", player="Yew").player
    # Yew needs both boards: a win and a draw give 1.5-1.5, which board 1 decides for Oak.
    assert yew.chance == pytest.approx(1 / 9)
    assert yew.reaches_if == ((1, 1, 2, "1-0,0-0,0-1,0-1"),)
