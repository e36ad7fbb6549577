"""`outlook` itself: shares the time among chances, proofs and needs, and gathers the findings."""

from collections.abc import Iterable
from fractions import Fraction
from math import isfinite
from typing import Any, get_args

from tiebreak.analysis.outlook.chances import USUAL_SCENARIOS, tally
from tiebreak.analysis.outlook.clock import Clock, Progress
from tiebreak.analysis.outlook.findings import Case, Influence, Odds, Outlook, Prospect, Status
from tiebreak.analysis.outlook.influence import influences
from tiebreak.analysis.outlook.needs import BRIEF, THOROUGH, case, own_results
from tiebreak.analysis.outlook.odds import Model
from tiebreak.analysis.outlook.position import Position
from tiebreak.analysis.outlook.prover import Prover
from tiebreak.analysis.outlook.race import Race
from tiebreak.analysis.published import as_published
from tiebreak.model.changes import Change
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking, Tiebreaks

MAX_SCENARIOS = 10**10
LEADING_CONTENDERS = 8  # so many have their needs worked out unasked

# The share of the budget by which each stage ends. The rest is for the step under way.
_CHANCES, _FIRST_PROOFS, _NEEDS, _INFLUENCES, _LAST_PROOFS = 0.25, 0.65, 0.8, 0.9, 0.95
_PLAYING_OUT = 0.8
_STATUSES: tuple[Status, ...] = get_args(Status)
_MORE_TIME = Remedy("Raise {}.", "budget")


def outlook(
    event: Tournament,
    tiebreaks: Tiebreaks = None,
    *,
    top: int = 1,
    player: int | str | None = None,
    reopen: bool = False,
    results: Iterable[Change] = (),
    odds: Odds = "ratings",
    scenarios: int | None = None,
    seed: int = 0,
    budget: float = 10,
    progress: Progress | None = None,
    **options: Any,
) -> Outlook:
    """Who can still reach the first `top` places, barring forfeits. Other options are `rank`'s.

    player: a start number or name, whose needs are worked out in full.
    reopen: treat the last round's games as unfinished.
    results: `(round, white, black, result)` for games to fix, applied after `reopen`.
    odds: `ratings`, or `equal` for a third each to a win, a draw and a loss.
    scenarios: how many to sample, however long it takes; by default 100,000, time allowing.
    budget: seconds, after which whatever is not settled is `undecided`.
    progress: called with the stage, the work done and its total. It may raise to stop the run.
    """
    _check(top, odds, scenarios, seed, budget)
    clock = Clock(budget, progress)
    asked = None if player is None else event.participants.index(event.participant(player))
    ranking = Ranking(tiebreaks=tiebreaks, **options)
    position = Position(as_published(event, ranking), ranking, reopen, results)
    top = min(top, len(event.participants) - len(position.event.unranked))
    sheet = position.plan.sheet
    question = Outlook(
        event=position.event,
        rules=position.plan.rules.name,
        system=sheet.system,
        round=sheet.rounds + position.unpaired if event.has_rounds else None,
        tiebreaks=tuple(column.key for column in position.plan.columns),
        top=top,
        open_games=tuple(each.pairing for each in position.fixtures),
        odds=odds,
        scenarios=0,
        exact=False,
        margin=0,
        seed=seed,
        players=(),
        player=None,
        notes=(*position.notes, *_excluded(position.event)),
        unpaired_rounds=position.unpaired,
    )
    answer = _by_playing_out if position.unpaired else _by_searching
    found = answer(question, position, asked, ranking.unrated, scenarios, clock)
    notes = list(found.notes)
    if not (scenarios or found.exact) and found.scenarios < USUAL_SCENARIOS:
        sentence = "There was time to sample only {count:,} scenarios."
        notes.append(Note("sample-cut-short", sentence, remedy=_MORE_TIME, count=found.scenarios))
    return found._replace(
        players=tuple(sorted(found.players, key=_standing)),
        player=None if asked is None else found.players[asked],
        notes=tuple(notes),
    )


def _by_playing_out(
    question: Outlook,
    position: Position,
    asked: int | None,
    unrated: int | None,
    scenarios: int | None,
    clock: Clock,
) -> Outlook:
    from tiebreak.analysis.outlook.unpaired import Forecast

    forecast = Forecast(position, question.top, question.odds, unrated, question.seed)
    clock.share = _PLAYING_OUT
    forecast.sample(scenarios, clock)
    if scenarios:
        clock.forgive()
    clock.share = _LAST_PROOFS
    forecast.search(asked, clock)
    totals = forecast.totals()
    return question._replace(
        scenarios=forecast.scenarios,
        margin=forecast.margin,
        players=tuple(forecast.prospects(asked, totals)),
        notes=(*question.notes, *forecast.play.notes(question.odds)),
        chance_play_off=forecast.play_off,
        totals=totals.get(None, ()),
    )


def _by_searching(
    question: Outlook,
    position: Position,
    asked: int | None,
    unrated: int | None,
    scenarios: int | None,
    clock: Clock,
) -> Outlook:
    race, odds, seed = Race(position, question.top), question.odds, question.seed
    model = Model(race.scenarios, odds, unrated)
    clock.share = _CHANCES
    counts = tally(race, model, scenarios, seed, clock)
    if scenarios:
        clock.forgive()
    prover = Prover(race, model, counts, clock, seed)
    players, in_time = _prospects(prover, asked)
    notes = [*question.notes, *_notes(race, players, odds == "ratings" and unrated is None)]
    if not in_time:
        sentence = "Time ran out before every condition and game was looked at."
        notes.append(Note("needs-cut-short", sentence, remedy=_MORE_TIME))
    return question._replace(
        scenarios=counts.scenarios,
        exact=counts.exact,
        margin=counts.margin,
        players=tuple(players),
        notes=tuple(notes),
        chance_play_off=counts.play_off,
    )


def _check(top: int, odds: str, scenarios: int | None, seed: int, budget: float) -> None:
    problems = []

    def refuse(name: str, sentence: str, **facts: Any) -> None:
        problems.append(Message(f"{name}-out-of-range", sentence, setting=Setting(name), **facts))

    if not (isinstance(top, int) and top >= 1):
        refuse("top", "{setting} takes a number of places from 1 up.")
    if odds not in get_args(Odds):
        refuse("odds", "{setting} takes {choices:or}.", choices=get_args(Odds))
    if not (scenarios is None or (isinstance(scenarios, int) and 1 <= scenarios <= MAX_SCENARIOS)):
        sentence = "{setting} takes a whole number from 1 to {limit:,}."
        refuse("scenarios", sentence, limit=MAX_SCENARIOS)
    if not (isinstance(seed, int) and seed >= 0):
        refuse("seed", "{setting} takes a whole number from 0 up.")
    if not (isfinite(budget) and budget > 0):
        refuse("budget", "{setting} takes a number of seconds above 0.")
    if problems:
        raise UsageError(problems)


def _prospects(prover: Prover, asked: int | None) -> tuple[list[Prospect], bool]:
    """Everybody's, in the order of the participants; and whether there was time for the needs."""
    race, clock = prover.race, prover.clock
    focus = None if asked is None else race.contenders.get(asked)
    scores = race.position.scores[race.rows].tolist()
    order = sorted(range(len(scores)), key=lambda own: (own != focus, -scores[own]))
    everybody = [(own, None) for own in order]
    # Quick proofs come before everything else; only hard ones make way for the needs.
    clock.share = _LAST_PROOFS
    prover.settle(everybody, passes=2)
    clock.share = _FIRST_PROOFS
    prover.settle(everybody)
    clock.share = _NEEDS
    wanted = _leaders(prover) if asked is None else [] if focus is None else [focus]
    cases = _cases(prover, wanted, thorough=asked is not None)
    moving, in_time = list[Influence](), not (wanted and clock.expired)
    if focus is not None and prover.verdict(focus).status in ("possible", "undecided"):
        clock.share = _INFLUENCES
        moving, complete = influences(prover, focus)
        in_time &= complete
    clock.share = _LAST_PROOFS
    prover.settle(everybody)
    players = [_prospect(prover, row, cases) for row in range(len(race.position.scores))]
    if asked is not None:
        players[asked] = players[asked]._replace(influences=tuple(moving))
    return players, in_time


def _leaders(prover: Prover) -> list[int]:
    """The likeliest of those for whom something is still at stake."""
    at_stake = ("possible", "certain") if prover.race.bearing else ()
    verdicts = enumerate(map(prover.verdict, range(len(prover.race.rows))))
    live = [own for own, each in verdicts if each.status in at_stake and not each.outright]
    live.sort(key=lambda own: prover.tally.chances(own) or (0, 0), reverse=True)
    return live[:LEADING_CONTENDERS]


def _cases(prover: Prover, contenders: list[int], thorough: bool) -> dict[int, tuple[Case, ...]]:
    cases: dict[int, tuple[Case, ...]] = {}
    for own in contenders:
        if prover.clock.expired and not thorough:
            break
        ways = own_results(prover, own)
        prover.settle([(own, given) for _, given in ways], passes=3 if thorough else 2, quiet=True)
        cases[own] = tuple(case(prover, own, *way, THOROUGH if thorough else BRIEF) for way in ways)
        prover.clock.report("needs", len(cases), len(contenders))
    return cases


def _prospect(prover: Prover, row: int, cases: dict[int, tuple[Case, ...]]) -> Prospect:
    race, position = prover.race, prover.race.position
    who = position.event.participants[row]
    points = Fraction(int(position.scores[row]), position.now.sheet.unit)
    out = Prospect(who.number, who.name, points, "impossible", False, 0.0, 0.0, None, None)
    if (own := race.contenders.get(row)) is None:
        return out
    verdict, fixture = prover.verdict(own), race.next_fixtures[own]
    chance, outright = prover.tally.chances(own) or (0.0, 0.0)
    return out._replace(
        status=verdict.status,
        outright=verdict.outright,
        chance=chance,
        chance_outright=outright,
        reaches_if=verdict.reaches.outcomes if verdict.reaches else None,
        misses_if=verdict.misses.outcomes if verdict.misses else None,
        next_game=race.scenarios.fixtures[fixture].pairing if fixture >= 0 else None,
        cases=cases.get(own, ()) if verdict.status != "impossible" else (),
    )


def _standing(each: Prospect) -> tuple[object, ...]:
    group = _STATUSES.index(each.status)
    return group, -each.chance, -each.chance_outright, -each.points, each.number


def _notes(race: Race, players: list[Prospect], needs_ratings: bool) -> Iterable[Note]:
    event = race.position.event
    if not race.position.fixtures:
        remedy = Remedy("{} takes back the last round.", Setting("reopen", True))
        yield Note("nothing-open", "No game is open, so the places are settled.", remedy=remedy)
    if undecided := [each.name for each in players if each.status == "undecided"]:
        sentence = "Time ran out before {names} could be decided."
        yield Note("undecided", sentence, True, remedy=_MORE_TIME, names=undecided)
    unrated = {row for row, each in enumerate(event.participants) if not each.rating}
    even = sum(not unrated.isdisjoint(each.game.rows) for each in race.scenarios.fixtures)
    if needs_ratings and even:
        sentence = (
            "For want of a rating, {teams:?{games:# match|# matches}|{games:# game|# games}} "
            "had equal odds."
        )
        remedy = Remedy("See {} and {}.", "ratings", "unrated")
        yield Note("odds-unrated", sentence, remedy=remedy, teams=bool(event.teams), games=even)


def _excluded(event: Tournament) -> Iterable[Note]:
    if out := [event.participant(n).name for n, why in event.unranked if why == "excluded"]:
        sentence = "{names} {names:is|are} excluded, and so out of the race whatever the results."
        yield Note("excluded", sentence, names=out)
