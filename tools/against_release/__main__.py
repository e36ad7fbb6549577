"""Hold the working tree to the last release. The exit status is 1 if anything is lost or changed.

New fields, notes and options pass, and so does reworded prose. A changed result passes only if
a file in tools/against_release/corrected lists it. docs/contributing.md says more.
"""

import argparse
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from tools.against_release.cases import AREAS, Case
from tools.against_release.corrections import listed_corrections
from tools.against_release.inputs import CORPUS
from tools.against_release.net import described, hold_to_release
from tools.against_release.release import COMMIT, ROOT, NoReleaseError


def main() -> int:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.against_release", description=__doc__)
    add = parser.add_argument
    several = {"nargs": "+", "action": "extend", "default": []}
    add("--only", choices=AREAS, metavar="AREA", help=", ".join(AREAS), **several)
    add("--files", metavar="GLOB", help="only cases on such files: '*.pgn' 'seeded/*'", **several)
    add("--quick", action="store_true", help="only the share that the tests run")
    add("--examples", type=int, default=1, metavar="N", help="cases shown for each kind; default 1")
    add("--reworded", action="store_true", help="also show the prose that changed")
    add("--source", type=Path, default=ROOT / "src", help="the folder that holds today's package")
    given = parser.parse_args()

    def wanted(case: Case) -> bool:
        on_file = any(fnmatchcase(word, glob) for word in case.arguments for glob in given.files)
        return (
            case.area in (given.only or AREAS)
            and (on_file or not given.files)
            and (case.quick or not given.quick)
        )

    try:
        outcome = hold_to_release(wanted, listed_corrections(), given.source.resolve())
    except NoReleaseError as error:
        parser.exit(2, f"The release cannot be run: {error}.\n")
    if not outcome.asked:
        parser.exit(2, "No case matches.\n")
    if not CORPUS.is_dir():
        print("The corpus is not at ../shared/corpus, so no real file was tried.")
    full = CORPUS.is_dir() and not (given.only or given.files or given.quick)
    unused = outcome.unused if full else []
    shown = outcome.failures | (outcome.reworded if given.reworded else {})
    for line in described(shown, given.examples):
        print(line)
    for correction in unused:
        print(f"This correction matches nothing: {correction.case!r} = {correction.path!r}")
    print(", ".join(f"{area} {count}" for area, count in outcome.asked.items()))
    print(
        f"{outcome.asked.total()} cases against {COMMIT}. "
        f"Kinds of difference: {len(outcome.failures)}. "
        f"Listed as corrected: {sum(outcome.corrected.values())}. "
        f"Reworded: {sum(map(len, outcome.reworded.values()))}."
    )
    return 1 if outcome.failures or unused else 0


if __name__ == "__main__":
    sys.exit(main())
