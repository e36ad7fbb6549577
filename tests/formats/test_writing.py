"""What is written reads back the same, or is refused; and what is left out is said."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

import tiebreak
from tests.formats.trf.events import individual_event, team_event
from tests.formats.trf.made_up import (
    CUP_PLAYERS,
    OLD_TEAMS,
    OPEN,
    changed,
    cup,
    player,
    points,
    team_points,
    trf,
)
from tests.formats.trf.test_real_files import INDIVIDUAL, TEAMS, read
from tests.oracle.events import odd_event
from tests.support import generated, in_terminal, read_text
from tiebreak import Adjustment, Entry, Participant, Result, Scoring, Tournament
from tiebreak.formats import games_csv
from tiebreak.formats.writing import TARGETS, write
from tiebreak.model.messages import Setting

GAMES = [(1, 1, 2, "1-0"), (1, 3, None, "bye"), (2, 2, 3, "1/2-1/2"), (2, 1, None, "half")]


def again(event, target):
    return read_text(write(event, target)[0])


def said(event, target):
    return {note.code: note for note in write(event, target)[1]}


def with_first(event, **changes):
    first, *rest = event.participants
    return replace(event, participants=(replace(first, **changes), *rest))


def results(event):
    return [
        [(e.result, e.points, e.opponent, e.game_points or 0) for e in map(who.entry, range(1, 30))]
        for who in event.participants
    ]


@pytest.mark.parametrize("seed", range(120))
def test_trf26_keeps_an_individual_event_whole(seed):
    event = individual_event(seed)
    assert again(event, "trf26") == event
    assert not any(note.warning for note in write(event, "trf26")[1])


@pytest.mark.parametrize("seed", range(40))
def test_trf16_keeps_all_but_the_penalties_and_the_list(seed):
    event = individual_event(seed)
    field = tuple(replace(who, adjustments=()) for who in event.participants)
    plain = replace(event, participants=field, tiebreaks=())
    assert again(event, "trf16") == plain
    assert ("not-written" in said(event, "trf16")) == (plain != event)


@pytest.mark.parametrize("seed", range(40))
def test_a_list_of_games_keeps_the_results(seed):
    for event in (individual_event(seed), odd_event(seed), odd_event(seed, True), team_event(seed)):
        if event.teams and event.teams.game_scoring != Scoring():
            continue  # which it has no column for, and refuses
        back = again(event, "csv")
        assert results(back) == results(event)
        assert [who.name for who in back.participants] == [who.name for who in event.participants]


@pytest.mark.parametrize("seed", range(80))
def test_trf26_keeps_a_team_event_whole(seed):
    event = team_event(seed)
    assert again(event, "trf26") == event


@pytest.mark.parametrize("name", [*INDIVIDUAL, *TEAMS])
def test_real_files_rank_the_same_when_written(name):
    event = read(name)
    order = "BH GPTS EMGSB BC TBR" if event.teams else "BH/C1 SB PS BPG WIN DE"
    for target in TARGETS:
        if not (event.teams and target == "trf16"):
            tables = [tiebreak.rank(each, order) for each in (event, again(event, target))]
            was, now = ({row.name: row[:1] + row[3:5] for row in table} for table in tables)
            assert now == was


def test_the_columns_are_those_of_the_specification():
    lines = write(read_text(OPEN), "trf16")[0].splitlines()
    assert lines[-5:] == OPEN.splitlines()[-5:]
    assert lines[:3] == OPEN.splitlines()[:3]


def test_trf16_holds_teams_that_need_no_more_than_013():
    event = read_text(trf(*CUP_PLAYERS, *OLD_TEAMS))
    text, _ = write(event, "trf16")
    assert text.splitlines()[-3:] == list(OLD_TEAMS)
    assert team_points(read_text(text)) == team_points(event)


def test_a_trusted_total_is_written_as_an_adjustment():
    event = read_text(changed(OPEN, " 2.5 ", " 3.0 "), trust="points")
    assert points(again(event, "trf26")) == points(event)
    assert "scores that replace the results" in said(event, "trf16")["not-written"].text


def test_keizer_scores_are_written_as_totals():
    event = read_text(
        trf("092 Keizer", player(1, "A", "57.5", "2 w 1"), player(2, "B", "29", "1 b 0"))
    )
    assert points(again(event, "trf16")) == {1: 57.5, 2: 29}
    assert said(with_first(event, score=Fraction("1057.5")), "trf26")["not-written"].warning


def test_a_total_too_long_for_its_columns_is_left_blank():
    event = Tournament.from_games(
        [(n, 1, 2, "1-0") for n in range(1, 42)], scoring=Scoring("2.5", 1)
    )
    assert points(again(event, "trf26")) == {1: 102.5, 2: 0}


def test_a_name_cannot_break_out_of_its_columns():
    name = "Anna\n001    9 \x1b[2J\tand a very long tail of words"
    event = replace(with_first(read_text(OPEN), name=name), name="Open\r299 W 9.0")
    back = again(event, "trf26")
    assert back.participant(1).name == "Anna 001 9 ?[2J and a very long t"
    assert results(back) == results(event)
    assert "names-changed" in said(event, "trf26")


def test_what_a_source_did_not_record_is_not_passed_off_as_fact():
    event = Tournament.from_games([(1, "Ann", "Ben", "1-0")])
    assert said(event, "trf26")["numbers-made-up"].warning
    field = tuple(
        replace(w, entries=(w.entry(1)._replace(colour=None),)) for w in event.participants
    )
    colourless = replace(event, participants=field)
    assert said(colourless, "trf26")["colours-not-known"].warning
    assert again(colourless, "trf26").participant(1).entry(1).colour is None


def test_a_forfeit_against_nobody_is_written_as_old_files_do():
    event = Tournament.from_games(GAMES[:1])
    lone = Participant(3, "Cy", (Entry(Result.FORFEIT_WIN, Fraction(1)),))
    event = replace(event, participants=(*event.participants, lone))
    assert "0000 - +" in write(event, "trf26")[0]
    assert "a forfeit with no opponent" in said(event, "trf26")["not-written"].text


def test_a_grid_goes_to_a_list_of_games_only():
    grid = Tournament.from_games([(None, "Ann", "Ben", "1-0"), (None, "Cy", "Ann", "1/2-1/2")])
    assert (points(again(grid, "csv")), again(grid, "csv").has_rounds) == (points(grid), False)
    with pytest.raises(tiebreak.UsageError, match="without their rounds") as caught:
        write(grid, "trf26")
    assert caught.value.messages[0].settings == (Setting("format", "csv"),)


def awarded():
    event = Tournament.from_games(GAMES)
    first, second = event.participant(1).entries
    return with_first(event, entries=(first._replace(points=Fraction(3, 4)), second))


@pytest.mark.parametrize(
    ("event", "target", "told"),
    [
        (awarded, "trf16", "Player 1 in round 1 (won for 0.75 points would become won for 1 point"),
        (awarded, "csv", "Try --format trf26"),
        (lambda: Tournament.from_games([(1, 1, 2, "1/2F-1/2F")]), "trf26", "a draw by forfeit"),
        (lambda: Tournament.from_games([(1, 1, 10_000, "1-0")]), "trf16", "start number 10000"),
        (lambda: Tournament.from_games(GAMES, scoring=Scoring(1, "0.125")), "trf26", "0.125"),
        (lambda: odd_event(1, teams=True), "trf26", "matches without their players' games"),
        (lambda: read_text(cup("320  2.0  2.0 003")), "trf16", "Try --format trf26"),
        (lambda: with_first(read_text(cup()), name="Birch"), "trf26", "2 teams called Birch"),
        (lambda: read_text(cup()).with_result(1, 1, 2, "0.5-1.5"), "trf26", "Ash in round 1"),
        (lambda: read_text(cup("162  W 3.0    D 1.0")), "csv", "Try --format trf26"),
        (lambda: read_text(OPEN), "pgn", "Choose trf16, trf26 or csv"),
    ],
)
def test_refusals(event, target, told):
    with pytest.raises(tiebreak.UsageError) as caught:
        write(event(), target)
    assert told in in_terminal(caught.value)


def test_trf26_holds_what_trf16_refused():
    assert again(awarded(), "trf26").participant(1).entry(1).points == 0.75


def test_a_fault_in_a_writer_never_reaches_a_file(monkeypatch):
    text, notes = games_csv.write_games(event := Tournament.from_games(GAMES))
    monkeypatch.setattr(games_csv, "write_games", lambda _: (changed(text, "1-0", "0-1"), notes))
    with pytest.raises(tiebreak.UsageError, match="would become lost"):
        write(event, "csv")


def checker(event, target, order, folder):
    """The values that FIDE's checker computes from our file."""
    (folder / "ours.trf").write_bytes(write(event, target)[0].encode())
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", "ours.trf", "-f", "TRF"]
    command += ["-b", "utf-8", "-s", "-N", str(event.rounds), "-t", "PTS", *order.split()]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    assert report["status"]["code"] == 0
    rows = report["tiebreakResult"]["competitors"]
    return {row["cid"]: tuple(map(Fraction, row["tiebreakScore"])) for row in rows}


def ours(event, order):
    table = tiebreak.rank(event, order, system="swiss", primary="MP" if event.teams else None)
    return {row.number: (row.points, *row.values.values()) for row in table}


def penalised():
    event = Tournament.from_games([*GAMES, (3, 3, 1, "0-0")])
    return with_first(event, adjustments=(Adjustment(Fraction(-1), 2),))


@pytest.mark.parametrize(
    ("event", "targets", "order"),
    [
        (lambda: generated(25, 6, seed=3, unplayed=0.2), TARGETS[:2], "BH SB PS WON BPG REP"),
        (lambda: read_text(OPEN), TARGETS[:2], "BH SB PS WON BPG REP"),
        (lambda: Tournament.from_games(GAMES, scoring=Scoring(3, 1, 0)), TARGETS[:2], "PS WON"),
        (penalised, ["trf26"], "WON"),
        (lambda: read("trf/karl-mala-2005"), ["trf16"], "PS WON BPG"),
        (lambda: read("trf-transcribed/eschlkam-2025-team-swiss"), ["trf26"], "GPTS"),
        (lambda: read("trf/crete-friendship-cup-2024-teams"), ["trf26"], "GPTS"),
        (lambda: read("trf/fide-team-sample-trf26"), ["trf26"], "GPTS"),
        *((lambda n=n: team_event(n, plain=True), ["trf26"], "GPTS BH:MP") for n in (0, 3, 8, 27)),
    ],
)
def test_fides_checker_reads_the_same_results(event, targets, order, tmp_path):
    event = event()
    for target in targets:
        assert checker(event, target, order, tmp_path) == ours(event, order)


def test_an_edition_in_the_list_is_kept_beside_the_record():
    event = replace(read_text(OPEN), tiebreaks=("BH/C1@fide-2024", "SB"))
    assert "\n202 BH/C1,SB\n" in write(event, "trf26")[0]
    assert list(tiebreak.rank(again(event, "trf26"))) == list(tiebreak.rank(event))
