"""A share of `python -m tools.audit_trial`."""

import pytest

from tools.audit_trial import CHANGED, FAULTS, NAMED, trial


@pytest.mark.parametrize("seed", range(6))
def test_a_random_table_is_identified_and_its_corruption_named(seed):
    counts = trial(seed)
    assert counts["columns"]
    assert [fault for fault in FAULTS if counts[fault]] == []
    assert counts[f"{NAMED}, with points"] == counts[f"{CHANGED}, with points"]
