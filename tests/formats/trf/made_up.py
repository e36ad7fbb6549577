"""Small made-up TRFs, laid out here without the help of the writer under test."""

import pytest

import tiebreak
from tests.support import in_terminal, read_text


def player(number, name, points, *cells, rating=""):
    """A 001 record. A cell is `12 w 1`, or the empty string for a round left blank."""
    rounds = "".join(f"{cell:>10}" for cell in cells)
    return f"001 {number:>4}      {name:<33} {rating:>4}{'':28}{points:>4}     {rounds}"


def team(number, name, match_points, game_points, *players):
    """A 310 record."""
    roster = "".join(f"{each:>5}" for each in players)
    return f"310 {number:>3} {name:<46}{match_points:>6} {game_points:>6}     {roster}"


def old_team(name, *players):
    """A 013 record."""
    return f"013 {name:<31}" + "".join(f"{each:>5}" for each in players)


def trf(*lines):
    return "\n".join(lines) + "\n"


# The players are on lines 4 to 8.
OPEN = trf(
    "012 Made-up Open",
    "042 2026/04/13",
    "062 5",
    player(1, "Müller, Anna", "2.5", "2 w 1", "5 b 1", "3 w =", rating=2100),
    player(2, "Brook, Ben", "2.0", "1 b 0", "3 w +", "0000 - F", rating=1950),
    player(3, "Costa, Inês", "1.0", "4 w =", "2 b -", "1 b =", rating=1800),
    player(4, "Dahl, Dag", "1.0", "3 b =", "0000 - H", "5 w 0"),
    player(5, "Eze, Efe", "2.0", "0000 - U", "1 w 0", "4 b 1", rating=1500),
)
OPEN_POINTS = {1: 2.5, 2: 2, 3: 1, 4: 1, 5: 2}

# Three teams on two boards. Ash beat Birch 1.5, Ash drew with Cedar, Cedar beat Birch 2.
CUP_PLAYERS = (
    player(1, "Ash One", "1.0", "3 w 1", "5 b 0", ""),
    player(2, "Ash Two", "0.5", "4 b =", "", ""),
    player(3, "Birch One", "0.0", "1 b 0", "", "5 w 0"),
    player(4, "Birch Two", "0.5", "2 w =", "", "6 b 0"),
    player(5, "Cedar One", "2.0", "", "1 w 1", "3 b 1"),
    player(6, "Cedar Two", "1.0", "", "7 b 0", "4 w 1"),
    player(7, "Ash Reserve", "1.0", "", "6 w 1", ""),
)
OLD_TEAMS = (old_team("Ash", 1, 2, 7), old_team("Birch", 3, 4), old_team("Cedar", 5, 6))


def cup(*records, totals=(("", ""),) * 3):
    """The three teams in 310 records, with their stated match and game points."""
    rosters = (("Ash", 1, 2, 7), ("Birch", 3, 4), ("Cedar", 5, 6))
    teams = (
        team(number, name, *stated, *players)
        for number, (name, *players), stated in zip((1, 2, 3), rosters, totals, strict=True)
    )
    return trf("012 Made-up Cup", "092 Team Swiss", *CUP_PLAYERS, *teams, *records)


def changed(text, *replacements):
    """`text` with each old part, which must occur once, replaced by the new part after it."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def points(event):
    return {row.number: row.points for row in tiebreak.rank(event, "")}


def team_points(event):
    """Match points and game points by team."""
    table = tiebreak.rank(event, "GPTS", primary="MP")
    return {row.number: (row.points, row.values["GPTS"]) for row in table}


def notes(event):
    return {note.code: note for note in event.notes}


def problems(text, **options):
    with pytest.raises(tiebreak.InputError) as caught:
        read_text(text, name="open.trf", **options)
    return tuple(map(in_terminal, caught.value.messages))
