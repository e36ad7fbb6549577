"""Prints every figure as a Markdown table. Name parts to run only those."""

import argparse
import compileall
import os
import platform
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import tiebreak

PARTS = (
    "standings",
    "reading",
    "audit",
    "published",
    "sensitive",
    "outlook",
    "unpaired",
    "advise",
    "web",
    "site",
)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    # As an install does, and as the peers are; an editable one may have no bytecode.
    compileall.compile_dir(Path(tiebreak.__file__).parent, quiet=1)
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "gacrux", "tiebreak-core"))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {packages}\n")
    print("| What | Measured | Result | Target |\n|---|---|--:|---|")
    with TemporaryDirectory() as folder:
        for part in parts:
            for each in import_module(f"benchmarks.{part}").figures(Path(folder)):
                result = f"{each.value:,.{0 if each.value >= 100 else 1 + (each.value < 3)}f}"
                target = f"at least {each.at_least:,g}" if each.at_least else ""
                target += f"at most {each.at_most:,.3g}" if each.at_most else ""
                target += "" if each.met else ", MISSED"
                line = f"| {each.what} | {each.measured} | {result}{each.unit} | {target} |"
                print(line, flush=True)


if __name__ == "__main__":
    main()
