"""Everybody's working, as compact data for `working.js`. Whatever repeats is stored once."""

import json
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from tiebreak.analysis.explain.doubts import Doubts
from tiebreak.analysis.explain.explanation import details
from tiebreak.analysis.explain.meanings import everyday_name
from tiebreak.analysis.explain.placing import placing
from tiebreak.analysis.explain.ties import Ties
from tiebreak.analysis.explain.working import cuts_a_missed_round, definition
from tiebreak.engine.given import source_of
from tiebreak.engine.ranking import Stage
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError
from tiebreak.model.messages import Phrase
from tiebreak.model.results import Result
from tiebreak.model.tournament import has_supplied_scores
from tiebreak.report.documents.standings import kind, other_rules
from tiebreak.report.documents.working import TERM_HEADINGS
from tiebreak.report.html.shelf import Shelf
from tiebreak.report.html.sums import Sums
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
    "warnings": "Warnings",
    "moreWarnings": "{count} more",
}


def workings(table: Standings, only: Sequence[int] | None = None) -> str:
    """JSON for everybody, or for `only` these rows of the sheet and those level with them."""
    calculation, shelf, ties = table.calculation, Shelf(), Ties(table.calculation)
    sheet, numbers = calculation.sheet, calculation.sheet.numbers.tolist()
    rows = set(range(sheet.size))
    if only is not None:
        near = {each for row in only for each in ties.neighbours(row)}
        rows = near | {n for r in only for n in (ties.above(r), ties.below(r)) if n is not None}
    history, paths, concerns = _history(table), forks(table, rows), Doubts(table).concerns()
    warnings = {id(note): printable(note.words()) for note in table.notes if note.warning}
    sums, people = Sums(sheet, calculation.stages, shelf), {}
    for row in sorted(rows):
        rival = ties.rival(row)
        people[numbers[row]] = {
            "name": printable(table.event.participants[row].name),
            "rank": calculation.rank_of(row),
            "placing": [
                {"versus": numbers[each]} if isinstance(each, int) else shelf.text(each)
                for each in placing(table, ties, row)
            ],
            "warnings": [shelf[warnings[id(note)]] for note in concerns[row]],
            "forks": [[group, value, shelf[verdict]] for group, value, verdict in paths[row]],
            "rival": None if rival is None else numbers[rival],
            "near": [numbers[each] for each in ties.neighbours(row)],
            "history": [ranks[row] for ranks in history.values()],
            "games": sums.games(row),
            "columns": sums.columns(row),
        }
    data = {
        "words": _WORDS,
        "columns": [_about(table, stage) for stage in calculation.stages],
        "rounds": list(history),
        "people": people,
        "details": {
            " ".join(str(numbers[row]) for row in pair): [
                shelf.text(said) for said in details(table, *pair, search)
            ]
            for pair, search in _pairs(table, ties, only).items()
        },
        "shelf": list(shelf),
    }
    return json.dumps(data, ensure_ascii=False, check_circular=False, separators=(",", ":"))


def _pairs(table: Standings, ties: Ties, only: Sequence[int] | None) -> dict[tuple[int, int], bool]:
    """Who gets details, and whether with a search for the result that would have turned it.

    A report cannot hold every pair, so it has the nearest rivals, and those who are level where
    the one behind won their game.
    """
    calculation, sheet = table.calculation, table.calculation.sheet
    asked = [(row, ties.rival(row)) for row in (range(sheet.size) if only is None else only)]
    if only is not None and len(only) > 1:
        asked = [(only[0], only[1])]
    pairs = {
        (min(one, other), max(one, other)): only is not None
        or max(map(calculation.rank_of, (one, other))) <= MOST_SEARCHED
        for one, other in asked
        if other is not None and other != one
    }
    if only is None:
        won = (sheet.layers["result"][:, :, 0] == int(Result.WIN)) & (sheet.opponents >= 0)
        games = np.array([won.nonzero()[1], sheet.opponents[won]])
        ranks, places = calculation.ranks[games], calculation.first.places[games]
        upsets = games[:, (ranks[0] > ranks[1]) & (places[0] == places[1])]
        for one, other in np.sort(upsets, axis=0).T.tolist():
            pairs.setdefault((one, other), False)
    return pairs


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
