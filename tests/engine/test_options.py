"""The options of `rank`, and what it refuses."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from hashlib import sha256
from unicodedata import normalize

import pytest

import tiebreak
from tests.engine.small import changed, event, notes, order, team_event, values
from tests.oracle.events import odd_event
from tests.support import CASES, corpus
from tiebreak import MissingFactError, Participant, Result, Tournament, UsageError
from tiebreak.examples import example
from tiebreak.model.players import players_of

GAMES = event("A B 1-0, C D 1-0", "A C 0-1, B D 1-0", "A D 1-0, C B 1/2-1/2")
WALKOVER = tiebreak.read(CASES / "walkover.trf")


def test_an_undated_event_warns_only_if_the_edition_moves_somebody():
    undated = replace(WALKOVER, start_date=None)
    table = tiebreak.rank(undated, "BH")
    assert table.rules == "fide-2026"
    assert notes(table)["edition-matters"].warning
    assert "fide-2024 would move Player 03" in notes(table)["edition-matters"].text
    for quiet in (
        tiebreak.rank(undated, "WIN"),
        tiebreak.rank(undated, "BH@fide-2026"),
        tiebreak.rank(undated, "BH", rules="fide-2026"),
        tiebreak.rank(replace(undated, start_date=date(2026, 5, 1)), "BH"),
    ):
        assert "edition-matters" not in notes(quiet)


def test_an_undated_event_warns_of_the_virtual_opponent_too():
    # Its published table used the virtual opponent, and the page gives no date.
    blitz = tiebreak.read(corpus("chess-results-csv/world-blitz-2021.csv"))
    assert (
        "fide-2009 would move"
        in notes(tiebreak.rank(replace(blitz, published=None)))["edition-matters"].text
    )


def test_a_stand_in_rating_does_not_hide_that_the_file_has_no_ratings():
    listed = tiebreak.rank(replace(GAMES, tiebreaks=("ARO/U1400", "BH")))
    assert listed.tiebreaks == ("BH",)
    assert "`ratings=`" in notes(listed)["criterion-left-out"].text
    assert notes(tiebreak.rank(GAMES, "ARO/U1400"))["ratings-all-stand-in"].warning


def test_it_says_when_the_file_prints_another_order():
    # The table was made with direct encounter first and the virtual opponent, and names neither.
    keshmat = tiebreak.read(corpus("chess-results-xlsx/keshmat-2024-07-rapid.xlsx"))
    assert notes(tiebreak.rank(keshmat, rules="fide-2023"))["printed-order-differs"].warning
    assert not notes(tiebreak.rank(keshmat, "TPR/U1000", rules="papi"))[
        "printed-order-differs"
    ].warning
    for quiet in (tiebreak.rank(keshmat, ""), tiebreak.rank(keshmat, round=3)):
        assert "printed-order-differs" not in notes(quiet)


def test_numbers_and_lots_do_not_depend_on_how_an_accent_is_encoded():
    def drawn(form):
        games = [(1, normalize(form, "Ánna"), "Bob", "="), (1, "Cat", normalize(form, "Émil"), "=")]
        event = tiebreak.Tournament.from_games(games)
        assert event.participant("anna").number == 1
        return [[row.number for row in tiebreak.rank(event, "", lots=seed)] for seed in range(5)]

    assert drawn("NFC") == drawn("NFD")


def test_one_code_can_carry_its_own_rulebook():
    assert values(WALKOVER, 1, "BH BH@fide-2024 BH/V2024 BH@real-points") == [31, 34, 34, 28]


def test_a_repeated_code_gets_its_own_column():
    assert tiebreak.rank(GAMES, "de, bh de").tiebreaks == ("DE", "BH", "DE#2")


def test_points_come_first_unless_the_list_places_them():
    assert order(GAMES, "BH") == order(GAMES, "") == "C A B D"
    assert order(GAMES, "BH PTS") == "D B A C"


def test_each_row_names_the_column_that_put_it_below_the_one_above():
    table = tiebreak.rank(WALKOVER, "DE BH SB", rules="draw-against-self")
    assert [row.decided_by for row in table[:4]] == [None, "BH", "SB", "PTS"]


def test_standings_after_a_round():
    assert order(GAMES, "", round=1) == "A=C B=D"
    assert tiebreak.rank(GAMES, round=2).round == 2
    for round in (0, 4):
        with pytest.raises(UsageError, match="Rounds 1 to 3"):
            tiebreak.rank(GAMES, round=round)


def test_byes_entered_ahead_do_not_make_a_round():
    table = tiebreak.rank(event("A B 1-0", "B half"))
    assert (table.round, table.row("B").points) == (1, 0)


def test_an_event_with_no_pairing_yet_is_all_level():
    field = tuple(Participant(n, f"P{n}", rating=1500) for n in (1, 2, 3))
    codes = [each.code for each in tiebreak.criteria() if "teams" not in each.criterion.needs]
    table = tiebreak.rank(Tournament(participants=field), [c for c in codes if c != "TPN"])
    assert [row.rank for row in table] == [1, 1, 1]
    assert notes(table)["no-rounds-paired"].warning


def test_lots_follow_the_documented_ticket():
    level = event("A B 1/2-1/2, C D 1/2-1/2")
    for seed in (0, 1, "club night"):
        tickets = sorted("ABCD", key=lambda name: sha256(f"{seed}:{name}".encode()).hexdigest())
        assert order(level, "BH", lots=seed) == " ".join(tickets)
        assert str(seed) in notes(tiebreak.rank(level, lots=seed))["lots"].text
    assert order(GAMES, "BH", lots=1) == order(GAMES, "BH")


def test_lots_part_namesakes():
    level = changed(event("A B 1/2-1/2"), "B", name="A")
    assert [row.rank for row in tiebreak.rank(level, lots=1)] == [1, 2]


def test_supplied_scores_rank_and_enter_the_opponents_values():
    scores = {"A": 40, "B": "55.5", "C": 40, "D": Fraction(1, 3)}
    table = tiebreak.rank(GAMES, system="keizer", scores=scores)
    assert table.tiebreaks == ("GAMES", "DE", "WON")
    assert [(row.name, row.points) for row in table[:3]] == [("B", 55.5), ("C", 40), ("A", 40)]
    assert values(GAMES, "D", "BH", scores=scores) == [135.5]
    assert "scores-supplied" in notes(table)
    assert notes(tiebreak.rank(GAMES, system="keizer"))["keizer-without-scores"].warning


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"scores": {"A": 1, "B": 2}}, "No score is given for C and 1 more"),
        ({"scores": {"A": 1, "B": 2, "C": 3, "D": 4, 1: 5}}, "A is given two scores"),
        ({"unrated": -1}, "`unrated=` takes"),
        ({"rules": "fide2026"}, "Did you mean fide-2026"),
        ({"system": "ladder"}, "Unknown system"),
        ({"primary": "GP"}, "for team events"),
    ],
)
def test_bad_options_are_refused(options, says):
    with pytest.raises(UsageError, match=says):
        tiebreak.rank(GAMES, **options)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="rule"):
        tiebreak.rank(GAMES, rule="fide-2024")


def test_final_scores_cannot_rank_an_earlier_round():
    with pytest.raises(UsageError, match="cannot rank round 2"):
        tiebreak.rank(changed(GAMES, "A", score=Fraction(9)), round=2)


def without_rounds(tournament):
    field = tuple(
        replace(each, entries=tuple(entry for entry in each.entries if entry.opponent))
        for each in tournament.participants
    )
    return replace(tournament, participants=field, has_rounds=False)


def without(tournament, **facts):
    field = tuple(
        replace(each, entries=tuple(entry._replace(**facts) for entry in each.entries))
        for each in tournament.participants
    )
    return replace(tournament, participants=field)


@pytest.mark.parametrize(
    ("tournament", "code", "lacks"),
    [
        (GAMES, "TPN", "start numbers"),
        (GAMES, "ARO", "ratings"),
        (GAMES, "OPPPERF", "ratings"),
        (GAMES, "BH:GP", "a team event"),
        (GAMES, "EDE", "a team event"),
        (without_rounds(GAMES), "PS", "the round of each game"),
        (without_rounds(GAMES), "AOB/F", "the round of each game"),
        (without_rounds(event("A B +/-")), "BH@fide-2009", "the round of each bye and forfeit"),
        (without(GAMES, colour=None), "BWG", "the colours"),
        (without(team_event("1 2 1100"), boards=()), "TBR", "the result on each board"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_missing_fact_is_refused_by_name(tournament, code, lacks):
    with pytest.raises(MissingFactError, match=rf"^{code} \(.+\) .*needs {lacks}"):
        tiebreak.rank(tournament, code)


def test_forfeits_counted_as_games_need_their_colours():
    forfeit = without(event("A B +/-"), colour=None)
    assert values(forfeit, "B", "BPG") == [0]
    with pytest.raises(MissingFactError, match="the colours"):
        tiebreak.rank(forfeit, "BPG/P")


def test_the_files_own_list_loses_such_a_column_with_a_warning():
    table = tiebreak.rank(replace(GAMES, tiebreaks=("ARO", "BH")))
    assert table.tiebreaks == ("BH",)
    assert notes(table)["criterion-left-out"].warning


def test_a_lenient_list_loses_it_in_the_same_way():
    table = tiebreak.rank(GAMES, "ARO BH", lenient=True)
    assert table.tiebreaks == ("BH",)
    assert notes(table)["criterion-left-out"].warning


def test_an_unknown_code_in_the_files_list_is_an_error():
    with pytest.raises(UsageError, match="That list is the file's"):
        tiebreak.rank(replace(GAMES, tiebreaks=("COIN",)))


def test_a_round_robin_grid_without_rounds_gives_the_same_table():
    codes = "SB SB/C1 KS DE WIN WON BPG STD ARO TPR APPO BH/M1 MM"
    events = [each for seed in range(40) if (each := odd_event(seed)).system == "round-robin"]
    events = [each for each in events if not any(p.adjustments for p in each.participants)]
    assert len(events) > 5
    for each in events:
        assert list(tiebreak.rank(without_rounds(each), codes)) == list(tiebreak.rank(each, codes))


def test_a_swiss_without_rounds_warns_that_missed_rounds_are_unknown():
    assert notes(tiebreak.rank(without_rounds(GAMES), "BH"))["missed-rounds-unknown"].warning
    with pytest.raises(MissingFactError, match="`round=`"):
        tiebreak.rank(without_rounds(GAMES), round=1)


def test_a_game_in_play_after_the_round_asked_for_is_not_provisional():
    playing = event("A B 1-0", "B A *")
    assert playing.participant("A").entry(2).result is Result.PLAYING
    assert [tiebreak.rank(playing, round=r).provisional for r in (1, 2)] == [False, True]


TEAMS = team_event("1 2 11=0, 3 4 1111", "1 3 11=0, 2 4 1111")


def test_teams_rank_on_match_points_then_game_points():
    assert order(TEAMS, None) == "1 2=3 4"
    assert [(row.points, row.values["MPvGP"]) for row in tiebreak.rank(TEAMS)[:2]] == [
        (4, 5),
        (2, 5.5),
    ]


def test_a_list_that_opens_with_game_points_makes_them_primary():
    table = tiebreak.rank(TEAMS, "GPTS MPvGP")
    assert order(TEAMS, "GPTS MPvGP") == order(TEAMS, None, primary="gp") == "2=3 1 4"
    assert (table[0].points, table[0].values["MPvGP"]) == (5.5, 2)
    assert notes(table)["primary-from-list"].warning


@pytest.mark.parametrize("codes", ["GPTS", "GPTS MPTS", "TPN/R MPTS"])
def test_the_primary_score_ranks_first_wherever_the_list_names_it(codes):
    assert order(TEAMS, codes, primary="MP").startswith("1 ")


def test_board_count_needs_equal_game_points():
    teams = team_event("1 2 1111, 3 4 111=")
    assert values(teams, 1, "BC") != values(teams, 3, "BC")
    assert order(teams, "BC") == "1=3 2=4"
    assert "board-count-unequal" in notes(tiebreak.rank(teams, "BC"))
    assert "board-count-unequal" not in notes(tiebreak.rank(teams, "MPvGP BC"))


def test_a_percentage_is_of_the_games_played():
    games = [(1, "A", "B", "1-0"), (2, "A", "C", "1/2-1/2"), (3, "A", "B", "+/-")]
    games += [(1, "D", None, "full")]
    event = tiebreak.Tournament.from_games(games, scoring=tiebreak.Scoring(3, 1, 0))
    assert values(event, "A", "PCT PCT/P") == [Fraction(400, 6), Fraction(700, 9)]
    assert values(event, "D", "PCT") == [None]


def test_stated_match_points_never_rank_as_game_points():
    league = tiebreak.read(example("league").path)
    field = tuple(replace(each, score=Fraction(each.number)) for each in league.participants)
    with pytest.raises(tiebreak.UsageError, match="stated scores are in MP"):
        tiebreak.rank(replace(league, participants=field), primary="GP")


def test_the_players_of_a_league_are_not_ranked_as_a_swiss():
    table = tiebreak.rank(players_of(tiebreak.read(example("league").path)))
    assert table.tiebreaks == ("PCT",)
    assert "players of a team event" in notes(table)["system-guessed"].text


def test_a_changed_result_beside_supplied_scores_warns_that_they_stand():
    event = Tournament.from_games([(1, "Ann", "Bob", "1-0")])
    scores = {"Ann": 120, "Bob": 80}
    assert "scores-unchanged" not in [
        note.code for note in tiebreak.rank(event, scores=scores).notes
    ]
    table = tiebreak.rank(event.with_result(1, "Ann", "Bob", "0-1"), scores=scores)
    assert [(row.name, row.points) for row in table] == list(scores.items())
    assert "scores-unchanged" in [note.code for note in table.notes if note.warning]
