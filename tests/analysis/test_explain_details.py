"""The figures for `example:juniors` are worked by hand from its twelve games."""

import json
import re
from itertools import pairwise

import pytest

import tiebreak
from tests.support import run
from tiebreak.analysis.explain.meanings import meaning_of
from tiebreak.examples import example
from tiebreak.report.html.workings import workings


def table(name, tiebreaks=None, **options):
    return tiebreak.rank(tiebreak.read(example(name).path), tiebreaks, **options)


@pytest.mark.parametrize(
    ("tiebreaks", "why"),
    [
        ("SB", "who beat whom is not one of the tie-breaks used here."),
        ("SB DE", "here that counts only if they are level on the tie-break before it."),
        ("BH SB DE", "here that counts only if they are level on all 2 tie-breaks before it."),
    ],
)
def test_it_says_why_their_own_game_did_not_count(tiebreaks, why):
    found = tiebreak.explain(table("juniors", tiebreaks), "Elm", "Ash")
    assert found.details[0] == f"Elm beat Ash in round 2, but {why}"


def test_there_is_no_objection_where_the_winner_is_ahead():
    found = tiebreak.explain(table("juniors", "DE"), "Elm", "Ash")
    assert not any("beat Ash in" in each for each in found.details)


def test_the_gap_is_in_the_opponents_whom_they_did_not_share():
    # Cedar met Oak, Birch and Fir; Fir met Ash, Yew and Cedar. Both have 1.5.
    gap = tiebreak.explain(table("juniors", "BH"), "Fir", "Cedar").details[0]
    assert gap.endswith(
        "4 for Cedar (1.5 from Oak and 2.5 from Birch) and 2.5 for Fir (2 from Ash and 0.5 from "
        "Yew)."
    )


def test_a_walkover_and_an_opponent_who_left_are_named():
    games = [(1, "A", "C", "1-0"), (1, "B", "D", "1-0"), (1, "E", "F", "1-0")]
    games += [(2, "A", "E", "1-0"), (2, "B", "F", "+/-"), (2, "D", None, "zero")]
    games += [(2, "C", None, "full")]
    event = tiebreak.Tournament.from_games(games, system="swiss")
    details = tiebreak.explain(tiebreak.rank(event, "BH", rules="fide-2024"), "A", "B").details
    assert "B did not play in round 2 (forfeit win), which counts 2." in details
    assert "B's opponent D stopped playing after round 1." in details


TURNING = re.compile(
    r"it: (\w+) would be ahead if (\w+) had (drawn with|beaten|lost to) (\w+) ?(\S*) in round (\d)"
)


@pytest.mark.parametrize(
    ("name", "tiebreaks"), [("open", "BH/C1 SB"), ("open", "DE TPR"), ("league", "EMGSB")]
)
def test_the_result_that_would_turn_it_does(name, tiebreaks):
    before, tried = table(name, tiebreaks), 0
    for above, below in pairwise(before):
        details = " ".join(tiebreak.explain(before, above.number, below.number).details)
        if found := TURNING.search(details):
            who, one, how, other, score, round = found.groups()
            result = score or {"drawn with": "1/2-1/2", "beaten": "1-0"}[how]
            after = tiebreak.rank(
                before.event.with_result(int(round), one, other, result), tiebreaks
            )
            assert who == below.name
            assert after.row(below.number).rank < after.row(above.number).rank
            tried += 1
    assert tried


def test_only_the_deciding_sum_is_shown_unless_all_are_asked_for():
    args = ("explain", "example:open", "Plover", "--versus", "Heron")
    brief, whole = run(*args).stdout, run(*args, "--all").stdout
    assert len(brief.splitlines()) <= 40
    assert "Sonneborn-Berger" in whole and "Sonneborn-Berger" not in brief
    assert len(json.loads(run(*args, "--format", "json").stdout)["player"]["workings"]) == 5


def test_a_guess_is_said_with_the_answer_only_where_it_bears_on_it():
    games = [(1, "A", "C", "1-0"), (1, "B", "D", "1-0"), (2, "A", "D", "1-0"), (2, "B", "C", "1-0")]
    guessed = tiebreak.rank(tiebreak.Tournament.from_games(games, system="swiss"))
    for other, bears in (("B", True), ("C", False)):
        codes = [note.code for note in tiebreak.explain(guessed, "A", other).doubts]
        assert ("tiebreaks-guessed" in codes) == bears
    text = str(tiebreak.explain(table("last-round"), "Avocet"))
    assert text.index("Provisional") < text.index("Counts")


def test_a_teams_scores_go_by_their_own_names():
    text = str(tiebreak.explain(table("league"), 1, all=True))
    assert "Game points" in text and "Secondary" not in text


def test_the_page_has_the_details_of_any_two():
    found = table("open")
    data = json.loads(workings(found, [0, 3]))
    said = [data["shelf"][each] for each in data["details"]["1 4"]]
    assert said == list(tiebreak.explain(found, 1, 4).details)


def test_one_tiebreak_is_taught_with_a_sum():
    text = run("list", "SB").stdout
    assert "can be unfair" in text and "1.5 + 0 + 1.5" in text and "0.5 + 2 + 0" in text


def test_every_built_in_tiebreak_has_a_meaning_and_a_lesson():
    for each in tiebreak.criteria():
        function = each.criterion.formula or each.criterion.splitter
        if function.__module__.startswith("tiebreak."):
            assert meaning_of(each), each.code
            assert "worked out on example:" in run("list", each.code).stdout, each.code
