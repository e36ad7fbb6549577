"""A share of the comparison with the release, and proof that it notices a change."""

import shutil

import pytest

from tests.support import ROOT, corpus
from tools.against_release import inputs
from tools.against_release.asking import Answers, understood
from tools.against_release.cases import cases
from tools.against_release.corrections import Correction, listed_corrections
from tools.against_release.net import described, hold_to_release

# Appended to a copy of the package. It spoils what is public, however that is made.
PLANTED = """

def _plant():
    import collections, fractions, json, os, sys, tempfile
    import tiebreak, tiebreak.cli

    real_main, real_rank = tiebreak.cli.main, tiebreak.rank

    def main():
        sys.argv = [word.replace("--lots", "--gone") for word in sys.argv]
        with tempfile.TemporaryFile() as caught:
            output = os.dup(1)
            os.dup2(caught.fileno(), 1)
            try:
                status = real_main()
            except SystemExit as stop:
                status = stop.code
            if not sys.stdout.closed:
                sys.stdout.flush()
            os.dup2(output, 1)
            caught.seek(0)
            text = caught.read().decode().replace("--lots", "--draw")
        if text.startswith("{"):
            data = json.loads(text)
            data["standings"][0]["points"] += 1
            del data["standings"][1]["decided_by"]
            data["notes"][0] |= {"warning": not data["notes"][0]["warning"], "text": "Reworded."}
            data["notes"].insert(0, {"code": "new", "text": "New.", "warning": True})
            text = json.dumps(data | {"new": 1})
        os.write(1, text.encode())
        sys.exit(status)

    def adjustment(points, round=None, game_points=fractions.Fraction(0)):
        return longer(points, round, game_points, "")

    longer = collections.namedtuple("Adjustment", "points round game_points reason")
    longer.__module__ = "tiebreak"
    tiebreak.Adjustment = adjustment
    tiebreak.cli.main = main
    tiebreak.rank = lambda tournament, *rest, **options: real_rank(tournament, *rest, **options)


_plant()
"""
SIGNATURES = ("library: rank.", "library: Adjustment.")


def test_the_quick_share_is_as_released(release):
    corpus("README.md")
    outcome = hold_to_release(lambda case: case.quick, listed_corrections())
    assert not outcome.failures, "\n".join(described(outcome.failures))


def test_planted_changes_are_found_unless_listed(release, tmp_path):
    package = shutil.copytree(ROOT / "src" / "tiebreak", tmp_path / "tiebreak")
    with (package / "__init__.py").open("a") as file:
        file.write(PLANTED)

    def wanted(case):
        return case.name in (
            "standings examples/open.trf --crosstable",
            "standings examples/open.trf --round 3 -t BH SB DE --rules fide-2024 --lots 7",
            "options standings --help",
            "library names",
        ) or case.name.endswith("Adjustment(Fraction(-1, 2), round=2)")

    listed = listed_corrections()
    found = hold_to_release(wanted, listed, tmp_path).failures
    assert {kind for kind in found if not kind.startswith(SIGNATURES)} == {
        "standings: standings[].points changed",
        "standings: standings[].decided_by lost",
        "standings: notes[rules-from-date].warning changed",
        "standings: exit changed from 0 to 2",
        "options: options.--lots lost",
        "library: as a tuple changed",
    }
    assert "library: rank.parameters.event lost" in found

    right = Correction("standings examples/*", "standings[].points", "It was wrong.")
    stale = Correction("standings corpus/*", "standings", "It was wrong.")
    outcome = hold_to_release(wanted, [*listed, right, stale], tmp_path)
    assert found.keys() - outcome.failures.keys() == {"standings: standings[].points changed"}
    assert stale in outcome.unused
    assert right not in outcome.unused


@pytest.fixture
def released(release, tmp_path):
    inputs.lay_out(tmp_path, release)
    answers = Answers(release, tmp_path)
    yield answers
    answers.close()


def test_every_released_option_is_really_run(released, tmp_path):
    tried = [case for case in cases(tmp_path) if case.kind == "cli" and case.always]
    tried = [case for case in tried if case.area != "funds" and "corpus/" not in case.name]
    released.fetch(tried)
    worked = {(c.arguments[0], w) for c in tried if released(c)["status"] < 2 for w in c.arguments}
    offered = {
        (case.arguments[0], flag)
        for case in tried
        if case.arguments[1:] == ("--help",) and case.arguments[0] != "serve"
        for flag in understood(case, released(case))["options"]
    }
    assert len(offered) > 100
    assert offered - worked == {("outlook", "--scores")}  # which the release always refuses
