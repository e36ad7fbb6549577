"""A first event file: what was given and found is set, and what was guessed is commented out."""

import json
import os
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tiebreak.commands.event_file import VERSION, is_event_file
from tiebreak.commands.event_file.keys import event_keys
from tiebreak.commands.findings import Written
from tiebreak.commands.inputs import EXAMPLE_PREFIX, File
from tiebreak.commands.job import Job
from tiebreak.engine.given import source_of
from tiebreak.examples import EXAMPLES
from tiebreak.formats.sections import sections_named
from tiebreak.links import is_link
from tiebreak.model.errors import InputError, TiebreakError, UsageError
from tiebreak.model.messages import Message
from tiebreak.model.notes import Note
from tiebreak.report.renderers.printable import printable

_FACTS = """\
# corrections = ["1:1:2=1/2-1/2"]  # round:white:black=result
# play_off = ["Winner", "Runner-up"]
# withdrawn = ["Name"]
# exclude = ["Name"]  # keeps their games, gets no place or prize
# entries = "entries.csv"  # ratings, birth dates, clubs
"""
_TABLES = """
# [[{section}penalty]]
# player = "Name"
# points = 0.5
# round = 1
# reason = "telephone"

# [{section}prizes]
# method = "hort"  # or tiebreak, equal, us-chess
# places = [300, 200, 100]
"""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Start an event file for the results in FILE. Every command then takes it in FILE's place.

    It holds the options given here and what was found. Guesses are commented out, for you to
    confirm or correct.
    """

    folder: str = "."  # in which the event file is saved


def run(job: Job[Settings]) -> Written:
    """The text of the event file."""
    if is_event_file(job.inputs.file):
        sentence = "This is an event file already. Give the file of results."
        raise UsageError(Message("is-event-file", sentence))
    lines = [
        "# An event file of tiebreak. To use a line that begins with #, take the # away.",
        f"version = {VERSION}",
        f"results = {_value(job.inputs.file, job)}",
        *(f"{key} = {_value(value, job)}" for key, value in _given(job).items()),
    ]
    names = _sections(job)
    if not names:
        lines += [*_found(job), "", *_to_fill_in(job, "")]
    for name in names:
        part = Job(job.command, replace(job.inputs, section=name), job.asked, job.own, job.format)
        lines += ["", "[[section]]", f"name = {_value(name, job)}"]
        try:
            lines += list(_found(part))
        except TiebreakError as error:  # the file is where that section will be put right
            lines += _comments(error.messages[:1])
    if names:
        lines += ["", "# Any section can have these.", *_to_fill_in(job, "section.")]
    return Written((), "\n".join(lines) + "\n")


def _given(job: Job[Settings]) -> dict[str, Any]:
    values = {**vars(job.asked), **vars(job.inputs)}
    options = event_keys().items()
    return {key: values[o.name] for key, o in options if values[o.name] != o.default}


def _sections(job: Job[Settings]) -> Sequence[str]:
    if job.inputs.section is not None:
        return ()
    try:
        return sections_named(job.as_read.notes) or ()
    except InputError as error:
        if names := sections_named(error.messages):
            return names
        raise


def _found(job: Job[Settings]) -> Iterator[str]:
    """A guess that was written as a setting would count as confirmed, and move prize money."""
    table, given = job.table, _given(job)
    columns = [
        each.key.partition("#")[0]
        for each in table.calculation.columns
        if source_of(each) == "results" and not each.criterion.is_lots
    ]
    said: set[Note] = set()
    found = {"tiebreaks": " ".join(columns), "rules": table.rules, "system": table.system}
    followed = [note for note in table.notes if note.code == "as-published"]
    # Naming the rules would put those columns under them that the file gives rules of their own.
    mixed = "@" in found["tiebreaks"]
    for key, value in found.items():
        if key in given:
            continue
        notes = [note for note in table.notes if any(s.name == key for s in note.settings)]
        doubtful = any(note.warning or note.affects for note in notes)
        is_set = not (doubtful or (key != "system" and followed) or (key == "rules" and mixed))
        if key == "system" and is_set:
            continue
        if not notes or not said.issuperset(notes):
            yield ""
            yield from _comments(notes)
        said.update(notes)
        yield "# " * (not is_set) + f"{key} = {_value(value, job)}"
    if "total_rounds" not in given:
        length = job.event.planned_rounds
        yield ""
        yield f"# The file {'states' if length else 'does not state'} the event's length."
        yield "# " * (not length) + f"total_rounds = {length or job.event.rounds}"


def _comments(notes: Sequence[Message]) -> Iterator[str]:
    for note in notes:
        yield from (f"# {line}" for line in textwrap.wrap(printable(note.words()), 90))


def _to_fill_in(job: Job[Settings], section: str) -> Iterator[str]:
    given = _given(job)
    yield from (line for line in _FACTS.splitlines() if line.split()[1] not in given)
    tables = _TABLES.format(section=section).splitlines()
    yield from tables[6:] if "penalty" in given else tables


def _value(value: Any, job: Job[Settings]) -> str:
    """JSON's strings, numbers and lists are TOML's, but for the sign DEL."""
    if isinstance(value, File):
        value = _path(value, job.own.folder)
    return re.sub("[\x7f\ud800-\udfff]", "?", json.dumps(value, ensure_ascii=False))


def _path(file: File, folder: str) -> str:
    """From the event file's folder, so that the two can be moved together."""
    if isinstance(file.content, bytes):
        for each in EXAMPLES:
            if file.name == each.file and file.content == each.path.read_bytes():
                return EXAMPLE_PREFIX + each.name
        return file.name or "results"
    if not isinstance(file.content, str):
        sentence = "An event file cannot name standard input. Save that as a file."
        raise UsageError(Message("piped-not-named", sentence))
    # Real folders, since `..` leads out of the folder that a link points to.
    if is_link(file.content):
        return file.content
    path = Path(file.content).parent.resolve() / Path(file.content).name
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, Path(folder).resolve()))
    return path.as_posix()
