"""Takes ratings from a second file."""

from dataclasses import replace

from tiebreak.formats.columns import could_be_years
from tiebreak.model.errors import InputError
from tiebreak.model.matching import match_rows, with_known
from tiebreak.model.messages import Message, Place
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament


def with_ratings(event: Tournament, table: PublishedTable) -> Tournament:
    """`event` with the ratings in `table`. Whoever has none there keeps their own."""

    def refusal(code: str, sentence: str) -> InputError:
        at, teams = Place(table.source), bool(event.teams)
        return InputError(Message(code, sentence, at=at, event=event.source, teams=teams))

    if not any(row.rating for row in table.rows):
        sentence = "there are no ratings in this file. It needs columns headed Name and Rating."
        raise refusal("no-ratings", sentence)
    unheaded = any(note.code == "column-guessed" for note in table.notes)
    if unheaded and could_be_years([row.rating for row in table.rows]):
        sentence = (
            "these numbers could be ratings or years of birth. If they are ratings, head the "
            "columns Name and Rating."
        )
        raise refusal("ratings-or-years", sentence)
    players = event.teams.players if event.teams else None
    if event.teams and players and len(match_rows(players, table)[0]) > 0:
        rated = with_ratings(players, table)
        notes = (*event.notes, *rated.notes[len(players.notes) :])
        return replace(event, teams=event.teams._replace(players=rated), notes=notes)
    rows, notes = match_rows(event, table)
    if not rows and not event.has_start_numbers and not any(row.name for row in table.rows):
        raise refusal(
            "ratings-by-number",
            "the ratings go by number, but {event:?{event}|the event} has no start numbers. "
            "Add a column headed Name.",
        )
    if not rows:
        raise refusal(
            "ratings-of-others",
            "no name here is that of a {teams:?team|player} of {event:?{event}|the event}. "
            "Check that it is the list of the same event.",
        )
    ratings = {number: row.rating for number, row in rows.items() if row.rating}
    changed = sum(
        own.rating not in (None, ratings.get(own.number, own.rating)) for own in event.participants
    )
    told = Note(
        "ratings-from-file",
        "The ratings of {teams:?{count:# team|# teams}|{count:# player|# players}} come from "
        "{source:?{source}|a list}{changed:?, and replace {changed} in the event's own file|}.",
        teams=bool(event.teams),
        count=len(ratings),
        source=table.source,
        changed=changed,
    )
    return with_known(event, {n: {"rating": ratings[n]} for n in ratings}, (told, *notes))
