import pytest

from tools.fuzz import one_line
from tools.fuzz.one_line import CHANGES, CONTAINERS, LAYOUTS, trial

# Every change in every container.
SEEDS = range(len(CHANGES) * len(CONTAINERS))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_changed_line_never_gives_another_table_in_silence(layout):
    trials = [trial(layout, seed) for seed in SEEDS]
    assert [told for ending, told in trials if ending in ("quiet", "vague")] == []


def test_a_reader_that_gave_no_warnings_would_be_found(monkeypatch):
    monkeypatch.setattr(one_line, "_warnings", lambda event: set())
    assert any(trial("games", seed)[0] == "quiet" for seed in SEEDS)
