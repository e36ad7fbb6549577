"""What each record of an individual event means."""

from datetime import date
from fractions import Fraction

import pytest

from tests.formats.trf.made_up import (
    OPEN,
    OPEN_POINTS,
    changed,
    notes,
    old_team,
    player,
    points,
    trf,
)
from tests.support import generated_trf, read_text
from tiebreak import Colour, Result


def test_a_plain_file_needs_no_note():
    event = read_text(OPEN)
    assert (event.name, event.start_date, event.rounds) == ("Made-up Open", date(2026, 4, 13), 3)
    assert points(event) == OPEN_POINTS
    assert event.notes == ()
    assert event.participant(2).entry(2)[:4] == (Result.FORFEIT_WIN, 1, 3, Colour.WHITE)
    assert [who.rating for who in event.participants] == [2100, 1950, 1800, None, 1500]


def test_every_field_of_a_player():
    line = (
        "001    1 w wg Müller, Anna                      2100 GER 12345678901 1990/11/30  1.0    2"
        "     2 w W"
    )
    event = read_text(trf(line, player(2, "Brook", "0.0", "1 b L")))
    who = event.participant(1)
    assert (who.sex, who.title, who.federation) == ("f", "WGM", "GER")
    assert (who.fide_id, who.born) == (12345678901, date(1990, 11, 30))
    assert (who.entry(1).result, who.entry(1).rated) == (Result.WIN, False)
    assert event.published.rows[0].rank == 2
    assert (
        read_text(trf(line.replace("11/30", "00/00"), player(2, "B", "0.0", "1 b 0")))
        .participant(1)
        .born
        == 1990
    )


@pytest.mark.parametrize(
    ("cell", "result"),
    [
        ("0000 - U", Result.PAIRING_BYE),
        ("0000 - F", Result.FULL_BYE),
        ("0000 - h", Result.HALF_BYE),
        ("0000 - Z", Result.ZERO_BYE),
        ("0000 - +", Result.PAIRING_BYE),
        ("0000 - =", Result.HALF_BYE),
        ("0000 - -", Result.ZERO_BYE),
        ("U", Result.PAIRING_BYE),
        ("-", Result.ZERO_BYE),
        ("", Result.ZERO_BYE),
    ],
)
def test_byes_keep_their_kind(cell, result):
    """Pitfall 22: U and F are different byes."""
    event = read_text(
        trf(player(1, "A", "", "2 w 1"), player(2, "B", "", "1 b 0"), player(3, "C", "", cell))
    )
    assert event.participant(3).entry(1).result is result
    assert ("bye-kind-guessed" in notes(event)) == cell.endswith("+")


@pytest.mark.parametrize(
    ("white", "black", "scores"), [("0", "0", (0, 0)), ("=", "0", (0.5, 0)), ("-", "-", (0, 0))]
)
def test_neither_result_is_derived_from_the_other(white, black, scores):
    """Pitfall 21."""
    text = trf(player(1, "A", "", f"2 w {white}"), player(2, "B", "", f"1 b {black}"))
    assert points(read_text(text)) == dict(enumerate(scores, 1))


@pytest.mark.parametrize("stated", ["1.5", "2.5"])
def test_a_penalty_counts_whether_or_not_the_total_has_it(stated):
    """Pitfall 21."""
    event = read_text(changed(OPEN, " 2.5 ", f" {stated} ") + "299          -1.0    2    1\n")
    assert points(event) == OPEN_POINTS | {1: 1.5}


def test_record_299_can_pay_one_result_otherwise():
    event = read_text(
        changed(OPEN, "2.0       0000", "1.5       0000") + "299 W         0.5    3    5\n"
    )
    assert event.participant(5).entry(3)[:2] == (Result.WIN, Fraction(1, 2))


def test_a_name_padded_by_bytes_shifts_nothing():
    """Pitfall 22."""
    by_bytes = changed(OPEN, "Anna  ", "Anna ", "Inês  ", "Inês ")
    assert read_text(by_bytes) == read_text(OPEN)


def test_long_start_numbers_are_not_cut():
    """Pitfall 22."""
    event = read_text(
        trf(player(1234, "A", "1.0", "9999 w 1"), player(9999, "B", "0.0", "1234 b 0"))
    )
    assert event.participant(1234).entry(1).opponent == 9999
    assert read_text(generated_trf(10_002, 1)).participants[-1].number == 10_002


def test_a_game_without_a_result_is_still_playing():
    text = trf(player(1, "A", "0.0", "2 w  "), player(2, "B", "0.0", "1 b  ").rstrip())
    assert {who.entry(1).result for who in read_text(text).participants} == {Result.PLAYING}


THREE_ONE_NOUGHT = {1: 7, 2: 6, 3: 2, 4: 2, 5: 6}


def with_totals(totals):
    lines = OPEN.splitlines()
    players = (f"{x[:80]}{totals[n]:4.1f}{x[84:]}" for n, x in enumerate(lines[3:], 1))
    return trf(*lines[:3], *players)


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ("162  W 3.0    D 1.0", THREE_ONE_NOUGHT),
        ("XXS W=3 D=1", THREE_ONE_NOUGHT),
        ("XXS W=2 D=1\nXXS W=3.0", THREE_ONE_NOUGHT),
        ("BBW  3.0\nBBD  1.0", THREE_ONE_NOUGHT),
        ("162  P 0.5", OPEN_POINTS | {5: 1.5}),
        ("XXS BD=0.6", OPEN_POINTS | {3: Fraction("1.1"), 4: Fraction("1.1")}),
    ],
)
def test_scoring_records(records, expected):
    event = read_text(with_totals({n: float(p) for n, p in expected.items()}) + records)
    assert points(event) == expected
    assert event.notes == ()


def test_totals_alone_can_show_another_scale():
    event = read_text(with_totals(THREE_ONE_NOUGHT))
    assert points(event) == THREE_ONE_NOUGHT
    assert notes(event)["scoring-inferred"].warning


def test_a_short_line_is_paid_for_its_absences():
    text = trf(
        "162  W 3.0    D 2.0    L 1.0    A 1.0",
        player(1, "A", "6.0", "2 w 1", "3 b 1"),
        player(2, "B", "2.0", "1 b 0"),
        player(3, "C", "2.0", "", "1 w 0"),
    )
    event = read_text(text)
    assert (points(event), event.notes) == ({1: 6, 2: 2, 3: 2}, ())


@pytest.mark.parametrize(
    "text", [changed(OPEN, "3 w =", "3 w =  0000 - H"), OPEN + "240 H   4    1"]
)
def test_a_bye_for_a_coming_round_makes_no_round(text):
    event = read_text(text)
    assert (event.rounds, points(event)) == (3, OPEN_POINTS)
    assert event.participant(1).entry(4).result is Result.HALF_BYE


@pytest.mark.parametrize(
    ("record", "system"),
    [
        ("092 Individual: Swiss-System", "swiss"),
        ("092 Dutch championship, round robin", "round-robin"),
        ("092 Nürnberger Schweizer System", "swiss"),
        ("092 Keizer", "keizer"),
        ("192 FIDE_DUTCH_2026_BAKU", "swiss"),
        ("192 BERGER_DOUBLEROUNDROBIN", "round-robin"),
        ("092 Blitz", None),
    ],
)
def test_the_system(record, system):
    assert read_text(OPEN + record).system == system


def test_the_list_and_the_planned_rounds():
    event = read_text(OPEN + "202 BH/C1,SB\nXXR 7\n")
    assert (event.tiebreaks, event.planned_rounds) == (("BH/C1", "SB"), 7)
    event = read_text(OPEN + "202 win\n212 PTS,WIN\n142 5\n")
    assert (event.tiebreaks, event.planned_rounds) == (("PTS", "WIN"), 5)


def test_teams_that_play_no_matches_are_clubs():
    event = read_text(OPEN + trf(old_team("North", 1, 2, 3), old_team("South", 4, 5)))
    assert event.teams is None
    assert points(event) == OPEN_POINTS
    assert [who.club for who in event.participants] == ["North"] * 3 + ["South"] * 2
    assert "teams-as-clubs" in notes(event)
