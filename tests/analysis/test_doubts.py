"""Which warnings bear on whom."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support import generated
from tiebreak import Tournament, explain, rank
from tiebreak.analysis.explain.doubts import Doubts
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Affects, Note
from tiebreak.model.pairings import pairings

# Ann has 3; Bob, Cy and Eve 2; Di, Fay and Gus 1; Hal 0. Ann met Bob, Cy and Eve.
EIGHT = [
    *((1, *pair, "1-0") for pair in (("Ann", "Eve"), ("Bob", "Fay"), ("Cy", "Gus"), ("Di", "Hal"))),
    *((2, *pair, "1-0") for pair in (("Ann", "Cy"), ("Bob", "Di"), ("Eve", "Gus"), ("Fay", "Hal"))),
    *((3, *pair, "1-0") for pair in (("Ann", "Bob"), ("Cy", "Di"), ("Eve", "Fay"), ("Gus", "Hal"))),
]
EIGHT_AS_CSV = "Round,White,Black,Result\n" + "".join("{},{},{},{}\n".format(*g) for g in EIGHT)
EVERYBODY = set("Ann Bob Cy Di Eve Fay Gus Hal".split())


def warned(table, code):
    concerns = zip(table.event.participants, Doubts(table).concerns(), strict=True)
    return {who.name for who, notes in concerns if code in [note.code for note in notes]}


def eight(games=EIGHT):
    return Tournament.from_games(games, system="swiss")


@pytest.mark.parametrize(
    ("affects", "facts", "expected"),
    [
        (Affects.POINTS, {}, EVERYBODY),
        (Affects.LIST, {}, EVERYBODY - {"Ann", "Hal"}),  # those two are alone on their scores
        (Affects.TIEBREAKS, {"names": ["Eve"]}, EVERYBODY - {"Hal"}),  # Ann met Eve
        (Affects.RATINGS, {"names": ["Eve"]}, {"Eve"}),
        (Affects.TEAM_POINTS | Affects.CLUBS | Affects.BOARDS, {}, set()),
        (Affects.NOTHING, {"totals": [Phrase("{name}", name="Hal")]}, {"Hal"}),
        (Affects.NOTHING, {"games": [Phrase("{a}", a="Hal")]}, {"Hal", "Di", "Fay", "Gus"}),
        # Buchholz is 5, 5 and 5 for those on 2 points, and 4 for each of those on 1.
        (Affects.COLUMNS, {"columns": ["WON"]}, EVERYBODY - {"Ann", "Hal"}),
        (Affects.COLUMNS, {"columns": ["ARO"]}, set()),
    ],
)
def test_a_warning_goes_to_those_it_names_or_could_move(affects, facts, expected):
    note = Note("made-up", "Made up.", warning=True, affects=affects, **facts)
    assert warned(rank(replace(eight(), notes=(note,)), "BH WON"), "made-up") == expected


def test_a_warning_about_a_column_that_no_tie_reached_goes_to_nobody():
    note = Note("made-up", "Made up.", warning=True, affects=Affects.COLUMNS, columns=["BH"])
    assert not warned(rank(replace(eight(), notes=(note,)), "PS BH"), "made-up")


def test_a_note_that_is_no_warning_goes_to_nobody():
    note = Note("made-up", "Made up.", names=["Ann"])
    assert not warned(rank(replace(eight(), notes=(note,)), "BH"), "made-up")


def test_an_open_game_at_the_bottom_does_not_concern_the_leader():
    table = rank(eight([*EIGHT[:-1], (3, "Gus", "Hal", "*")]), "BH")
    assert warned(table, "provisional") == EVERYBODY - {"Ann"}
    assert not explain(table, "Ann").doubts and "Provisional" in str(explain(table, "Ann"))


@pytest.mark.parametrize("tiebreaks", ["BH/C1 SB", "DE WON", "AOB", "WON BH PTS", "KS ARO"])
def test_whoever_a_changed_or_open_result_moves_is_warned(tiebreaks):
    event, random = generated(40, 5, unplayed=0.05), Random(1)
    games = [game for game in pairings(event) if game.entries[0].result.is_game]
    for game, result in product(random.sample(games, 6), ("1-0", "0-1", "*")):
        changed = event.with_result(game.round, *game.numbers, result)
        before, after = rank(event, tiebreaks), rank(changed, tiebreaks)
        moved = {row.name for row in after if row.rank != before.row(row.number).rank}
        assert moved <= warned(after, "result-set")
        assert result != "*" or moved <= warned(after, "provisional")
