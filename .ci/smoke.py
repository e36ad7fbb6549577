"""Uses an installed copy as a newcomer would. With --web, the server too."""

import json
import re
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

SCRIPT = str(Path(sys.executable).with_name("tiebreak"))
REPORTS = (
    "standings example:open",
    "explain example:open Avocet --versus Heron",
    "audit example:published",
    "compare example:open",
    "outlook example:last-round",
    "prizes example:open --fund 300 --method equal",
)


def run(*command: str, status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, (command, done.stderr)
    return done


def commands() -> None:
    module = run(sys.executable, "-m", "tiebreak", "standings", "example:open", "--format", "json")
    assert json.loads(module.stdout)["standings"][0]["name"] == "Heron"
    for line in REPORTS:
        # The published example holds a mistake, which the audit must find.
        report = run(SCRIPT, *line.split(), "--format", "html", status=line.startswith("audit"))
        assert "<html" in report.stdout and "Heron" in report.stdout, line
    run(SCRIPT, "standings", "example:open", "--crosstable", "-o", "table.xlsx")
    assert "Heron" in run(SCRIPT, "standings", "table.xlsx").stdout
    assert "web" in run(SCRIPT, "serve", "--no-browser", status=2).stderr


def server() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([SCRIPT, "serve", "--no-browser", "--port", str(port)]) as process:
        try:
            for _ in range(300):
                try:
                    page = direct.open(f"http://127.0.0.1:{port}/").read()
                    break
                except OSError:
                    time.sleep(0.1)
            else:
                raise AssertionError("the server did not start")
            base = f"http://127.0.0.1:{port}/"
            files = re.findall(r'"(static/[^"]+)"', page.decode())
            assert files and all(direct.open(base + file).read() for file in files)
            for route in ("page/standings?", "api/v1/standings?format=html&"):
                assert b"Heron" in direct.open(f"{base}{route}example=open", b"").read(), route
        finally:
            process.terminate()


if __name__ == "__main__":
    server() if "--web" in sys.argv else commands()
    print("ok")
