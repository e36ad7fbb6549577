"""`tiebreak outlook`, from the options to the page."""

import json
import sys

import pytest

from tests.support import corpus, run
from tiebreak.cli import progress as command

# Ann 2, Ben 1, Cat 1, Dan 0, with a round to play.
GAMES = """round,white,black,result
1,Ann,Ben,1-0
1,Cat,Dan,1-0
2,Cat,Ann,0-1
2,Ben,Dan,1-0
3,Ann,Dan,*
3,Ben,Cat,*
"""


def outlook(*args, games=GAMES):
    return run("outlook", "-", "-t", "PTS", "--odds", "equal", *args, input=games)


def prose(result):
    assert result.exit_code == 0, result.stderr
    return " ".join(result.stdout.split())


def test_the_page_leads_with_who_can_win_and_what_they_need():
    page = prose(outlook())
    assert page.startswith(
        "2 games to go, barring forfeits. Ann is certain of at least a share of first place. "
        "2 more players can still finish first: Ben and Cat. Nobody else can."
    )
    assert "Ann (100%; outright 78%) has 2 points and plays Dan" in page
    assert "A win or a draw is enough. - A loss is enough for at least a share." in page
    assert "A win (33%; outright never) is enough if Dan beats Ann, and only then." in page


def test_one_player():
    assert prose(outlook("--player", "Dan")).startswith(
        "Barring forfeits, Dan cannot finish first."
    )
    assert "Ann v Dan never never 33.3% 33.3%" in prose(outlook("--player", "ben"))


def test_json_witnesses_replay_through_standings():
    data = json.loads(outlook("--format", "json").stdout)
    assert (data["top"], data["open_games"], data["scenarios"]) == (1, 2, 9)
    ben = next(each for each in data["players"] if each["name"] == "Ben")
    assert (ben["status"], ben["chance"]) == ("possible", pytest.approx(1 / 9))
    for witness, first in (("reaches_if", True), ("misses_if", False)):
        changes = ["--set={round}:{white}:{black}={result}".format(**game) for game in ben[witness]]
        table = run("standings", "-", "-t", "PTS", "--format", "json", *changes, input=GAMES)
        ranks = {row["name"]: row["rank"] for row in json.loads(table.stdout)["standings"]}
        assert (ranks["Ben"] == 1) == first


def test_set_comes_after_reopen():
    page = prose(outlook("--reopen", "--set", "3:1:4=1/2-1/2", games=GAMES.replace("*", "0-1")))
    assert page.startswith("1 game to go, barring forfeits. Ann is certain to finish first.")


def test_csv_has_everybody_and_html_draws_the_chances():
    assert len(outlook("--format", "csv").stdout.splitlines()) == 5
    assert "the chance outright" in outlook("--format", "html").stdout


def test_a_swiss_with_rounds_to_pair_is_played_out():
    result = run(
        "outlook", corpus("trf/gros-2010-after-round4.trf"), "--scenarios", 64, "--budget", 0.1
    )
    assert "rounds to go" in result.stdout and "Nobody else can" not in result.stdout


def test_the_british_championship_before_its_last_round():
    file = corpus("chess-results-html/british-2026-crosstable-round9-pending.html")
    page = prose(run("outlook", file, "-t", "BH/C1 BH SB DE", "--budget", "600"))
    assert page.startswith("47 games to go, barring forfeits. 4 players can still finish first:")
    # The leaders meet, so Williams, level with them, wins outright if they draw and he wins.
    assert "A win is enough if Royal Shreyas draws with Grieve Harry." in page


def test_the_bar_shows_on_a_terminal_once_a_run_is_long(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for quiet, shown in ((600, False), (0, True)):
        monkeypatch.setattr(command, "QUIET_SECONDS", quiet)
        with command.progress_bar() as progress:
            progress("chances", 1, 4)
        assert ("Scenarios" in capsys.readouterr().err) == shown
