import json
from fractions import Fraction
from itertools import pairwise

import pytest

import tiebreak
from tests.oracle.events import odd_event
from tests.support import CASES, run
from tiebreak.model.matches import match_entry
from tiebreak.rules.rating_tables import DIFFERENCE_BY_PERCENT
from tiebreak.rules.rulebooks import RULEBOOKS


def walkover(tiebreaks="BH SB"):
    event = tiebreak.read(CASES / "walkover.trf")
    return tiebreak.rank(event, tiebreaks, rules="draw-against-self")


def classroom(tiebreaks):
    return tiebreak.rank(tiebreak.read(CASES / "classroom.trf"), tiebreaks)


def by_buchholz(ahead, behind, figures):
    because = f"because {ahead}'s opponents scored more points"
    return f"{ahead} is ahead of {behind} {because}: {figures}. That is Buchholz."


def test_it_opens_with_what_decided_whoever_is_named_first():
    for found in (tiebreak.explain(walkover(), 1, versus=3), tiebreak.explain(walkover(), 3, 1)):
        assert " ".join(str(found).split()).startswith(
            "Player 01 is ahead of Player 03 because Player 01's opponents scored more points: "
            "33.5 to 32. That is Buchholz. Both have 6 points."
        )
        assert found.decided_by == "BH"


def test_the_walkover_is_a_term_with_its_reason():
    buchholz = tiebreak.explain(walkover(), "01").player.workings[1]
    first = buchholz.terms[0]
    assert first[:5] == (1, 17, "Player 17", "forfeit win", Fraction(11, 2))
    assert "own score stands in: 6, recounted" in first.why


def test_the_sum_is_the_tutorials():
    working = tiebreak.explain(classroom("SB"), "Player B").player.workings[1]
    assert (working.arithmetic, working.value) == ("2 + 0.75 + 1", Fraction(15, 4))


def test_the_cut_term_is_marked_and_left_out_of_the_sum():
    working = tiebreak.explain(classroom("BH/C1"), "Player B").player.workings[1]
    assert [(term.value, bool(term.cut)) for term in working.terms] == [
        (2, False),
        (1.5, True),
        (2, False),
    ]
    assert working.arithmetic == "2 + 2"
    assert "(1.5)" in str(tiebreak.explain(classroom("BH/C1"), "Player B"))


def test_it_says_why_earlier_criteria_did_not_decide():
    found = tiebreak.explain(classroom("PS DE BH"), "Player B", versus="Player C")
    assert found.answer == by_buchholz("Player B", "Player C", "5.5 to 3.5")
    assert found.reasons == (
        "Both have 2 points.",
        "Progressive score did not separate them: both have 4.5.",
        "Direct encounter (who beat whom) did not separate them: each scored 0.5.",
    )


def small(games, tiebreaks, **details):
    return tiebreak.rank(tiebreak.Tournament.from_games(games, **details), tiebreaks)


def test_two_who_never_met_share_the_place():
    table = small([(1, "A", "B", "1-0"), (1, "C", "D", "1-0")], "DE")
    found = tiebreak.explain(table, "A", "C")
    assert found.answer == "A and C share 1st place: nothing on the list separates them."
    assert (
        found.reasons[1]
        == "Direct encounter (who beat whom) did not separate them: they never met."
    )
    assert tiebreak.explain(table, "A").answer == "A shares 1st place of 4, with 1 point."


def test_direct_encounter_names_their_game():
    games = [(1, "A", "B", "0-1"), (1, "C", "D", "1-0"), (2, "A", "D", "1-0"), (2, "B", "C", "0-1")]
    assert tiebreak.explain(small(games, "DE"), "A", "B").answer == (
        "B is ahead of A because B did better when they met: 1 to 0 in their own game (round 1). "
        "That is Direct encounter."
    )


def test_points_decide_before_anything():
    found = tiebreak.explain(classroom("BH"), "Player D", "Player A")
    assert (found.answer, found.reasons) == (
        "Player A is ahead of Player D on points, 3 to 1.5.",
        (),
    )


def test_one_player_is_told_who_is_just_above_and_below():
    found = tiebreak.explain(classroom("BH"), "Player C")
    assert (found.answer, *found.reasons) == (
        "Player C is 3rd of 8, with 2 points.",
        "3 players have that score, so tie-breaks decide places 2 to 4.",
        by_buchholz("Player B", "Player C", "5.5 to 3.5"),
        by_buchholz("Player C", "Player G", "3.5 to 2.5"),
    )


def half_up(value):
    return int(value + Fraction(1, 2))


def reworked(working):
    """The value from the terms shown, as an arbiter would get it with a pencil."""
    terms = [term for term in working.terms if term.value is not None and not term.cut]
    terms = [term for term in terms if "not averaged" not in term.why]
    total = sum(term.value for term in terms)
    if working.method == "sum":
        return total
    if working.method == "score":
        last = working.arithmetic.split(", the last a")[0].replace("- ", "+ -")
        return sum(map(Fraction, last.split(" + ")))
    if working.method == "score-and-schedule":
        score, _, rest = working.arithmetic.partition(" + (")
        return Fraction(score) + Fraction(total) / int(rest.rpartition("/")[2])
    if not terms:
        return None
    if working.method == "mean":
        return total / len(terms)
    if working.method == "rounded-mean":
        return half_up(total / len(terms))
    assert working.method == "performance"
    scored = sum(2 * ("won" in t.result or "win" in t.result) + ("dr" in t.result) for t in terms)
    percent = half_up(Fraction(50 * scored, len(terms)))
    bonus = DIFFERENCE_BY_PERCENT[abs(percent - 50)] * (1 if percent >= 50 else -1)
    return half_up(total / len(terms)) + bonus


SINGLE = (
    "DE WIN WON BPG BWG PS PS/C1 REP STD BH BH/C1 BH/C2 BH/M1 BH/M2/P AOB AOB/F FB/C1 SB SB/C1 KS "
    "KS/L+1 ARO ARO/C1 TPR APRO APPO RTNG MM MEDIAN OPPCUM KASHDAN GAMES TPN"
)
TEAM = "EDE MPvGP EMMSB EMGSB/C1 EGMSB EGGSB/C2 BH:GP/C1 SSSC/K3 EDEBT BC TBR BBE"


@pytest.mark.parametrize("seed", range(40))
def test_the_working_reproduces_the_value_ranked_on(seed):
    teams = seed % 4 == 0
    event = odd_event(seed, teams)
    books = [name for name in RULEBOOKS if name not in ("papi", "chesspairing", "lichess")]
    table = tiebreak.rank(event, TEAM if teams else SINGLE, rules=books[seed % len(books)])
    for row in table:
        found = tiebreak.explain(table, row.number)
        for working in found.player.workings:
            value = row.values.get(working.code, row.points)
            assert working.value == value
            if working.method != "place":
                assert reworked(working) == value, working
            for attempt in working.attempts:
                assert sum(term.value for term in attempt.terms) == attempt.total


@pytest.mark.parametrize("seed", range(30))
def test_each_neighbour_is_parted_by_the_column_that_the_table_marks(seed):
    teams = seed % 2
    lists = ("DE WON BH/C1 DE", "EDEBT TBR BC")
    table = tiebreak.rank(odd_event(seed, teams), lists[teams], lots=seed if seed % 3 else None)
    for above, below in pairwise(table):
        found = tiebreak.explain(table, below.number, versus=above.number)
        assert found.decided_by == below.decided_by
        opening = "is ahead of" if found.decided_by else "and"
        first, second = (above, below) if found.decided_by else (below, above)
        assert str(found).startswith(f"{first.name} {opening} {second.name} ")


def test_the_command_gives_the_same_as_json_and_csv():
    args = ("explain", CASES / "classroom.trf", "Player B", "--versus", "3", "-t", "SB")
    data = json.loads(run(*args, "--format", "json").stdout)
    assert data["answer"].endswith("who scored more: 3.75 to 2.25. That is Sonneborn-Berger.")
    assert [term["value"] for term in data["versus"]["workings"][1]["terms"]] == [1, 0.25, 1]
    assert "2,Player B,SB,3.75,2,Player D,drew,0.75,," in run(*args, "--format", "csv").stdout


@pytest.mark.parametrize(
    ("who", "message"),
    [
        (["99"], "No player has number 99"),
        (["Player"], "Give the number, or more of the name"),
        (["Zed"], "No player is called 'Zed'"),
        (["1", "--versus", "Player A"], "Name somebody else"),
    ],
)
def test_an_unclear_player_is_refused(who, message):
    result = run("explain", CASES / "classroom.trf", *who)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_definition_owns_up_to_a_missed_round_that_was_cut():
    games = [(1, "A", "B", "1-0"), (1, "C", "D", "1-0"), (2, "A", None, "half")]
    table = small([*games, (2, "B", "C", "0-1")], "BH/C1", system="swiss")
    cut = {name: tiebreak.explain(table, name).player.workings[1].summary for name in "AC"}
    assert cut["A"].endswith("is left out, or instead a round that was skipped or forfeited.")
    assert cut["C"].endswith("The weakest opponent is left out.")
    assert "or instead a round" in " ".join(
        str(tiebreak.explain(table, "C", "A", all=True)).split()
    )


def reason(table, first, second):
    return tiebreak.explain(table, first, second).reasons[1].partition(": ")[2]


def test_other_peoples_game_is_not_called_theirs():
    table = small([(1, "A", "B", "*"), (1, "C", "D", "*")], "DE")
    assert reason(table, "A", "C") == "no game among the 4 who are level has been played out yet."


def test_a_group_with_gaps_claims_only_the_places_that_are_safe():
    games = [(1, "A", "B", "1-0"), (1, "C", None, "full"), (2, "A", "C", "1-0")]
    games += [(2, "B", None, "full"), (3, "B", "D", "1-0"), (3, "C", "E", "1-0")]
    table = small(games, "DE", system="swiss")
    assert tiebreak.explain(table, "A").player.workings[1].attempts[0].verdict == (
        "1 of the 3 pairs did not meet, but no result of the missing games could change who is "
        "first"
    )
    assert reason(table, "B", "C") == "they never met."


def test_a_mean_of_repeated_meetings_is_called_one():
    games = [(1, "A", "B", "1-0"), (2, "B", "A", "1/2-1/2"), (3, "B", "C", "1-0")]
    assert tiebreak.explain(small(games, "DE", system="swiss"), "A", "B").answer == (
        "A is ahead of B because A did better when they met: 0.75 to 0.25 over their 2 games "
        "(rounds 1 and 2); repeated meetings are averaged. That is Direct encounter."
    )


def one_match(boards, tiebreaks):
    own = tuple(map(Fraction, boards))
    theirs = tuple(1 - each for each in own)
    scoring = tiebreak.Scoring(2, 1, 0)
    teams = (
        tiebreak.Participant(1, "Oak", (match_entry(scoring, 2, own, theirs, None),)),
        tiebreak.Participant(2, "Elm", (match_entry(scoring, 1, theirs, own, None),)),
    )
    event = tiebreak.Tournament(participants=teams, scoring=scoring, teams=tiebreak.TeamPlay(4))
    return tiebreak.rank(event, tiebreaks)


def test_a_lower_board_count_is_said_to_be_better():
    answer = tiebreak.explain(one_match((1, 1, 0, 0), "EDEBT"), 1, 2).answer
    assert answer.endswith("3 to 7 (board count in their match; lower is better).")


def test_each_attempt_that_left_two_teams_level_is_told():
    assert reason(one_match((1, 0, 0, 1), "EDE"), 1, 2) == (
        "each scored 1 (matches among them in match points); "
        "each scored 2 (matches among them in game points)."
    )


def test_us_chess_counts_wins_less_losses_in_their_own_game():
    games = [(1, "A", "B", "0-1"), (1, "C", "D", "1-0"), (2, "A", "D", "1-0"), (2, "B", "C", "0-1")]
    assert tiebreak.explain(small(games, "DE@us-chess"), "A", "B").answer.endswith(
        "1 to -1 in their own game (round 1); wins less losses. "
        "That is Result between tied players."
    )
