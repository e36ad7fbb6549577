"""Holds the games that were read to a ranking elsewhere in the same file."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from tiebreak.formats.annotation import annotated
from tiebreak.formats.building.totals import reconcile
from tiebreak.formats.crosstables.printed_values import tiebreak_labels
from tiebreak.formats.source import Trust
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.matching import match_rows
from tiebreak.model.messages import Message, Phrase, Place, Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.results import ZERO, exact
from tiebreak.model.tournament import Tournament, has_supplied_scores

_TRUST_RESULTS = Setting("trust", "results")


class _Fit(NamedTuple):
    table: PublishedTable
    where: Phrase
    rows: dict[int, PublishedRow]  # by the participant's number
    differing: list[int]


def checked(
    event: Tournament,
    rankings: Iterable[tuple[PublishedTable, Phrase]],
    trust: Trust | None,
    of_sections: bool,
) -> Tournament:
    """The event, with what the ranking adds: its byes and printed values, or a warning.

    Of several rankings, such as one after each round, the one that fits best is the event's.
    """
    if has_supplied_scores(event) or event.teams:  # a team has two scores, and players
        return event
    earned = {who.number: sum((e.points for e in who.entries), ZERO) for who in event.participants}
    fits = [_fit(event, table, where, earned) for table, where in rankings]
    has_totals = event.published and any(row.points for row in event.published.rows)
    if has_totals or of_sections:  # then a ranking of strangers casts no doubt on the games
        fits = [fit for fit in fits if 2 * len(fit.rows) > len(earned)]
    if not fits:
        return event
    fit = max(reversed(fits), key=lambda fit: 2 * len(fit.rows) - len(fit.differing))
    if fit.differing and not has_totals:
        _refuse_one_round(event, fit, trust)
        if settled := _settled(event, fit, trust):
            event, fit = settled, fit._replace(differing=[])
    notes = _doubts(fit, earned, trust)
    has_values = event.published and event.published.columns
    if notes or has_values or not fit.table.columns or len(fit.rows) < len(earned):
        return annotated(event, notes)
    numbers = {id(row): number for number, row in fit.rows.items()}
    table = fit.table
    rows = tuple(row._replace(number=numbers.get(id(row))) for row in table.rows)
    labels = event.tiebreak_labels or tiebreak_labels(dict(enumerate(table.columns)))
    return replace(event, published=table._replace(rows=rows), tiebreak_labels=labels)


def _fit(
    event: Tournament, table: PublishedTable, where: Phrase, earned: dict[int, Fraction]
) -> _Fit:
    rows, _ = match_rows(event, table)
    differing = [n for n, row in rows.items() if row.points is not None and row.points != earned[n]]
    return _Fit(table, where, rows, differing)


def _refuse_one_round(event: Tournament, fit: _Fit, trust: Trust | None) -> None:
    most = max(row.points or 0 for row in fit.rows.values())
    if trust or event.rounds > 1 or most <= event.scoring.win:
        return
    sentence = (
        "only one round is here, but the ranking at {where} has up to {most} points. Give a page "
        "with every round: in Sevilla, Game file."
    )
    remedy = Remedy("Beside that page, this one can serve as {}.", "published")
    facts: dict[str, Any] = {"where": fit.where, "most": most, "remedy": remedy}
    raise NoGamesError(Message("one-round-of-many", sentence, at=Place(event.source), **facts))


def _settled(event: Tournament, fit: _Fit, trust: Trust | None) -> Tournament | None:
    """The event with the ranking's totals, if byes, another scale or the user's trust give them."""
    stated = {n: exact(row.points) for n, row in fit.rows.items() if row.points is not None}
    rounds = range(1, event.rounds + 1) if event.has_rounds or event.system == "swiss" else ()
    try:
        return reconcile(event, stated, trust, dict.fromkeys(stated, rounds))
    except InputError:
        return None


def _doubts(fit: _Fit, earned: dict[int, Fraction], trust: Trust | None) -> list[Note]:
    weight: dict[str, Any] = {
        "affects": Affects.NOTHING if trust == "results" else Affects.POINTS,
        "remedy": Remedy("If the games are right and complete, give {}.", _TRUST_RESULTS),
    }
    notes = []
    if fit.differing:
        told = "{name} (stated {stated}, results {earned})"
        totals = [
            Phrase(told, name=fit.rows[n].name, stated=fit.rows[n].points, earned=earned[n])
            for n in fit.differing
        ]
        told = "The ranking at {where} does not agree with the games: {totals}."
        notes.append(Note("ranking-differs", told, True, where=fit.where, totals=totals, **weight))
    matched = set(map(id, fit.rows.values()))
    others = [row.name for row in fit.table.rows if row.points and id(row) not in matched]
    if others:
        told = "The ranking at {where} gives points to {names}, for whom no game was read."
        notes.append(
            Note("ranking-has-others", told, True, where=fit.where, names=others, **weight)
        )
    return notes
