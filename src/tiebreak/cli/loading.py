"""Turns the options and the files that they name into a job."""

import sys

from tiebreak.cli.options import Given
from tiebreak.cli.output import format_of
from tiebreak.commands.job import File, Job, example_file
from tiebreak.model.errors import UsageError

EXAMPLE_PREFIX = "example:"
_FILES = ("ratings", "club_list", "scores", "published")


def job(command: str, given: Given) -> Job:
    """What was typed, with each file that it names."""
    piped = ["FILE"] * (given["file"] == "-")
    piped += ["--" + name.replace("_", "-") for name in _FILES if given.get(name) == "-"]
    if len(piped) > 1:
        raise UsageError(f"Standard input can be {piped[0]} or {piped[1]}, but not both.")
    files = {name: _file(given[name]) for name in _FILES if given.get(name)}
    files["file"] = _file(given["file"])
    return Job(command, {**given, "format": format_of(given)}, files)


def _file(argument: str) -> File:
    """What an argument stands for: a path, `-` for standard input, or a bundled example."""
    if argument == "-":
        return File("standard input", sys.stdin.buffer)
    if argument.startswith(EXAMPLE_PREFIX):
        return example_file(argument.removeprefix(EXAMPLE_PREFIX))
    return File(argument, argument)
