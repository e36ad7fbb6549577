"""Finds each participant's row in a table that came from somewhere else."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from tiebreak.model.errors import UsageError
from tiebreak.model.lookalikes import abbreviated
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.names import name_key
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Participant, Tournament


def match_rows(
    event: Tournament, table: PublishedTable
) -> tuple[dict[int, PublishedRow], tuple[Note, ...]]:
    """The row of each participant, by their number, and notes on whoever was left over.

    A start number counts where both sides have one and the names agree. Then come names that
    only one participant and one row have, then spellings that were merged, and last a shared
    number with a name that is similar.
    """
    matcher = _Matcher(event, table)
    matcher.by_number(lambda own, theirs: not theirs or name_key(own) == name_key(theirs))
    matcher.by_name(str)
    matcher.by_name(name_key)
    if event.other_spellings:
        matcher.by_other_spelling(event.other_spellings)
    loose = matcher.by_number(abbreviated)
    return dict(sorted(matcher.found.items())), tuple(matcher.notes(loose))


def with_known(
    event: Tournament, known: Mapping[int, Mapping[str, Any]], notes: Iterable[Note]
) -> Tournament:
    """`event` with other values for some fields of some participants, and notes that say so."""
    everybody = (replace(who, **known.get(who.number, {})) for who in event.participants)
    return replace(event, participants=tuple(everybody), notes=(*event.notes, *notes))


def supplied_scores(event: Tournament, table: PublishedTable) -> dict[int, Decimal]:
    """The points in `table` by start number, to rank on in place of the results."""
    rows, _ = match_rows(event, table)
    scores = {number: row.points for number, row in rows.items() if row.points is not None}
    if not scores:
        told = (
            "{source:?{source}|The table} gives no score for anybody in this event. "
            "It needs a column of names or start numbers, and one headed Points or Score."
        )
        raise UsageError(Message("no-scores", told, source=table.source))
    return scores


class _Matcher:
    def __init__(self, event: Tournament, table: PublishedTable) -> None:
        self.numbered = event.has_start_numbers
        self.facts: dict[str, Any] = {"source": table.source, "teams": bool(event.teams)}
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

    def by_other_spelling(self, spellings: Mapping[str, Sequence[str]]) -> None:
        numbers = _unique(
            (key, number)
            for number, own in self.waiting.items()
            for key in set(map(name_key, spellings.get(own.name, ())))
        )
        positions = _unique((name_key(row.name), position) for position, row in self.rows.items())
        for name, position in positions.items():
            if name in numbers and numbers[name] in self.waiting:
                self.take(numbers[name], position)

    def notes(self, loose: list[Participant]) -> Iterator[Note]:
        """On those matched in spite of their names, and on whoever is left over."""
        if loose:
            told = (
                "Matched on start number, though {source:?{source}|the table} spells the name "
                "otherwise: {pairs}."
            )
            names = [(own.name, self.found[own.number].name) for own in loose]
            pairs = [Phrase("{name} as {other}", name=name, other=other) for name, other in names]
            yield Note("names-differ", told, pairs=pairs, **self.facts)
        if left := [own.name for own in self.waiting.values()]:
            told = (
                "No row of {source:?{source}|the table} fits "
                "{teams:?{names:# team|# teams}|{names:# player|# players}}: {names}. "
                "Spell the names alike in both files."
            )
            facts = {"names": left, **self.facts}
            yield Note("participants-unmatched", told, True, affects=Affects.UNRATED, **facts)
        if rows := [r.name or Phrase("no. {number}", number=r.number) for r in self.rows.values()]:
            told = (
                "No {teams:?team|player} fits {rows:# row|# rows} of {source:?{source}|the table}: "
                "{rows}."
            )
            yield Note("rows-unmatched", told, rows=rows, **self.facts)


def _unique(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    holders: dict[str, list[int]] = {}
    for name, holder in pairs:
        holders.setdefault(name, []).append(holder)
    return {name: found[0] for name, found in holders.items() if name and len(found) == 1}
