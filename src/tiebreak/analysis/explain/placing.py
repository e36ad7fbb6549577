"""What is said of one participant's place."""

from collections.abc import Iterator
from functools import lru_cache

from tiebreak.analysis.explain.circumstances import circumstances, if_right, no_place
from tiebreak.analysis.explain.ties import Ties
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Message, Phrase
from tiebreak.model.words import ordinal

MOST_NAMED = 5  # of those who share a place


def placing(table: Standings, ties: Ties, row: int) -> Iterator[str | int]:
    """The place, what parts it from the places just above and below, and what else bears on it.

    A row among the sentences stands for the `answer` between that row and this one.
    """
    unranked = no_place(table, row)
    if not unranked:
        yield from _place(table, ties, row)
    for said in (*unranked, *circumstances(table, row), *if_right(table, row)):
        yield said.words()


def _place(table: Standings, ties: Ties, row: int) -> Iterator[str | int]:
    who, calculation, teams = table.event.participants, table.calculation, bool(table.event.teams)
    level, sharing = ties.level(row), ties.sharing(row)
    yield Message(
        "place",
        "{name} {shared:?shares {place} place|is {place}} of {size}, with {points} "
        "{teams:?{match_points:?match|game} |}{points:point|points}.",
        name=who[row].name,
        shared=len(sharing) > 1,
        place=ordinal(calculation.rank_of(row)),
        size=len(table),
        points=calculation.points[row],
        teams=teams,
        match_points=calculation.primary == "MP",
    ).words()
    first = calculation.first.column
    on_score = first.criterion.score not in (None, "secondary")
    yield _tie(level, "" if on_score else first.tiebreak.name, teams, parted=sharing != level)
    if (above := ties.above(row)) is not None:
        yield above
    if len(sharing) > 1:
        named = list(dict.fromkeys((row, *(ties.order[at] for at in sharing[:MOST_NAMED]))))
        names: list[str | Phrase] = [who[each].name for each in named[:MOST_NAMED]]
        if more := len(sharing) - len(names):
            names.append(Phrase("{more} more", more=more))
        yield Message(
            "not-separated", "Nothing on the list separates {names}.", names=names
        ).words()
    if (below := ties.below(row)) is not None:
        yield below


@lru_cache(maxsize=256)
def _tie(level: range, name: str, teams: bool, parted: bool) -> str:
    """The same for all who are level. `name` is the first column's, unless that is a score."""
    return Message(
        "level-group",
        "{level:Nobody else has that {name:?{name}|score}, so no tie-break is needed"
        "|# {teams:?teams|players} have that {name:?{name}|score}"
        "{parted:?, so tie-breaks decide places {best} to {worst}|}}.",
        level=len(level),
        name=name,
        teams=teams,
        parted=parted,
        best=level.start + 1,
        worst=level.stop,
    ).words()
