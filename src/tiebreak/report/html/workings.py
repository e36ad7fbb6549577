"""Everybody's working, as compact data for `working.js`. Whatever repeats is stored once."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from tiebreak.analysis.explain import placing
from tiebreak.analysis.working import Term, definition, working
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError
from tiebreak.model.words import figure, ordinal
from tiebreak.report.explain import MOST_NEIGHBOURS
from tiebreak.report.html.verdicts import levels, partings
from tiebreak.report.json_data import Data
from tiebreak.report.printable import printable
from tiebreak.report.working import attempt_sentence

MOST_STOPS = 24  # rounds in the picture of rank by round; each is a whole ranking


class _Shelf(dict[Any, int]):
    """Gives each different thing a number, in order."""

    def __missing__(self, thing: Any) -> int:
        self[thing] = len(self)
        return self[thing]


def workings(table: Standings, only: Iterable[int] | None = None) -> str:
    """JSON for everybody, or for `only` these rows of the sheet and those level with them."""
    sheet, shelf = table._plan.sheet, _Shelf()
    near = _neighbours(table)
    rows = range(sheet.size) if only is None else sorted({n for row in only for n in near[row]})
    history = _history(table)
    splits = [(stage, partings(sheet, stage), levels(sheet, stage)) for stage in table._stages]
    numbers = sheet.numbers.tolist()
    people = {}
    for row in rows:
        games = _Shelf()
        columns = [
            _column(sheet, stage, row, shelf, games)
            | {
                "parts": [[p.group, p.value, shelf[p.margin]] for p in parts[row]],
                "level": shelf[level.get(row)],
            }
            for stage, parts, level in splits
        ]
        people[numbers[row]] = {
            "name": printable(table.event.participants[row].name),
            "rank": int(table._ranks[row]),
            "place": ordinal(int(table._ranks[row])),
            "placing": [shelf[printable(sentence)] for sentence in placing(table, row)],
            "near": [numbers[each] for each in near[row]],
            "history": [ranks[row] for ranks in history.values()],
            "games": [[round, shelf[name], shelf[result]] for round, name, result in games],
            "columns": columns,
        }
    data = {
        "columns": [_about(table, stage) for stage in table._stages],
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
        "definition": printable(definition(column)),
        "rules": column.rules.name * (column.rules.name != table.rules),
        "stacks": bool(adds_up and terms and terms.values.min() >= 0),
    }


def _column(sheet: Sheet, stage: Stage, row: int, shelf: _Shelf, games: _Shelf) -> Data:
    def lines(terms: Sequence[Term]) -> list[list[int]]:
        return [
            [
                games[term.round, printable(term.opponent_name), term.result],
                shelf[_text(term), printable(term.why), term.cut],
            ]
            for term in terms
        ]

    found = working(sheet, stage, row)
    column: Data = {
        "value": "-" if found.value is None else figure(found.value),
        "sum": shelf[found.arithmetic],
        "terms": lines(found.terms),
    }
    if found.attempts:
        column["attempts"] = [
            [shelf[printable(attempt_sentence(each))], lines(each.terms), figure(each.total)]
            for each in found.attempts
        ]
    return column


def _text(term: Term) -> str:
    return "-" if term.value is None else figure(term.value)


def _neighbours(table: Standings) -> dict[int, list[int]]:
    """For each row, the nearest of those level with it on the first column, best first."""
    level = table._stages[0].after[:, 0].tolist()
    order = np.argsort(table._ranks, kind="stable").tolist()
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
    if last < 2 or any(each.score is not None for each in event.participants):
        return {}
    step = -(-last // MOST_STOPS)
    plan, history = table._plan, {}
    for round in range(last - step, 0, -step)[::-1]:
        with suppress(MissingFactError):  # SSSC, for one, has no value after too few rounds
            sheet = Sheet(event, round, plan.sheet.system)
            history[round] = Standings(plan._replace(sheet=sheet))._ranks.tolist()
    return history | {last: table._ranks.tolist()}
