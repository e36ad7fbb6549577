"""What the page shows: the report's own article, and what its controls should offer."""

import json
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.commands.table import run
from tiebreak.engine.given import computed
from tiebreak.engine.registry import lookup
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import MissingFactError, NoGamesError, TiebreakError
from tiebreak.model.matches import match_scores
from tiebreak.model.notation import GAME_RESULTS
from tiebreak.model.pairings import pairings, written_result
from tiebreak.model.tournament import TeamPlay, Tournament
from tiebreak.model.words import figure
from tiebreak.page.controls import on_page, pieces
from tiebreak.page.sorting import setting_for
from tiebreak.report import html
from tiebreak.report.html.templating import environment
from tiebreak.report.html.workings import workings
from tiebreak.report.json_data import Data
from tiebreak.report.renderers.printable import printable
from tiebreak.rules.codes import split_list


def view(job: Job[Any]) -> str:
    """JSON: `html` or else `errors`; `event` if the file was read; `ranking` if it was ranked."""
    if job.command == "explain":  # the panel of one participant, or of two
        asked = filter(None, (job.own.player, job.own.versus))
        return workings(job.table, [job.table.calculation.row_of(who) for who in asked])
    shown: Data = {}
    job.format, wording = "html", on_page(job.command)
    try:
        found = run(job)
        assert isinstance(found, Findings)
        if found.article:
            shown["html"] = found.article(wording)
        else:
            shown["html"] = html.fragment(found.document()._replace(wording=wording))
    except TiebreakError as error:
        shown = refusal(error, job.command)
    if job.asked.tiebreaks:
        with suppress(TiebreakError):
            shown["tiebreaks"] = [_named(code) for code in split_list(job.asked.tiebreaks)]
    if not (job.was_read or job.setup) and (shown.get("auditable") or "html" in shown):
        shown["belongs"] = setting_for(job.inputs.file)
    if job.was_read:
        shown["event"] = _event(job.as_read)
        with suppress(TiebreakError):
            shown |= {"ranking": _ranking(job.table), "tiebreaks": _list(job.table)}
    return json.dumps(shown)


def refusal(error: TiebreakError, command: str) -> Data:
    """What went wrong. A table without games can still have its order checked."""
    shown: Data = {
        "errors": [pieces(message, command) for message in error.shown()],
        "auditable": isinstance(error, NoGamesError),
        "question": isinstance(error, MissingFactError),
    }
    for message in error.messages:
        if message.code == "file-needed":  # an event file names it, and the page may have it
            name = PurePosixPath(message.facts["path"]).name
            shown |= {"needs": {"setting": message.settings[0].name, "name": name}}
            shown["question"] = True
    return shown


def warm_up() -> None:
    """Have a new worker compile the templates. Being called has made it import the rest."""
    for name in environment().list_templates():
        environment().get_template(name)


def _event(event: Tournament) -> Data:
    return {
        "teams": bool(event.teams),
        "rounds": event.rounds if event.has_rounds else 0,
        "names": {each.number: printable(each.name) for each in event.participants},
        "results": _match_results(event.teams) if event.teams else GAME_RESULTS,
    }


def _match_results(teams: TeamPlay) -> list[str]:
    scores = match_scores(teams.game_scoring, teams.boards)
    return [f"{figure(own)}-{figure(other)}" for own, other in scores]


def _ranking(table: Standings) -> Data:
    """The games come with the leaders' first, as they would on a wall chart."""
    event, ranks = table.event, {row.number: row.rank for row in table}
    games = pairings(event, table.calculation.rounds)
    return {
        "rules": table.rules,
        "guessed": any(note.code == "tiebreaks-guessed" for note in table.notes),
        "ranks": ranks,
        "games": [
            [game.round, *game.numbers, written_result(event, game.entries)]
            for game in sorted(
                games, key=lambda game: min(ranks.get(n, len(ranks)) for n in game.numbers)
            )
        ],
    }


def _list(table: Standings) -> list[list[str]]:
    """Lots have an option of their own, and points need no mention if they come first."""
    columns = [column for column in map(computed, table.calculation.columns) if column]
    return [[column.key.partition("#")[0], column.tiebreak.name] for column in columns]


def _named(code: str) -> list[str]:
    try:
        return [code, lookup(code).name]
    except TiebreakError:
        return [printable(code), "Unknown"]
