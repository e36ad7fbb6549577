"""The command `tiebreak serve`."""

import os
import signal
import socket
import subprocess
import sys

import httpx
import psutil

from tests.support import run
from tiebreak.server import listening as server
from tools.serving import SERVE, served


def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['uvicorn'] = None; from tiebreak.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)
    assert done.returncode == 2 and "[web]" in done.stderr and "Traceback" not in done.stderr


def test_a_port_in_use_is_refused_if_asked_for_and_else_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--no-browser")
        assert result.exit_code == 2 and f"Port {port} is in use" in result.stderr
        monkeypatch.setattr(server, "USUAL_PORTS", [port, 0])
        with server.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port


def test_it_opens_the_browser_and_collects_garbage_again():
    script = (
        "import gc, webbrowser; from tiebreak.cli import main;"
        "webbrowser.open = lambda url: print(url, gc.get_threshold()[0], flush=True); main()"
    )
    with served([sys.executable, "-c", script, "serve", "--port", "0"]) as running:
        assert running.process.stdout.readline().split() == [running.url, "700"]


def test_it_runs_no_code_from_its_folder_and_ctrl_c_leaves_nothing_behind(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit('a file among the downloads was run')")
    command = [SERVE[0], "-P", *SERVE[1:]]  # as the installed script starts
    with served(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True) as running:
        answer = httpx.post(
            running.url + "api/v1/standings?example=open", trust_env=False, timeout=90
        )
        assert answer.is_success
        workers = psutil.Process(running.process.pid).children()
        os.killpg(running.process.pid, signal.SIGINT)  # a terminal interrupts the whole group
        assert running.process.communicate(timeout=60)[1] == ""
        assert running.process.returncode == 0
        assert workers and not psutil.wait_procs(workers, timeout=30)[1]
