"""A request's parameters and files as a job. Here no text is ever taken for a path."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any

from tiebreak.commands.event_file import is_event_file
from tiebreak.commands.inputs import File, example_file
from tiebreak.commands.job import Job
from tiebreak.commands.options import Option
from tiebreak.commands.table import Command
from tiebreak.examples import EXAMPLES
from tiebreak.links.addresses import link_of
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.rules.settings import About

LONGEST_NAME = 120
BESIDE = "beside"  # the page's field for the files that its event file names; it may repeat
_EXAMPLES = {each.name: each.description for each in EXAMPLES}
_OF_THE_FILE = (
    Option("example", About("Example", "A made-up event, in place of a file.", choices=_EXAMPLES)),
    Option("link", About("Link", "A chess-results.com or Lichess event, in place of a file.")),
    Option("name", About("Name", "What messages and reports call the file.")),
)


def parameters(command: Command) -> dict[str, Option]:
    """The options that come as text."""
    typed = (option for option in command.options.values() if option.kind)
    every = (*typed, command.format, *_OF_THE_FILE * command.reads_event)
    return {option.name: option for option in every}


def file_fields(command: Command) -> dict[str, Option]:
    """The options that come as files."""
    return {name: option for name, option in command.options.items() if option.takes_file}


def values_of(command: Command, pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """An option that was misspelt and passed over would give a wrong table in silence."""
    known = parameters(command)
    texts: dict[str, list[str]] = {}
    for name, text in pairs:
        if name not in known:
            sentence = "{name!r} is not an option of {command}. It takes {known:and}."
            facts: dict[str, Any] = {"name": name[:40], "command": command.name, "known": [*known]}
            raise UsageError(Message("no-such-option", sentence, **facts))
        texts.setdefault(name, []).append(text)
    for name, option in known.items():
        if option.required and name not in texts:
            raise UsageError(Message("option-missing", "Give {it}.", it=Setting(name)))
    return {name: known[name].value(each) for name, each in texts.items()}


def job_of(
    command: Command,
    values: Mapping[str, Any],
    uploads: Sequence[tuple[str, File]],
    may_fetch: bool = False,
) -> Job[Any]:
    """Every file of the job is bytes in memory, or with `may_fetch`, a link."""
    files = {field: file._replace(name=_shown(file.name)) for field, file in uploads}
    if files.pop(BESIDE, None) and "file" in files:
        beside = tuple(file for field, file in uploads if field == BESIDE)
        files["file"] = files["file"]._replace(beside=beside)
    for name in files.keys() & values.keys():
        sentence = "Give {it} as text or as a file, but not both."
        raise UsageError(Message("text-and-file", sentence, it=Setting(name)))
    if values.get("example"):
        if "file" in files:
            sentence = "Send a file or name an example, but not both."
            raise UsageError(Message("file-and-example", sentence))
        files["file"] = example_file(values["example"])
    if values.get("link"):
        field = "results" if "file" in files and is_event_file(files["file"]) else "file"
        if field in files:
            sentence = "Give a file or a link, but not both."
            raise UsageError(Message("file-and-link", sentence))
        files[field] = _linked(values["link"], may_fetch)
    if command.reads_event and command.needs_file and "file" not in files:
        sentence = (
            "There is no file, or it is empty. Send it as the body, or as the form's field "
            "`file`, or try ?example=open."
        )
        raise UsageError(Message("file-missing", sentence))
    if values.get("name") and "file" in files:
        files["file"] = files["file"]._replace(name=_shown(values["name"]))
    return command.job({**values, **files}, values.get("format", command.format.default))


def _linked(address: str, may_fetch: bool) -> File:
    link = link_of(address)
    if not may_fetch:
        raise link.failure("link-not-fetched", "links are not fetched here. {instead}")
    return File(link.name, link.address)


def _shown(name: str) -> str:
    return PureWindowsPath(name).name[-LONGEST_NAME:]
