"""The rulebook, system and list of an event whose user named none."""

from dataclasses import replace
from datetime import date

import pytest

import tiebreak
from tests.engine.small import event, notes
from tests.support import generated
from tiebreak import UsageError

GAME = event("A B 1-0")


@pytest.mark.parametrize(
    ("start", "rules"),
    [
        ("1950-01-01", "fide-2009"),
        ("2023-08-31", "fide-2009"),
        ("2023-09-01", "fide-2023"),
        ("2024-07-31", "fide-2023"),
        ("2024-08-01", "fide-2024"),
        ("2026-02-28", "fide-2024"),
        ("2026-03-01", "fide-2026"),
    ],
)
def test_the_rulebook_follows_the_start_date(start, rules):
    table = tiebreak.rank(replace(GAME, start_date=date.fromisoformat(start)))
    assert table.rules == rules
    assert start in notes(table)["rules-from-date"].text


def test_the_user_outranks_the_file_and_the_file_the_date():
    implied = replace(GAME, start_date=date(2026, 6, 1), rules="us-chess")
    assert tiebreak.rank(implied).rules == "us-chess"
    assert tiebreak.rank(implied, rules="FIDE 2024").rules == "fide-2024"


@pytest.mark.parametrize(
    ("system", "codes"),
    [("swiss", "BH/C1 BH SB DE"), ("round-robin", "SB DE WON KS"), ("keizer", "GAMES DE WON")],
)
def test_the_usual_list_is_called_a_guess(system, codes):
    table = tiebreak.rank(GAME, system=system)
    assert table.tiebreaks == tuple(codes.split())
    assert notes(table)["tiebreaks-guessed"].warning


def test_the_user_outranks_the_files_list():
    listed = replace(GAME, tiebreaks=("PTS", "win", "BH-C1"))
    assert tiebreak.rank(listed).tiebreaks == ("WIN", "BH/C1")
    assert "tiebreaks-from-file" in notes(tiebreak.rank(listed))
    assert tiebreak.rank(listed, "SB").tiebreaks == ("SB",)


@pytest.mark.parametrize(
    ("players", "rounds", "made_as", "system", "doubtful"),
    [
        (6, 5, "rr", "round-robin", True),
        (7, 7, "rr", "round-robin", True),
        (6, 7, "drr", "round-robin", True),
        (8, 5, "swiss", "swiss", True),
        (30, 5, "swiss", "swiss", False),
    ],
)
def test_the_system_is_guessed_from_the_pairings(players, rounds, made_as, system, doubtful):
    table = tiebreak.rank(replace(generated(players, rounds, system=made_as), system=None))
    assert (table.system, notes(table)["system-guessed"].warning) == (system, doubtful)


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(UsageError, match="at most 100"):
        tiebreak.rank(GAME, ["BH"] * 101)
