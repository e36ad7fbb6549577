"""A ranking that lists no games, as an event whose every figure is carried as printed."""

from tiebreak.analysis.published.printed import Neighbours, printed_columns, printed_points
from tiebreak.model.errors import NoGamesError
from tiebreak.model.following import Following
from tiebreak.model.notes import Affects, Note
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Participant, Tournament


def of_ranking(table: PublishedTable, refusal: NoGamesError) -> Tournament:
    """The `refusal` says where to find the games. It stands unless everybody has points."""
    numbers = [row.number for row in table.rows if row.number]
    numbered = len(set(numbers)) == len(table.rows)
    rows = dict(zip(numbers, table.rows, strict=True) if numbered else enumerate(table.rows, 1))
    points = printed_points(rows)
    places = {number: row.rank for number, row in rows.items() if row.rank}
    if len(points.cells) < max(len(rows), 2) or not (places or table.columns):
        raise refusal
    if max(places.values(), default=0) > len(rows):  # some who rank among these are left out
        raise refusal
    field = tuple(
        Participant(number, row.name, rating=row.rating, score=points.cells[number])
        for number, row in sorted(rows.items())
    )
    level = Neighbours(places)
    level.apply(points)
    columns = tuple(map(level.directed, printed_columns(table.columns, rows, teams=False)))
    sentence = "Every figure is as published, and its sum cannot be shown. {why}"
    why = refusal.messages[0]
    notes = (
        Note("as-published", "Ranked as published."),
        Note("no-games", sentence, True, affects=Affects.POINTS, why=why.placed(None)),
        *table.notes,
    )
    return Tournament(
        participants=field,
        has_rounds=False,
        has_start_numbers=numbered,
        published=table,
        following=Following(
            (points, *columns), places, results=field, notes=notes, has_games=False
        ),
        source=table.source,
    )
