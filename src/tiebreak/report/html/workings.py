"""Everybody's working, as compact data for `working.js`. Whatever repeats is stored once."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from tiebreak.analysis.explain.explanation import placing
from tiebreak.analysis.explain.working import (
    Term,
    Working,
    cuts_a_missed_round,
    definition,
    terms_of,
    working,
)
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.model.words import figure, ordinal
from tiebreak.report.documents.explain import MOST_NEIGHBOURS
from tiebreak.report.documents.working import attempt_sentence
from tiebreak.report.html.verdicts import levels, partings, totals
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable

MOST_STOPS = 24  # rounds in the picture of rank by round; each is a whole ranking


class _Shelf(dict[Any, int]):
    """Gives each different thing a number, in order."""

    def __missing__(self, thing: Any) -> int:
        self[thing] = len(self)
        return self[thing]


def workings(table: Standings, only: Iterable[int] | None = None) -> str:
    """JSON for everybody, or for `only` these rows of the sheet and those level with them."""
    sheet, shelf = table.calculation.plan.sheet, _Shelf()
    near = _neighbours(table)
    rows = range(sheet.size) if only is None else sorted({n for row in only for n in near[row]})
    history = _history(table)
    stages = [_Column(sheet, stage, shelf) for stage in table.calculation.stages]
    numbers = sheet.numbers.tolist()
    people = {}
    for row in rows:
        games = _Shelf()
        columns = [stage.of(row, games) for stage in stages]
        people[numbers[row]] = {
            "name": printable(table.event.participants[row].name),
            "rank": int(table.calculation.ranks[row]),
            "place": ordinal(int(table.calculation.ranks[row])),
            "placing": [shelf[printable(sentence)] for sentence in placing(table, row)],
            "near": [numbers[each] for each in near[row]],
            "history": [ranks[row] for ranks in history.values()],
            "games": [[round, shelf[name], shelf[result]] for round, name, result in games],
            "columns": columns,
        }
    data = {
        "columns": [_about(table, stage) for stage in table.calculation.stages],
        "rounds": list(history),
        "people": people,
        "shelf": list(shelf),
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _about(table: Standings, stage: Stage) -> Data:
    column, terms = stage.column, stage.terms
    adds_up = terms and terms.reduction.method == "sum" and not terms.label
    return {
        "code": column.key,
        "name": column.tiebreak.name,
        "definition": printable(definition(column, cuts_a_missed_round(stage))),
        "rules": column.rules.name * (column.rules.name != table.rules),
        "stacks": bool(adds_up and terms and terms.values.min() >= 0),
    }


class _Column:
    """One stage of the ranking, row by row."""

    def __init__(self, sheet: Sheet, stage: Stage, shelf: _Shelf) -> None:
        self.sheet, self.stage, self.shelf = sheet, stage, shelf
        self.partings, self.levels = partings(sheet, stage), levels(sheet, stage)
        self.totals = [totals(step) for step in stage.steps]
        self._told: dict[int, tuple[Working, list[str]]] = {}

    def of(self, row: int, games: _Shelf) -> Data:
        """`games` holds the row's rounds, which its columns share."""
        found, sentences = self._working(row)
        column: Data = {
            "value": _text(found.value),
            "sum": self.shelf[found.arithmetic],
            "terms": self._lines(found.terms, games),
            "parts": [[p.group, p.value, self.shelf[p.margin]] for p in self.partings[row]],
            "level": self.shelf[self.levels.get(row)],
        }
        steps = zip(self.stage.steps, self.totals, strict=True)
        tried = [(step, sums[row]) for step, sums in steps if step.active[row, 0]]
        for (step, total), sentence in zip(tried, sentences, strict=True):
            terms = [t for t in terms_of(self.sheet, step.terms, row) if t.value is not None]
            attempt = [self.shelf[sentence], self._lines(terms, games), _text(total)]
            column.setdefault("attempts", []).append(attempt)
        return column

    def _working(self, row: int) -> tuple[Working, list[str]]:
        """An attempt names its whole group, so it is told once for all who stay level."""
        if self.stage.terms is not None:
            return working(self.sheet, self.stage, row), []
        group = int(self.stage.after[row, 0])
        if group not in self._told:
            found = working(self.sheet, self.stage, row)
            sentences = [printable(attempt_sentence(each)) for each in found.attempts]
            self._told[group] = found._replace(attempts=()), sentences
        return self._told[group]

    def _lines(self, terms: Sequence[Term], games: _Shelf) -> list[list[int]]:
        return [
            [
                games[term.round, printable(term.opponent_name), term.result],
                self.shelf[_text(term.value), printable(term.why), term.cut],
            ]
            for term in terms
        ]


def _text(value: Fraction | None) -> str:
    return "-" if value is None else figure(value)


def _neighbours(table: Standings) -> dict[int, list[int]]:
    """For each row, the nearest of those level with it on the first column, best first."""
    level = table.calculation.stages[0].after[:, 0].tolist()
    order = np.argsort(table.calculation.ranks, kind="stable").tolist()
    return {
        row: [
            each
            for each in order[max(at - MOST_NEIGHBOURS, 0) : at + MOST_NEIGHBOURS + 1]
            if level[each] == level[row]
        ]
        for at, row in enumerate(order)
    }


def _history(table: Standings) -> dict[int, list[int]]:
    """Everybody's rank after earlier rounds. Scores that were supplied have no past."""
    last, event = table.round or 0, table.event
    if last < 2 or has_supplied_scores(event):
        return {}
    step = -(-last // MOST_STOPS)
    plan, history = table.calculation.plan, {}
    for round in range(last - step, 0, -step)[::-1]:
        with suppress(MissingFactError):  # SSSC, for one, has no value after too few rounds
            sheet = Sheet(event, round, plan.sheet.system)
            history[round] = Standings(plan._replace(sheet=sheet)).calculation.ranks.tolist()
    return history | {last: table.calculation.ranks.tolist()}
