"""Which tie-breaks suit an event, found by playing out many like it."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from tiebreak.analysis.advise.findings import Advice, Trial, rate
from tiebreak.analysis.advise.measuring import Study, measured
from tiebreak.analysis.advise.model import Field, Model, check, ratings_of, schedule_of
from tiebreak.analysis.parallel import in_processes
from tiebreak.engine.arrays import Floats
from tiebreak.engine.plan import Plan
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.rulebooks import EDITIONS, USUAL_LISTS
from tiebreak.rules.settings import Ranking, Tiebreaks

MOST_EVENTS, MOST_LISTS = 1_000_000, 20
_WORTH_PROCESSES = 100_000  # results in all; fewer are done before the processes have started
_OTHER_LISTS = {
    "swiss": ("DE BH/C1 BH SB", "PS BH/C1 SB", "SB BH/C1 DE", "ARO/C1 BH/C1", "WON BH/C1 SB"),
    "round-robin": ("DE SB WON KS", "WON SB DE KS", "KS SB DE WON", "BWG SB DE WON"),
}


def advise(
    field: Field = None,
    tiebreaks: str | Iterable[Tiebreaks] | None = None,
    *,
    players: int | None = None,
    rounds: int | None = None,
    system: str | None = None,
    rules: str | None = None,
    top: int = 3,
    draws: float = 0.2,
    forfeits: float = 0.02,
    withdrawals: float = 0.05,
    spread: float = 200,
    rating_error: float = 100,
    lots: str | int | None = None,
    events: int = 2000,
    seed: int = 0,
    cores: int | None = 1,
    progress: Callable[[str, int, int], None] | None = None,
) -> Advice:
    """Play out `events` tournaments, and measure each list of `tiebreaks` on the same ones.

    The `field` is a tournament or a list of ratings; without one, give `players`. With more `cores`
    than one (None for all), a script must call this under `if __name__ == "__main__"`.
    """
    ratings, notes = ratings_of(field, players, spread)
    kind, rounds, guesses = schedule_of(field, len(ratings), rounds, system)
    for name, share in (("draws", draws), ("forfeits", forfeits), ("withdrawals", withdrawals)):
        check(name, share, 0, 1, whole=False)
    check("rating_error", rating_error, 0, 1000, whole=False)
    check("top", top, 1, len(ratings))
    check("events", events, 1, MOST_EVENTS)
    lists = [tiebreaks] if isinstance(tiebreaks, str) else [*(tiebreaks or ())]
    if len(lists) > MOST_LISTS:
        sentence = "At most {most} lists can be tried at once. Give fewer."
        raise UsageError(Message("too-many-lists", sentence, most=MOST_LISTS))
    rankings = tuple(
        Ranking(tiebreaks=each, rules=rules or EDITIONS[0].name, lots=lots)
        for each in lists or (USUAL_LISTS[kind], *_OTHER_LISTS[kind])
    )
    model = Model(tuple(ratings), rounds, kind, draws, forfeits, withdrawals, rating_error)
    study = Study(model, rankings, top, seed, events)
    plans, batches = study.plans(), study.batches()
    # Another process would not know a criterion that a program has added.
    built_in = all(each.criterion.rises_with.built_in for plan in plans for each in plan.order)
    if not built_in or events * rounds * len(ratings) < _WORTH_PROCESSES:
        cores = 1
    on_points: Floats = np.zeros(1)
    totals: Floats = np.zeros(1)
    done = in_processes(partial(measured, study), batches, cores)
    for batch, (tied, by_list) in zip(batches, done, strict=True):
        on_points, totals = on_points + tied, totals + by_list
        if progress:
            progress("events", batch.stop, events)
    trials = tuple(
        Trial(_codes(plan), *map(rate, own)) for plan, own in zip(plans, totals, strict=True)
    )
    notes += [*guesses, *(_barred(plans) if kind == "round-robin" else ())]
    event = field if isinstance(field, Tournament) else None
    book = plans[0].rules.name
    return Advice(model, book, top, events, seed, rate(on_points), trials, tuple(notes), event)


def _codes(plan: Plan) -> tuple[str, ...]:
    return tuple(column.tiebreak.code for column in plan.columns) or ("PTS",)


def _barred(plans: Iterable[Plan]) -> list[Note]:
    codes = {c.tiebreak.code for plan in plans for c in plan.order if c.criterion.swiss_only}
    sentence = "FIDE does not allow {codes} in a round robin."
    return [Note("not-for-round-robins", sentence, codes=sorted(codes))] if codes else []
