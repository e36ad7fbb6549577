"""Everybody's working, as compact data for `working.js`. Whatever repeats is stored once."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tiebreak.analysis.explain.details import doubts, take_care
from tiebreak.analysis.explain.explanation import details, nearest_rival, neighbours, placing
from tiebreak.analysis.explain.meanings import everyday_name
from tiebreak.analysis.explain.working import (
    Term,
    Working,
    cuts_a_missed_round,
    definition,
    step_terms,
    working,
)
from tiebreak.engine.given import source_of
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Phrase
from tiebreak.model.pairings import pairings
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.model.words import capitalised
from tiebreak.report.document import cell
from tiebreak.report.documents.standings import kind, other_rules
from tiebreak.report.documents.working import TERM_HEADINGS, attempt_sentence, term_reason
from tiebreak.report.html.verdicts import forks
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable

MOST_STOPS = 24  # rounds in the picture of rank by round; each is a whole ranking
MOST_SEARCHED = 10  # places for which a report seeks the result that would have turned them
# The scripts have no words of their own.
_WORDS = {
    "headings": [heading.text for heading in TERM_HEADINGS[:4]],
    "total": "Total",
    "decides": "decides",
    "blocks": "One block for each round.",
    "blocksWithCut": "One block for each round. A dashed block was cut, and does not count.",
    "block": "{name}: {counts}",
    "cutBlock": "{name}: {counts}, cut",
    "history": "Rank by round",
    "round": "R{round}",
}


class _Shelf(dict[Any, int]):
    """Gives each different thing a number, in order."""

    def __missing__(self, thing: Any) -> int:
        self[thing] = len(self)
        return self[thing]


def workings(table: Standings, only: Sequence[int] | None = None) -> str:
    """JSON for everybody, or for `only` these rows of the sheet and those level with them."""
    calculation, shelf = table.calculation, _Shelf()
    sheet = calculation.sheet
    wanted = range(sheet.size) if only is None else {n for r in only for n in neighbours(table, r)}
    history, paths = _history(table), forks(table)
    stages = [_Column(sheet, stage, shelf) for stage in calculation.stages]
    numbers = sheet.numbers.tolist()
    people, rivals = {}, {row: nearest_rival(table, row) for row in wanted}
    for row in sorted(wanted):
        games = _Shelf()
        columns = [stage.of(row, games) for stage in stages]
        sentences = list(placing(table, row))
        people[numbers[row]] = {
            "name": printable(table.event.participants[row].name),
            "rank": calculation.rank_of(row),
            "placing": [shelf[printable(each.words())] for each in sentences],
            "deciders": [each.facts["column"] for each in sentences if each.code == "ahead"],
            "forks": [[group, value, shelf[verdict]] for group, value, verdict in paths[row]],
            "rival": None if rivals[row] is None else numbers[rivals[row] or 0],
            "near": [numbers[each] for each in neighbours(table, row)],
            "history": [ranks[row] for ranks in history.values()],
            "games": [[round, shelf[name], shelf[result]] for round, name, result in games],
            "columns": columns,
        }
    data = {
        "words": _WORDS,
        "columns": [_about(table, stage) for stage in calculation.stages],
        "rounds": list(history),
        "people": people,
        "details": {
            " ".join(map(str, sorted(numbers[row] for row in pair))): [shelf[s] for s in said]
            for pair, said in _details(table, only, rivals).items()
        },
        "shelf": list(shelf),
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _details(
    table: Standings, only: Sequence[int] | None, rivals: dict[int, int | None]
) -> dict[frozenset[int], list[str]]:
    """For those asked about. A report cannot hold every pair, so it has the nearest rivals and
    those who are level and met.
    """
    calculation = table.calculation
    if only is not None and len(only) > 1:
        pairs = {frozenset(only)}
    else:
        pairs = {frozenset((row, n)) for row in only or rivals if (n := rivals[row]) is not None}
    searched = {p for p in pairs if only or max(map(calculation.rank_of, p)) <= MOST_SEARCHED}
    if only is None:
        places, ranks = calculation.first.places, calculation.ranks
        for game in pairings(table.event, table.round):
            for (one, other), entry in zip((game.rows, game.rows[::-1]), game.entries, strict=True):
                upset = entry.result is Result.WIN and ranks[one] > ranks[other]
                if upset and places[one] == places[other]:
                    pairs.add(frozenset(game.rows))
    found = {}
    for pair in sorted((pair for pair in pairs if len(pair) == 2), key=sorted):
        one, other = pair
        unsure = (take_care(note).words() for note in doubts(table, one, other))
        found[pair] = list(map(printable, (*unsure, *details(table, one, other, pair in searched))))
    return found


def column_definition(table: Standings, stage: Stage) -> str:
    """What a column counts, how to read its figure, and its rulebook if that is not the table's."""
    column = stage.column
    return Phrase(
        "{definition}{place:? The figure is the place among those level, or 0 if it split nobody."
        "|{lower_first:? Lower is better.|}}{rules:? Under the rules {rules}.|}",
        definition=definition(column, cuts_a_missed_round(stage)),
        place=kind(column) == "place",
        lower_first=column.tiebreak.lower_first and kind(column) == column.tiebreak.kind,
        rules=other_rules(table, column),
    ).words()


def _about(table: Standings, stage: Stage) -> Data:
    terms, is_first = stage.terms, stage is table.calculation.stages[0]
    adds_up = terms and terms.reduction.method == "sum" and not terms.label
    return {
        "code": stage.column.key,
        "name": everyday_name(table.calculation.sheet, stage.column),
        "definition": printable(column_definition(table, stage)),
        "stacks": bool(adds_up and terms and terms.values.min() >= 0 and not is_first),
    }


class _Column:
    """One stage of the ranking, row by row."""

    def __init__(self, sheet: Sheet, stage: Stage, shelf: _Shelf) -> None:
        self.sheet, self.stage, self.shelf = sheet, stage, shelf
        self.totals = [step.terms.reduce().fractions() for step in stage.steps]
        self._told: dict[int, tuple[Working, list[str]]] = {}

    def of(self, row: int, games: _Shelf) -> Data:
        """`games` holds the row's rounds, which its columns share."""
        found, sentences = self._working(row)
        column: Data = {
            "value": cell(found.value).text,
            "sum": self.shelf[
                found.arithmetic if found.terms else capitalised(found.arithmetic) + "."
            ],
            "terms": self._lines(found.terms, games),
        }
        steps = zip(self.stage.steps, self.totals, strict=True)
        tried = [(step, sums[row]) for step, sums in steps if step.active[row, 0]]
        for (step, total), sentence in zip(tried, sentences, strict=True):
            terms = step_terms(self.sheet, step, row)
            attempt = [self.shelf[sentence], self._lines(terms, games), cell(total).text]
            column.setdefault("attempts", []).append(attempt)
        return column

    def _working(self, row: int) -> tuple[Working, list[str]]:
        """An attempt names its whole group, so it is told once for all who stay level."""
        if self.stage.terms is not None:
            return working(self.sheet, self.stage, row), []
        group = int(self.stage.after[row, 0])
        if group not in self._told:
            found = working(self.sheet, self.stage, row)
            sentences = [printable(attempt_sentence(each).words()) for each in found.attempts]
            self._told[group] = found._replace(attempts=()), sentences
        return self._told[group]

    def _lines(self, terms: Sequence[Term], games: _Shelf) -> list[list[int]]:
        return [
            [
                games[term.round, printable(term.opponent_name), term.result],
                self.shelf[cell(term.value).text, printable(term_reason(term)), bool(term.cut)],
            ]
            for term in terms
        ]


def _history(table: Standings) -> dict[int, list[int]]:
    """Everybody's rank after earlier rounds. Scores that were supplied have no past."""
    last, event = table.round or 0, table.event
    if last < 2 or has_supplied_scores(event):
        return {}
    step = -(-last // MOST_STOPS)
    plan, history = table.calculation.plan.from_results(), {}
    order = tuple(column for column in plan.order if source_of(column) != "play-off")
    for round in range(last - step, 0, -step)[::-1]:
        with suppress(MissingFactError):  # SSSC, for one, has no value after too few rounds
            sheet = Sheet(event, round, plan.sheet.system)
            history[round] = Standings(
                plan._replace(sheet=sheet, order=order, beside=())
            ).calculation.ranks.tolist()
    return history | {last: table.calculation.ranks.tolist()}
