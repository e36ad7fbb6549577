"""Takes ratings from a second file."""

from dataclasses import replace

from tiebreak.model.errors import InputError, place
from tiebreak.model.matching import match_rows
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.model.words import counted


def with_ratings(event: Tournament, table: PublishedTable) -> Tournament:
    """`event` with the ratings in `table`. Whoever has none there keeps their own."""
    if not any(row.rating for row in table.rows):
        raise InputError(
            f"{place(table.source)}there are no ratings in this file. "
            "It needs a column headed Name and one headed Rating."
        )
    players = event.teams.players if event.teams else None
    if event.teams and players and len(match_rows(players, table)[0]) > 0:
        rated = with_ratings(players, table)
        notes = (*event.notes, *rated.notes[len(players.notes) :])
        return replace(event, teams=event.teams._replace(players=rated), notes=notes)
    rows, notes = match_rows(event, table)
    if not rows and not event.has_start_numbers and not any(row.name for row in table.rows):
        raise InputError(
            f"{place(table.source)}the ratings go by number, but {event.source or 'the event'} "
            "has no start numbers. Add a column headed Name."
        )
    if not rows:
        raise InputError(
            f"{place(table.source)}no name here is that of a {event.noun} of "
            f"{event.source or 'the event'}. Check that it is the list of the same event."
        )
    ratings = {number: row.rating for number, row in rows.items() if row.rating}
    changed = sum(
        own.rating not in (None, ratings.get(own.number, own.rating)) for own in event.participants
    )
    text = (
        f"The ratings of {counted(len(ratings), event.noun)} come from {table.source or 'a list'}"
    )
    text += f", and replace {changed} in the event's own file." if changed else "."
    return replace(
        event,
        participants=tuple(
            replace(own, rating=ratings.get(own.number, own.rating)) for own in event.participants
        ),
        notes=(*event.notes, Note("ratings-from-file", text), *notes),
    )
