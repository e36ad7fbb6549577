"""The results that may differ from the release's, because the release's were wrong."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from tools.against_release.comparison import Difference

LISTED = Path(__file__).with_name("corrected")


class Correction(NamedTuple):
    """In `case` and `path`, a `*` stands for anything. A path covers all that is under it."""

    case: str
    path: str
    why: str

    def covers(self, case: str, difference: Difference) -> bool:
        """Whether this is the reason for a difference in the case of that name."""
        path = _pattern(self.path) + r"(?:[.\[].*)?"
        return bool(re.fullmatch(_pattern(self.case), case)) and any(
            re.fullmatch(path, each) for each in (difference.path, difference.field)
        )


def _pattern(text: str) -> str:
    return ".*".join(map(re.escape, text.split("*")))


def listed_corrections() -> list[Correction]:
    """Those of every topic."""
    return [each for file in sorted(LISTED.glob("*.toml")) for each in read_corrections(file)]


def read_corrections(file: Path) -> list[Correction]:
    """Each table's name is the reason, and holds the paths that changed in each case."""
    found = []
    for why, cases in tomllib.loads(file.read_text("utf-8")).items():
        if not isinstance(cases, dict) or not cases or " " not in why.strip():
            raise ValueError(f"{file}: {why!r} must be a sentence in brackets, with cases under it")
        for case, paths in cases.items():
            found += [Correction(case, p, why) for p in ([paths] if type(paths) is str else paths)]
    return found
