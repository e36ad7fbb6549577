"""Rounds that are not yet paired: witnesses are replayed, and proofs meet every pairing."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

import tiebreak
from tests.engine.small import event, team_event
from tests.support import corpus, generated, run
from tiebreak import Colour, Entry, Result
from tiebreak.examples import example
from tiebreak.model.participant import with_rounds
from tiebreak.model.tournament import with_results
from tools.outlook_corpus import cut_short, finished_swisses


def replayed(found, witness):
    """Enter its pairings as open games, and then its results by the ordinary route."""
    field = {each.number: each for each in found.event.participants}
    for round, white, black, _ in witness:
        sides = ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
        for own, other, colour in sides if black and round > found.event.rounds else ():
            entry = Entry(Result.PLAYING, Fraction(), other, colour)
            field[own] = with_rounds(field[own], {round: entry})
    whole = replace(found.event, participants=tuple(field.values()))
    return with_results(whole, [(r, white, black or None, end) for r, white, black, end in witness])


@pytest.mark.parametrize("seed", range(8))
def test_the_ordinary_standings_confirm_every_witness(seed):
    tiebreaks = ("BH/C1 SB DE", "FB PS BWG", "DE AOB RBH", "WON PTS")[seed % 4]
    options = {"rules": ("fide-2026", "fide-2009")[seed % 2]}
    start = cut_short(generated(11 + seed, 5, seed=seed), 2)
    found = tiebreak.outlook(start, tiebreaks, top=2, reopen=seed > 3, scenarios=200, **options)
    assert (found.round, found.unpaired_rounds) == (5, 2)
    possible = [each for each in found.players if each.status == "possible"]
    assert possible
    for each in possible[:3] + possible[-2:]:
        assert each.reaches_if is None and each.misses_if is None
        ranks = [
            tiebreak.rank(replayed(found, witness), tiebreaks, **options).row(each.number).rank
            for witness in (each.reaches_by, each.misses_by)
        ]
        assert ranks[0] <= 2 < ranks[1]


@pytest.mark.parametrize("primary", ["MP", "GP"])
def test_teams_too(primary):
    rounds = ("1 5 11=, 6 2 00=, 3 7 1=0, 8 4 010", "2 1 =10, 4 3 11=, 5 6 0=1, 7 8 111")
    start = team_event(*rounds, primary=primary, planned_rounds=4)
    found = tiebreak.outlook(start, "MPvGP EMGSB BC", scenarios=200)
    for each in found.players[:3]:
        ranks = [
            tiebreak.rank(replayed(found, witness), "MPvGP EMGSB BC").row(each.number).rank
            for witness in (each.reaches_by, each.misses_by)
        ]
        assert ranks[0] == 1 < ranks[1]


def every_round(players):
    """Each way to pair them, repeats too, with each result."""
    if len(players) < 2:
        yield [f"{each} bye" for each in players]
        return
    for other in players[1:]:
        rest = [each for each in players[1:] if each != other]
        for result, games in product(("1-0", "=", "0-1"), list(every_round(rest))):
            yield [f"{players[0]} {other} {result}", *games]


def test_no_pairing_or_result_refutes_a_proof():
    rounds = ("A D 1-0, B E 1-0, C F 1-0", "A B 1-0, C D =, E F =", "A C 1-0, B F =, D E =")
    found = tiebreak.outlook(event(*rounds, planned_rounds=4), "BH SB", scenarios=100)
    # A has 3 points, and nobody else more than 1.5.
    assert [each.status for each in found.players] == ["certain", *["impossible"] * 5]
    found = tiebreak.outlook(event(*rounds, planned_rounds=4), "BH SB", top=3, scenarios=100)
    for games in every_round(list("ABCDEF")):
        table = tiebreak.rank(event(*rounds, ", ".join(games)), "BH SB")
        for each in found.players:
            reached = table.row(each.number).rank <= 3
            assert each.status != ("impossible" if reached else "certain")


def test_chances_by_hand():
    # A and B have won, and will meet. A draw leaves them level, with equal numbers of wins.
    start = event("A C 1-0, D B 0-1", planned_rounds=2)
    found = tiebreak.outlook(start, "WON", odds="equal", scenarios=6400)
    a = found.prospect("A")
    assert (a.chance, a.chance_outright) == pytest.approx((2 / 3, 1 / 3), abs=0.03)
    assert [(t.points, t.chance) for t in a.totals] == [(2, 1), (1.5, 1), (1, 0)]
    assert found.chance_play_off == pytest.approx(1 / 3, abs=0.03)


def test_the_margin_covers_the_spread_between_seeds():
    start = cut_short(generated(16, 5, seed=3), 3)
    runs = [tiebreak.outlook(start, "BH", scenarios=1000, seed=n, budget=1e-6) for n in range(8)]
    chances = [each.prospect(runs[0].players[0].number).chance for each in runs]
    # Taken as 1,000 independent scenarios, it would be 0.031.
    assert 0.04 < runs[0].margin > (max(chances) - min(chances)) / 3


def test_before_the_first_round():
    field = generated(8, 3, seed=1)
    field = replace(cut_short(field, 3), system="swiss")
    found = tiebreak.outlook(field, "BH", scenarios=100)
    assert {each.status for each in found.players} == {"possible"}


def test_nothing_that_happened_in_the_corpus_is_ruled_out():
    tried = 0
    for name, whole in finished_swisses(corpus("trf")):
        table = tiebreak.rank(whole)
        found = tiebreak.outlook(cut_short(whole, 2), top=3, scenarios=32, budget=1e-6)
        for each in found.players:
            reached = table.row(each.number).rank <= 3
            assert each.status != ("impossible" if reached else "certain"), name
        tried += 1
    assert tried > 2


def test_a_result_that_has_come_in_is_no_what_if():
    live = tiebreak.read(example("last-round").path)
    for result, what_if in (((7, 1, 2, "1-0"), False), ((1, 13, 1, "1-0"), True)):
        notes = tiebreak.outlook(live, results=[result]).notes
        assert [note.warning for note in notes if note.code == "result-set"] == [what_if]


def test_the_command_says_the_score_that_is_needed():
    asked = ("--total-rounds", 9, "--top", 3, "--scenarios", 1000)
    said = run("outlook", "example:last-round", *asked).stdout
    assert "12 games and 2 rounds to go" in said and "is likely to be enough for the top 3" in said
