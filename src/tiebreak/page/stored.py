"""An event file or a prize file, as the values of the page's controls. It opens no other file."""

import json
import re
from typing import Any

from tiebreak.analysis.prizes.fund_text import fund_table
from tiebreak.commands.event_file.keys import Named
from tiebreak.commands.event_file.reading import Section, read_sections
from tiebreak.commands.inputs import EXAMPLE_PREFIX, File, example_file
from tiebreak.commands.job import Job
from tiebreak.formats.source import Source
from tiebreak.links import is_link
from tiebreak.report.json_data import Data
from tiebreak.rules.settings import Penalty

_OF_AN_EVENT = re.compile(r"(?im)^\W*(version|results|section|tiebreaks|rules|prizes\])\W")


def stored_view(job: Job[Any]) -> str:
    """JSON: an event's `title` and `sections`, or else the keys of a `fund`."""
    file = job.inputs.file
    with Source(file.open(), name=file.name) as source:
        text = source.text
    shown = _event(file) if _OF_AN_EVENT.search(text) else {"fund": fund_table(text).keys}
    return json.dumps(shown, default=str)  # dates


def _event(file: File) -> Data:
    sections = read_sections(file)[0]
    return {"title": sections[0].event, "sections": list(map(_section, sections))}


def _section(section: Section) -> Data:
    given = {**section.values, **section.prizes}
    missing = {name: _file(value) for name, value in given.items() if isinstance(value, Named)}
    values = {name: _typed(value) for name, value in given.items() if name not in missing}
    fund = values.pop("fund", {})
    return {
        "label": section.name,
        "values": values,
        "fund": fund_table(fund).keys,
        "missing": {"results": {"name": ""}} | missing,
    }


def _file(named: Named) -> Data:
    """What the page has to ask for. It fetches a link only when the user says so."""
    if named.path.startswith(EXAMPLE_PREFIX):
        example = named.path.removeprefix(EXAMPLE_PREFIX)
        return {"name": example_file(example).name, "example": example}
    if is_link(named.path):
        return {"name": named.path, "link": named.path}
    return {"name": named.path}


def _typed(value: Any) -> Any:
    if isinstance(value, Penalty):
        round = f"{value.round}:" if value.round else ""
        return f"{round}{value.player}={value.points}{value.score or ''} {value.reason}".strip()
    return list(map(_typed, value)) if isinstance(value, tuple) else value
