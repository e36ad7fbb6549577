"""What the page's controls should offer for an event."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from tiebreak.engine.column import Column
from tiebreak.engine.given import computed
from tiebreak.engine.registry import lookup
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError, TiebreakError
from tiebreak.model.names import alphabetical
from tiebreak.model.tournament import Tournament
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable
from tiebreak.rules.codes import split_list
from tiebreak.rules.defaults import choose_list
from tiebreak.rules.settings import Ranking

_AGES = [
    *([f"U{age}", f"Under {age}"] for age in (*range(7, 19), 20)),
    *([f"{age}+", f"{age} or older"] for age in (50, 60, 65)),
]


def of_event(event: Tournament) -> Data:
    """`numbered` says whether start numbers are the file's own, and so outlast a newer file."""
    players = event.teams.players if event.teams else event
    field = players.participants if players else ()
    in_teams = bool(event.teams or event.of_team_players)
    seated = (entry.board or 0 for who in field for entry in who.entries if in_teams)
    return {
        "teams": bool(event.teams),
        "inTeams": in_teams,
        "hasGames": bool(event.rounds),
        "hasPlayers": bool(players),
        "boards": max(seated, default=0),
        "rounds": event.rounds if event.has_rounds else 0,
        "numbered": event.has_start_numbers,
        "names": {each.number: printable(each.name) for each in event.participants},
        "categories": _categories(event),
    }


def _categories(event: Tournament) -> dict[str, list[list[str]]]:
    """For each fact that the event has, the conditions to offer, each with its label."""
    field = event.participants
    ratings = [who.rating for who in field if who.rating]
    limits = range(min(ratings) // 100 + 1, max(ratings) // 100 + 1) if ratings else ()
    offered = {
        "Age": _AGES if any(who.born for who in field) else [],
        "Rating": [[f"U{limit}00", f"Under {limit}00"] for limit in limits]
        + [["unrated", "Unrated"]] * (0 < len(ratings) < len(field)),
        "Sex": [["women", "Women and girls"], ["men", "Men and boys"]]
        * any(who.sex for who in field),
        "Grade": _each("grade", (who.grade for who in field)),
        "Team" if event.of_team_players else "School or club": _each(
            "club", (who.club for who in field)
        ),
        "Federation": _each("federation", (who.federation for who in field)),
    }
    return {label: conditions for label, conditions in offered.items() if conditions}


def _each(key: str, values: Iterable[str | None]) -> list[list[str]]:
    found = sorted({value for value in values if value}, key=alphabetical)
    return [[f"{key}={value}", printable(value)] for value in found] if len(found) > 1 else []


def of_ranking(table: Standings) -> Data:
    """The rules that were used, and everybody's rank."""
    return {
        "rules": table.rules,
        "guessed": any(note.code == "tiebreaks-guessed" for note in table.notes),
        "lacksScores": any(note.code == "keizer-without-scores" for note in table.notes),
        "ranks": {row.number: row.rank for row in table},
    }


def list_in_use(table: Standings, asked: Ranking) -> list[Data]:
    """Lots have an option of their own, and points need no mention if they come first.

    A tie-break that waits for ratings, or for another fact, keeps its place.
    """
    calculation = table.calculation
    columns = filter(None, map(computed, calculation.columns))
    items: list[Data] = [
        {"code": column.key.partition("#")[0], "name": column.tiebreak.name} for column in columns
    ]
    for at, code in enumerate(_intended(table, asked)):
        with suppress(TiebreakError):
            column = Column(lookup(code), calculation.rules, asked.unrated)
            try:
                column.check(calculation.sheet, real_ratings=asked.unrated is None)
            except MissingFactError as error:
                if all(item["code"] != column.key for item in items):
                    items.insert(
                        at, _named(column.key) | {"needs": error.messages[0].facts["needs"]}
                    )
    return items


def _intended(table: Standings, asked: Ranking) -> Sequence[str]:
    if asked.tiebreaks is not None:
        return split_list(asked.tiebreaks)
    calculation = table.calculation
    return choose_list(table.event, calculation.rules, calculation.sheet.system, bool(asked.rules))[
        0
    ]


def list_asked_for(asked: Ranking) -> list[Data]:
    """The user's list, when it could not be ranked by."""
    return [_named(code) for code in split_list(asked.tiebreaks or "")]


def _named(code: str) -> Data:
    try:
        return {"code": code, "name": lookup(code).name}
    except TiebreakError:
        return {"code": printable(code), "name": "Unknown"}
