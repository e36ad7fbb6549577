"""Puts cases to one side, and remembers what the release answered."""

import hashlib
import http.client
import json
import sqlite3
import subprocess
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from tools.against_release import surfaces
from tools.against_release.cases import Case
from tools.against_release.release import Release, Side
from tools.serving import SERVE, served

_HERE = Path(__file__).parent
_BOUNDARY = "a-boundary-that-no-input-holds"


def ask(
    side: Side, cases: Sequence[Case], folder: Path, released: Callable[[Case], dict] | None = None
) -> Iterator[tuple[Case, dict]]:
    """One process answers the commands and calls, and one server the requests."""
    # The library comes last, since a program may register criteria of its own.
    local = sorted((c for c in cases if c.kind != "http"), key=lambda c: "own_crit" in c.name)
    where = {"cwd": folder, "env": side.environment()}
    if local:
        with (folder / "questions").open("w") as questions:
            for case in local:
                like = released(case) if released and case.kind == "library" else None
                print(json.dumps([case.kind, case.arguments, like]), file=questions)
        command = [side.python, "-m", "tools.against_release.driver", "questions"]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, **pipes, **where) as driver:
            for case in local:
                if not (line := driver.stdout.readline()):
                    raise RuntimeError(f"{side.python} stopped at: {case.name}")
                yield case, json.loads(line)
    if requests := [case for case in cases if case.kind == "http"]:
        with served((side.python, *SERVE[1:]), **where) as server:
            for case in requests:
                yield case, _request(server.url, folder, *case.arguments)


def _request(url: str, folder: Path, method: str, route: str, *files: str) -> dict:
    body, kind = b"", "application/octet-stream"
    for field, _, name in (file.partition("@") for file in files):
        content = (folder / name).read_bytes()
        if field:
            kind = f"multipart/form-data; boundary={_BOUNDARY}"
            head = f'form-data; name="{field[:-1]}"; filename="{Path(name).name}"'
            content = f"--{_BOUNDARY}\r\nContent-Disposition: {head}\r\n\r\n".encode() + content
            content += b"\r\n"
        body += content
    if _BOUNDARY in kind:
        body += f"--{_BOUNDARY}--\r\n".encode()
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=300)) as connection:
        connection.request(method, f"/api/v1/{route}", body, {"Content-Type": kind})
        response = connection.getresponse()
        answer = {"status": response.status, "output": response.read().decode(errors="replace")}
    for header in ("Content-Type", "Content-Disposition"):
        if value := response.getheader(header):
            answer[header.lower()] = value
    if notes := response.getheader("Tiebreak-Notes"):
        answer["notes"] = json.loads(notes)
    return answer | {"said": answer["output"][:400] * (response.status != 200)}


def understood(case: Case, answer: dict) -> dict:
    """An answer as the data to be compared, with the fields of its JSON at the top."""
    data = {key: value for key, value in answer.items() if key not in ("said", "seconds", "output")}
    data["exit"] = data.pop("status")
    output = answer.get("output", "")
    if isinstance(data.get("result"), dict):
        return data.pop("result") | data
    if {"--help", "-h"} & {*case.arguments}:
        return surfaces.from_help(output) | data
    if output.startswith("{"):
        try:
            parsed = json.loads(output)
        except ValueError:
            return data | {"exit": "broken JSON"}
        return (surfaces.from_openapi(parsed) if "openapi" in parsed else parsed) | data
    if any(word.startswith("convert") or word.endswith("csv") for word in case.arguments):
        return data | {"lines": output.splitlines()}
    return data | {"writes": bool(output)}


class Answers:
    """The release's answers, kept on disk under a hash of the question and its files."""

    def __init__(self, release: Release, folder: Path) -> None:
        self._release, self._folder = release, folder
        self._database = sqlite3.connect(
            release.home / "answers", timeout=600, isolation_level=None
        )
        self._database.execute("PRAGMA synchronous = OFF")
        self._database.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer)")
        self._digest = cache(_digest)

    def fetch(self, cases: Sequence[Case]) -> None:
        """Ask the release whatever it has not been asked before."""
        new = [case for case in cases if not self._kept(case)]
        for case, answer in ask(self._release.side, new, self._folder):
            row = self._key(case), zlib.compress(json.dumps(answer).encode(), 1)
            self._database.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", row)

    def __call__(self, case: Case) -> dict:
        return json.loads(zlib.decompress(self._kept(case)[0]))

    def close(self) -> None:
        self._database.close()

    def _kept(self, case: Case) -> tuple[bytes] | None:
        query = "SELECT answer FROM answers WHERE key = ?"
        return self._database.execute(query, (self._key(case),)).fetchone()

    def _key(self, case: Case) -> str:
        asker = {"cli": "driver.py", "library": "library.py", "http": "asking.py"}[case.kind]
        paths = [_HERE / asker]
        for word in case.arguments:
            for part in word.replace("@", "'").split("'"):
                if part.split("/")[0] in _INPUTS:
                    path = self._folder / part
                    paths += [path, path.with_suffix(".published.csv")]
        digests = [self._digest(path) for path in paths]
        return hashlib.sha256(repr((case.arguments, digests)).encode()).hexdigest()


_INPUTS = ("corpus", "cases", "examples", "seeded", "funds", "lists", "stored")


def _digest(path: Path) -> str:
    if path.is_dir():
        return repr([(each.name, _digest(each)) for each in sorted(path.iterdir())])
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else ""
