"""The columns of a published table, as the columns of a ranking."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np

from tiebreak.engine.column import Column
from tiebreak.engine.criterion import Criterion
from tiebreak.engine.given import Given, as_values, computed, of_figures, source_of
from tiebreak.engine.grid import Grid
from tiebreak.engine.printed_order import PrintedOrder
from tiebreak.engine.registry import lookup
from tiebreak.engine.sheet import Sheet
from tiebreak.model.following import Followed, Following
from tiebreak.model.messages import Action, Phrase, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.tournament import Participant

Readings = list[Column]  # the ways in which one column may have ranked, the likeliest first


def same_results(some: Sequence[Participant], others: Sequence[Participant]) -> bool:
    """Whether two states of a field have the same games, penalties and scores."""
    one, other = (
        [(each.number, each.entries, each.adjustments, each.score) for each in field]
        for field in (some, others)
    )
    return one == other


def is_current(following: Following, sheet: Sheet) -> bool:
    """Whether the table was printed for just these results."""
    return (
        following.round in (None, sheet.rounds)
        and following.primary in (None, sheet.primary)
        and same_results(following.results, sheet.event.participants)
    )


def followed(
    following: Following, grid: Grid, unrated: int | None
) -> tuple[list[Readings], list[Column]]:
    """The columns that rank, and the others. For other results, only those that are identified."""
    current = is_current(following, grid.sheet)
    ranking, beside = [], []
    for each in following.columns:
        if each.code:
            column = Column(lookup(each.code), grid.rules, unrated)
            readings = _identified(each, column, grid) if current else [column]
        elif current and each.cells:
            readings = [_carried(each, grid)]
        else:
            continue
        if each.ranks:
            ranking.append(readings)
        else:
            beside.append(readings[0])
    return ranking, beside


def held_to_places(
    following: Following, grid: Grid, columns: Sequence[Readings], lots: bool
) -> list[Column]:
    """The columns, with the printed order wherever they would give another."""
    if not (following.places and is_current(following, grid.sheet)):
        return [readings[0] for readings in columns]
    places = [following.places.get(number, 0) for number in grid.sheet.numbers.tolist()]
    order = PrintedOrder(grid, np.array(places))
    held = [column for readings in columns for column in order.then(readings)]
    return held if lots else [*held, *order.last()]


def _by_row(cells: Mapping[int, Fraction | None], grid: Grid) -> list[Fraction | None]:
    return list(map(cells.get, grid.sheet.numbers.tolist()))


def _identified(printed: Followed, column: Column, grid: Grid) -> Readings:
    """As computed, and as printed: a program may rank on rounded figures, or on wrong ones."""
    figures = _by_row(printed.cells, grid)
    righted = as_values(_by_row({**printed.cells, **printed.right}, grid))
    # A program may print scores for places, or places among everybody on the same points.
    if printed.recast or column.criterion.splitter:
        column = Given(column)
        column.shown, column.recast = righted, printed.recast
    if not printed.cells or (None in figures and not printed.right):
        return [column]
    if column.criterion.splitter:
        summary, name = column.tiebreak.summary, column.tiebreak.name
        about = Criterion(column.key, name, summary, lower_first=printed.lower_first)
        other = of_figures("printed", about, figures, grid.rules)
        other.computed, other.shown, other.recast = computed(column), righted, printed.recast
    else:
        other = Given(column)
        other.printed = as_values(figures)
    numbers = enumerate(grid.sheet.numbers.tolist())
    other.wrong = {row: printed.cells[n] for row, n in numbers if n in printed.right}
    if not other.wrong:
        return [column, other]
    # The places may have been settled on the right figures, and only the print be wrong.
    right = Given(column)
    right.wrong = other.wrong
    return [other, right]


def _carried(printed: Followed, grid: Grid) -> Column:
    summary = Phrase(
        "{meaning:?{meaning} |}The figures are as printed{games:?; their formula is unknown|}.",
        meaning=printed.meaning,
        games=bool(grid.sheet.rounds),
    )
    name = printed.name or printed.label
    about = Criterion(printed.label, name, summary.words(), lower_first=printed.lower_first)
    return of_figures("printed", about, _by_row(printed.cells, grid), grid.rules)


def following_notes(following: Following, grid: Grid, order: Sequence[Column]) -> Iterator[Note]:
    """What is followed, and what is only carried, kept or lost."""
    current = is_current(following, grid.sheet)
    yield from following.notes
    if following.has_games:
        yield _as_published(following, grid, order, current)
    unknown = [each for each in following.columns if each.ranks and not each.code]
    labels = [each.label for each in unknown if any(each.cells.values())]
    if not current:
        yield _not_current(labels)
    elif labels and following.has_games:
        sentence = (
            "No known formula gives {columns}, so {columns:it is|they are} carried as printed."
        )
        yield Note("column-as-printed", sentence, columns=labels)
    for position, column in enumerate(order):
        if source_of(column) == "order" and isinstance(column, Given) and column.scope is not None:
            rows = sorted(np.flatnonzero(column.scope >= 0).tolist(), key=column.scope.__getitem__)
            yield Note(
                "order-as-printed",
                "{on_points:?No column explains the published order of {names:4}"
                "|The published order goes against the points}. It is kept.",
                warning=not position,
                on_points=bool(position),
                names=[grid.participant(row).name for row in rows],
            )


def _not_current(labels: Sequence[str]) -> Note:
    return Note(
        "published-outdated",
        "The table was published for other results or another round, so its order "
        "{columns:?and {columns}, whose formula is unknown, |}could not follow.",
        warning=bool(labels),
        affects=Affects.LIST if labels else Affects.NOTHING,
        columns=list(labels),
    )


def _as_published(following: Following, grid: Grid, order: Sequence[Column], current: bool) -> Note:
    plain = [each for each in map(computed, order) if each]
    codes = [each.tiebreak.code for each in plain[plain[0].is_points :]]
    due = following.in_force
    remedy = Remedy("{} and {} choose others.", "tiebreaks", "rules")
    if due:
        bare = Setting("tiebreaks", " ".join(code.partition("@")[0] for code in codes))
        primary = [Setting("primary", following.primary)] * bool(following.primary)
        settings = bare, Setting("rules", due), *primary
        how = "To rank by them, give {} {} {}." if primary else "To rank by them, give {} {}."
        remedy = Remedy(how, *settings, actions=[Action("Rank by the rules in force", settings)])
    return Note(
        "as-published",
        "{current:?Ranked|Tie-breaks} as published{codes:?: {codes} under {rules}|}."
        "{due:? The rules in force are {due}{current:?, which would move "
        "{moved:?{moved:3}|nobody}|}.|}",
        remedy=remedy,
        codes=" ".join(codes) if following.has_tiebreaks else "",
        rules=grid.rules.name,
        due=due,
        current=current,
        moved=list(following.would_move),
    )
