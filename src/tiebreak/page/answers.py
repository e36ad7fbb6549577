"""All that the page asks, whichever way the question travels."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from tiebreak.commands.job import Job
from tiebreak.commands.table import COMMANDS, Command
from tiebreak.model.errors import TiebreakError
from tiebreak.page.downloads import Download, download
from tiebreak.page.games import games_view
from tiebreak.page.stored import stored_view
from tiebreak.page.views import refusal, view


class Question(NamedTuple):
    """It takes the options and the files of `command`. Without a `view`, it is for a file."""

    command: Command
    view: Callable[[Job[Any]], str] | None = view

    def answer(self, job: Job[Any]) -> Download:
        """A view as JSON, or a file."""
        # On the page a list is edited before the ratings are at hand.
        for each in (job, *job.sections.values()):
            each.asked = replace(each.asked, lenient=True)
        if not self.view:
            return download(job)
        return _as_json(self.view(job))

    def refusal(self, error: TiebreakError) -> Download:
        """What went wrong, as JSON."""
        return _as_json(json.dumps(refusal(error, self.command.name)))


def _as_json(text: str) -> Download:
    return Download(text.encode(errors="replace"), {"content-type": "application/json"})


_VIEWS = {name: Question(command) for name, command in COMMANDS.items()} | {
    "games": Question(COMMANDS["outlook"]._replace(long=""), games_view),
    "stored": Question(COMMANDS["init"]._replace(formats=("json",)), stored_view),
}


def question(name: str, for_a_file: bool) -> Question | None:
    """The question of that name, if there is one."""
    if not for_a_file:
        return _VIEWS.get(name)
    return Question(COMMANDS[name], None) if name in COMMANDS else None
