"""What the Chess Olympiad's regulations settle besides the tie-breaks."""

import re
from dataclasses import asdict, replace

from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.participant import with_rounds
from tiebreak.model.results import Result, Scoring
from tiebreak.model.tournament import Tournament

_OLYMPIAD = re.compile(r"ol[iy]mp[ií]ad|олимпиад|\bol\b", re.IGNORECASE)
_BOARDS = 4


def olympiad_suggested(event: Tournament) -> tuple[Note, ...]:
    """A hint for a team event on four boards that calls itself an Olympiad."""
    if not (event.teams and event.teams.boards == _BOARDS and _OLYMPIAD.search(event.name)):
        return ()
    told = "This looks like an Olympiad, which has its own tie-breaks and its own pay for a bye."
    remedy = Remedy("{} follows them.", Setting("rules", "olympiad"))
    return (Note("rules-suggested", told, affects=Affects.RULES, remedy=remedy, rules="olympiad"),)


def with_olympiad_byes(event: Tournament, rules: str | None) -> Tournament:
    """Under the Olympiad's rules a pairing bye pays as a drawn match, unless the file says."""
    assumed = next((note for note in event.notes if note.code == "bye-points-assumed"), None)
    if not (assumed and event.teams and (rules or "").strip().lower() == "olympiad"):
        return event
    points = event.scoring.draw
    games = None if assumed.facts["scored"] else event.teams.boards * event.teams.game_scoring.draw
    teams = []
    for team in event.participants:
        byes = {
            round: entry._replace(points=points, game_points=games or entry.game_points)
            for round, entry in enumerate(team.entries, 1)
            if entry.result is Result.PAIRING_BYE
        }
        teams.append(with_rounds(team, byes) if byes else team)
    told = (
        "As at the Olympiad, a pairing bye pays {points:# match point|# match points}"
        "{games:? and {games:# game point|# game points}|}."
    )
    paid = Note("olympiad-byes", told, points=points, games=games)
    notes = [note for note in event.notes if note is not assumed and not note.facts.get("of_bye")]
    return replace(
        event,
        participants=tuple(teams),
        scoring=Scoring(**asdict(event.scoring) | {"pairing_bye": points}),
        notes=(*notes, paid),
    )
