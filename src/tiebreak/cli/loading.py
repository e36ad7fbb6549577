"""Turns the shared options into an event and the choices for ranking it."""

import sys
from decimal import Decimal

from tiebreak.cli.options import Given
from tiebreak.cli.output import format_of
from tiebreak.commands.job import File, Job, example_file
from tiebreak.engine.plan import Options
from tiebreak.formats.reading import read, read_published
from tiebreak.formats.source import Origin
from tiebreak.model.errors import UsageError
from tiebreak.model.tournament import Tournament

EXAMPLE_PREFIX = "example:"
_FILES = ("ratings", "club_list", "scores", "published")


def job(command: str, given: Given) -> Job:
    """What was typed, with each file that it names."""
    piped = ["FILE"] * (given["file"] == "-")
    piped += ["--" + name.replace("_", "-") for name in _FILES if given.get(name) == "-"]
    if len(piped) > 1:
        raise UsageError(f"Standard input can be {piped[0]} or {piped[1]}, but not both.")
    files = {name: file_of(given[name]) for name in _FILES if given.get(name)}
    resolved = {**given, "format": format_of(given), "set": given.get("changes")}
    return Job(command, resolved, files | {"file": file_of(given["file"])})


def file_of(argument: str) -> File:
    """What an argument stands for: a path, `-` for standard input, or a bundled example."""
    if argument == "-":
        return File("standard input", sys.stdin.buffer)
    if argument.startswith(EXAMPLE_PREFIX):
        return example_file(argument.removeprefix(EXAMPLE_PREFIX))
    return File(argument, argument)


def origin(file: str) -> Origin:
    """What a file argument stands for: a path, `-` for standard input, or a bundled example."""
    if file == "-":
        return sys.stdin.buffer
    if file.startswith(EXAMPLE_PREFIX):
        from tiebreak.examples import example

        return example(file.removeprefix(EXAMPLE_PREFIX)).path
    return file


def load(file: str, given: Given, content: Origin | None = None) -> Tournament:
    """Read the event, from its `content` if that is at hand, and make the changes asked for."""
    event = read(
        content or origin(file),
        format=given.get("input_format"),
        encoding=given.get("encoding"),
        trust=given.get("trust"),
        ratings=origin(given["ratings"]) if given.get("ratings") else None,
        clubs=origin(given["club_list"]) if given.get("club_list") else None,
        name="standard input" if file == "-" else None,
    )
    if given.get("players"):
        from tiebreak.model.players import players_of

        event = players_of(event)
    if given.get("changes"):
        from tiebreak.model.changes import read_change
        from tiebreak.rules.what_if import what_if

        event = what_if(event, map(read_change, given["changes"]), given.get("system"))
    return event


def choices(given: Given, event: Tournament) -> Options:
    """The keyword arguments for `rank` and its relatives."""
    rules = given.get("rules") or (None,)
    if len(rules) > 1:
        raise UsageError("Give --rules once. `tiebreak compare` sets rulebooks side by side.")
    return Options(
        rules=rules[0],
        round=given.get("round"),
        system=given.get("system"),
        unrated=given.get("unrated"),
        lots=given.get("lots"),
        primary=given.get("primary"),
        scores=_scores(given["scores"], event) if given.get("scores") else None,
    )


def _scores(file: str, event: Tournament) -> dict[int, Decimal]:
    from tiebreak.model.matching import supplied_scores

    return supplied_scores(event, read_published(origin(file)))
