"""Which rankings to set side by side."""

from collections.abc import Sequence
from dataclasses import replace

from tiebreak.analysis.published import as_published
from tiebreak.engine.column import Column
from tiebreak.engine.given import Given, computed, wrong_in
from tiebreak.engine.plan import Plan, make_plan
from tiebreak.engine.registry import lookup
from tiebreak.engine.standings import Standings, ranked
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.defaults import choose_rules
from tiebreak.rules.rulebooks import EDITIONS, rulebook
from tiebreak.rules.settings import Ranking

MAX_VARIANTS = 60
AS_PUBLISHED = "as published"
_EVERYWHERE = (*(b.name for b in EDITIONS), "real-points", "unplayed-as-draws", "draw-against-self")
_ALSO = {
    "swiss": ("us-chess", "papi", "lichess", "chesspairing"),
    "round-robin": ("forfeit-dummy", "us-chess", "chesspairing"),
    "keizer": ("chesspairing",),
    "team swiss": ("olympiad",),
    "team round-robin": ("forfeit-dummy",),
}


def rank_variants(
    event: Tournament, lists: Sequence[str], books: Sequence[str], asked: Ranking, widen: bool
) -> tuple[list[tuple[str, Standings]], tuple[Note, ...]]:
    """Each ranking with its label, and all their notes. With `widen`, one alone is not enough."""
    named: list[str | None] = [*dict.fromkeys(rulebook(book).name for book in books)]
    given: list[str | None] = [*dict.fromkeys(lists)]
    if len(named) * len(given) > MAX_VARIANTS or len(given) > MAX_VARIANTS:
        sentence = "Compare at most {limit} rankings. Give fewer lists or rulebooks."
        raise UsageError(Message("too-many-rankings", sentence, limit=MAX_VARIANTS))
    alone = widen and len(named) < 2 and len(given) < 2
    asked_of_event = replace(asked, tiebreaks=lists or None, rules=named[0] if named else None)
    event = as_published(event, asked_of_event)
    if alone and named and named[0] != choose_rules(event, None)[0].name:
        named.insert(0, None)
    tables = [
        ranked(event, replace(asked, tiebreaks=tiebreaks, rules=book))
        for book in named or [None]
        for tiebreaks in given or [None]
    ]
    notes = [note for table in tables for note in table.notes]
    if alone and len(tables) == 1:
        others, refusals = _under_other_rules(tables[0], bool(given), asked)
        tables += others
        notes += refusals
    by_list, by_rules = len(given) > 1, len({table.rules for table in tables}) > 1
    labels = [
        " ".join([*[table.rules] * (by_rules or not by_list), *[written_list(table)] * by_list])
        for table in tables
    ]
    if event.following and (labels[0] in labels[1:] or _is_held(tables[0])):
        labels[0] = AS_PUBLISHED
    elif labels[0] in labels[1:]:
        labels[0] = "the file's own rules"
    return list(zip(labels, tables, strict=True)), tuple(dict.fromkeys(notes))


def written_list(table: Standings) -> str:
    """The list as it could be typed again."""
    order = table.calculation.order
    return " ".join(column.key for column in order[order[0].is_points :]) or "PTS"


def _is_held(table: Standings) -> bool:
    """Whether printed figures that the results do not give have a part in the ranking."""
    return any(map(wrong_in, table.calculation.order))


def _with_what_is_given(plan: Plan, first: Standings, unrated: int | None) -> Plan:
    """A published order and a column of unknown formula stand under any rules."""
    if not first.event.following:
        return plan
    others = (column for column in plan.order if computed(column))
    order = []
    for column in first.calculation.order:
        other = next(others) if computed(column) else column
        if isinstance(column, Given) and column.computed:
            if column.source == "printed" or column.is_points:
                other = other if column.wrong else column  # no rulebook changes these
            else:
                other = Given(other)
                other.scope = column.scope
        order.append(other)
    beside = {}
    for column in filter(None, map(computed, first.calculation.plan.beside)):
        other = Column(lookup(column.tiebreak.code.partition("@")[0]), plan.rules, unrated)
        beside[other.key] = other
    keys = {column.key for column in order}
    kept = tuple(column for key, column in beside.items() if key not in keys)
    return plan._replace(order=tuple(order), beside=kept)


def _under_other_rules(
    first: Standings, list_given: bool, asked: Ranking
) -> tuple[list[Standings], list[Note]]:
    """The list stays as it is, so that only the rules can move anybody."""
    kind = "team " * bool(first.event.teams) + first.system
    codes = first.calculation.codes
    tables, notes = [], []
    if not list_given:
        codes = [code.partition("@")[0] for code in codes]
    elif fixed := [code for code in codes if "@" in code]:
        sentence = "The rulebook of {codes} is fixed by its code, so it is not varied."
        notes.append(Note("rules-fixed", sentence, True, codes=fixed))
    # A file may name another rulebook for a column than the one its date implies.
    own = first.rules if codes == first.calculation.codes else None
    own = None if _is_held(first) else own
    for name in (*_EVERYWHERE, *_ALSO.get(kind, ())):
        if name != own:
            try:
                plan = make_plan(first.event, replace(asked, tiebreaks=codes, rules=name))
                tables.append(Standings(_with_what_is_given(plan, first, asked.unrated)))
            except MissingFactError as error:
                sentence = "{rules} is left out: {why}"
                notes.append(Note("rules-left-out", sentence, rules=name, why=error.messages[0]))
    return tables, notes
