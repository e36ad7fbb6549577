"""A standard stream that fails gives one line and an honest status."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.support import CASES, generated_trf

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a POSIX shell")  # noqa: PTH110
PASSING_AUDIT = f"audit {shlex.quote(str(CASES / 'walkover.trf'))}"


def shell(line, before="", unbuffered="", **options):
    command = f"{before} {shlex.quote(sys.executable)} -B -m tiebreak {line}"
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONIOENCODING": "cp1252"}
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(command, shell=True, env=env, stderr=subprocess.PIPE, **options)


def assert_one_line(done):
    assert done.returncode == 2
    (line,) = done.stderr.decode().splitlines()
    assert line.startswith("Error: ") and "tandard " in line


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "line", [f"{PASSING_AUDIT} >/dev/full", f"{PASSING_AUDIT} >&-", "list --help >/dev/full"]
)
def test_output_that_is_full_or_closed(line, unbuffered):
    assert_one_line(shell(line, unbuffered=unbuffered))


@pytest.mark.parametrize("line", [PASSING_AUDIT, "--version"])
def test_a_closed_pipe(line):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert_one_line(shell(line, stdout=pipe))


def test_output_that_is_cut_short(tmp_path):
    (tmp_path / "big.trf").write_text(generated_trf(300, 5))
    assert_one_line(shell("standings big.trf >out", "ulimit -f 8;", "1", cwd=tmp_path))


@pytest.mark.parametrize("command", ["standings", "audit"])
def test_closed_input(command):
    assert_one_line(shell(f"{command} - <&-"))


@pytest.mark.parametrize("notes", ["2>/dev/full", "2>&-"])
def test_notes_that_cannot_be_told_leave_the_status_alone(notes):
    done = shell(f"{PASSING_AUDIT} {notes}")
    assert done.returncode == 0 and b"draw-against-self" in done.stdout
    assert shell(f"standings --nonsense {notes}").returncode == 2


def test_redirected_notes_are_utf_8():
    done = shell("standings -", input="round,white,black,result\n1,Łukasz,李娜,*\n".encode())
    assert "Łukasz v 李娜" in done.stderr.decode()
