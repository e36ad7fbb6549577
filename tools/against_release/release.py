"""The released commit, installed once from the project's history into a cache."""

import getpass
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

COMMIT = "a05e7b0"
EXTRAS = "papi,swiss-manager,web"
ROOT = Path(__file__).resolve().parents[2]
_LONGEST_WAIT = 1800  # seconds


class NoReleaseError(Exception):
    """The release cannot be had here."""


class Side(NamedTuple):
    """One of the two versions. `source` goes before whatever `python` has installed."""

    python: Path
    source: Path | None = None

    def environment(self) -> dict[str, str]:
        """The same for both sides, but for where tiebreak comes from."""
        path = os.pathsep.join(str(folder) for folder in (self.source, ROOT) if folder)
        return os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1", "COLUMNS": "80"}


class Release(NamedTuple):
    """`home` holds the commit's files, its virtual environment and the answers it has given."""

    home: Path

    @property
    def files(self) -> Path:
        return self.home / "files"

    @property
    def side(self) -> Side:
        return Side(self.home / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python")


def installed() -> Release:
    """Install the release, unless this or another process already has."""
    cache = Path(tempfile.gettempdir(), f"tiebreak-releases-{getpass.getuser()}")
    cache.mkdir(mode=0o700, exist_ok=True)
    if os.name != "nt" and cache.stat().st_uid != os.getuid():
        raise NoReleaseError(f"{cache} belongs to another user; set TMPDIR to a folder of yours")
    release = Release(cache / f"{COMMIT}-{sys.implementation.cache_tag}")
    done = release.home / "installed"
    with _alone(cache / f"{release.home.name}.lock"):
        if not (done.exists() and release.side.python.exists()):
            _install(release)
            done.touch()
    return release


@contextmanager
def _alone(lock: Path):
    """SQLite's lock works on every system, and is given up if its process dies."""
    with closing(sqlite3.connect(lock, timeout=_LONGEST_WAIT)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def _install(release: Release) -> None:
    git = ["git", "-C", ROOT, "archive", "--format=zip", COMMIT]
    try:
        archive = subprocess.run(git, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise NoReleaseError(f"git cannot find commit {COMMIT}; fetch the whole history") from None
    shutil.rmtree(release.home, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(release.files)
    subprocess.run([sys.executable, "-m", "venv", release.home / "venv"], check=True)
    pip = [release.side.python, "-I", "-m", "pip", "install", "--quiet", "--no-compile"]
    if subprocess.run(
        [*pip, "--disable-pip-version-check", f"{release.files}[{EXTRAS}]"]
    ).returncode:
        raise NoReleaseError(f"pip could not install commit {COMMIT}")
