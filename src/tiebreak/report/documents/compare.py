"""A comparison as a document and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tiebreak.analysis.compare import Comparison
from tiebreak.analysis.compare.moves import ChangedTerm, Move, Variant
from tiebreak.analysis.compare.sensitive import SensitiveResult, Shift
from tiebreak.analysis.compare.variants import written_list
from tiebreak.analysis.explain.working import Term
from tiebreak.engine.standings import Standings
from tiebreak.model.words import counted, figure, listed, ordinal, top_places
from tiebreak.report.document import (
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Slopes,
    Table,
    Value,
    cell,
)
from tiebreak.report.documents import standings
from tiebreak.report.documents.working import term_data
from tiebreak.report.json_data import Data, notes_data

FEWEST_CAUSES, MOST_CAUSES, MOST_TERMS, MOST_SLOPES = 2, 6, 2, 15
MOST_IN_JSON = 200  # moves of one variant that get a cause, which takes four workings


def document(comparison: Comparison, flat: bool = False) -> Document:
    """The verdict, the ranks side by side and the causes. With `flat`, every row and variant."""
    first = comparison.variants[0].table
    blocks: list[Block] = []
    if comparison.sensitive is not None:
        blocks += _sensitive(first, comparison.sensitive, comparison.top)
    if len(comparison.variants) > 1:
        blocks += _variants(comparison, flat)
    title = standings.title(first, "comparison")
    return Document(title, standings.facts(first), blocks, comparison.notes, first.event)


def _alike(variants: Sequence[Variant]) -> list[list[Variant]]:
    """The variants that give the same ranks, together."""
    groups: dict[bytes, list[Variant]] = {}
    for variant in variants:
        groups.setdefault(variant.table.calculation.ranks.astype(int).tobytes(), []).append(variant)
    return list(groups.values())


def _winners(table: Standings) -> str:
    return listed((row.name for row in table if row.rank == 1), most=3)


def _variants(comparison: Comparison, flat: bool) -> Iterator[Block]:
    variants, top = comparison.variants, comparison.top
    groups = _alike(variants)
    yield Paragraph(_verdict(comparison), lead=True)
    same_list = len({written_list(variant.table) for variant in variants}) == 1
    headings = ["Order", "Rules", "Tie-breaks", "Moved", top_places(top).capitalize(), "Winner"]
    rows: list[list[Value]] = [
        [
            _letter(position),
            variant.table.rules,
            written_list(variant.table),
            len(variant.moves),
            Cell("changes", mark="wrong") if variant.top_changes else "same",
            _winners(variant.table),
        ]
        for position, group in enumerate(groups)
        for variant in group
    ]
    kept = [n for n in range(len(headings)) if n != 2 or not same_list]
    yield Table([Heading(headings[n], n == 3) for n in kept], [[r[n] for n in kept] for r in rows])
    distinct = [(_letter(n), group[0]) for n, group in enumerate(groups)]
    if flat:
        yield _side_by_side([(each.label, each) for each in variants], len(variants[0].table))
    elif len(groups) > 1:
        yield Section(f"Ranks in each order: {top_places(top)}, and whoever moves")
        yield _side_by_side(distinct, top)
        yield _slopes(distinct, top)
    for letter, variant in distinct[1:]:
        yield Section(f"From A ({variants[0].label}) to {letter} ({variant.label})")
        yield Items(list(_causes(variant, top)))


def _letter(position: int) -> str:
    return chr(ord("A") + position % 26) * (position // 26 + 1)


def _verdict(comparison: Comparison) -> str:
    first, *others = comparison.variants
    places = top_places(comparison.top)
    upsets = [variant for variant in others if variant.winner_changes]
    if upsets:
        by_winner: dict[str, list[str]] = {}
        for variant in upsets:
            by_winner.setdefault(_winners(variant.table), []).append(variant.label)
        rest = "; ".join(f"{who} under {listed(labels, 4)}" for who, labels in by_winner.items())
        return f"The winner changes: {_winners(first.table)} under {first.label}, but {rest}."
    stays = f"First place stays with {_winners(first.table)}"
    if shaken := [variant.label for variant in others if variant.top_changes]:
        return f"{stays}, but {places} changes under {listed(shaken, 4)}."
    moved = {move.number for variant in others for move in variant.moves}
    if not moved:
        return f"Nobody moves: all {len(comparison.variants)} rankings give the same order."
    also = f", and the rest of {places} stays too" * (comparison.top > 1)
    return f"{stays}{also}. Further down, {counted(len(moved), first.table.event.noun)} can move."


def _side_by_side(columns: Sequence[tuple[str, Variant]], top: int) -> Table:
    first = columns[0][1].table
    headings = [Heading("No.", True, "Start number"), Heading("Name")]
    headings += [standings.points_heading(first)]
    headings += [Heading(label, True, variant.label) for label, variant in columns]
    rows: list[list[Value]] = []
    for row in first:
        ranks = [variant.table.row(row.number).rank for _, variant in columns]
        if row.rank <= top or len(set(ranks)) > 1:
            cells = [
                cell(rank, "" if rank == row.rank else "up" if rank < row.rank else "down")
                for rank in ranks
            ]
            rows.append([row.number, row.name, cell(row.points), *cells])
    return Table(headings, rows, main=True)


def _slopes(columns: Sequence[tuple[str, Variant]], top: int) -> Slopes:
    first = columns[0][1].table
    lines = [
        (row.name, [variant.table.row(row.number).rank for _, variant in columns])
        for row in first[: max(top, MOST_SLOPES)][: 2 * MOST_SLOPES]
    ]
    return Slopes([variant.label for _, variant in columns], lines, "The leaders' places")


def _causes(variant: Variant, top: int) -> Iterator[str]:
    told: set[frozenset[int]] = set()
    named: set[int] = set()
    for move in variant.moves:
        matters = min(move.before, move.after) <= top
        if len(told) >= (MOST_CAUSES if matters else FEWEST_CAUSES):
            break
        if (pair := frozenset((move.number, move.rival))) not in told:
            told.add(pair)
            named |= pair
            yield _cause(move)
    if rest := sum(move.number not in named for move in variant.moves):
        which = "each move" if len(variant.moves) <= MOST_IN_JSON else f"the first {MOST_IN_JSON}"
        yield f"And {rest} more. The JSON gives the cause of {which}."


def _cause(move: Move) -> str:
    cause = move.cause
    opening = f"{move.name} goes from {ordinal(move.before)} to {ordinal(move.after)}."
    terms = [_changed(term) for term in cause.terms[:MOST_TERMS]]
    if more := len(cause.terms[MOST_TERMS:]):
        terms.append(f"{counted(more, 'smaller term')} changed too.")
    return " ".join([opening, f"Before: {cause.before}", f"Now: {cause.after}", *terms])


def _changed(change: ChangedTerm) -> str:
    term = change.after
    when = f"round {term.round}" if term.round else "game"
    against = f" against {term.opponent_name}" * bool(term.opponent_name)
    # The side with more to say holds the reason.
    why = term.cut or max(term.why, change.before.why, key=len)
    tense = "now" if why in (term.cut, term.why) else "before"
    return (
        f"For {change.name}, {when} ({term.result}{against}) {_counts(term)} where it "
        f"{_counts(change.before, past=True)} ({tense}: {why})."
    )


def _counts(term: Term, past: bool = False) -> str:
    if term.cut:
        return "was cut" if past else "is cut"
    amount = "nothing" if term.value is None else figure(term.value)
    return f"{'counted' if past else 'counts'} {amount}"


def _sensitive(table: Standings, results: Sequence[SensitiveResult], top: int) -> Iterator[Block]:
    event = table.event
    games = len(list(groupby(results, key=lambda found: found[:3])))
    if not games:
        yield Paragraph(f"No single result, entered differently, changes {top_places(top)}.", True)
        return
    yield Paragraph(
        f"{counted(games, 'result')} would change {top_places(top)} if entered differently. "
        f"Read {'that score sheet' if games == 1 else 'these score sheets'} again.",
        lead=True,
    )
    sides = ("First team", "Second team") if event.teams else ("White", "Black")
    headings = [Heading("Rd" if event.has_rounds else "Game", True, "Round")]
    headings += map(Heading, (*sides, "Entered", "If", "Then"))
    rows: list[list[Value]] = [
        [
            round,
            *(f"{event.participant(number).name} ({number})" for number in (white, black)),
            entered,
            " or ".join(found.result for found in alike),
            listed(map(_shifted, shifts)),
        ]
        for ((round, white, black, entered), shifts), alike in groupby(
            results, key=lambda found: (found[:4], found.shifts)
        )
    ]
    yield Table(headings, rows, main=True)


def _shifted(shift: Shift) -> str:
    return f"{shift.name} {ordinal(shift.after) if shift.after else 'out'}"


def data(comparison: Comparison) -> Data:
    """Every variant with its ranks and the cause of each move, and the sensitive results."""
    first, results = comparison.variants[0].table, comparison.sensitive
    return standings.settings_data(first) | {
        "notes": notes_data(comparison.notes),
        "top": comparison.top,
        "variants": [
            {
                "label": variant.label,
                "rules": variant.table.rules,
                "tiebreaks": list(variant.table.tiebreaks),
                "winner_changes": variant.winner_changes,
                "top_changes": variant.top_changes,
                "standings": [standings.row_data(row) for row in variant.table],
                "moves": [
                    _move_data(move, n < MOST_IN_JSON) for n, move in enumerate(variant.moves)
                ],
            }
            for variant in comparison.variants
        ],
        "sensitive": None if results is None else [_sensitive_data(each) for each in results],
    }


def _move_data(move: Move, with_cause: bool) -> Data:
    fields = {name: getattr(move, name) for name in ("number", "name", "before", "after", "rival")}
    if not with_cause:
        return fields | {"cause": None}
    terms = [
        term._asdict() | {"before": term_data(term.before), "after": term_data(term.after)}
        for term in move.cause.terms
    ]
    return fields | {"cause": move.cause._asdict() | {"terms": terms}}


def _sensitive_data(found: SensitiveResult) -> Data:
    return found._asdict() | {"shifts": [shift._asdict() for shift in found.shifts]}
