"""FIDE's General Regulations 6.6: leaving a round robin before or after half the games."""

from dataclasses import replace

import pytest

import tiebreak
from tests.engine.small import notes
from tests.support import FAULTS, read_text, run
from tiebreak import Tournament

FILE = FAULTS / "rr-withdrawn.trf"
EVENT = tiebreak.read(FILE)
STRUCK = [("Alder", 3), ("Birch", 2.5), ("Elm", 2), ("Dogwood", 1.5), ("Cedar", 1)]
# Four players, of whom D has played two games of three.
LATE = [(1, "A", "D", "1-0"), (1, "B", "C", "1-0"), (2, "D", "C", "1-0"), (2, "A", "B", "0-1")]


def points(table):
    return [(row.name, row.points) for row in table]


def test_forfeits_alone_give_a_warning_that_names_who_would_move():
    table = tiebreak.rank(EVENT, "DE SB")
    assert points(table)[0] == ("Birch", 3.5)
    note = notes(table)["may-have-withdrawn"]
    assert note.warning
    assert {"Alder", "Birch"} <= set(note.facts["moved"])
    assert "withdrawn='Fir'" in note.text
    assert notes(tiebreak.outlook(EVENT, "DE SB"))["may-have-withdrawn"].warning


def test_no_warning_if_nobody_would_move():
    games = [*LATE[:2], (2, "D", "C", "-/+"), (2, "A", "B", "1-0")]
    games += [(3, "B", "D", "+/-"), (3, "C", "A", "0-1")]
    table = tiebreak.rank(Tournament.from_games(games), "SB", system="round-robin")
    assert not notes(table)["may-have-withdrawn"].warning


@pytest.mark.parametrize("event", [EVENT, replace(EVENT, has_rounds=False)])
def test_before_half_their_games_the_results_are_struck(event):
    table = tiebreak.rank(event, "DE SB", withdrawn="Fir")
    assert points(table) == STRUCK
    assert table.row("Alder").values["SB"] == 1 + 2 / 2 + 2.5 / 2 + 1.5
    assert not {"may-have-withdrawn", "rounds-to-come"} & set(notes(table))


def test_the_prizes_that_turn_on_it_wait():
    asked = ("prizes", FILE, "-t", "DE SB", "--fund", "100", "--method", "equal")
    asked += ("--format", "csv")
    held = run(*asked)
    assert (held.exit_code, "--withdrawn Fir" in held.stderr) == (2, True)
    paid = run(*asked, "--withdrawn", "Fir").stdout
    assert "Alder" in paid
    assert "Birch" not in paid


@pytest.mark.parametrize("last", [[(3, "B", "D", "*")], []], ids=["open", "not listed"])
def test_after_half_their_games_the_rest_are_forfeits(last):
    event = Tournament.from_games([*LATE, (3, "C", "A", "1/2-1/2"), *last])
    table = tiebreak.rank(event, "", system="round-robin", withdrawn="D")
    assert points(table) == [("B", 3), ("A", 1.5), ("D", 1), ("C", 0.5)]


def test_exactly_half_stands():
    games = [(1, 1, 2, "1-0"), (2, 1, 3, "-/+"), (3, 2, 3, "1-0")]
    assert len(tiebreak.rank(Tournament.from_games(games), "", withdrawn=1)) == 3


def test_an_outlook_takes_a_leavers_games_to_come_as_forfeits():
    found = tiebreak.outlook(Tournament.from_games(LATE), "", system="round-robin", withdrawn="D")
    assert (len(found.open_games), found.prospect("B").outright) == (1, True)


def test_the_length_decides_what_half_is_and_the_struck_leave_two_cycles():
    event = Tournament.from_games(LATE)
    asked = {"system": "round-robin", "withdrawn": "D", "total_rounds": 6}
    assert points(tiebreak.rank(event, "", **asked)) == [("B", 2), ("A", 0), ("C", 0)]
    assert len(tiebreak.outlook(event, "", **asked).open_games) == 6 - 2
    # Five players need ten rounds for two cycles, in which the other four could play three.
    five = Tournament.from_games([*LATE, (3, "E", "A", "1-0")])
    assert len(tiebreak.outlook(five, "", **asked | {"total_rounds": 10}).open_games) == 12 - 3


def test_in_a_swiss_the_results_stand():
    table = tiebreak.rank(EVENT, "", system="swiss", withdrawn="Fir")
    assert (points(table)[0], len(table)) == (("Birch", 3.5), 6)


def test_a_trf_keeps_struck_games_for_rating_and_has_the_new_ranks():
    done = run("convert", FILE, "-t", "DE SB", "--withdrawn", "Fir", "--format", "trf26")
    back = read_text(done.stdout)
    assert back.participant("Fir").entry(1).points == 1
    ranks = {row.name: row.rank for row in back.published.rows}
    assert ranks == {"Fir": None} | {name: n for n, (name, _) in enumerate(STRUCK, 1)}
    assert "no record for who has no place" in done.stderr
