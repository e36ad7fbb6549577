"""Limits, qualifying places, and prizes for grades, boards and clubs. Figures are hand-worked."""

import random
from decimal import Decimal

import pytest

import tiebreak
from tests.analysis.prizes.fields import field, paid
from tests.support import FAULTS, run
from tiebreak import InputError, MissingFactError, UsageError
from tiebreak.analysis.prizes import METHODS
from tiebreak.examples import example

RATED = {"rating": 1500}


def capped(limit=200, places=(1000, 500, 250)):
    return {"places": places, "category": [{"name": "Unrated", "unrated": True, "limit": limit}]}


def titles(winners):
    return [(each.title, each.name) for each in winners]


@pytest.mark.parametrize("method", METHODS)
def test_what_a_limit_leaves_passes_on_as_a_prize(method):
    event = tiebreak.read(FAULTS / "unrated-limit.trf", trust="points")
    amounts = paid(event, FAULTS / "unrated-limit.toml", method, tiebreaks="PTS")
    assert amounts == {"P01": "200", "P02": "800", "P03": "500", "P04": "250"}


@pytest.mark.parametrize(
    ("players", "limit", "amounts"),
    [
        # Of 1500, B may have no more than first prize. The 300 left is above third prize.
        ([5, (5, RATED), (4, RATED), (3, RATED)], 200, "200 1000 300 250"),
        ([5, (5, RATED), (5, RATED), (3, RATED)], 200, "200 775 775"),
        ([5, 5, (4, RATED), (3, RATED), (2, RATED)], 200, "200 200 800 300 250"),
        ([5, 4, (3, RATED), (2, RATED)], 200, "200 200 600 500"),
        ([(5, RATED), (4, RATED), 3], 250, "1000 500 250"),
        ([5, (4, RATED), (3, RATED), (2, RATED)], 0, "1000 500 250"),
    ],
)
def test_a_limit_among_those_who_share(players, limit, amounts):
    got = paid(field(*players), capped(limit), "equal")
    assert [got[name] for name in sorted(got)] == amounts.split()


@pytest.mark.parametrize("method", METHODS)
def test_a_limit_is_kept_and_no_cent_is_lost(method):
    dice = random.Random(7)
    for _ in range(60):
        players = [
            (dice.randint(1, 3), dice.choice([RATED, {}])) for _ in range(dice.randint(1, 7))
        ]
        event = field(*players, (1, RATED))
        fund = capped(dice.choice([0, 70, 333]))
        fund["category"].append(
            {"name": "Low", "rating_under": 1600, "unrated": True, "prizes": 400}
        )
        result = tiebreak.prizes(event, fund, method=method)
        assert result.paid + sum(each.amount for each in result.unawarded) == Decimal(2150)
        unrated = [a.amount for a in result.awards if not event.participant(a.number).rating]
        assert max(unrated, default=0) <= fund["category"][0]["limit"]


def test_a_file_without_ratings_does_not_show_who_is_limited():
    with pytest.raises(MissingFactError, match="'Unrated' turns on the ratings"):
        paid(field(5, 4), capped(), "equal")


def test_trophies_need_no_method_and_cash_does():
    result = tiebreak.prizes(field(2, 3), {"trophies": 1})
    assert titles(result.trophies) == [("1st place", "B")]
    with pytest.raises(UsageError, match="Say how ties share"):
        tiebreak.prizes(field(2, 3), [100])


def test_a_qualifying_place_goes_beside_a_trophy_and_passes_over_the_qualified():
    girls = {"name": "Girls", "sex": "f", "qualify": 1}
    fund = {"trophies": 3, "qualify": 2, "qualified": ["A"], "category": [girls]}
    event = field(*((9 - n, {"sex": sex}) for n, sex in enumerate("mfmmf")))
    result = tiebreak.prizes(event, fund)
    assert [each.name for each in result.trophies] == ["A", "B", "C"]
    expected = [("1st qualifier", "B"), ("2nd qualifier", "C"), ("Girls qualifier", "E")]
    assert titles(result.qualifiers) == expected


def test_a_qualifying_place_is_not_shared():
    with pytest.raises(MissingFactError, match="qualifying place cannot be shared"):
        tiebreak.prizes(field(3, 3), {"qualify": 1}, tiebreaks="PTS")


PUPILS = field(*((9 - n, {"grade": g}) for n, g in enumerate(["5th", "3", "K", "Year 3"])))


@pytest.mark.parametrize(("grade", "winner"), [("K-3", "B"), ("K", "C"), (5, "A"), ([0, 1], "C")])
def test_grades(grade, winner):
    fund = {"category": [{"name": "Young", "grade": grade, "trophies": 1}]}
    assert titles(tiebreak.prizes(PUPILS, fund).trophies) == [("Young", winner)]


def test_a_list_for_each_grade():
    fund = {"category": [{"name": "Grade", "grade": "each", "trophies": 1}]}
    expected = [("Grade K", "C"), ("Grade 3", "B"), ("Grade 5", "A")]
    assert titles(tiebreak.prizes(PUPILS, fund).trophies) == expected
    with pytest.raises(MissingFactError, match="turns on the grade of A"):
        tiebreak.prizes(field(5, (4, {"grade": "3"})), fund)


def test_lists_for_each_grade_are_limited():
    fund = {"category": [{"name": f"G{n}", "grade": "each", "trophies": 1} for n in range(90)]}
    with pytest.raises(UsageError, match="250 lists"):
        tiebreak.prizes(PUPILS, fund)


def test_every_board_has_what_a_category_for_it_would():
    event, shared = tiebreak.read(example("league").path), {"board_tiebreaks": "TPR PTS"}
    boards = range(1, event.teams.boards + 1)
    each = [{"name": f"Board {n}", "board": n, "prizes": [30]} for n in boards]
    short = tiebreak.prizes(event, {"boards": {"prizes": [30]}, **shared}, method="equal")
    assert (
        short.awards == tiebreak.prizes(event, {"category": each, **shared}, method="equal").awards
    )
    assert short.fund == short.paid == 30 * len(boards)


def schools(*scores):
    return field(*((points, {"club": club}) for club, points in scores))


# The best two: Hill 5 + 2, Dale 4 + 3, Moor 6.
SCHOOLS = schools(("Hill", 5), ("Dale", 4), ("Dale", 3), ("Hill", 2), ("Moor", 6), ("Dale", 1))


def test_schools_share_their_own_prizes_beside_their_players():
    fund = {"places": [10], "clubs": {"name": "School", "best": 2, "prizes": [100, 50, 20]}}
    assert paid(SCHOOLS, fund, "equal") == {"E": "10", "Dale": "75", "Hill": "75", "Moor": "20"}
    fund["clubs"] |= {"minimum": 2, "exclude": ["Dale"]}
    assert paid(SCHOOLS, fund, "equal") == {"E": "10", "Hill": "100"}
    assert paid(SCHOOLS, [100], "equal", clubs=3) == {"Dale": "100"}


def test_schools_that_are_level_need_a_play_off_for_a_trophy():
    fund = {"clubs": {"best": 2, "trophies": 1}}
    with pytest.raises(MissingFactError, match="Dale and Hill are level"):
        tiebreak.prizes(SCHOOLS, fund, tiebreaks="PTS")
    fund["clubs"]["play_off"] = ["Hill", "Dale"]
    assert titles(tiebreak.prizes(SCHOOLS, fund, tiebreaks="PTS").trophies) == [("Club", "Hill")]


@pytest.mark.parametrize(
    ("third", "code"), [(None, "players-without-club"), ("Saint Marys", "clubs-alike")]
)
def test_a_doubt_about_a_club_holds_up_the_clubs_prizes(third, code):
    event = schools(("Hill", 5), ("St Mary's", 4), (third, 3))
    with pytest.raises(MissingFactError, match=code):
        paid(event, [100], "equal", clubs=2)
    assert paid(event, [100], "equal", clubs=2, accept=[code]) == {"Hill": "100"}


@pytest.mark.parametrize(
    ("fund", "cause"),
    [
        ({"clubs": {"prizes": [5]}}, "best = 4"),
        ({"boards": 3}, "square brackets"),
        ({"category": [{"name": "X", "grade": "5-3", "trophies": 1}]}, "write a grade"),
        ({"category": [{"name": "X", "unrated": True, "limit": 5, "prizes": [9]}]}, "own limit"),
    ],
)
def test_faults_in_the_fund(fund, cause):
    with pytest.raises(InputError, match=cause):
        tiebreak.prizes(SCHOOLS, fund, method="equal")


@pytest.mark.parametrize(
    ("file", "fund", "winner"),
    [("born-two-digit.csv", "u18.toml", "Bo"), ("sexo.csv", "women.toml", "Ana")],
)
def test_a_column_of_facts_is_read_one_way(file, fund, winner):
    assert paid(tiebreak.read(FAULTS / file), FAULTS / fund, "equal") == {winner: "50"}


def test_the_command_gives_the_places_to_clubs(tmp_path):
    (tmp_path / "in.csv").write_text("Name,School\nAnn,Hill\nBob,Hill\nCid,Dale\nDee,Dale")
    options = "--fund", "60", "--method", "equal", "--clubs", 2, "--format", "csv"
    result = run("prizes", FAULTS / "games.csv", "--entries", tmp_path / "in.csv", *options)
    # Ann and Bob have 1 each, Cid 1.5 and Dee 0.5.
    assert "cash,1,,Dale,2,30" in result.stdout
