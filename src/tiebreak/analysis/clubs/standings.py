"""School and club standings from an individual event: the best few scores of each, added up."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

from tiebreak.engine.column import Column
from tiebreak.engine.given import source_of
from tiebreak.engine.standings import Row, Standings
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.lookalikes import alike_clubs
from tiebreak.model.merges import MOST_MERGES, Merge, to_merge
from tiebreak.model.messages import Message, Phrase, Remedy
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.participant import Participant
from tiebreak.model.results import ZERO


class ClubRow(NamedTuple):
    """One club's line. `players` are those who count, out of its `entrants`."""

    rank: int
    name: str
    points: Fraction
    values: Mapping[str, Fraction | None]
    decided_by: str | None
    players: tuple[Row, ...]
    entrants: int


class ClubStandings(NamedTuple):
    """`rows` in rank order, and the players' `standings` that they come from."""

    rows: tuple[ClubRow, ...]
    best: int
    minimum: int
    tiebreaks: tuple[str, ...]
    notes: tuple[Note, ...]
    standings: Standings

    def _repr_html_(self) -> str:
        return in_notebook(self)


def club_standings(table: Standings, best: int = 4, *, minimum: int = 1) -> ClubStandings:
    """Rank clubs on the points of their `best` highest-placed players.

    Ties are broken by the sums of those players' tie-breaks, in the order of the table's list.
    A club with fewer than `minimum` players is not ranked.
    """
    if table.event.teams:
        sentence = "Club standings are for individual events, and this one already ranks teams."
        raise UsageError(Message("clubs-of-teams", sentence))
    if best < 1 or minimum < 1:
        sentence = "The number of players who count for a club, and the minimum, go from 1 up."
        raise UsageError(Message("club-size", sentence))
    members: dict[str, list[Row]] = {}
    for row in table:
        members.setdefault(club_of(table.event.participant(row.number)), []).append(row)
    alone = members.pop("", [])
    if not members:
        sentence = "The file names no clubs or schools."
        advice = "Give {}, a table with a column headed Name and one headed Club or School."
        raise MissingFactError(Message("no-clubs", sentence, remedy=Remedy(advice, "club_list")))
    columns = list(filter(_adds_up, table.calculation.order))
    tiebreaks = tuple(column.key for column in columns if column.key in table.tiebreaks)
    sums = {
        club: [_sum(column, players[:best], best) for column in columns]
        for club, players in members.items()
        if len(players) >= minimum
    }
    keys = {club: _sort_key(columns, values) for club, values in sums.items()}
    rows: list[ClubRow] = []
    for club in sorted(sums, key=lambda club: (keys[club], club)):
        pairs = zip(columns, keys[club], keys[rows[-1].name if rows else club], strict=True)
        decided_by = next((column.key for column, own, above in pairs if own != above), None)
        values = {c.key: v for c, v in zip(columns, sums[club], strict=True) if c.key in tiebreaks}
        players = tuple(members[club][:best])
        rank = rows[-1].rank if rows and not decided_by else len(rows) + 1
        points = sum((player.points for player in players), ZERO)
        shown, entrants = MappingProxyType(values), len(members[club])
        rows.append(ClubRow(rank, club, points, shown, decided_by, players, entrants))
    notes = (*table.notes, *_notes(table, members, alone, minimum))
    return ClubStandings(tuple(rows), best, minimum, tiebreaks, notes, table)


def club_of(who: Participant) -> str:
    """The name of the club that a player counts for, or nothing."""
    return " ".join((who.club or "").split())


def _adds_up(column: Column) -> bool:
    return column.tiebreak.kind == "value" and source_of(column) not in ("order", "play-off")


def _sum(column: Column, players: Sequence[Row], best: int) -> Fraction | None:
    """Undefined if any part is, or where a missing player would make the sum look better."""
    values = [player.values.get(column.key, player.points) for player in players]
    if None in values or (column.tiebreak.lower_first and len(players) < best):
        return None
    return sum(filter(None, values), ZERO)


def _sort_key(columns: list[Column], values: list[Fraction | None]) -> list[tuple[bool, Fraction]]:
    return [
        (value is None, (value or ZERO) * (1 if column.tiebreak.lower_first else -1))
        for column, value in zip(columns, values, strict=True)
    ]


def _notes(
    table: Standings, members: Mapping[str, Sequence[Row]], alone: Sequence[Row], minimum: int
) -> Iterator[Note]:
    if alike := alike_clubs(members):
        sentence = (
            "These names are alike, and count as different clubs: {pairs:20}. "
            "If two are one club, spell them the same."
        )
        by_size = (sorted(both, key=lambda club: len(members[club])) for both in alike)
        merges = [Merge(*both) for both in islice(by_size, MOST_MERGES)]
        remedy = to_merge(merges, "club", alone=len(alike) == 1)
        pairs = [Phrase("{one!r} / {other!r}", one=one, other=other) for one, other in alike]
        yield Note("clubs-alike", sentence, True, remedy=remedy, pairs=pairs)
    if names := [row.name for row in alone]:
        sentence = "No club is given for {names:# player|# players}, left out here: {names}."
        remedy = Remedy("{} supplies clubs.", "club_list")
        yield Note("players-without-club", sentence, warning=True, remedy=remedy, names=names)
    if small := sorted(club for club, players in members.items() if len(players) < minimum):
        sentence = "Not ranked, with fewer than {minimum} players: {clubs}."
        yield Note("clubs-too-small", sentence, minimum=minimum, clubs=small)
    if places := [c.key for c in table.calculation.order if not _adds_up(c)]:
        sentence = "{columns} cannot be added up, and so does not part clubs."
        yield Note("criterion-not-summed", sentence, columns=places)
