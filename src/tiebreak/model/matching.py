"""Finds each participant's row in a table that came from somewhere else."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from tiebreak.model.errors import UsageError
from tiebreak.model.names import name_key
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Participant, Tournament
from tiebreak.model.words import counted, listed


def match_rows(
    event: Tournament, table: PublishedTable
) -> tuple[dict[int, PublishedRow], tuple[Note, ...]]:
    """The row of each participant, by their number, and notes on whoever was left over.

    A start number counts where both sides have one and the names agree. Then come names that
    only one participant and one row have, and last a shared number with a name that is similar.
    """
    matcher = _Matcher(event, table)
    matcher.by_number(lambda own, theirs: not theirs or name_key(own) == name_key(theirs))
    matcher.by_name(str)
    matcher.by_name(name_key)
    loose = matcher.by_number(_alike)
    notes = []
    where = table.source or "the table"
    if loose:
        pairs = listed(f"{own.name} as {matcher.found[own.number].name}" for own in loose)
        text = f"Matched on start number, though {where} spells the name otherwise: {pairs}."
        notes.append(Note("names-differ", text))
    if matcher.waiting:
        names = listed(participant.name for participant in matcher.waiting.values())
        text = (
            f"No row of {where} fits {counted(len(matcher.waiting), event.noun)}: {names}. "
            "Spell the names alike in both files."
        )
        notes.append(Note("participants-unmatched", text, warning=True))
    if matcher.rows:
        names = listed(row.name or f"no. {row.number}" for row in matcher.rows.values())
        text = f"No {event.noun} fits {counted(len(matcher.rows), 'row')} of {where}: {names}."
        notes.append(Note("rows-unmatched", text))
    return dict(sorted(matcher.found.items())), tuple(notes)


def supplied_scores(event: Tournament, table: PublishedTable) -> dict[int, Decimal]:
    """The points in `table` by start number, to rank on in place of the results."""
    rows, _ = match_rows(event, table)
    scores = {number: row.points for number, row in rows.items() if row.points is not None}
    if not scores:
        raise UsageError(
            f"{table.source or 'The table'} gives no score for anybody in this event. "
            "It needs a column of names or start numbers, and one headed Points or Score."
        )
    return scores


def _alike(first: str, second: str) -> bool:
    """Each word of the shorter name begins one of the other, or is begun by it: `Lee, A.`"""
    short, long = sorted((name_key(first).split(), name_key(second).split()), key=len)
    shares_a_word = any(len(word) > 1 and word in long for word in short)
    return shares_a_word and all(
        any(other.startswith(word) or word.startswith(other) for other in long) for word in short
    )


class _Matcher:
    def __init__(self, event: Tournament, table: PublishedTable) -> None:
        self.numbered = event.has_start_numbers
        self.waiting = {participant.number: participant for participant in event.participants}
        self.rows = dict(enumerate(table.rows))
        self.found: dict[int, PublishedRow] = {}

    def take(self, number: int, position: int) -> Participant:
        self.found[number] = self.rows.pop(position)
        return self.waiting.pop(number)

    def by_number(self, agree: Callable[[str, str], bool]) -> list[Participant]:
        taken = []
        for position, row in list(self.rows.items()) if self.numbered else ():
            own = None if row.number is None else self.waiting.get(row.number)
            # `Player 7` is what a source without names calls number 7.
            if own and (own.name == f"Player {own.number}" or agree(own.name, row.name)):
                taken.append(self.take(own.number, position))
        return taken

    def by_name(self, key: Callable[[str], str]) -> None:
        numbers = _unique((key(own.name), number) for number, own in self.waiting.items())
        positions = _unique((key(row.name), position) for position, row in self.rows.items())
        for name in numbers.keys() & positions.keys():
            self.take(numbers[name], positions[name])


def _unique(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    holders: dict[str, list[int]] = {}
    for name, holder in pairs:
        holders.setdefault(name, []).append(holder)
    return {name: found[0] for name, found in holders.items() if name and len(found) == 1}
