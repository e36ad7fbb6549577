"""An explanation as a document and as JSON, and `explain`, whose result prints itself."""

from dataclasses import replace

from tiebreak.analysis.explain import explanation as analysis
from tiebreak.analysis.explain.doubts import take_care
from tiebreak.analysis.explain.explanation import Account, Explanation
from tiebreak.analysis.explain.meanings import everyday_name
from tiebreak.analysis.explain.ties import Ties
from tiebreak.analysis.explain.verdict import is_told
from tiebreak.analysis.explain.working import Working
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Phrase, in_python
from tiebreak.report.document import (
    Block,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
    cell,
)
from tiebreak.report.documents import standings
from tiebreak.report.documents.working import (
    as_data,
    attempt_sentence,
    named_blocks,
    working_blocks,
)
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.text import text


class _Printable(Explanation):
    def __str__(self) -> str:
        return text(document(self)._replace(wording=in_python)).rstrip("\n")


def explain(
    table: Standings, player: int | str, versus: int | str | None = None, *, all: bool = False
) -> Explanation:
    """Why `player` stands where they do, or what decided between them and `versus`.

    Each is a start number, a name or part of a name. Print the result, or use its fields.
    It prints the sum that decided, or with `all` every sum.
    """
    return _Printable(**vars(replace(analysis.explain(table, player, versus), all=all)))


def document(found: Explanation) -> Document:
    """The answer, what a reader would ask next, and the sum that decided or else every sum."""
    table = found.table
    blocks: list[Block] = [Paragraph(" ".join((found.answer, *found.reasons)), lead=True)]
    blocks += [Paragraph(take_care(doubt)) for doubt in found.doubts]
    if found.details:
        blocks.append(Items(found.details))
    accounts = [found.player, *filter(None, [found.versus])]
    if found.all:
        positions = _every_position(found)
    else:
        accounts, positions = _what_decided(found)
    accounts.sort(key=lambda each: each.rank or len(table) + 1)
    if not standings.has_games(table):
        positions = [n for n in positions if not table.calculation.order[n].is_points]
    sums = [block for position in positions for block in _sums(table, accounts, position)]
    has_sums = any(isinstance(block, Table) for block in sums)
    if (found.all or not has_sums) and all(account.rank for account in accounts):
        blocks.append(_neighbours(found, accounts))
    title = standings.title(table, "explanation")
    notes = [note for note in table.notes if note not in found.doubts]
    return Document(title, standings.facts(table), blocks + sums, notes, table.event, True)


def _what_decided(found: Explanation) -> tuple[list[Account], list[int]]:
    """Alone, a participant is set beside their nearest rival, or has only their score to show."""
    table, calculation, other = found.table, found.table.calculation, found.versus
    row, rival = found.rows
    if not other and rival is not None:
        other = analysis.account(table, rival)
    if not other:
        return [found.player], [n for n, s in enumerate(calculation.stages) if is_told(s)][:1]
    position = len(calculation.level_stages(row, calculation.row_of(other.number)))
    rows = row, calculation.row_of(other.number)
    if position == len(calculation.stages):
        return [found.player, other], []
    # Of several attempts to split a group, only the one that parted these two.
    steps = [step for step in calculation.stages[position].steps if step.active[row, 0]]
    at = next((n for n, step in enumerate(steps) if step.parts(*rows)), 0)
    return [_with_attempt(each, position, at) for each in (found.player, other)], [position]


def _with_attempt(account: Account, position: int, at: int) -> Account:
    workings = list(account.workings)
    workings[position] = workings[position]._replace(attempts=workings[position].attempts[at:][:1])
    return account._replace(workings=tuple(workings))


def _every_position(found: Explanation) -> list[int]:
    """Between two, the column that decided comes first."""
    codes = [working.code for working in found.player.workings]
    positions = list(range(len(codes)))
    if found.versus and found.decided_by:
        first = codes.index(found.decided_by)
        return [first, *(n for n in positions[1:] if n != first)]
    if not found.versus and len(positions) > 1 and _is_plain_score(found):
        del positions[0]
    return positions


def _sums(table: Standings, accounts: list[Account], position: int) -> list[Block]:
    """One column: what it counts, and each account's working."""
    stage, sheet = table.calculation.stages[position], table.calculation.sheet
    workings = [each.workings[position] for each in accounts]
    if not is_told(stage) and all(each.value is None for each in workings):
        return []
    # The longer definition covers both, where only one had a missed round cut.
    about = max(workings, key=lambda each: len(each.summary))
    about = about._replace(name=everyday_name(sheet, stage.column))
    heading = "{name} ({code}{own_rules:?, under {rules}|}): {summary}"
    if table.event.teams and (score := stage.column.score(sheet)):
        heading = (
            "{name}: {match_points:?what the team gets for winning or drawing each match"
            "|the points of all the team's players, added up}."
        )
    else:
        score = None
    facts = {"own_rules": about.rules != table.rules, "match_points": score == "MP"}
    blocks: list[Block] = [Section(Phrase(heading, **facts, **about._asdict()).words())]
    if about.method == "given":  # the table has the figures, and there is no sum
        return blocks
    if accounts[1:] and _share_one_attempt(*workings):
        blocks.append(Paragraph(attempt_sentence(about.attempts[0])))  # it is the same for both
        workings = [
            each._replace(terms=one.terms, value=one.total, name="Total", arithmetic="")
            for each in workings
            for one in each.attempts
        ]
        return blocks + [
            block
            for account, each in zip(accounts, workings, strict=True)
            if each.terms
            for block in named_blocks(account.name, each)
        ]
    for account, working in zip(accounts, workings, strict=True):
        working = working._replace(name=about.name)
        blocks += named_blocks(account.name, working) if accounts[1:] else working_blocks(working)
    return blocks


def _share_one_attempt(one: Working, other: Working) -> bool:
    return len(one.attempts) == len(other.attempts) == 1 and (
        one.attempts[0].group == other.attempts[0].group
    )


def _is_plain_score(found: Explanation) -> bool:
    """Points that are just the results added up need no table of their own."""
    first, is_points = found.player.workings[0], found.table.calculation.order[0].is_points
    return is_points and first.value == sum(term.value or 0 for term in first.terms)


def _neighbours(found: Explanation, accounts: list[Account]) -> Table:
    table = found.table
    if found.versus:
        first, second = (table.row(account.number) for account in accounts)
        rows = [first._replace(decided_by=None), second._replace(decided_by=found.decided_by)]
    else:
        near = Ties(table.calculation).neighbours(table.calculation.row_of(found.player.number))
        rows = [table.row(table.event.participants[each].number) for each in near]
    return standings.standings_table(table, rows)._replace(main=False)


def terms_document(found: Explanation) -> Document:
    """Every term in one table, for CSV."""
    names = "No. Name Tie-break Value Round Opponent Result Counts Cut Why".split()
    rows = [
        (
            *(account.number, account.name, working.code, cell(working.value)),
            *(term.round or "", term.opponent_name, term.result),
            *(cell(term.value), term.cut, term.why),
        )
        for account in filter(None, (found.player, found.versus))
        for working in account.workings
        for term in (*working.terms, *(t for attempt in working.attempts for t in attempt.terms))
    ]
    return Document("", (), [Table(list(map(Heading, names)), rows)], found.table.notes)


def data(found: Explanation) -> Data:
    """The answer and every working."""
    return standings.settings_data(found.table) | {
        "answer": found.answer,
        "reasons": list(found.reasons),
        "details": list(found.details),
        "doubts": [note.code for note in found.doubts],
        "decided_by": found.decided_by,
        "player": as_data(found.player),
        "versus": as_data(found.versus),
    }
