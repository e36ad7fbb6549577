"""Direct encounter (Art. 6), and drawing lots: both order those who are still level."""

from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from functools import partial
from math import lcm
from unicodedata import normalize

import numpy as np

from tiebreak.engine.arrays import Ints, Mask, first_scenario
from tiebreak.engine.dependence import MUTUAL_RESULTS
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Lineup, Step, anyone, refine, sizes
from tiebreak.engine.registry import also_called, define
from tiebreak.engine.terms import Terms
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase

GAMES_AMONG_THEM = "games among them"
_TITLES = {"MP": "matches among them in match points", "GP": "matches among them in game points"}


@define(
    "DE",
    "Direct encounter",
    article="6",
    type="A",
    splits=True,
    options="PS",
    printed_as=("EDE",),
    rises_with=MUTUAL_RESULTS._replace(by_article_6=True),
)
@also_called("direct-encounter", "head-to-head")
def direct_encounter(grid: Grid, ahead: Ints, active: Mask) -> Generator[Step, None, Ints]:
    """The results of the games among those who are still level.

    Rewards beating your rivals. For round robins, as what feels fair: it finds the stronger player
    no more often than lots. In a Swiss they have seldom all met.
    """
    while active.any():
        step = _article_6(grid, ahead, active)
        yield step
        # Those whom a split leaves level are a new group, to which the article applies afresh.
        active = anyone(ahead, step.after != ahead) & (sizes(step.after) > 1)
        ahead = step.after
    return ahead


def _article_6(grid: Grid, ahead: Ints, active: Mask) -> Step:
    """Order each group once by its separate standings: the games among its members (6.1)."""
    games = against_rivals(grid, ahead, active) & grid.met
    terms, shares, whole = _averaged_by_rival(grid, games)
    score = terms.sum()
    rivals_met = (games * shares).sum(axis=0, dtype=np.int64) // whole
    missing_games = sizes(ahead) - 1 - rivals_met
    best_possible = score + missing_games * (grid.scale.win * whole)

    # 6.2: if they have all met each other, the separate standings order them.
    not_all_met = active & anyone(ahead, missing_games > 0)
    after = refine(ahead, score, active & ~not_all_met)

    # 6.3: otherwise one who is alone at the top, whatever the missing games would give, is first.
    # The same goes for second place, and so on. The others stay level.
    if (some_met := not_all_met & anyone(ahead, games.any(axis=0))).any():
        table = Lineup(after, score, some_met)
        out_of_reach = table.above_all_below(best_possible)
        after = table.parted_below(table.from_the_top_while(out_of_reach))

    verdict = partial(_verdict, grid, ahead, after, terms, missing_games, best_possible)
    title = _TITLES[grid.score] if grid.sheet.event.teams else GAMES_AMONG_THEM
    return Step(title, active, ahead, after, terms, verdict, grid.score, averaged=whole > 1)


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


def _averaged_by_rival(grid: Grid, games: Mask) -> tuple[Terms, Ints, int]:
    """6.1.2: the points of `games`, of which several against one rival give their mean.

    To stay in whole numbers, each rival is worth `whole` shares, which their games divide.
    """
    meetings = _meetings(grid)
    whole = lcm(*np.flatnonzero(np.bincount(meetings.ravel())).tolist())
    if whole * grid.scale.win * grid.sheet.size * games[0].size >= 2**62:
        sentence = "Too many repeated games to average for direct encounter. Leave out DE."
        raise InputError(Message("too-many-meetings", sentence))
    shares = whole // meetings if whole > 1 else meetings

    def why(slot: int, row: int) -> str:
        times = first_scenario(meetings, slot, row)
        points = grid.written(grid.points, slot, row)
        return "against somebody who is level" + f": {points} / {times} meetings" * (times > 1)

    terms = Terms(grid.points * shares, unit=grid.unit * whole, counted=games, why=why)
    return terms, shares, whole


def _verdict(
    grid: Grid, ahead: Ints, after: Ints, terms: Terms, missing: Ints, best: Ints, row: int
) -> Phrase:
    """What the separate standings did to one row's group, and why."""
    group = np.flatnonzero(ahead[:, 0] == ahead[row, 0])
    if not terms.counted[:, group].any():
        return _never_met(grid, group)
    totals = terms.sum()[:, 0]
    left = group[after[group, 0] == after[group, 0].max()]
    facts = {
        "level": len(group),
        "several": len(group) > 2,
        "placed": len(group) - len(left),
        "pairs": len(group) * (len(group) - 1) // 2,
        "gaps": int(missing[group, 0].sum()) // 2,
        "paired": bool((_paired(grid, group) & ~terms.counted[:, group]).any()),
    }
    if not facts["gaps"]:
        sentence = (
            "{placed:?the higher score goes first|{several:?each of the {level} who are "
            "level scored {each} against the others|each scored {each}}}"
        )
        return Phrase(sentence, each=Fraction(int(totals[row]), terms.unit), **facts)
    sentence = (
        "{gaps} of the {pairs} pairs {paired:?{gaps:has|have} no result that counts|did not meet}"
    )
    unmet = Phrase(sentence, **facts)
    if len(left) == 1 or row not in left:
        sentence = (
            "{unmet}, but no result of the missing games could change "
            "{everybody:?the order|{placed:who is first|the first # places}}"
        )
        return Phrase(sentence, unmet=unmet, everybody=len(left) == 1, **facts)
    leader = left[totals[left].argmax()]
    rival = max((each for each in left if each != leader), key=lambda each: best[each, 0])
    return Phrase(
        "{unmet}, {placed:?but no result of the missing games could change {placed:who is first|"
        "the first # places}; they could have changed the rest"
        "|and the missing games could have changed the order}: "
        "{leader} has {has}, and {rival} {unplayed:?could have reached|has} {could}",
        unmet=unmet,
        leader=grid.participant(leader).name,
        rival=grid.participant(rival).name,
        has=Fraction(int(totals[leader]), terms.unit),
        could=Fraction(int(best[rival, 0]), terms.unit),
        unplayed=int(missing[rival, 0]),
        **facts,
    )


def _paired(grid: Grid, group: Ints) -> Mask:
    return np.isin(grid.opponents[:, group], group)[:, :, None]


def _never_met(grid: Grid, group: Ints) -> Phrase:
    paired = _paired(grid, group)
    if (paired & grid.playing[:, group]).any():
        sentence = (
            "{several:?no {teams:?match|game} among the {level} who are level has been played out "
            "yet|their {teams:?match|game} is still being played}"
        )
    elif paired.any():
        sentence = (
            "{several:?none of the {level}|they never} met over the board, and a forfeit does not "
            "count in a Swiss"
        )
    else:
        sentence = "{several:?none of the {level} met each other|they never met}"
    teams = bool(grid.sheet.event.teams)
    return Phrase(sentence, level=len(group), several=len(group) > 2, teams=teams)


def by_totals(
    title: str, terms: Terms, ahead: Ints, active: Mask, lower_first: bool = False
) -> Step:
    """Order the active groups by the sum of `terms`."""
    totals = terms.sum()
    after = refine(ahead, -totals if lower_first else totals, active)

    def verdict(row: int) -> Phrase:
        group = np.flatnonzero(ahead[:, 0] == ahead[row, 0])
        sums = sorted({int(total) for total in totals[group, 0]}, reverse=not lower_first)
        exact = [Fraction(total, terms.unit) for total in sums]
        sentence = "{totals:each has {totals}|the {lower_first:?lower|higher} figure goes first}"
        return Phrase(sentence, totals=exact, lower_first=lower_first)

    return Step(title, active, ahead, after, terms, verdict, lower_first=lower_first)


def lots(seed: str) -> Callable[[Grid, Ints, Mask], Iterator[Step]]:
    """A draw that anyone can repeat: the first digits of SHA-256 of `seed:name` are the ticket."""
    from hashlib import sha256

    def draw(grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
        seen: dict[str, int] = {}
        tickets = []
        for each in grid.sheet.event.participants:
            seen[each.name] = namesakes = seen.get(each.name, 0) + 1
            text = f"{seed}:{each.name}" + f":{namesakes}" * (namesakes > 1)
            digest = sha256(normalize("NFC", text).encode(errors="replace")).hexdigest()
            tickets.append(int(digest[:12], 16))
        why = f"drawn from the seed {seed}; the lowest ticket goes first"
        terms = Terms(grid.own(np.array(tickets))[None, :, None], why=why).but(label="Ticket")
        yield by_totals("drawing of lots", terms, ahead, active, lower_first=True)

    return draw
