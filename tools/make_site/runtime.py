"""Fetches Pyodide and the packages at pinned versions, and packs them with their licences."""

import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import tiebreak

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
PACKAGES = """chardet==7.7.0 chess-results-api==0.1.1 jinja2==3.1.6 numpy==2.6.0rc1 olefile==0.47
python-calamine==0.11.0 rich==15.0.0 xlrd==2.0.2 xlsxwriter==3.3.7""".split()
# It has no wheel for WebAssembly, and runs as plain Python without its compiled part.
MARKUPSAFE = "markupsafe==3.0.4"
# Pyodide's package lacks the text of its licence, the MPL 2.0. This one has it unchanged.
MPL_TEXT = "pathspec==1.1.1"
# Under `.js`, since many hosts send `.mjs` as a type that browsers will not run.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
_UNUSED_FOLDERS = {
    "tests",
    "__pycache__",
    "bin",
    "f2py",
    "include",
    "_pyinstaller",
    "cli",
    "server",
}
_UNUSED_FILES = {".py", ".pyi", ".a", ".pxd", ".h", ".c"}


def add_runtime(site: Path, scratch: Path) -> None:
    """Put Pyodide, `packages.zip` and `licences.txt` into the site."""
    pyodide, packages = _pyodide(scratch), scratch / "packages"
    _install(packages, PLATFORM, *PACKAGES)
    _install(packages, "manylinux2014_x86_64", MARKUPSAFE)
    next((packages / "markupsafe").glob("*.so")).unlink()
    (packages / "olefile" / "olefile2.py").unlink()  # for Python 2
    shutil.copytree(Path(tiebreak.__file__).parent, packages / "tiebreak")
    for folder in [path for path in packages.rglob("*") if path.name in _UNUSED_FOLDERS]:
        shutil.rmtree(folder, ignore_errors=True)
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
    texts = (
        f"==== {title}\n\n{path.read_text('utf-8', 'replace')}"
        for title, path in _licences(packages, scratch)
    )
    (site / "licences.txt").write_text("\n\n".join(texts), "utf-8")


def _run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise SystemExit(f"Building the site needs {program}. Install Node.js, and try again.")
    if subprocess.run([found, *arguments], cwd=folder, stdout=subprocess.DEVNULL).returncode:
        raise SystemExit(f"{program} failed, so the site was not built.")


def _pyodide(scratch: Path) -> Path:
    _run("npm", "pack", "--silent", f"pyodide@{PYODIDE}", folder=scratch)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as archive:
        archive.extractall(scratch, filter="data")
    return scratch / "package"


def _install(folder: Path, platform: str, *requirements: str) -> None:
    how = "install -qq --no-deps --no-compile --only-binary=:all: --ignore-requires-python".split()
    wanted = ("--python-version", PYTHON, "--platform", platform, *requirements)
    _run(sys.executable, "-m", "pip", *how, "--target", folder, *wanted)


def _licences(packages: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    yield "tiebreak", ROOT / "LICENSE"
    _install(scratch / "mpl", PLATFORM, MPL_TEXT)
    source = f"https://github.com/pyodide/pyodide/tree/{PYODIDE}"
    yield f"Pyodide, unchanged. Its source: {source}", next((scratch / "mpl").rglob("LICENSE"))
    python = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    yield "Python", next(found for folder in python for found in folder.glob("LICENSE.txt"))
    for folder in sorted(packages.glob("*.dist-info")):
        for path in sorted({*folder.glob("LICEN*"), *folder.glob("licenses/**/*")}):
            if path.is_file():
                yield f"{folder.stem}: {path.relative_to(folder).as_posix()}", path
