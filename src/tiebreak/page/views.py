"""What the page shows: the report's own article, and what its controls should offer."""

import json
from contextlib import suppress
from typing import Any

from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.commands.table import run
from tiebreak.formats.sections import sections_named
from tiebreak.model.errors import MissingFactError, NoGamesError, TiebreakError
from tiebreak.page import offers
from tiebreak.page.controls import on_page, pieces
from tiebreak.page.sorting import setting_for
from tiebreak.report import html
from tiebreak.report.html.templating import environment
from tiebreak.report.html.workings import workings
from tiebreak.report.json_data import Data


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
            shown["tiebreaks"] = offers.list_asked_for(job.asked)
    without_games = shown.get("auditable") or "html" in shown
    if job.command == "standings" and not (job.was_read or job.sections) and without_games:
        shown["belongs"] = setting_for(job.inputs.file)
    if job.was_read:
        shown |= {
            "event": offers.of_event(job.as_read),
            "sections": sections_named(job.as_read.notes),
        }
        with suppress(TiebreakError):
            shown["ranking"] = offers.of_ranking(job.table)
            shown["tiebreaks"] = offers.list_in_use(job.table, job.asked)
    return json.dumps(shown)


def refusal(error: TiebreakError, command: str) -> Data:
    """What went wrong. A table without games can still have its order checked."""
    return {
        "errors": [pieces(message, command) for message in error.shown()],
        "auditable": isinstance(error, NoGamesError),
        "question": isinstance(error, MissingFactError),
        "sections": sections_named(error.messages),
    }


def warm_up() -> None:
    """Have a new worker compile the templates. Being called has made it import the rest."""
    for name in environment().list_templates():
        environment().get_template(name)
