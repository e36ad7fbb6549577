"""Runs on either side, and answers many questions in one process: a line of JSON for each.

It uses only what is public, and imports nothing that the release's environment lacks.
"""

import gc
import json
import os
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from tiebreak.cli import main as console_script
from tools.against_release import library


def command(arguments: list[str]) -> dict:
    """Run the command as its console script does, with files for its standard streams."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        for name, number, file in (("stdout", 1, out), ("stderr", 2, errors)):
            os.dup2(file.fileno(), number)
            setattr(sys, name, open(number, "w", encoding="utf-8", closefd=False))  # noqa: SIM115
        sys.argv = ["tiebreak", *arguments]
        try:
            status = console_script()
        except SystemExit as stop:
            status = stop.code
        gc.unfreeze()  # the command expects its process to end here
        for stream in (sys.stdout, sys.stderr):
            with suppress(ValueError):
                stream.flush()
        out.seek(0)
        errors.seek(0)
        answer = {"status": status or 0, "said": errors.read()[-400:].decode(errors="replace")}
        written = out.read()
    for flag in {"-o", "--output"} & {*arguments}:
        path = Path(arguments[arguments.index(flag) + 1])
        if path.exists():
            written = path.read_bytes()
            path.unlink()
    return answer | {"output": written.decode(errors="replace")}


def main() -> None:
    """The one argument is a file of questions."""
    answers = os.fdopen(os.dup(1), "w")
    with Path(sys.argv[1]).open() as questions:
        for line in questions:
            kind, arguments, released = json.loads(line)
            start = time.process_time()
            try:
                answer = command(arguments) if kind == "cli" else library.ask(arguments, released)
            except Exception:
                answer = {"status": "crash", "said": traceback.format_exc(-2)}
            print(json.dumps(answer | {"seconds": time.process_time() - start}), file=answers)
            answers.flush()


if __name__ == "__main__":
    main()
