"""Ranking as the organiser did, wherever a table prints tie-breaks and no others are asked for."""

from dataclasses import replace
from typing import Any

from tiebreak.engine.standings import Standings, ranked
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking, Tiebreaks


def as_published(event: Tournament, asked: Ranking) -> Tournament:
    """The event with what its published table shows, for any ranking made of it with `asked`."""
    table = asked.published or event.published
    if not table or (event.following and not event.following.has_games):
        return event
    prints_values = any(any(row.values) for row in table.rows)
    prints_places = asked.published and any(row.rank for row in table.rows)
    if asked.infers and (prints_values or prints_places):
        from tiebreak.analysis.published.identifying import identified

        return identified(event, table, asked)
    if event.following or table is not event.published:
        return replace(event, published=table, following=None)
    return event


def rank(event: Tournament, tiebreaks: Tiebreaks = None, **options: Any) -> Standings:
    """Rank an event on points, then on `tiebreaks`: codes such as `"BH/C1 BH SB DE"`.

    With neither `tiebreaks` nor `rules`, a table that prints tie-breaks is followed.

    published: that table, from `read_published`, if it is not in the event's own file.
    rules: a rulebook's name; by default FIDE's edition for the start date.
    round: rank after this round; by default the last one paired.
    system: `swiss`, `round-robin` or `keizer`.
    unrated: the rating that the unrated count as.
    lots: a seed, from which lots break whatever ties are left.
    scores: everybody's score by number or name, in place of the sum of their results.
    primary: for teams, `MP` or `GP`: the score that ranks.
    """
    asked = Ranking(tiebreaks=tiebreaks, **options)
    return ranked(as_published(event, asked), asked)
