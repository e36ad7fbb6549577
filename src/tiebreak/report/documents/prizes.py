"""A prize list as a document and as JSON."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from tiebreak.analysis.boards import usual_boards
from tiebreak.analysis.prizes import METHODS, Award, PrizeList, Trophy, Unawarded
from tiebreak.model.messages import Phrase
from tiebreak.model.open_tuple import every_field
from tiebreak.model.words import capitalised, listed
from tiebreak.report.document import (
    Block,
    Cell,
    Document,
    Heading,
    Items,
    Paragraph,
    Section,
    Table,
    Value,
    cell,
)
from tiebreak.report.documents import standings
from tiebreak.report.json_data import Data, notes_data, number

_MOST_PRIZES_NAMED = 3
_WHO = Heading("Rank", True), Heading("No.", True), Heading("Name"), Heading("Pts", True, "Points")
_METHOD_NAMES = {
    "tiebreak": "By tie-break",
    "equal": "Equal shares",
    "hort": "Hort system",
    "us-chess": "US Chess pooling",
}
_WHO_COMPETES = ("shortlist", "club-prizes")
_FUND_NOTES = ("play-off", "declined", "excluded")


def document(result: PrizeList, flat: bool = False) -> Document:
    """The list to read out, then the working. `flat` puts it all in one table, for CSV."""
    facts = [("Method", _METHOD_NAMES[result.method])] if result.fund else []
    facts += standings.facts(result.standings)
    if result.board_standings is not None:
        of_boards = dict(standings.facts(result.board_standings))
        facts.append(("Board tie-breaks", of_boards["Tie-breaks"]))
    blocks = [_one_table(result)] if flat else _blocks(result)
    title = standings.title(result.standings, "prizes")
    return Document(title, facts, blocks, result.notes, result.standings.event)


def _blocks(result: PrizeList) -> list[Block]:
    blocks: list[Block] = [Paragraph(_summary(result), lead=True)] if result.fund else []
    blocks += [Paragraph(note) for note in result.notes if note.code in _WHO_COMPETES]
    if result.awards:
        headings = [*_WHO, _amount_heading(result), Heading("Prize")]
        rows = [[*_who(each), _amount(each.amount), _titles(each)] for each in _in_turn(result)]
        blocks.append(Table(headings, rows, ["", "", "Paid", "", _amount(result.paid), ""], True))
    if odd := [each.name for each in result.awards if each.odd_cent]:
        sentence = "{names:An odd cent goes|One odd cent each goes} to {names:and}."
        blocks.append(Paragraph(Phrase(sentence, names=odd)))
    honours = ("Trophies", "Trophy", result.trophies), ("Qualifiers", "As", result.qualifiers)
    for section, heading, winners in honours:
        if rows := [[*_who(each), each.title] for each in winners]:
            blocks += [Section(section), Table([*_WHO, Heading(heading)], rows)]
    if result.unawarded:
        items = [f"{u.title} ({u.amount or 'not cash'}): {u.reason}." for u in result.unawarded]
        blocks += [Section("Not awarded"), Items(items)]
    if result.awards:
        method = METHODS[result.method].replace("on points", f"on {_shared_on(result)}")
        blocks += [
            Section("Working"),
            Paragraph(f"{capitalised(method)}. Nobody has two cash prizes."),
            Items(_workings(result.awards)),
        ]
    blocks += standings.unranked_blocks(result.standings)
    return blocks + [Paragraph(note) for note in result.notes if note.code in _FUND_NOTES]


def _in_turn(result: PrizeList) -> list[Award]:
    """Board prizes are read out board by board, after the teams'."""

    def board(award: Award) -> list[int]:
        table = result.board_standings
        if table is None or not award.board_prize:
            return []
        return usual_boards(table.event.participant(award.number), table.round)[:1]

    return sorted(result.awards, key=board)


def _summary(result: PrizeList) -> Phrase:
    return Phrase(
        "{left:?Of a fund of {fund}, {paid} is paid and {left} could not be awarded."
        "|The whole fund of {fund} is paid.}",
        fund=f"{result.fund} {result.currency}".rstrip(),
        paid=result.paid,
        left=result.fund - result.paid,
    )


def _who(winner: Award | Trophy) -> list[Value]:
    # A player's rank among all the boards would read as a team's place.
    rank = "" if winner.board_prize else winner.rank
    return [rank, "" if winner.club_prize else winner.number, winner.name, cell(winner.points)]


def _amount_heading(result: PrizeList) -> Heading:
    return Heading(f"Amount ({result.currency})" if result.currency else "Amount", True)


def _amount(amount: Decimal | None) -> Value:
    return "" if amount is None else Cell(str(amount), Fraction(amount))


def _titles(award: Award) -> str:
    return "share of " * award.shared + listed(award.prizes, _MOST_PRIZES_NAMED)


def _workings(awards: Sequence[Award]) -> list[str]:
    """Those with the same sum stand on one line."""
    names: dict[str, list[str]] = {}
    for award in awards:
        names.setdefault(award.working, []).append(award.name)
    return [f"{listed(who, len(who))}: {working}." for working, who in names.items()]


def _one_table(result: PrizeList) -> Block:
    amount = _amount_heading(result)
    headings = [Heading("Kind"), *_WHO, amount, Heading("Prize"), Heading("Working")]
    rows: list[Sequence[Value]] = [
        ["cash", *_who(each), _amount(each.amount), _titles(each), each.working]
        for each in result.awards
    ]
    rows += [["trophy", *_who(each), "", each.title, ""] for each in result.trophies]
    rows += [["qualifier", *_who(each), "", each.title, ""] for each in result.qualifiers]
    rows += [
        ["not awarded", "", "", "", "", _amount(each.amount), each.title, each.reason]
        for each in result.unawarded
    ]
    return Table(headings, rows, main=True)


def data(result: PrizeList) -> Data:
    """Amounts are numbers with at most two decimals."""
    return standings.settings_data(result.standings) | {
        "notes": notes_data(result.notes),
        "method": result.method,
        "currency": result.currency,
        "fund": number(result.fund),
        "paid": number(result.paid),
        "awards": [_record(each) | {"prizes": list(each.prizes)} for each in result.awards],
        "trophies": list(map(_record, result.trophies)),
        "qualifiers": list(map(_record, result.qualifiers)),
        "unawarded": list(map(_record, result.unawarded)),
    }


def _record(each: Award | Trophy | Unawarded) -> Data:
    fields = every_field(each)
    return fields | {key: number(fields[key]) for key in ("points", "amount") if key in fields}


def _shared_on(result: PrizeList) -> str:
    """A tie is on whatever ranks first, which a list may make something other than points."""
    own, *boards = (
        "points" if first.criterion.score not in (None, "secondary") else first.tiebreak.name
        for table in filter(None, (result.standings, result.board_standings))
        for first in table.calculation.order[:1]
    )
    return own + "".join(f" (for board prizes, on {each})" for each in boards if each != own)
