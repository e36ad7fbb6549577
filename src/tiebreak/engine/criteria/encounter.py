"""Direct encounter (Art. 6), and drawing lots: both order those who are still level."""

from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from math import lcm
from unicodedata import normalize

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import (
    AVERAGED,
    Step,
    anyone,
    refine,
    run_starts,
    sizes,
    sorted_cells,
    starts,
)
from tiebreak.engine.registry import define
from tiebreak.engine.terms import Terms
from tiebreak.model.errors import InputError
from tiebreak.model.results import Result
from tiebreak.model.words import figure, listed


@define(
    "DE",
    "Direct encounter",
    article="6",
    type="A",
    splits=True,
    options="PS",
    aliases=("direct-encounter", "head-to-head"),
    printed_as=("EDE",),
)
def direct_encounter(grid: Grid, ahead: Ints, active: Mask) -> Generator[Step, None, Ints]:
    """The results of the games among those who are still level.

    Rewards beating your rivals. Best in round robins; in a Swiss they have often not met.
    """
    while active.any():
        step = _mini_table(grid, ahead, active)
        yield step
        # Whoever a split leaves level starts afresh, among themselves.
        active = anyone(ahead, step.after != ahead) & (sizes(step.after) > 1)
        ahead = step.after
    return ahead


def against_rivals(grid: Grid, ahead: Ints, active: Mask) -> Mask:
    """The rounds against somebody of one's own group."""
    rivals = grid.sheet.positions(grid.rows)[grid.opponents]
    rounds: Mask = (ahead[rivals] == ahead) & (rivals >= 0)[:, :, None] & active
    return rounds


def _meetings(grid: Grid) -> Ints:
    """For each round, how many games against that opponent count."""
    pairs = np.arange(grid.size) * (grid.sheet.size + 1) + grid.opponents + 1
    distinct, pair = np.unique(pairs[grid.opponents >= 0], return_inverse=True)
    if len(distinct) == len(pair):
        return np.ones((1, 1, 1), np.int8)
    met = grid.met
    games = np.zeros((len(distinct), met.shape[2]), np.int64)
    np.add.at(games, pair, met[grid.opponents >= 0])
    meetings = np.ones(met.shape, np.int64)
    meetings[grid.opponents >= 0] = np.maximum(games[pair], 1)
    return meetings


def _mini_table(grid: Grid, ahead: Ints, active: Mask) -> Step:
    games = against_rivals(grid, ahead, active) & grid.met
    meetings = _meetings(grid)
    # Several games of one pair give their mean (6.1.2), so a pairing is worth `whole` shares.
    whole = lcm(*np.flatnonzero(np.bincount(meetings.ravel())).tolist())
    if whole * grid.scale.win * grid.sheet.size * ahead.size >= 2**62:
        raise InputError("Too many repeated games to average for direct encounter. Leave out DE.")
    shares = whole // meetings if whole > 1 else meetings

    def why(slot: int, row: int) -> str:
        times = first_scenario(meetings, slot, row)
        points = grid.written(grid.points, slot, row)
        return "a game within the group" + f": {points} / {times} meetings" * (times > 1)

    terms = Terms(grid.points * shares, unit=grid.unit * whole, counted=games, why=why)
    totals = terms.sum()
    missing = sizes(ahead) - 1 - (games * shares).sum(axis=0) // whole
    gaps = active & anyone(ahead, missing > 0)
    after = refine(ahead, totals, active & ~gaps)
    best = totals + missing * (grid.scale.win * whole)
    if (tried := gaps & anyone(ahead, games.any(axis=0))).any():
        after = _place_from_the_top(after, totals, best, tried)
    score = {"MP": " in match points", "GP": " in game points"}[grid.score]
    title = "Games among them" if not grid.sheet.event.teams else f"Matches among them{score}"
    verdict = _verdict(grid, ahead, after, terms, missing, best)
    return Step(title, active, ahead, after, terms, verdict, AVERAGED * (whole > 1))


def _place_from_the_top(ahead: Ints, totals: Ints, best: Ints, active: Mask) -> Ints:
    """Art. 6.3: each in turn goes ahead if nobody behind could catch up in the missing games."""
    cells, groups, sums = sorted_cells(ahead, totals, active)
    reach = best.ravel()[cells]
    begins = starts(groups)
    first = run_starts(begins)
    # Sinking each later group below the one before keeps a running maximum inside its group.
    sunk = np.cumsum(begins) * int(max(reach.max(), sums.max()) - min(reach.min(), sums.min()) + 1)
    behind = np.maximum.accumulate((reach - sunk)[::-1])[::-1]
    safe = np.append((sums - sunk)[:-1] > behind[1:], True)
    failures = np.cumsum(~safe)
    placed = failures == (failures - ~safe)[first]
    # The rest stay together, right behind the last one placed.
    new_run = begins | np.append(False, placed[:-1])
    after = ahead.copy()
    after.ravel()[cells] += run_starts(new_run) - first
    return after


def _verdict(
    grid: Grid, ahead: Ints, after: Ints, terms: Terms, missing: Ints, best: Ints
) -> Callable[[int], str]:
    def verdict(row: int) -> str:
        group = np.flatnonzero(ahead[:, 0] == ahead[row, 0])
        totals = terms.sum()[:, 0]
        gaps = int(missing[group, 0].sum()) // 2
        if not terms.counted[:, group].any():
            return _never_met(grid, group)
        split = bool((after[group, 0] != ahead[row, 0]).any())
        if not gaps:
            each = figure(Fraction(int(totals[row]), terms.unit))
            if split:
                return "the results among them order them"
            if len(group) == 2:
                return f"each scored {each}"
            return f"each of the {len(group)} who are level scored {each} against the others"
        lack = "did not meet"
        if (_paired(grid, group) & ~terms.counted[:, group]).any():
            lack = f"{'has' if gaps == 1 else 'have'} no result that counts"
        unmet = f"{gaps} of the {len(group) * (len(group) - 1) // 2} pairs {lack}"
        left = group[after[group, 0] == after[group, 0].max()]
        placed = len(group) - len(left)
        safe = f"{unmet}, but no result of the missing games could change"
        if len(left) == 1:
            return f"{safe} the order"
        if placed:
            safe += " who is first" if placed == 1 else f" the first {placed} places"
        if row not in left:
            return safe
        opening = f"{safe}; nobody else" if placed else f"{unmet}, and nobody"
        leader = left[totals[left].argmax()]
        rival = max((each for each in left if each != leader), key=lambda each: best[each, 0])
        has, could = (Fraction(int(n), terms.unit) for n in (totals[leader], best[rival, 0]))
        return (
            f"{opening} is out of reach: {grid.participant(leader).name} has "
            f"{figure(has)}, and {grid.participant(rival).name} "
            + ("could have reached" if missing[rival, 0] else "has")
            + f" {figure(could)}"
        )

    return verdict


def _paired(grid: Grid, group: Ints) -> Mask:
    return np.isin(grid.opponents[:, group], group)[:, :, None]


def _never_met(grid: Grid, group: Ints) -> str:
    paired = _paired(grid, group)
    game = "match" if grid.sheet.event.teams else "game"
    if (paired & grid.between(Result.PLAYING)[:, group]).any():
        if len(group) == 2:
            return f"their {game} is still being played"
        return f"no {game} among the {len(group)} who are level has been played out yet"
    if paired.any():
        who = "they never" if len(group) == 2 else f"none of the {len(group)}"
        return f"{who} met over the board, and a forfeit does not count in a Swiss"
    return "they never met" if len(group) == 2 else f"none of the {len(group)} met each other"


def by_totals(
    title: str, terms: Terms, ahead: Ints, active: Mask, lower_first: bool = False
) -> Step:
    """Order the active groups by the sum of `terms`."""
    totals = terms.sum()
    after = refine(ahead, -totals if lower_first else totals, active)

    def verdict(row: int) -> str:
        group = np.flatnonzero(ahead[:, 0] == ahead[row, 0])
        sums = sorted({int(total) for total in totals[group, 0]}, reverse=not lower_first)
        written = listed(figure(Fraction(total, terms.unit)) for total in sums)
        return f"each has {written}" if len(sums) == 1 else f"they have {written}"

    return Step(title, active, ahead, after, terms, verdict, "lower is better" * lower_first)


def lots(seed: str) -> Callable[[Grid, Ints, Mask], Iterator[Step]]:
    """A draw that anyone can repeat: the first digits of SHA-256 of `seed:name` are the ticket."""
    from hashlib import sha256

    def draw(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
        seen: dict[str, int] = {}
        tickets = []
        for each in grid.sheet.event.participants:
            seen[each.name] = namesakes = seen.get(each.name, 0) + 1
            text = f"{seed}:{each.name}" + f":{namesakes}" * (namesakes > 1)
            tickets.append(
                int(sha256(normalize("NFC", text).encode(errors="replace")).hexdigest()[:12], 16)
            )
        why = f"drawn from the seed {seed}; the lowest ticket goes first"
        terms = Terms(grid.own(np.array(tickets))[None, :, None], why=why).but(label="Ticket")
        yield by_totals("Drawing of lots", terms, ahead, active, lower_first=True)

    return draw
