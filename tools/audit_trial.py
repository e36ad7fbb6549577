"""Audit seeded events, each published under a random rulebook and list with the labels removed.

Each event is audited as published, with one result corrupted, and with columns of random numbers.
"""

import io
import random
import re
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import product

import tiebreak
from tiebreak.engine.column import Column
from tiebreak.engine.plan import make_plan
from tiebreak.model.published import PublishedColumn, PublishedRow, PublishedTable
from tiebreak.model.words import figure
from tiebreak.rules.rulebooks import RULEBOOKS
from tiebreak.rules.settings import Ranking
from tools.make_team_trf import Format, make_team_trf
from tools.make_trf import make_trf
from tools.trials import run_trials

PLAYER_LISTS = """BH BH BH/C1 BH/C1 BH/C2 BH/M1 BH/P SB SB SB/C1 FB AOB DE DE WIN WON BPG BWG PS
PS/C1 KS REP ARO ARO/C1 TPR PTP APRO APPO MM OPPCUM KASHDAN BRAZIL SBH""".split()
TEAM_LISTS = """GPTS BH:MP BH:MP/C1 BH:GP EMMSB EMGSB/C1 EGMSB EGGSB SSSC EDE DE:MP BC BERLIN
USAT""".split()
# Values of these depend on who is level, and are printed in several ways.
BY_GROUP = ("DE", "EDE", "EDEBT", "EDEBB", "EDET", "EDEB", "TBR", "BBE")
RECURSIVE = ("RP", "ARPO", "RBH")  # searched only for a column that nothing else gives
GAMES = ("1-0", "1/2-1/2", "0-1")
FORFEITS = ("+/-", "-/+")
FAULTS = (
    "correct tables accused",
    "columns of zeros given a fit",
    "columns whose fits are not exactly those that reproduce them",
    "columns without the true rule",
    "random columns given a fit",
)
CHANGED, NAMED, AIM = "corruptions that change a cell", "games named", 0.9


def make_event(rng):
    """A Swiss or a round robin; one in eight is of teams, and some have unrated players."""
    seed, start = rng.randrange(10**9), date(rng.randint(2020, 2027), 6, 1)
    unplayed = rng.choice((0, 0.05, 0.1, 0.2))
    teams = rng.random() < 1 / 8
    system = rng.choice(("swiss",) * 6 + ("rr", "rr", "drr"))
    count = rng.randint(20, 30 if teams else 100) if system == "swiss" else rng.randint(6, 12)
    rounds = (count - 1 + count % 2) * (1 + (system == "drr"))
    rounds = rng.randint(5, 9) if system == "swiss" else rounds
    if teams:
        text = make_team_trf(count, rounds, seed, system, unplayed, start, Format())
    else:
        text = make_trf(count, rounds, seed, system, unplayed, start)
    event = tiebreak.read(io.BytesIO(text.encode()))
    if teams or rng.random() > 0.2:
        return event, None
    unrated = {each.number for each in rng.sample(event.participants, count // 5)}
    field = [replace(p, rating=None) if p.number in unrated else p for p in event.participants]
    return replace(event, participants=tuple(field)), rng.choice((1000, 1200, 1400, 1500))


def publish(standings, points=True):
    """As a program prints it: two decimals, and 0 for undefined."""
    rows = [
        PublishedRow(
            row.name,
            row.number,
            row.rank,
            Decimal(figure(row.points)) if points else None,
            tuple(Decimal(figure(value or 0)) for value in row.values.values()),
        )
        for row in standings
    ]
    labels = [PublishedColumn(f"TB{n + 1}") for n in range(len(standings.tiebreaks))]
    return PublishedTable(tuple(labels), tuple(rows))


def every_code(event):
    """The search that the documentation promises, written out apart from the audit's own."""
    unrated = 0 < sum(not each.rating for each in event.participants) < len(event.participants)
    offers = {
        "F": ["/F"],
        "L": ["/L+1", "/L-1", "/L+2", "/L-2"],
        "K": ["/K1", "/K2", "/K3", "/K4"],
        "P": ["/P"],
        "U": ["/U1000", "/U1400"] * unrated,
    }
    for each in tiebreak.criteria():
        options = each.criterion.options
        if each.code in (*BY_GROUP, *RECURSIVE) or (each.code == "PTS" and event.teams):
            continue
        scores = [":MP", ":GP"] if event.teams and "S" in options else [""]
        cuts = ["", *["/C1", "/C2"] * ("C" in options), *["/M1", "/M2"] * ("M" in options)]
        others = [["", *offer] for letter, offer in offers.items() if letter in options]
        yield from map("".join, product([each.code], scores, cuts, *others))


def every_value(event, codes):
    """Each code under each rulebook, computed one by one: nothing grouped and nothing screened."""
    grid = make_plan(event, Ranking(tiebreaks=())).grid()
    for each, book in product(map(tiebreak.lookup, codes), RULEBOOKS.values()):
        column = Column(each, book)
        try:
            column.check(grid.sheet)
            terms = column.terms(grid)
        except tiebreak.MissingFactError:
            continue
        if column.rules is book:  # a national criterion belongs to one rulebook
            yield (column.key, book.name), terms.reduce(), terms.reduction.method == "mean"


def reproduces(values, cells, fewest, average):
    """Equal, or rounded as printed. Only an average is rounded to a whole number."""
    for row, cell in enumerate(cells):
        below = values.bottom if isinstance(values.bottom, int) else int(values.bottom[row, 0])
        value = Fraction(int(values.top[row, 0]), below) if below else 0
        slack = Fraction(1, 2 * 10 ** max(decimals(cell), fewest)) if fewest or average else 0
        if abs(value - Fraction(cell)) > slack:
            return False
    return True


def decimals(cell):
    return -cell.as_tuple().exponent


def by_group(code):
    return re.split("[:/]", code)[0] in BY_GROUP


def check_fits(event, standings, table, found):
    """Yield a name for each thing counted. Those in `FAULTS` should never come up."""
    reported = {fit.code for each in found.columns for fit in each.fits if not by_group(fit.code)}
    candidates = list(every_value(event, {*every_code(event), *reported}))
    usual = set(every_code(event))
    rows = sorted(table.rows, key=lambda row: row.number)
    yield from ["correct tables accused"] * (not found.passed() or bool(found.corrections))
    for position, column in enumerate(standings.calculation.plan.columns):
        cells, fits = [row.values[position] for row in rows], found.columns[position].fits
        yield "columns"
        if not any(cells):
            yield "columns of zeros"
            yield from ["columns of zeros given a fit"] * bool(fits)
            continue
        fewest = min(max(map(decimals, cells)), 2)
        right = {fit for fit, v, average in candidates if reproduces(v, cells, fewest, average)}
        given = {tuple(fit) for fit in fits if not by_group(fit.code)}
        exact = {fit for fit in right if fit[0] in usual} <= given <= right
        yield from ["columns whose fits are not exactly those that reproduce them"] * (not exact)
        # A stand-in rating that the values do not pin down is as good as the true one.
        rules = {(re.sub(r"/U\d+", "", fit.code), fit.rules) for fit in fits}
        true = (column.key, column.rules.name)
        yield from ["columns without the true rule"] * (true not in rules)


def corrupt(rng, event):
    """Another result for one game, or for one board of a match; sometimes a forfeit."""
    games = [
        (round, each, entry)
        for each in event.participants
        for round, entry in enumerate(each.entries, 1)
        if entry.opponent
    ]
    while True:
        round, who, entry = rng.choice(games)
        result = rng.choice(FORFEITS if rng.random() < 0.15 else GAMES)
        if event.teams and result in GAMES:
            theirs = event.participant(entry.opponent).entry(round).boards
            boards = [f"{a}-{b}" for a, b in zip(entry.boards, theirs, strict=True)]
            boards = boards or rng.choices(GAMES, k=event.teams.boards)
            boards[rng.randrange(len(boards))] = result
            result = ",".join(boards)
        changed = event.with_result(round, who.number, entry.opponent, result)
        now = changed.participant(who.number).entry(round)
        if (now.result, now.game_points) != (entry.result, entry.game_points):
            return changed, (round, frozenset((who.number, entry.opponent)))


def check_corruption(rng, event, standings, options):
    changed, game = corrupt(rng, event)
    other = tiebreak.rank(changed, standings.tiebreaks, **options)
    for points, kind in ((True, "with points"), (False, "without points")):
        table = publish(standings, points)
        cells = [{row._replace(rank=0) for row in t.rows} for t in (table, publish(other, points))]
        if cells[0] != cells[1]:
            corrections = tiebreak.audit(changed, table).corrections
            named = {(each.round, frozenset(each.numbers)) for each in corrections}
            yield f"{CHANGED}, {kind}"
            yield from [f"{NAMED}, {kind}"] * (game in named)
            yield from [f"games named alone, {kind}"] * (named == {game})
            yield from [f"only other games named, {kind}"] * bool(named and game not in named)


def check_noise(rng, event, table):
    """Random half points over a real column's range, and random digits."""
    real = [float(row.values[0]) for row in table.rows]
    low, high = int(2 * min(real)), int(2 * max(real)) + 8
    rows = [
        row._replace(values=(Decimal(rng.randint(low, high)) / 2, Decimal(rng.randint(0, 9))))
        for row in table.rows
    ]
    noise = PublishedTable((PublishedColumn("TB1"), PublishedColumn("TB2")), tuple(rows))
    for column in tiebreak.audit(event, noise).columns:
        yield "random columns"
        yield from ["random columns given a fit"] * bool(column.fits)


def trial(seed):
    """The counts of one event."""
    rng = random.Random(seed)
    event, unrated = make_event(rng)
    options = {"rules": rng.choice(list(RULEBOOKS)), "unrated": unrated}
    pool = TEAM_LISTS if event.teams else PLAYER_LISTS
    codes = list(dict.fromkeys(rng.choices(pool, k=rng.randint(2, 5))))
    options["primary"] = "MP" if event.teams else None
    standings = tiebreak.rank(event, codes, **options)
    table = publish(standings)
    return Counter(
        [
            "events",
            *check_fits(event, standings, table, tiebreak.audit(event, table)),
            *check_corruption(rng, event, standings, options),
            *check_noise(rng, event, table),
        ]
    )


def main():
    """Run the command. The status is 1 on any fault, or if too few games are named."""

    def faults(counts):
        return [*(name for name in FAULTS if counts[name]), *missed(counts)]

    totals = run_trials("audit_trial", __doc__, trial, faults, always_shown=FAULTS)
    named, changed = (totals[f"{what}, with points"] for what in (NAMED, CHANGED))
    return int(any(totals[name] for name in FAULTS) or named < AIM * changed)


def missed(counts):
    """The ways of publishing in which a corrupted game went unnamed."""
    return [
        f"game not named, {kind}"
        for kind in ("with points", "without points")
        if counts[f"{NAMED}, {kind}"] < counts[f"{CHANGED}, {kind}"]
    ]


if __name__ == "__main__":
    sys.exit(main())
