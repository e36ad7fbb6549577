"""A request as a job, and the job's run in a worker. Here no text is ever taken for a path."""

import sys
import traceback
from collections.abc import Callable, Mapping
from pathlib import PureWindowsPath
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from tiebreak.commands import audit, compare, explain, outlook, prizes, standings
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import File, Job, example_file
from tiebreak.model.errors import TiebreakError, UsageError

LONGEST_NAME = 120
Answer = TypeVar("Answer")
_COMMANDS: dict[str, Callable[[Job], Findings]] = {
    "standings": standings.run,
    "explain": explain.run,
    "audit": audit.run,
    "compare": compare.run,
    "outlook": outlook.run,
    "prizes": prizes.run,
}


class Upload(NamedTuple):
    """A file as it was sent."""

    name: str
    data: bytes


def job_of(command: str, given: Mapping[str, Any], uploads: Mapping[str, Upload]) -> Job:
    """Every file of the job is bytes in memory."""
    files = {field: File(_shown(name), data) for field, (name, data) in uploads.items()}
    if given["example"] and "file" in files:
        raise UsageError("Send a file or name an example, but not both.")
    if given["example"]:
        files["file"] = example_file(given["example"])
    if "file" not in files:
        raise UsageError(
            "There is no file, or it is empty. Send it as the body, or as the form's field "
            "`file`, or try ?example=open."
        )
    if given["name"]:
        files["file"] = files["file"]._replace(name=_shown(given["name"]))
    return Job(command, given, files)


def _shown(name: str) -> str:
    return PureWindowsPath(name).name[-LONGEST_NAME:]


def findings(job: Job) -> Findings:
    """Run the job's command."""
    return _COMMANDS[job.command](job)


def carry_out(work: Callable[[Job], Answer], job: Job) -> Answer:
    """Do the work, in a worker process. A traceback cannot leave that, but its text can."""
    # Started from tiebreak.exe or `-c`, a worker has no main module, and some libraries import it.
    sys.modules.setdefault("__main__", ModuleType("__main__"))
    try:
        return work(job)
    except TiebreakError as error:
        raise TiebreakError(error.messages) from None
    except BaseException:
        raise RuntimeError(traceback.format_exc()) from None
