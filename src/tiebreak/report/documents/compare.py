"""A comparison as a document and as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from tiebreak.analysis.compare import Comparison
from tiebreak.analysis.compare.moves import ChangedTerm, Move, Variant
from tiebreak.analysis.compare.sensitive import SensitiveResult, Shift
from tiebreak.analysis.compare.variants import AS_PUBLISHED, written_list
from tiebreak.engine.calculation import Calculation
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Action, Command, Message, Phrase, Remedy, Setting
from tiebreak.model.tournament import Tournament
from tiebreak.model.trying import to_try
from tiebreak.model.words import listed, ordinal, top_places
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
MOST_SHIFTS = 8
MOST_IN_JSON = 200  # moves of one variant that get a cause, which takes four workings

_SIDE_BY_SIDE = "Ranks in each order: {top:first place|the top #}, and whoever moves"
_FROM_A = "From A ({first}) to {to} ({label})"
_NOTHING = Phrase("nothing")
_RANK = Command("standings")


def document(comparison: Comparison, flat: bool = False) -> Document:
    """The verdict, the ranks side by side and the causes. With `flat`, every row and variant."""
    first = comparison.variants[0].table
    blocks: list[Block] = []
    if comparison.sensitive is not None:
        blocks += _sensitive(first, comparison.sensitive, comparison.top, comparison.clubs)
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
            variant.table.rules + f" ({AS_PUBLISHED})" * (variant.label == AS_PUBLISHED),
            written_list(variant.table),
            len(variant.moves),
            Cell("changes", mark="wrong") if variant.top_changes else "same",
            _winners(variant.table),
        ]
        for position, group in enumerate(groups)
        for variant in group
    ]
    kept = [n for n in range(len(headings)) if n != 2 or not same_list]
    actions = [_to_rank_by(variant) for group in groups for variant in group]
    # The last is likelier than the first to differ from what is ranked by now.
    example = next((each[0].settings for each in reversed(actions) if each), None)
    how = "To rank by one, run {}, say with {} {}."
    if example and example[2:]:  # for teams, the score that ranks
        how = "To rank by one, run {}, say with {} {} {}."
    yield Table(
        [Heading(headings[n], n == 3) for n in kept],
        [[row[n] for n in kept] for row in rows],
        actions=actions,
        remedy=Remedy(how, _RANK, *example) if example else None,
    )
    distinct = [(_letter(n), group[0]) for n, group in enumerate(groups)]
    if flat:
        yield _side_by_side([(each.label, each) for each in variants], len(variants[0].table))
    elif len(groups) > 1:
        yield Section(Phrase(_SIDE_BY_SIDE, top=top).words())
        yield _side_by_side(distinct, top)
        yield _slopes([group[0] for group in groups], top)
    for letter, variant in distinct[1:]:
        title = Phrase(_FROM_A, first=variants[0].label, to=letter, label=variant.label)
        yield Section(title.words())
        yield Items(list(_causes(variant, top)))


def _to_rank_by(variant: Variant) -> list[Action]:
    """No list gives a ranking in which printed figures or places have a part."""
    table, plan = variant.table, variant.table.calculation.plan
    if table.event.following:
        plain = Calculation(plan.from_results())
        if (plain.ranks != table.calculation.ranks).any():
            return []
    return [Action("Rank by this", plan.settings, "standings")]


def _letter(position: int) -> str:
    return chr(ord("A") + position % 26) * (position // 26 + 1)


def _verdict(comparison: Comparison) -> Phrase:
    first, *others = comparison.variants
    facts = {"winners": _winners(first.table), "top": comparison.top}
    if upsets := [variant for variant in others if variant.winner_changes]:
        by_winner: dict[str, list[str]] = {}
        for variant in upsets:
            by_winner.setdefault(_winners(variant.table), []).append(variant.label)
        rest = "; ".join(
            Phrase("{winners} under {labels:4}", winners=who, labels=labels).words()
            for who, labels in by_winner.items()
        )
        sentence = (
            "The winner changes: {winners} {published:?as published|under {label}}, but {rest}."
        )
        published = first.label == AS_PUBLISHED
        return Phrase(sentence, label=first.label, published=published, rest=rest, **facts)
    if shaken := [variant.label for variant in others if variant.top_changes]:
        sentence = "First place stays with {winners}, but the top {top} changes under {labels:4}."
        return Phrase(sentence, labels=shaken, **facts)
    if moved := len({move.number for variant in others for move in variant.moves}):
        sentence = (
            "First place stays with {winners}{top:|, and the rest of the top # stays too}. Further "
            "down, {teams:?{moved:# team|# teams}|{moved:# player|# players}} can move."
        )
        return Phrase(sentence, moved=moved, teams=bool(first.table.event.teams), **facts)
    sentence = "Nobody moves: all {count} rankings give the same order."
    return Phrase(sentence, count=len(comparison.variants))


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


def _slopes(variants: Sequence[Variant], top: int) -> Slopes:
    leaders = variants[0].table[: max(top, MOST_SLOPES)][: 2 * MOST_SLOPES]
    lines = [(row.name, [each.table.row(row.number).rank for each in variants]) for row in leaders]
    return Slopes([each.label for each in variants], lines, "The leaders' places")


def _causes(variant: Variant, top: int) -> Iterator[Phrase]:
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
        how = "{} gives the cause of {all:?each move|the first {most}}."
        yield Message(
            "more-moves",
            "And {rest} more.",
            remedy=Remedy(how, Setting("format", "json")),
            rest=rest,
            all=len(variant.moves) <= MOST_IN_JSON,
            most=MOST_IN_JSON,
        )


def _cause(move: Move) -> Phrase:
    return Phrase(
        "{name} goes from {old} to {new}. Before: {before} Now: {after}{terms:? {terms}|}"
        "{more:? {more:# smaller term|# smaller terms} changed too.|}",
        name=move.name,
        old=ordinal(move.before),
        new=ordinal(move.after),
        before=move.cause.before,
        after=move.cause.after,
        terms=" ".join(_changed(term).words() for term in move.cause.terms[:MOST_TERMS]),
        more=len(move.cause.terms[MOST_TERMS:]),
    )


def _changed(change: ChangedTerm) -> Phrase:
    old, new = change.before, change.after
    # The side with more to say holds the reason.
    why = new.cut or max(new.why, old.why, key=len)
    return Phrase(
        "For {name}, {round:?round {round}|game} ({result}{opponent:? against {opponent}|}) "
        "{is_cut:?is cut|counts {new}} where it {was_cut:?was cut|counted {old}} "
        "({now:?now|before}: {why}).",
        name=change.name,
        round=new.round,
        result=new.result,
        opponent=new.opponent_name,
        is_cut=bool(new.cut),
        new=_NOTHING if new.value is None else Fraction(new.value),
        was_cut=bool(old.cut),
        old=_NOTHING if old.value is None else Fraction(old.value),
        now=why in (new.cut, new.why),
        why=why,
    )


def _sensitive(
    table: Standings, results: Sequence[SensitiveResult], top: int, clubs: int | None
) -> Iterator[Block]:
    event = table.event
    games = len({(*found[:3], found.board) for found in results})
    sentence = (
        "{games:# result|# results} would change {top:first place|the top #}"
        "{clubs:? of the clubs|} if entered differently. "
        "Read {games:that score sheet|these score sheets} again."
        if games
        else "No single result, entered differently, changes {top:first place|the top #}"
        "{clubs:? of the clubs|}."
    )
    yield Paragraph(Phrase(sentence, games=games, top=top, clubs=clubs), lead=True)
    if not games:
        return
    sides = ("First team", "Second team") if event.teams else ("White", "Black")
    headings = [Heading("Rd" if event.has_rounds else "Game", True, "Round")]
    by_board = any(found.board for found in results)
    headings += map(Heading, (*sides, *["Board"] * by_board, "Entered", "If", "Then"))
    view = [Setting("clubs", clubs)] if clubs else []
    lines = [
        (key, list(alike))
        for key, alike in groupby(
            results, key=lambda found: (found[:3], *_entered(found), found.shifts, found.unlisted)
        )
    ]
    rows: list[list[Value]] = [
        [
            round,
            *(f"{event.participant(number).name} ({number})" for number in (white, black)),
            *[board] * by_board,
            entered,
            " or ".join(map(_other_result, alike)),
            listed([*map(_shifted, shifts), *[""] * more], min(len(shifts), MOST_SHIFTS)),
        ]
        for ((round, white, black), board, entered, shifts, more), alike in lines
    ]
    actions = [[_to_try(event, found, view) for found in alike] for _, alike in lines]
    remedy = Remedy("To try one, run {}, say with {}.", _RANK, *actions[0][0].settings)
    yield Table(headings, rows, main=True, actions=actions, remedy=remedy)


def _other_result(found: SensitiveResult) -> str:
    return found.on_board[1] if found.board else found.result


def _to_try(event: Tournament, found: SensitiveResult, view: Sequence[Setting]) -> Action:
    game = ":".join(str(part) for part in (*found[:3], found.board) if part)
    result = _other_result(found)
    label = Phrase("Try {result}", result=result.replace("1/2", "½")).words()
    return Action(label, (to_try(event, f"{game}={result}"), *view), "standings")


def _entered(found: SensitiveResult) -> tuple[str, str]:
    """The board, if one game of a match is meant, and the result as it stands."""
    if not found.board:
        return "", found.entered
    return ": ".join(filter(None, (str(found.board), " v ".join(found.players)))), found.on_board[0]


def _shifted(shift: Shift) -> str:
    return f"{shift.name} {ordinal(shift.after) if shift.after else 'out'}"


def data(comparison: Comparison) -> Data:
    """Every variant with its ranks and the cause of each move, and the sensitive results."""
    first, results = comparison.variants[0].table, comparison.sensitive
    return standings.settings_data(first) | {
        "notes": notes_data(comparison.notes),
        "top": comparison.top,
        "clubs": comparison.clubs,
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
    rest = {"unlisted": found.unlisted, "board": found.board, "players": list(found.players)}
    return found._asdict() | {"shifts": [shift._asdict() for shift in found.shifts]} | rest
