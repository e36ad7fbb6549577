"""Ranks every outcome of a small seeded event with `tiebreak.rank`, and lists what differs.

It shares no code with the outlook: it finds the open games and spells their results itself.
"""

import random
from collections import Counter
from dataclasses import replace
from itertools import product
from math import isclose, prod
from unittest.mock import patch

import tiebreak
from tests.oracle.events import odd_event
from tiebreak import Result
from tiebreak.analysis.outlook import chances, inquiry
from tiebreak.model.tournament import with_results
from tiebreak.rules.rulebooks import RULEBOOKS

RESULTS = ("1-0", "1/2-1/2", "0-1")
SHARED = """BH BH/C1 BH/C2 BH/M1 BH/P BH/R BH/C1/R SB SB/C1 SB/C1/R SB/M1 SB/P FB FB/C1 AOB AOB/F
DE DE DE DE/P KS KS/L+1 PS PS/C1 WIN WON WON/R STD REP BPG BWG TPN GAMES""".split()
INDIVIDUAL = """ARO ARO/C1 TPR PTP APRO APPO RTNG MM MEDIAN KASHDAN OPPCUM OPPPERF BRAZIL SBH
TPR@papi TPR@lichess DE@us-chess DE@chesspairing""".split()
TEAM = """MPvGP MPvGP EMMSB EMGSB EGMSB EGGSB EMGSB/C1 EGGSB/C1 EMGSB/C2 SSSC/K2 BC BERLIN USAT
BH:GP BH:MP/C1 SB:GP DE:GP EDE EDEBT EDEBB EDET EDEB TBR BBE""".split()


def trial(seed, most_games):
    """An event with at most so many games open, its list, and the options."""
    rng = random.Random(f"outlook {seed}")
    teams = rng.random() < 0.25
    event = replace(odd_event(seed, teams), planned_rounds=None)
    if rng.random() < 0.15:
        field = (replace(p, rating=rng.choice((None, p.rating))) for p in event.participants[1:])
        event = replace(event, participants=(event.participants[0], *field))
    boards = event.teams.boards if teams else 1
    games = pairings(event, lambda entry: entry.result.is_game or entry.result is Result.PLAYING)
    if rng.random() < 0.3:
        rng.shuffle(games)
    changes, left = [], most_games
    for round, white, black in reversed(games):
        opened = min(left, rng.choice((boards, boards, 1, 2)), boards)
        texts = ["*"] * opened + rng.choices(RESULTS, k=boards - opened)
        if opened or event.participant(white).entry(round).result is Result.PLAYING:
            changes.append((round, white, black, ",".join(rng.sample(texts, boards))))
        left -= opened
    codes = rng.choices([*SHARED, *(TEAM if teams else INDIVIDUAL)], k=rng.randint(0, 4))
    if rng.random() < 0.15:
        codes.insert(rng.randint(0, len(codes)), "PTS")
    options = {"rules": rng.choice(list(RULEBOOKS)), "lots": rng.choice((None, None, None, 7))}
    top = rng.randint(1, min(4, len(event.participants)))
    return with_results(event, changes), codes, top, options


def pairings(event, wanted):
    """Round, White and Black of the games whose entry is `wanted`, round by round."""
    return sorted(
        (round, each.number, entry.opponent)
        for each in event.participants
        for round, entry in enumerate(each.entries, 1)
        if entry.colour == "white" and wanted(entry)
    )


def game_odds(event, white, black):
    """The model of docs/live.md, written out again."""
    first, second = event.participant(white).rating, event.participant(black).rating
    gap = min(800, max(-800, first - second)) if first and second else 0
    expected = 1 / (1 + 10 ** (-gap / 400))
    draw = 4 / 3 * expected * (1 - expected)
    return dict(zip(RESULTS, (expected - draw / 2, draw, 1 - expected - draw / 2), strict=True))


def endings(event, game):
    """Every result of one game or match, with its probability."""
    round, white, black = game
    odds = game_odds(event, white, black)
    if not event.teams:
        return [((*game, text), chance) for text, chance in odds.items()]
    pay = event.teams.game_scoring
    spelt = {pay.win: {"1-0": 1}, pay.draw: {"1/2-1/2": 1}, pay.loss: {"0-1": 1}, None: odds}
    boards = event.participant(white).entry(round).boards or [None] * event.teams.boards
    return [
        ((*game, ",".join(text for text, _ in each)), prod(chance for _, chance in each))
        for each in product(*(spelt[board].items() for board in boards))
    ]


def finishes(event, results, codes, top, options):
    """For each number, 2 for an outright place, 1 for a shared one and 0 for none."""
    table = tiebreak.rank(with_results(event, results), codes, **options)
    level = Counter(row.rank for row in table)
    return {r.number: (r.rank <= top) + (r.rank + level[r.rank] - 1 <= top) for r in table}


def every_outcome(event, codes, top, options):
    """Results by game, probability and finishes, for each way that the event can end."""
    games = pairings(event, lambda entry: entry.result is Result.PLAYING)
    found = []
    for each in product(*(endings(event, game) for game in games)):
        results = [change for change, _ in each]
        by_game = {change[:3]: change[3] for change in results}
        chance = prod(chance for _, chance in each)
        found.append((by_game, chance, finishes(event, results, codes, top, options)))
    return found


def by_search_alone(*args, **options):
    """An outlook that may list nothing and sample one scenario, so bounds must do the proving."""
    with patch.object(inquiry, "tally", chances.counted):
        return tiebreak.outlook(*args, scenarios=1, **options)


def differences(seed, most_games):
    """What the outlook says of one event that brute force does not."""
    event, codes, top, options = trial(seed, most_games)
    try:
        truth = every_outcome(event, codes, top, options)
    except tiebreak.MissingFactError:
        return
    sharing = {n: len({finish[n] for _, _, finish in truth}) for n in truth[0][2]}
    player = max(sharing, key=lambda number: (sharing[number], number * seed % 7))
    asked = {"top": top, "budget": 600, **options}
    listed = tiebreak.outlook(event, codes, player=player, **asked)
    searched = by_search_alone(event, codes, player=player if seed % 2 else None, **asked)
    for name, found in (("listed", listed), ("searched", searched)):
        for each in found.players:
            problems = [*_status(each, each.number, truth, found.exact)]
            problems += _witnesses(
                each, lambda results: finishes(event, results, codes, top, options)
            )
            for case in each.cases:
                problems += _case(event, each, case, truth, found.exact)
            if found.exact and each.number == player and each.status == "possible":
                problems += _influences(event, each, truth)
            for problem in problems:
                yield f"seed {seed}, {name}, top {top} {codes} {options}: {each.number} {problem}"


def _status(said, number, truth, exact):
    seen = {finish[number] for _, _, finish in truth}
    status = "impossible" if seen == {0} else "possible" if 0 in seen else "certain"
    if (said.status, said.outright) != (status, seen == {2}):
        yield f"is {said.status} (outright: {said.outright}), but can finish {seen}"
    for chance, line in ((said.chance, 1), (said.chance_outright, 2)) if exact else ():
        if not isclose(chance, _chance(truth, number, line), abs_tol=1e-9):
            yield f"has chance {chance}, not {_chance(truth, number, line)}"


def _chance(truth, number, line=1):
    whole = sum(chance for _, chance, _ in truth)
    return sum(chance for _, chance, finish in truth if finish[number] >= line) / whole


def _witnesses(each, replay):
    if each.status == "possible":
        if not replay(each.reaches_if)[each.number]:
            yield "misses after reaches_if"
        if replay(each.misses_if)[each.number]:
            yield "reaches after misses_if"


def _score(event, text):
    pay = event.teams.game_scoring if event.teams else event.scoring
    points = [pay.win, pay.draw, pay.loss]
    boards = [RESULTS.index(board) for board in text.split(",")]
    return sum(points[n] for n in boards), sum(points[2 - n] for n in boards)


def _ending(event, text):
    """0, 1 or 2 as the first side wins, draws or loses."""
    own, theirs = _score(event, text)
    return 1 + (own < theirs) - (own > theirs)


def _holds(event, condition, results):
    text = results[condition.game]
    if condition.board:
        return text.split(",")[condition.board - 1] in condition.results
    if condition.results[0].isalpha():
        text = ["win", "draw", "loss"][_ending(event, text)]
    elif event.teams:
        text = "-".join(f"{float(points):g}" for points in _score(event, text))
    return text in condition.results


def _case(event, who, case, truth, exact):
    if case.result:
        order = ["win", "draw", "loss"][:: 1 if who.next_game.white == who.number else -1]
        truth = [t for t in truth if order[_ending(event, t[0][who.next_game])] == case.result]
    for problem in _status(case, who.number, truth, exact):
        yield f"after a {case.result} {problem}"
    for conditions in case.enough:
        fitting = [t for t in truth if all(_holds(event, c, t[0]) for c in conditions)]
        if not (fitting and all(finish[who.number] for _, _, finish in fitting)):
            yield f"after a {case.result} is not safe if {[c.text for c in conditions]}"
    for condition in case.requires:
        if any(t[2][who.number] and not _holds(event, condition, t[0]) for t in truth):
            yield f"after a {case.result} does not need that {condition.text}"


def _influences(event, who, truth):
    said = {each.game: each[1:] for each in who.influences}
    for game in truth[0][0].keys() - {who.next_game}:
        for ending, chance in enumerate(said.get(game, [who.chance] * 3)):
            after = [t for t in truth if _ending(event, t[0][game]) == ending]
            if after and not isclose(chance, _chance(after, who.number), abs_tol=1e-9):
                yield f"has chance {chance} after ending {ending} of {game}"
