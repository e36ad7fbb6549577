"""Contradictions, gaps in the totals, files cut short, and limits."""

import random

import pytest

import tiebreak
from tests.formats.trf.made_up import (
    CUP_PLAYERS,
    OLD_TEAMS,
    OPEN,
    OPEN_POINTS,
    changed,
    cup,
    notes,
    player,
    points,
    problems,
    trf,
)
from tests.support import read_text
from tiebreak import Result
from tiebreak.model import limits


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "1 b 0",
            "1 b 1",
            "line 4: player 1 beat player 2 in round 1, but line 5 gives player 2 a win",
        ),
        (
            "1 b 0",
            "     ",
            "line 4: player 1 beat player 2 in round 1, but line 5 gives player 2 no game",
        ),
        ("1 b 0", "1 w 0", "in round 1, but line 5 gives player 2 White too"),
        ("0000 - F", "   2 w 1", "line 5: player 2 is paired with themselves in round 3"),
        ("0000 - F", "  77 w 1", "line 5: player 2 met player 77 in round 3, who is not listed"),
        ("0000 - F", "0000 w 1", "line 5: player 2 has a game with no opponent in round 3"),
        ("1 b 0", "1 b X", "line 5: player 2 has '1 b X' in round 1"),
        (
            "062 5",
            "240 Z   2    4",
            "line 3: player 4 is down as 'not paired' in round 2, but line 7",
        ),
        ("062 5", "299          -1.0    2    9", "line 3: record 299 names player 9"),
        ("062 5", "162  W three", "line 3: record 162 cannot be read"),
        ("062 5", "162  W 0.0", "line 3: the scoring must pay a win more than a loss"),
    ],
)
def test_one_slip_gets_one_message(old, new, told):
    """Pitfall 21: a game that only one side records, and 1-1."""
    (problem,) = problems(changed(OPEN, old, new), trust="results")
    assert problem.startswith("open.trf, line ")
    assert told in problem


def test_a_repeated_record_does_not_replace_the_first():
    """Pitfall 22."""
    (problem,) = problems(OPEN + OPEN.splitlines()[4])
    assert "line 9: player 2 is listed twice, as on line 5" in problem


def test_every_fault_is_reported_in_one_run():
    text = changed(
        OPEN,
        "3 w =",
        "3 w 1",
        " 2.5 ",
        " 3.0 ",
        "0000 - F",
        "  77 w 1",
        "0000 - H",
        "0000 - X",
        "2.0       0000",
        "2.5       0000",
    )
    found = "\n".join(problems(text))
    for told in (
        "beat player 3 in round 3",
        "player 77",
        "'0000 - X' in round 2",
        "2.5 points stated",
    ):
        assert told in found


GAP = changed(OPEN, " 2.5 ", " 3.0 ")


def test_a_gap_is_refused_until_the_user_chooses():
    """Pitfall 22."""
    assert problems(GAP) == (
        "open.trf, line 4: player 1 (Müller, Anna) has 3 points stated, but the results add up to "
        "2.5. Correct the file, or give --trust results or --trust points.",
    )
    for trust, total, code in (("results", 2.5, "totals-ignored"), ("points", 3, "totals-trusted")):
        event = read_text(GAP, trust=trust)
        assert points(event) == OPEN_POINTS | {1: total}
        assert notes(event)[code].warning


def test_a_blank_round_that_closes_a_gap_is_a_bye():
    text = changed(OPEN, "0000 - H", " " * 8)
    event = read_text(text)
    assert event == read_text(OPEN)
    assert "Dahl, Dag (half-point bye in round 2)" in notes(event)["byes-inferred"].text
    assert points(read_text(text, trust="results"))[4] == 0.5


def test_the_kind_of_a_whole_point_is_a_guess():
    event = read_text(changed(OPEN, "0000 - F", ""))
    assert event.participant(2).entry(3).result is Result.PAIRING_BYE
    assert notes(event)["byes-guessed"].warning


@pytest.mark.parametrize("absence", ["0000 - Z", "0000 - -"])
def test_a_stated_absence_is_never_made_a_bye(absence):
    assert (
        "player 4 (Dahl, Dag) has 1 point stated" in problems(changed(OPEN, "0000 - H", absence))[0]
    )


def test_totals_that_are_all_zero_state_nothing():
    event = read_text(trf(player(1, "A", "0.0", "2 w 1"), player(2, "B", "0.0", "1 b 0")))
    assert (points(event), list(notes(event))) == ({1: 1, 2: 0}, ["totals-missing"])


def test_keizer_totals_are_the_scores():
    text = trf("092 Keizer", player(1, "A", "57.5", "2 w 1"), player(2, "B", "29.0", "1 b 0"))
    assert points(read_text(text)) == {1: 57.5, 2: 29}


def test_a_file_cut_anywhere_is_refused():
    whole = OPEN.rstrip().encode()
    for size in range(len(whole)):
        try:
            event = read_text(whole[:size], format="trf")
        except tiebreak.InputError:
            continue
        # Cut before its first pairing, it is an entry list with too few players.
        assert event.rounds == 0
        assert notes(event)["players-missing"].warning


def test_a_cut_file_says_so():
    found = problems(trf(*OPEN.splitlines()[:-1]))
    assert "announces 5 players, but 4 are listed. Check that the file is not cut short" in found[0]


def test_a_team_file_cut_before_or_among_its_teams():
    assert notes(read_text(trf("082 3", *CUP_PLAYERS)))["teams-missing"].warning
    assert "Cedar One has games but is in no team" in problems(trf(*CUP_PLAYERS, *OLD_TEAMS[:2]))[0]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (lambda: "001    1\n" * (limits.MAX_PARTICIPANTS + 1), "20,001 participants"),
        (lambda: OPEN + player(6, "F", "", *["0000 - Z"] * 501), "501 rounds"),
        (lambda: OPEN + "142 100000", "100,000 rounds"),
        (lambda: OPEN + "240 H 999999999    1", "999,999,999 rounds"),
        (lambda: OPEN + "\n" * 600_000, "500,000 lines"),
        (lambda: OPEN + "012 " + "x" * 100_000, "the line is longer"),
        (lambda: cup("352 " + "WB" * 60), "more than 100 boards"),
    ],
)
def test_limits(text, told):
    assert told in problems(text())[0]


def mutated(rng, text):
    lines = text.splitlines()
    for _ in range(rng.randint(1, 3)):
        row = rng.randrange(len(lines))
        line, at = lines[row], rng.randrange(len(lines[row]) + 1)
        junk = rng.choice([*"0123456789 wb+-=UHZ.,\t½²٣\0é", "", "999", "-1", "    "])
        lines[row : row + 1] = rng.choice(
            [[line[:at] + junk + line[at + rng.choice((0, 1, 1, 4)) :]]] * 6
            + [[line[:at]], [line, line], [""]]
        )
    return trf(*lines)


FUZZED = (
    OPEN + trf("162  W 1.0", "XXS PAB=1", "142 4", "240 H   4    1", "299           1.0    2    1"),
    trf(*CUP_PLAYERS, *OLD_TEAMS),
    cup(
        *("352 WB", "362 TW 3.0   TD 1.0", "320  1.0  1.0 003 002", "240 H   3    1"),
        *("300   2   1   3    1    7", "330 +-   4   1   2", "299    -1.0  -0.5    1    3"),
        "802   3 CED      4    3.5  PAB    1.0     1 w  1.0     2 b  2.0",
        totals=(("8.0", "5.5"), ("1.0", "1.5"), ("4.0", "3.5")),
    ),
)


@pytest.mark.parametrize("sample", range(len(FUZZED)))
def test_damage_ends_in_a_table_or_our_own_error(sample, runs=400):
    rng, ranked = random.Random(sample), 0
    read_text(FUZZED[sample])
    for _ in range(runs):
        try:
            event = read_text(mutated(rng, FUZZED[sample]), trust=rng.choice((None, "points")))
            ranked += bool(tiebreak.rank(event, "BH SB"))
        except tiebreak.TiebreakError:
            pass
    assert 0 < ranked < runs
