"""One run: the chosen cases on both sides, and what differs."""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tools.against_release import inputs
from tools.against_release.asking import Answers, ask, understood
from tools.against_release.cases import Case, cases, on_stored
from tools.against_release.comparison import Difference, differences
from tools.against_release.corrections import Correction
from tools.against_release.release import ROOT, Side, installed


class Outcome:
    """Differences that are alike, which are those in one field of one area, are kept together."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self.asked: Counter[str] = Counter()
        self.corrected = dict.fromkeys(corrections, 0)
        self.failures: dict[str, list[tuple[str, Difference]]] = defaultdict(list)
        self.reworded: dict[str, list[tuple[str, Difference]]] = defaultdict(list)

    def add(self, case: Case, released: dict, today: dict) -> None:
        """Compare the two answers to one case."""
        self.asked[case.area] += 1
        for each in differences(understood(case, released), understood(case, today)):
            field = re.sub(r"\b(values|columns)\.[^.]+", r"\1.*", each.field)
            kind = f"{case.area}: {field} {each.kind}"
            if each.kind == "reworded":
                self.reworded[kind].append((case.name, each))
            elif reasons := [c for c in self.corrected if c.covers(case.name, each)]:
                for reason in reasons:
                    self.corrected[reason] += 1
            elif each.path == "exit":
                said = [f"{a['status']} {a.get('said', '')}".strip() for a in (released, today)]
                told = each._replace(released=said[0], today=said[1])
                self.failures[f"{kind} from {each.released} to {each.today}"] += [(case.name, told)]
            else:
                self.failures[kind].append((case.name, each))

    @property
    def unused(self) -> list[Correction]:
        """The corrections that explained nothing."""
        return [correction for correction, count in self.corrected.items() if not count]


def described(groups: dict[str, list[tuple[str, Difference]]], examples: int = 1) -> Iterator[str]:
    """Each kind of difference once, with its count and an example from the first few cases."""
    for kind, found in sorted(groups.items()):
        first = dict(reversed(found))
        yield f"{kind}: {len(found)} in {len(first)} case{'s' * (len(first) != 1)}"
        for name in list(dict(found))[:examples]:
            yield f"    {name}\n      at       {first[name].path}"
            yield f"      released {first[name].released!r:.400}"
            if first[name].kind != "lost":
                yield f"      today    {first[name].today!r:.400}"


def hold_to_release(
    wanted: Callable[[Case], bool],
    corrections: Sequence[Correction] = (),
    source: Path = ROOT / "src",
) -> Outcome:
    """Run the `wanted` cases on the release and on the package in the folder `source`."""
    release, outcome = installed(), Outcome(corrections)
    with tempfile.TemporaryDirectory() as name, closing(Answers(release, Path(name))) as released:
        folder = Path(name)
        inputs.lay_out(folder, release)
        every = list(cases(folder))
        chosen = [*filter(wanted, every), *_stored(every, wanted, released, folder)]
        released.fetch(chosen)
        for case, today in ask(Side(Path(sys.executable), source), chosen, folder, released):
            outcome.add(case, released(case), today)
    return outcome


def _stored(
    every: list[Case], wanted: Callable[[Case], bool], released: Answers, folder: Path
) -> Iterator[Case]:
    """Have the release convert each event, and give the cases that read what it wrote."""
    files = {
        case: f"stored/{case.arguments[1]}.{case.arguments[-1]}"
        for case in every
        if case.area == "convert"
    }
    files = {case: file for case, file in files.items() if any(map(wanted, on_stored(file)))}
    released.fetch(list(files))
    for case, file in files.items():
        if (answer := released(case))["status"] == 0:
            inputs.write(folder / file, answer["output"])
            yield from filter(wanted, on_stored(file))
