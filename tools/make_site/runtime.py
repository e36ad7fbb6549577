"""Fetches Pyodide and the packages at pinned versions, and packs them with their licences."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import tiebreak
from tools.make_site.licences import licences

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
PACKAGES = """chardet==7.7.0 chess-results-api==0.1.1 jinja2==3.1.6 numpy==2.6.0rc1 olefile==0.47
python-calamine==0.11.0 rich==15.0.0 xlrd==2.0.2 xlsxwriter==3.3.7
access-parser==0.0.6 construct==2.10.70 tabulate==0.10.0""".split()
# It has no wheel for WebAssembly, and runs as plain Python without its compiled part.
MARKUPSAFE = "markupsafe==3.0.4"
LICENCE_TEXTS = "spdx-license-list@6.12.0"
# Under `.js`, since many hosts send `.mjs` as a type that browsers will not run.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
_UNUSED_FOLDERS = """**/tests **/__pycache__ **/include bin tiebreak/cli tiebreak/server
numpy/f2py numpy/_pyinstaller numpy/fft numpy/polynomial numpy/testing""".split()
_USED_OF_RICH = {"__init__", "_extension", "cells"}  # for the width of text
_UNUSED_FILES = {".py", ".pyi", ".a", ".pxd", ".h", ".c"}


def add_runtime(site: Path, scratch: Path) -> None:
    """Put Pyodide, `packages.zip` and `licences.txt` into the site."""
    pyodide, packages = _from_npm(f"pyodide@{PYODIDE}", scratch), scratch / "packages"
    _install(packages, PLATFORM, *PACKAGES)
    _install(packages, "manylinux2014_x86_64", MARKUPSAFE)
    next((packages / "markupsafe").glob("*.so")).unlink()
    (packages / "olefile" / "olefile2.py").unlink()  # for Python 2
    shutil.copytree(Path(tiebreak.__file__).parent, packages / "tiebreak")
    for folder in [path for pattern in _UNUSED_FOLDERS for path in packages.glob(pattern)]:
        shutil.rmtree(folder, ignore_errors=True)
    for module in packages.glob("rich/*.py"):
        if module.stem not in _USED_OF_RICH:
            module.unlink()
    # Compiling in the visitor's browser would take longer than all the rest of the start.
    _run("node", HERE / "compile.mjs", pyodide, packages)
    (site / "pyodide").mkdir()
    for name, served in _OF_PYODIDE.items():
        shutil.copy(pyodide / name, site / "pyodide" / served)
    with zipfile.ZipFile(site / "packages.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(path.relative_to(packages) for path in packages.rglob("*.*")):
            unused = path.suffix in _UNUSED_FILES or path.parts[0].endswith(".dist-info")
            if not (unused or (packages / path).is_dir()):
                entry = zipfile.ZipInfo(path.as_posix())  # undated, so equal builds are equal
                archive.writestr(entry, (packages / path).read_bytes(), zipfile.ZIP_DEFLATED)
    fetched = [site / "packages.zip", *site.glob("pyodide/*")]
    size = sum(path.stat().st_size for path in fetched if path.suffix != ".js")
    (site / "static" / "size.js").write_text(f"export const BYTES_TO_START = {size};\n")
    standard = _from_npm(LICENCE_TEXTS, scratch) / "licenses"
    text = licences(ROOT / "LICENSE", PYODIDE, packages, standard)
    (site / "licences.txt").write_text(text, "utf-8-sig")  # a plain host names no encoding


def _run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise SystemExit(f"Building the site needs {program}. Install Node.js, and try again.")
    if subprocess.run([found, *arguments], cwd=folder, stdout=subprocess.DEVNULL).returncode:
        raise SystemExit(f"{program} failed, so the site was not built.")


def _from_npm(package: str, scratch: Path) -> Path:
    (folder := scratch / package).mkdir()
    _run("npm", "pack", "--silent", package, folder=folder)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def _install(folder: Path, platform: str, *requirements: str) -> None:
    """Only access-parser has no wheel, and it is plain Python."""
    how = "install -qq --no-deps --no-compile --ignore-requires-python".split()
    how += ["--only-binary=:all:", "--no-binary=access-parser"]
    wanted = ("--python-version", PYTHON, "--platform", platform, *requirements)
    _run(sys.executable, "-m", "pip", *how, "--target", folder, *wanted)
