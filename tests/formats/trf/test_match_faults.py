"""Faults in a team event's matches are reported along with those in its players' lines."""

from tests.formats.club_night import refusal

GAMES = ["3 w 1", "5 b 1", "1 b =", "6 w 1", "2 w 0", "4 b 0"]
TEAMS = {"Oak": "   1    2", "Elm": "   3    4", "Ash": "   5    6"}


def test_one_run_reports_both():
    players = [f"001{n:5}      {f'Player {n}':<77}{game:>8}" for n, game in enumerate(GAMES, 1)]
    teams = [f"013 {name:<32}{members}" for name, members in TEAMS.items()]
    first, *others = refusal("\n".join(["092 Team Swiss", *players, *teams]))
    assert "player 1 beat player 3" in first
    assert [problem.split(": ")[1].split()[0] for problem in others] == list(TEAMS)
    assert all("must meet one other team in round 1" in problem for problem in others)
