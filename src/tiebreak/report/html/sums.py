"""Each row's rounds and its sum in each column, as data. Terms that are alike are worded once."""

from collections.abc import Callable, Sequence
from functools import cache

from tiebreak.analysis.explain.working import (
    Term,
    arithmetic,
    numbers_of,
    result_words,
    slots_of,
    term_of,
    terms_of,
    working,
)
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.terms import Terms
from tiebreak.model.words import capitalised
from tiebreak.report.document import cell
from tiebreak.report.documents.working import attempt_sentence, term_reason
from tiebreak.report.html.shelf import Shelf
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable


class Sums:
    """The workings of a ranking. Whole numbers in what it gives are numbers on the `shelf`."""

    def __init__(self, sheet: Sheet, stages: Sequence[Stage], shelf: Shelf) -> None:
        self._sheet, self._shelf = sheet, shelf
        self._names = {each.number: printable(each.name) for each in sheet.event.participants}
        self._columns = [
            _of_values(sheet, stage, stage.terms, shelf)
            if stage.terms is not None and not stage.column.is_dropped(sheet)
            else _of_places(sheet, stage, shelf)
            for stage in stages
        ]

    def games(self, row: int) -> list[tuple[int | None, int, int]]:
        """The round, the opponent and the result of each slot, which all columns share."""
        event, shelf, names = self._sheet.event, self._shelf, self._names
        entries = (event.participants[row].entry(n + 1) for n in slots_of(self._sheet, row))
        return [
            (
                slot + 1 if event.has_rounds else None,
                shelf["" if entry.opponent is None else names[entry.opponent]],
                shelf[result_words(event, entry, slot)],
            )
            for slot, entry in enumerate(entries)
        ]

    def columns(self, row: int) -> list[Data]:
        """For each column its `value`, its `sum` in words, and its `terms` or `attempts`."""
        return [column(row) for column in self._columns]


class _Lines:
    """One table of terms. Of those with the same value, reason and cut, one stands for all."""

    def __init__(self, sheet: Sheet, terms: Terms, shelf: Shelf, by_round: bool = False) -> None:
        self._sheet, self._terms, self._shelf, self._by_round = sheet, terms, shelf, by_round
        self._known: dict[tuple[int, int, str | int], tuple[Term, int]] = {}

    def of(self, row: int) -> list[tuple[Term, int]]:
        """By slot, a term like the row's own, and its number on the shelf."""
        sheet, terms, known = self._sheet, self._terms, self._known
        if terms.label:
            return list(map(self._shelved, terms_of(sheet, terms, row)))
        (units, counted, cuts), why, found = numbers_of(sheet, terms, row), terms.why, []
        entry = sheet.event.participants[row].entry
        for slot in slots_of(sheet, row):
            key = (
                units[slot],
                cuts[slot],
                why(slot, row) if counted[slot] else entry(slot + 1).result,
            )
            if (line := known.get(key)) is None:
                line = known[key] = self._shelved(term_of(sheet, terms, row, slot, self._by_round))
            found.append(line)
        return found

    def _shelved(self, term: Term) -> tuple[Term, int]:
        why, is_round = printable(term_reason(term)), not self._terms.label
        return term, self._shelf[cell(term.value).text, why, bool(term.cut), is_round]


def _of_values(sheet: Sheet, stage: Stage, terms: Terms, shelf: Shelf) -> Callable[[int], Data]:
    lines = _Lines(sheet, terms, shelf, stage.column.criterion.running_total)
    values = stage.values.fractions()

    def column(row: int) -> Data:
        own = lines.of(row)
        said = arithmetic(terms, row, [term for term, _ in own])
        return {
            "value": cell(values[row]).text,
            "sum": shelf[said if own else capitalised(said) + "."],
            "terms": [number for _, number in own],
        }

    return column


def _of_places(sheet: Sheet, stage: Stage, shelf: Shelf) -> Callable[[int], Data]:
    """Also a column that was dropped, which has no terms either."""
    steps = [
        (step.active[:, 0], _Lines(sheet, step.terms, shelf), step.terms.reduce().fractions())
        for step in stage.steps
    ]
    examples: dict[int | None, int] = {}

    @cache
    def told(row: int) -> tuple[Data, list[int]]:
        found = working(sheet, stage, row)
        outcome = shelf[capitalised(found.arithmetic) + "."]
        sentences = [shelf.text(attempt_sentence(each).words()) for each in found.attempts]
        return {"value": cell(found.value).text, "sum": outcome, "terms": []}, sentences

    def column(row: int) -> Data:
        tried = [(lines, totals[row]) for active, lines, totals in steps if active[row]]
        # An attempt names its whole group, so it is told once for all who stay level.
        group = int(stage.after[row, 0]) if tried else None
        shared, sentences = told(examples.setdefault(group, row))
        attempts = [
            [said, [None if t.value is None else n for t, n in lines.of(row)], cell(total).text]
            for (lines, total), said in zip(tried, sentences, strict=True)
        ]
        return shared | {"attempts": attempts} if attempts else shared

    return column
