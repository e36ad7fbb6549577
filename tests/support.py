"""What many tests need: the corpus, the worked cases, generated events and the command."""

import io
import os
from datetime import date
from pathlib import Path

import pytest

import tiebreak
from tools.make_trf import make_trf

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
CORPUS = ROOT.parent / "shared" / "corpus"
FAULTS = ROOT / "tests" / "faults"


def skip_outside_ci(reason):
    """Skip for want of something that CI must have."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI may not skip this test")
    pytest.skip(reason)


def corpus(name):
    """The path of one real file. They are other people's, so they live outside the project."""
    if not CORPUS.is_dir():
        skip_outside_ci("the corpus of real files is not at ../shared/corpus")
    return CORPUS / name


def wild(name):
    """The path of a real file from a program or a club that the corpus lacks."""
    return corpus("").parent / "wild" / name


def generated_trf(players, rounds, seed=1, system="swiss", unplayed=0.1, start=date(2026, 6, 1)):
    """A made-up event as TRF text. `system` is swiss, rr or drr."""
    return make_trf(players, rounds, seed, system, unplayed, start)


def read_text(text, **options):
    """Read a file given as text or bytes."""
    return tiebreak.read(io.BytesIO(text.encode() if isinstance(text, str) else text), **options)


def generated(*args, **options):
    """A made-up event."""
    return read_text(generated_trf(*args, **options))


def run(*args, input=None):
    """Run the command. The result has `exit_code`, `stdout` and `stderr`."""
    from click.testing import CliRunner

    from tiebreak.cli.app import app

    return CliRunner().invoke(app, [str(arg) for arg in args], input=input, catch_exceptions=False)


def in_terminal(said):
    """An error, a message or a note as the command words it."""
    from tiebreak.cli.wording import in_terminal as wording

    return "\n".join(message.words(wording) for message in getattr(said, "messages", [said]))
