"""A quick share of `python -m tools.outlook_corpus`."""

import pytest

import tiebreak
from tests.support import corpus
from tools.outlook_corpus import faults


@pytest.mark.parametrize(
    ("name", "top"),
    [
        ("trf-transcribed/france-rapid-2023-581-players.trf", 3),
        ("chess-results-csv/world-blitz-2021.csv", 1),
        ("chess-results-csv/olympiad-2018-open-teams.csv", 3),
        ("uschess/msa-crosstable-64-players.txt", 1),
    ],
)
def test_a_reopened_swiss_is_settled_in_keeping_with_what_happened(name, top):
    event = tiebreak.read(corpus(name))
    last = tiebreak.rank(event)[-1].number  # asking about them spares the leaders' conditions
    found = tiebreak.outlook(event, top=top, reopen=True, player=last, scenarios=5000, budget=600)
    assert list(faults(event, found)) == []
    assert any(each.status == "possible" for each in found.players)
