"""The site answers as native Python does, though NumPy's default integer has 32 bits there."""

from collections import Counter

import pytest

from tests.support import corpus
from tools import against_pyodide
from tools.against_pyodide import ANSWERED, DIFFERENT, REFUSED, Question, compared
from tools.serving import hosted


@pytest.fixture
def page(visit, site):
    with hosted(site) as url:
        yield visit(url)


def outcomes(page, questions):
    found = [compared(page, question) for question in questions]
    assert [fault for _, fault in found if fault] == []
    return Counter(outcome for outcome, _ in found)


def test_real_files(page):
    counts = outcomes(page, against_pyodide.real_files(corpus("")))
    assert counts[ANSWERED] > 5 * counts[REFUSED]


def test_every_command_and_a_large_finely_scored_event(page):
    """Direct encounter among all of these players passes 32 bits."""
    large = against_pyodide.ranking(against_pyodide.seeded(2500, 5)[1])
    assert set(outcomes(page, [*against_pyodide.small(), *large])) == {ANSWERED}


def test_the_check_tells_a_difference_and_a_refusal_from_agreement(page, monkeypatch):
    outcome, fault = compared(page, Question("standings?format=json"))
    assert outcome == REFUSED and "There is no file" in fault

    native = against_pyodide.answer
    monkeypatch.setattr(
        against_pyodide, "answer", lambda address, files: native(f"{address}&round=1", files)
    )
    assert compared(page, Question("standings?example=open&format=json"))[0] == DIFFERENT
