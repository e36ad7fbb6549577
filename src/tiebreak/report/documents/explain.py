"""An explanation as a document and as JSON, and `explain`, whose result prints itself."""

from tiebreak.analysis.explain import explanation as analysis
from tiebreak.analysis.explain.explanation import Account, Explanation
from tiebreak.analysis.explain.verdict import is_told
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Phrase, in_python
from tiebreak.model.words import figure
from tiebreak.report.document import Block, Document, Heading, Paragraph, Section, Table, cell
from tiebreak.report.documents import standings
from tiebreak.report.documents.working import as_data, working_blocks
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.text import text


class _Printable(Explanation):
    def __str__(self) -> str:
        return text(document(self)._replace(wording=in_python)).rstrip("\n")


def explain(table: Standings, player: int | str, versus: int | str | None = None) -> Explanation:
    """Why `player` stands where they do, or what decided between them and `versus`.

    Each is a start number, a name or part of a name. Print the result, or use its fields.
    """
    return _Printable(**vars(analysis.explain(table, player, versus)))


def document(found: Explanation) -> Document:
    """The answer, then the sums. Between two, only the columns that were needed."""
    table = found.table
    blocks: list[Block] = [Paragraph(" ".join((found.answer, *found.reasons)), lead=True)]
    accounts = sorted(
        filter(None, (found.player, found.versus)), key=lambda each: each.rank or len(table) + 1
    )
    if all(account.rank for account in accounts):
        blocks.append(_neighbours(found, accounts))
    positions = list(range(len(found.player.workings)))
    if found.versus:
        codes = [working.code for working in found.player.workings]
        positions = [codes.index(found.decided_by)] if found.decided_by else positions
        positions += [n for n in range(1, len(codes)) if n not in positions]
    elif len(positions) > 1 and _is_plain_score(found):
        del positions[0]
    if not standings.has_games(table):
        positions = [n for n in positions if not table.calculation.order[n].is_points]
    for position in positions:
        if not is_told(table.calculation.stages[position]) and all(
            each.workings[position].value is None for each in accounts
        ):
            continue
        # The longer definition covers both, where only one had a missed round cut.
        about = max((each.workings[position] for each in accounts), key=lambda w: len(w.summary))
        heading = "{name} ({code}{own_rules:?, under {rules}|}): {summary}"
        own_rules = about.rules != table.rules
        blocks.append(Section(Phrase(heading, own_rules=own_rules, **about._asdict()).words()))
        if about.method == "given":  # the table above has the figures, and there is no sum
            continue
        for account in accounts:
            working = account.workings[position]
            if found.versus:
                value = f": {figure(working.value)}" * bool(working.terms)
                blocks.append(Paragraph(account.name + value))
            blocks += working_blocks(working)
    title = standings.title(table, "explanation")
    return Document(title, standings.facts(table), blocks, table.notes, table.event, True)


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
        near = analysis.neighbours(table, table.calculation.row_of(found.player.number))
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
        "decided_by": found.decided_by,
        "player": as_data(found.player),
        "versus": as_data(found.versus),
    }
