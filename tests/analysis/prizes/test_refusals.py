"""Money is never awarded on a guess, and never withheld for one that cannot matter."""

from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest

import tiebreak
from tests.analysis.prizes.fields import STATED, field, paid
from tests.support import in_terminal
from tiebreak import MissingFactError, Participant, Tournament, UsageError
from tiebreak.examples import example
from tiebreak.model.notes import Note

OPEN = tiebreak.read(example("open").path)


def refused(message, event, fund, method="equal", **options):
    with pytest.raises(MissingFactError) as caught:
        tiebreak.prizes(event, fund, method=method, **options)
    assert message in in_terminal(caught.value)


def category(**conditions):
    return {"category": [{"name": "Best", "prizes": [50], **conditions}]}


@pytest.mark.parametrize("method", ["", None, "split"])
def test_the_method_must_be_stated(method):
    with pytest.raises(UsageError, match=r"tiebreak.*equal.*hort.*us-chess.*Give `method=`"):
        tiebreak.prizes(OPEN, "100", method=method)


def test_a_guessed_list_matters_only_where_ties_are_broken():
    event = field(5, 4, 4, tiebreaks=())
    refused("prizes of B and C turn on the tie-breaks", event, "300 200", "hort")
    refused("Give the event's list with -t", event, {"trophies": 2})
    assert paid(event, "300", "hort") == {"A": "300"}
    assert paid(event, "300 100 100", "tiebreak") == {"A": "300", "B": "100", "C": "100"}
    result = tiebreak.prizes(event, "300 200", method="equal")
    assert [award.amount for award in result.awards] == [300, 100, 100]
    assert not any(note.warning for note in result.notes)


def test_a_rulebooks_own_list_counts_as_stated_once_the_rulebook_is():
    event = replace(OPEN, tiebreaks=(), rules="us-chess")
    refused("MM BH PS OPPCUM is a guess", event, "300", "tiebreak")
    assert list(paid(event, "300", "tiebreak", rules="us-chess").values()) == ["300"]


def test_a_guessed_edition_matters_only_if_another_gives_other_prizes():
    undated = replace(OPEN, start_date=None)
    refused("fide-2026 is a guess. Give the event's with --rules", undated, "300", "tiebreak")
    assert paid(undated, "300", "tiebreak", rules="fide-2026") == {"Heron": "300"}
    assert paid(undated, "300", "tiebreak", tiebreaks="RTNG") == {"Heron": "300"}
    pinned = replace(undated, tiebreaks=("BH/C1@fide-2009", "TPN"))
    assert len(paid(pinned, "300", "tiebreak")) == 1
    assert paid(undated, "300", "equal") == dict.fromkeys(["Heron", "Avocet", "Plover"], "100")


def test_a_guessed_system_matters_only_if_the_other_gives_other_prizes():
    # A and B end on 2. As a round robin A's forfeit win is worth C's 1; as a Swiss, A's own 2.
    games = [(1, "A", "C", "+/-"), (1, "B", "D", "1-0"), (2, "A", "B", "1-0"), (2, "C", "D", "1-0")]
    games += [(3, "A", "D", "0-1"), (3, "B", "C", "1-0")]
    event = Tournament.from_games(games, start_date=date(2025, 1, 1))
    refused("Give --system", event, "100", "tiebreak", tiebreaks="BH")
    assert paid(event, "100", "tiebreak", tiebreaks="BH", system="round-robin") == {
        "A": "50",
        "B": "50",
    }
    assert paid(event, "100", "tiebreak", tiebreaks="DE") == {"A": "100"}


def test_a_dropped_criterion_matters_only_to_a_tie_that_gets_that_far():
    event = field(5, 5, (4, {"rating": 1500}))
    assert paid(event, "100", "tiebreak", tiebreaks="TPN ARO") == {"A": "100"}
    refused("--accept unrated-dropped", event, "100", "tiebreak", tiebreaks="ARO TPN")
    options = {"tiebreaks": "ARO TPN", "accept": ["unrated-dropped"]}
    assert paid(event, "100", "tiebreak", **options) == {"A": "100"}
    refused("--unrated", event, "100", tiebreaks="TPR PTS")


def test_a_readers_guess_must_be_accepted_and_stays_on_the_record():
    event = field(5, 4, notes=(Note("byes-guessed", "A bye is a guess.", True),))
    refused("A bye is a guess. If it can stand, say so: --accept byes-guessed", event, "9")
    result = tiebreak.prizes(event, {"places": [9], "accept": "byes-guessed"}, method="equal")
    assert [note.code for note in result.notes if note.warning] == ["byes-guessed", "accepted"]
    with pytest.raises(UsageError, match=r'no such warning to accept.*accept = "byes"'):
        tiebreak.prizes(event, "9", method="equal", accept="byes")


def test_a_guessed_list_cannot_be_accepted_away():
    refused("-t", field(5, 5, tiebreaks=()), "9", "tiebreak", accept=["tiebreaks-guessed"])


def test_an_unbroken_tie_for_a_trophy():
    event, fund = field(6, 5, 5, tiebreaks=("PTS",)), {"trophies": 2}
    refused("B and C are level on every tie-break", event, fund)
    assert len(tiebreak.prizes(event, {"trophies": 1}, method="equal").trophies) == 1
    assert len(tiebreak.prizes(event, fund, method="equal", lots=7).trophies) == 2
    assert (
        tiebreak.prizes(event, fund | {"play_off": ["C"]}, method="equal").trophies[1].name == "C"
    )


def many_open_games(leader_plays):
    """1 wins three games and 2 wins one. Nobody else has more than a draw's worth from one."""
    games = [(1, 1, 3, "1-0"), (2, 1, 4, "1-0"), (1, 2, 5, "1-0"), (2, 2, 6, "1/2-1/2")]
    games += [(3, 1, 2, "*" if leader_plays else "1-0")]
    games += [(3, n, n + 1, "*") for n in range(3, 21, 2)]
    return Tournament.from_games(games, **STATED)


def test_open_games_that_cannot_reach_a_prize_hold_nothing_up():
    assert paid(many_open_games(False), "300", "tiebreak") == {"Player 1": "300"}
    refused("9 games without a result", many_open_games(False), "300 200")
    refused("--set 3:1:2=1-0", many_open_games(True), "300")


def test_a_result_that_is_set_settles_an_open_game():
    event = many_open_games(True).with_result(3, 1, 2, "0-1")
    assert paid(event, "300", "equal") == {"Player 2": "300"}


def test_rounds_to_come():
    games = [(round, 1, round + 1, "1-0") for round in (1, 2, 3)]
    assert paid(Tournament.from_games(games, planned_rounds=5, **STATED), "9", "equal") == {
        "Player 1": "9"
    }
    event = Tournament.from_games(games, planned_rounds=6, **STATED)
    refused("The event is not over", event, "9")
    assert paid(event, "9", "equal", accept=["rounds-to-come"]) == {"Player 1": "9"}
    refused("The event is not over", OPEN, "9", round=6)


def test_a_round_robin_with_a_game_missing():
    games = [(None, "A", "B", "1/2-1/2"), (None, "A", "C", "1-0")]
    refused("not over", Tournament.from_games(games, system="round-robin"), "9")


@pytest.mark.parametrize(
    ("conditions", "outside", "inside"),
    [
        ({"rating_under": 1800}, {"rating": 1800}, {"rating": 1799}),
        ({"rating_from": 1600, "rating_under": 1800}, {"rating": 1599}, {"rating": 1600}),
        ({"rating_under": 1800, "unrated": True}, {"rating": 1900}, {}),
        ({"rating_under": 1800, "unrated": False}, {}, {"rating": 1000}),
        ({"unrated": True}, {"rating": 1000}, {}),
        ({"age_under": 18}, {"born": date(2008, 6, 1)}, {"born": date(2008, 6, 2)}),
        ({"age_under": 18}, {"born": 2007}, {"born": 2009}),
        ({"age_under": 18, "age_on": "31.12.2025"}, {"born": 2007}, {"born": 2008}),
        ({"age_from": 50}, {"born": date(1976, 6, 2)}, {"born": date(1976, 6, 1)}),
        ({"sex": "Women"}, {"sex": "m"}, {"sex": "f"}),
        ({"federation": ["irl", "WLS"]}, {"federation": "ENG"}, {"federation": "IRL"}),
        ({"club": "St. Mary's"}, {"club": "St Mark's Academy"}, {"club": "ST MARYS"}),
        ({"sex": "f", "age_under": 18}, {"sex": "m"}, {"sex": "f", "born": 2015}),
        ({"sex": "f", "if_unknown": "exclude"}, {}, {"sex": "f"}),
        ({"sex": "f", "if_unknown": "include"}, {"sex": "m"}, {}),
        ({"sex": "f", "include": "B", "exclude": 1}, {}, {}),
    ],
)
def test_eligibility(conditions, outside, inside):
    fund = category(**conditions) | {"age_on": date(2026, 6, 1)}
    assert paid(field((5, outside), (4, inside)), fund, "equal") == {"B": "50"}


@pytest.mark.parametrize(
    ("conditions", "unknown", "known", "message"),
    [
        ({"rating_under": 1800}, {}, {"rating": 1500}, "unrated = true or unrated = false"),
        ({"age_under": 18}, {}, {"born": 2015}, "date of birth of A,"),
        ({"age_under": 18}, {"born": 2008}, {"born": 2015}, "date of birth of A,"),
        ({"sex": "f"}, {}, {"sex": "f"}, "'Best' turns on the sex of A,"),
        ({"federation": "IRL"}, {}, {"federation": "IRL"}, "if_unknown"),
        ({"club": "Lincoln"}, {"club": "Linclon"}, {"club": "Lincoln"}, "list each under club"),
    ],
)
def test_a_missing_fact_matters_only_where_it_could_win(conditions, unknown, known, message):
    fund = category(**conditions) | {"age_on": date(2026, 6, 1)}
    refused(message, field((5, unknown), (4, known), (3, unknown)), fund)
    assert paid(field((5, known), (4, unknown)), fund, "equal") == {"A": "50"}
    with_places = fund | {"places": [300]}
    assert paid(field((5, unknown), (4, known)), with_places, "equal") == {"A": "300", "B": "50"}


def test_a_file_without_ratings_does_not_make_everybody_unrated():
    refused("--ratings", field(5, 4), category(rating_under=1800, unrated=True))


def test_an_entrant_who_never_came_wins_nothing():
    people = [
        Participant(1, "A", sex="m"),
        Participant(2, "B", sex="m"),
        Participant(3, "C", sex="f"),
    ]
    event = Tournament.from_games([(1, 1, 2, "1-0")], people, **STATED)
    assert paid(event, category(sex="f"), "equal") == {}


def test_a_name_that_fits_nobody_or_several():
    with pytest.raises(UsageError, match=r"declined: No player is called 'Herron'\. Did you mean"):
        tiebreak.prizes(OPEN, {"places": [9], "declined": "Herron"}, method="equal")
    with pytest.raises(UsageError, match="in category 'Best', include: 'er' fits"):
        tiebreak.prizes(OPEN, category(include="er"), method="equal")


def test_a_leader_who_can_lose_points_is_not_safe():
    games = [(1, "A", "B", "1-0"), (1, "C", "D", "1/2-1/2"), (2, "A", "E", "*")]
    games += [(1, "E", "F", "0-0"), (2, "B", "F", "0-0"), (2, "C", "D", "1/2-1/2")]
    # A has 3 and C and D have 2, so on this scale a loss takes A from first to third.
    event = Tournament.from_games(games, scoring=tiebreak.Scoring(3, 1, -2), **STATED)
    with pytest.raises(MissingFactError, match="1 game without a result could change"):
        paid(event, "100", "equal")


def test_a_swiss_of_unknown_length_is_said_to_be_taken_as_finished():
    for planned, said in ((None, True), (1, False)):
        result = tiebreak.prizes(field(5, 4, planned_rounds=planned), "100", method="equal")
        assert ("last-round-assumed" in {note.code for note in result.notes}) is said


def test_a_play_off_that_is_offered_keeps_the_leader_ahead():
    """All three have 1.5. A won a game, and B and C did not."""
    games = [(1, 1, 4, "1-0"), (2, 1, 5, "1/2-1/2"), (3, 1, 6, "0-1")]
    games += [(1, 2, 3, "1/2-1/2"), (2, 2, 4, "1/2-1/2"), (3, 2, 5, "1/2-1/2")]
    games += [(2, 3, 6, "1/2-1/2"), (3, 3, 4, "1/2-1/2"), (1, 5, 6, "0-1")]
    people = [Participant(n, name) for n, name in enumerate("ABCDEF", 1)]
    event = Tournament.from_games(games, people, **STATED)
    refused('play_off = ["A", "C", "B"]', event, {"trophies": 3}, tiebreaks="WON")
    fund = {"trophies": 3, "play_off": ["A", "C", "B"]}
    won = tiebreak.prizes(event, fund, tiebreaks="WON").trophies
    assert [each.name for each in won] == ["F", "A", "C"]  # F has 2.5


def test_a_player_on_two_boards_can_count_for_the_higher():
    """Ann and Bob change boards. Ann has 2, and on the other team Cy has 1 and Di none."""
    games = BytesIO(
        b"round;board;white team;white;black team;black;result\n"
        b"1;1;Oak;Ann;Elm;Cy;1-0\n1;2;Elm;Di;Oak;Bob;0-1\n"
        b"2;1;Elm;Cy;Oak;Bob;1-0\n2;2;Oak;Ann;Elm;Di;1-0\n"
    )
    event = tiebreak.read(games)
    fund = {"boards": {"prizes": [30]}, "board_tiebreaks": "PTS"}
    refused("as many games on two. If the higher board counts", event, fund)
    assert paid(event, fund, "equal", accept=["board-shared"]) == {"Ann": "30", "Di": "30"}


def test_on_the_page_what_was_set_for_another_view_waits():
    event = field((3, {"club": "Oak"}), (2, {"club": "Elm"}))
    fund = {"places": [50], "clubs": {"best": 1, "prizes": [20]}, "accept": ["byes-guessed"]}
    assert paid(event, fund, "equal", clubs=4, lenient=True) == {"A": "50", "Oak": "20"}
    with pytest.raises(UsageError, match="Say once"):
        paid(event, fund, "equal", clubs=4)


def test_one_question_stands_for_every_grade():
    event = field(3, (2, {"grade": "3"}), (1, {"grade": "5"}))
    with pytest.raises(MissingFactError) as caught:
        paid(event, category(grade="each"), "equal")
    (problem,) = caught.value.problems
    assert problem.startswith("'Best 3' and 'Best 5' turn on the grade of A,")
