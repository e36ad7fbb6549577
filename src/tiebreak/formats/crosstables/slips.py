"""Slips of the pen in a table that was typed by hand, where the other rows settle them."""

from tiebreak.formats.crosstables.opponents_by_round import Pairings
from tiebreak.formats.crosstables.table import Table
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Affects

_MOST_SLIPS = 3  # with more, the table is rather misread than mistyped


def without_slips(table: Table, pairings: Pairings) -> Pairings:
    """An opponent's number that only one other row can account for, or one colour on both sides."""
    cells = [list(own) for own in pairings.cells]
    index_of = {label: index for index, label in enumerate(pairings.labels)}
    slips = []
    for round in range(len(table.rounds)):
        named = [index_of.get(own[round].opponent or 0) for own in cells]
        unanswered = {
            other: index
            for index, other in enumerate(named)
            if other is not None and named[other] != index
        }
        for index, other in enumerate(named):
            cell, line = cells[index][round], table.rows[index].line
            if other is None or other == index:
                continue
            if named[other] == index:
                if index < other and cell.colour and cell.colour == cells[other][round].colour:
                    for side in (index, other):
                        cells[side][round] = cells[side][round]._replace(colour="")
                    told = "line {line} has its opponent's colour in round {round} (left unknown)"
                    slips.append(Phrase(told, line=line, round=round + 1))
            elif index in unanswered and named[named[other] or 0] == other:
                meant = pairings.labels[unanswered[index]]
                cells[index][round] = cell._replace(opponent=meant)
                told = "line {line} has no. {typed} in round {round} (read as no. {meant})"
                facts = {"typed": cell.opponent, "meant": meant}
                slips.append(Phrase(told, line=line, round=round + 1, **facts))
    if not 0 < len(slips) <= _MOST_SLIPS:
        return pairings
    sentence = "The other rows show slips in the table: {slips}. Correct them in the file."
    table.note("slips-mended", sentence, warning=True, affects=Affects.TIEBREAKS, slips=slips)
    return pairings._replace(cells=cells)
