from collections import Counter

import pytest

from tests.formats.crosstables.saving import save
from tools.fuzz import running
from tools.fuzz.running import file_of, outcome
from tools.fuzz.samples import KINDS, Table, sample

SAMPLES = 24


@pytest.mark.parametrize("kind", KINDS)
def test_the_samples_are_sound(kind):
    for number in range(SAMPLES):
        sound = sample(kind, number)
        data = save(*sound) if isinstance(sound, Table) else sound
        assert outcome(data, 0) == "ranked", number


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_ends_in_a_table_or_in_our_own_error(kind):
    seeds = range(list(KINDS).index(kind), 1500, len(KINDS))
    endings = Counter(outcome(file_of(seed, SAMPLES)[1], seed) for seed in seeds)
    # Both must be common, or the damage never gets past the first check, or does nothing.
    assert min(endings["ranked"], endings["refused"]) > len(seeds) // 20


def test_a_crash_is_let_through(monkeypatch):
    monkeypatch.setattr(running.tiebreak, "read", lambda *_, **__: [][0])
    with pytest.raises(IndexError):
        outcome(b"x", 0)
