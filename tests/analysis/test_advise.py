"""The advice, held to what must be true, and to ranking each event alone."""

import json
from functools import partial
from itertools import combinations
from statistics import fmean, stdev

import numpy as np
import pytest

import tiebreak
from tests.support import run
from tiebreak.analysis.advise.findings import Rate, Trial, rate, recommend, sums
from tiebreak.analysis.advise.measuring import Batch, Study, measured
from tiebreak.analysis.advise.model import Model
from tiebreak.analysis.advise.playing import Playout
from tiebreak.analysis.parallel import in_processes
from tiebreak.model.results import Result
from tiebreak.rules.settings import Ranking

SMALL = {"players": 16, "rounds": 5, "events": 150}
RATINGS = tuple(range(2100, 1550, -50))
SWISS = Model(RATINGS, 5, "swiss", 0.25, 0.08, 0.15, 80)
ROUND_ROBIN = Model(RATINGS[:7], 7, "round-robin", 0.4, 0.05, 0.15, 80)


def study_of(model, *lists, events=4):
    return Study(model, tuple(Ranking(tiebreaks=each) for each in lists), 3, 0, events)


def alone(model, number):
    played = Playout(model, f"0:{number}", first=1)
    field = [
        tiebreak.Participant(row + 1, f"P{row}", tuple(entries), model.ratings[row])
        for row, entries in enumerate(played.entries)
    ]
    return played, tiebreak.Tournament(participants=tuple(field), system=model.system)


def ranks(event, codes):
    return [row.rank for row in sorted(tiebreak.rank(event, codes), key=lambda row: row.number)]


def test_lots_put_the_stronger_first_half_the_time():
    (drawn,) = tiebreak.advise(tiebreaks="PTS", lots=1, **SMALL | {"events": 600}).lists
    assert drawn.still_tied.share == 0
    assert abs(drawn.stronger_first.share - 0.5) < 0.02


def test_a_criterion_that_knows_the_true_strength_is_always_right():
    knows, backwards = tiebreak.advise(None, ["RTNG", "RTNG/R"], rating_error=0, **SMALL).lists
    assert (knows.stronger_first.share, backwards.stronger_first.share) == (1, 0)
    (guesses,) = tiebreak.advise(None, "RTNG", **SMALL).lists
    assert 0.6 < guesses.stronger_first.share < 0.95


def test_progressive_score_never_turns_on_others():
    progressive, buchholz = tiebreak.advise(None, ["PS", "BH"], forfeits=0.1, **SMALL).lists
    assert progressive.turns_on_others.share == progressive.turns_on_unplayed.share == 0
    assert buchholz.turns_on_others.share > 0.2 and buchholz.turns_on_unplayed.share > 0.05


def test_withdrawals_hurt_buchholz_more_on_real_points():
    lists, asked = ["BH", "BH@real-points"], {"players": 32, "rounds": 7, "forfeits": 0}
    fide, real = tiebreak.advise(None, lists, withdrawals=0.3, events=400, **asked).lists
    assert real.stronger_first.share + real.stronger_first.margin < fide.stronger_first.share
    assert real.turns_on_unplayed.share > fide.turns_on_unplayed.share
    fide, real = tiebreak.advise(None, lists, withdrawals=0, events=20, **asked).lists
    assert fide[1:] == real[1:] and fide.turns_on_unplayed.share == 0


@pytest.mark.parametrize("model", [SWISS, ROUND_ROBIN])
def test_every_criterion_ranks_events_side_by_side_as_it_does_alone(model):
    events, tried = [alone(model, number)[1] for number in range(3)], 0
    for code in (each.code for each in tiebreak.criteria()):
        try:
            expected = [rank for event in events for rank in ranks(event, code)]
        except tiebreak.MissingFactError:  # for teams
            continue
        study, found = study_of(model, code, events=3), []
        for numbers in study.batches():
            batch = Batch(study, numbers)
            found += (batch.ranked(study.plans()[0], batch.sheet)[:, 0] % batch.size + 1).tolist()
        assert found == expected, code
        tried += 1
    assert tried > 25


@pytest.mark.parametrize("codes", ["DE BH/C1", "AOB", "SB PTS"])
def test_the_counts_are_those_of_changing_each_game_by_hand(codes):
    model = SWISS._replace(withdrawals=0)
    counts = np.zeros((4, 2))
    for number in range(12):
        played, event = alone(model, number)
        final, on_points = ranks(event, codes), ranks(event, "PTS")
        level = [(a, b) for a, b in combinations(range(11), 2) if on_points[a] == on_points[b]]
        leaders = [pair for pair in level if on_points[pair[0]] <= 3]
        others = [
            ({white, black}, ranks(event.with_result(5, white + 1, black + 1, result), codes))
            for white, black, _ in played.last_games
            for result in ("1-0", "1/2-1/2", "0-1")
        ]
        for slot, row, other, halves in played.walkovers:
            if row < other and not {row, other} & {each for pair in leaders for each in pair}:
                result = ("0-1", "1/2-1/2", "1-0")[halves]
                event = event.with_result(slot + 1, row + 1, other + 1, result)
        all_played = ranks(event, codes)
        counts[0] += any(rank <= 3 and final.count(rank) > 1 for rank in final), 1
        for a, b in level:
            right = (final[a] < final[b]) == (played.strengths[a] > played.strengths[b])
            counts[1] += 0.5 if final[a] == final[b] else right, 1
        for a, b in leaders:
            order = np.sign(final[a] - final[b])
            turns = (np.sign(r[a] - r[b]) != order for sides, r in others if not sides & {a, b})
            counts[2] += any(turns), 1
            counts[3] += np.sign(all_played[a] - all_played[b]) != order, 1
    assert counts[2, 0] > 0
    assert measured(study_of(model, codes), range(12))[1][0, :, :2].tolist() == counts.tolist()


def test_the_rates_asked_for_are_those_played():
    events = [Playout(SWISS._replace(withdrawals=0.2), str(seed), 1) for seed in range(300)]
    results = [e.result for event in events for entries in event.entries for e in entries]
    games, forfeits = sum(r.is_game for r in results), sum(r.is_forfeit for r in results)
    assert results.count(Result.DRAW) / games == pytest.approx(0.25, abs=0.015)
    assert forfeits / (games + forfeits) == pytest.approx(0.08, abs=0.01)
    assert fmean(stay < 5 for e in events for stay in e.stays) == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("players", [6, 7])
def test_in_a_double_round_robin_all_meet_once_with_each_colour(players):
    model = Model(RATINGS[:players], 10 if players == 6 else 14, "round-robin", 0.3, 0, 0, 50)
    for entries in Playout(model, "0", 1).entries:
        assert len({(e.opponent, e.colour) for e in entries if e.opponent}) == 2 * (players - 1)


def test_the_margin_is_the_scatter_between_seeds():
    found = [
        tiebreak.advise(None, "PS", players=10, rounds=4, events=30, seed=seed).lists[0]
        for seed in range(40)
    ]
    scatter = stdev(each.stronger_first.share for each in found)
    assert fmean(each.stronger_first.margin for each in found) == pytest.approx(2 * scatter, 0.3)
    coins = np.array([[1] * 50 + [0] * 50, [1] * 100])
    assert rate(np.array(sums(coins))) == pytest.approx((0.5, 0.098))


def test_a_difference_within_the_margins_is_none():
    def trial(code, stronger, others):
        return Trial((code,), Rate(0, 0.01), Rate(stronger, 0.01), Rate(others, 0.01), Rate(0, 0))

    clear = recommend([trial("BH", 0.6, 0.1), trial("PS", 0.63, 0.3)])
    later = recommend([trial("BH", 0.61, 0.3), trial("PS", 0.6, 0.1), trial("WON", 0.5, 0)])
    level = recommend([trial("BH", 0.61, 0.11), trial("PS", 0.6, 0.1)])
    lowest = recommend([trial("BH", 0.6, 0.3), trial("FB", 0.6, 0.11), trial("PS", 0.6, 0.1)])
    assert lowest[0].name == clear[0].name == later[0].name == "PS" and level[0] is None
    said = ["no real difference" in each[1][0].words() for each in (clear, later, level)]
    assert said == [False, True, True]


def test_any_number_of_cores_gives_the_same():
    work, jobs = partial(measured, study_of(SWISS, "BH")), [range(3), range(3, 5)]
    one, two = ([each[1].tolist() for each in in_processes(work, jobs, n)] for n in (1, 2))
    assert one == two and one[0] != one[1]


@pytest.mark.parametrize("rate", ["draws", "forfeits", "withdrawals"])
@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_rate_may_be_everything(rate, system):
    asked = {"players": 5, "rounds": 3 if system == "swiss" else 5, "events": 5, rate: 1}
    found = tiebreak.advise(None, ["SB DE", "AOB", "TPR"], system=system, **asked)
    assert all(tiebreak.render(found, each) for each in ("table", "json", "csv", "html", "xlsx"))


def test_the_command_prints_what_the_library_gives():
    steps = []
    found = tiebreak.advise(players=9, rounds=4, events=20, progress=lambda *s: steps.append(s))
    for format in ("json", "csv", "markdown", "html"):
        result = run(*"advise --players 9 --rounds 4 --events 20 --format".split(), format)
        assert result.stdout == tiebreak.render(found, format)
    assert "<svg" in result.stdout and steps[-1] == ("events", 20, 20)


@pytest.mark.parametrize("heading", ["Name,Rating", "No.,Name,Elo,Club"])
def test_a_file_gives_the_field(tmp_path, heading):
    found = json.loads(run("advise", "example:open", "--events", "5", "--format", "json").stdout)
    assert (found["rounds"], found["system"]) == (7, "swiss")
    names = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    rows = [f"{name},{1900 - 100 * n if n else ''}" for n, name in enumerate(names)]
    if "Club" in heading:
        rows = [f"{n},{row},Reeds" for n, row in enumerate(rows, 1)]
    (path := tmp_path / "entries.csv").write_text("\n".join([heading, *rows]))
    result = run("advise", str(path), "--rounds", "3", "--events", "5")
    assert "1400 to 1800" in result.stdout and "1 unrated player" in result.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "Give --players, or a file"),
        ("example:open --players 9", "not both"),
        ("--players 9", "Give --rounds"),
        ("--players 9 --rounds 4 --draws 20", "such as 0.2 for 20%"),
        ("--players 6 --rounds 7", "too few"),
        ("--players 6 --rounds 7 --system round-robin", "takes 5 rounds"),
        ("--players 9 --rounds 4 --system keizer", "Only a Swiss"),
        ("--players 99999 --rounds 4", "to 2,000"),
        ("--players 9 --rounds 4 -t MPvGP", "team event"),
        ("--players 9 --rounds 4 -t NONSENSE", "NONSENSE"),
        ("example:league", "Team events"),
    ],
)
def test_what_cannot_be_played_is_refused(line, words):
    result = run("advise", *line.split())
    assert result.exit_code == 2 and words in result.stderr
