"""Merging two spellings gives what the file would have given with one. All names are made up."""

import csv
import io
import json

import pytest

import tiebreak
from tests.support import run
from tiebreak.examples import example

ANN, SLIP = "Müller, Ann", "Mueller, Ann"
GAMES = [
    (1, ANN, "Ben", "1-0"),
    (1, "Cy", "Di", "1-0"),
    (2, SLIP, "Cy", "1-0"),
    (2, "Ben", "Di", "1-0"),
    (3, "Di", ANN, "0-1"),
    (3, "Ben", "Cy", "1/2-1/2"),
]
HEADING = ("Round", "White", "Black", "Result")


def as_csv(rows, heading=HEADING):
    text = io.StringIO()
    csv.writer(text).writerows([heading, *rows])
    return text.getvalue()


def as_pgn(rows, heading=HEADING):
    games = ("".join(f'[{k} "{v}"]\n' for k, v in zip(heading, row, strict=True)) for row in rows)
    return "".join(f'[Event "Made up"]\n{tags}\n1. e4 e5 2. Nf3 *\n\n' for tags in games)


def read(text, **options):
    return tiebreak.read(io.BytesIO(text.encode()), **options)


def respelt(rows, wrong, right):
    return [[right if cell == wrong else cell for cell in row] for row in rows]


def note(result, code):
    return next((each for each in result.notes if each.code == code), None)


def offered(result, code="names-alike"):
    return [each.value for each in note(result, code).settings]


def refusal(text, same):
    with pytest.raises(tiebreak.UsageError) as caught:
        read(text, same=same)
    return caught.value.messages[0]


@pytest.mark.parametrize("write", [as_csv, as_pgn])
def test_the_merge_that_is_offered_gives_the_clean_file(write):
    same = offered(read(write(GAMES)))
    assert same == [f"{SLIP}={ANN}"]  # the spelling with more games stays
    merged, clean = read(write(GAMES), same=same), read(write(respelt(GAMES, SLIP, ANN)))
    assert merged == clean
    assert [each.code for each in merged.notes] == [*(each.code for each in clean.notes), "merged"]
    assert note(merged, "merged").words() == f"Merged by reading '{SLIP}' as '{ANN}'."
    assert tiebreak.rank(merged)[0][2:4] == (ANN, 3)


@pytest.mark.parametrize("slip", ['Müller, "Ann"', "Müller=Ann", "Müller; Ann", "Ann=Müller=;"])
def test_a_name_may_hold_any_sign(slip):
    text, clean = as_csv(respelt(GAMES, SLIP, slip)), read(as_csv(respelt(GAMES, SLIP, ANN)))
    assert read(text, same=f"{slip}={ANN}") == clean
    # As the page sends it.
    assert read(text, same=f"{slip}={ANN}".replace(";", ",")).participants[-1].entries == (
        clean.participants[-1].entries
    )


@pytest.mark.parametrize("same", [["A=B", "B=C"], ["B=C", "A=B"], ["A=B", "A=C", "B=C", "C=C"]])
def test_three_spellings(same):
    games = [(1, "A", "X", "1-0"), (2, "Y", "B", "0-1"), (3, "C", "Z", "1-0")]
    assert tiebreak.rank(read(as_csv(games), same=same))[0][2:4] == ("C", 3)


@pytest.mark.parametrize("keyword", ["entries", "ratings"])
@pytest.mark.parametrize("name", [ANN, SLIP, "ann mueller"])
@pytest.mark.parametrize("write", [as_csv, as_pgn])
def test_a_second_file_may_use_either_spelling(write, name, keyword):
    rows = [(name, 1850), ("Ben", 1700), ("Cy", 1600), ("Di", 1500)]
    listed = io.BytesIO(as_csv(rows, ("Name", "Rating")).encode())
    event = read(write(GAMES), same=f"{SLIP}={ANN}", **{keyword: listed})
    assert event.participant(ANN).rating == 1850
    assert not note(event, "rows-unmatched")


def test_a_second_file_may_use_the_first_of_three_spellings():
    games = [(1, "A", "X", "1-0"), (2, "Y", "B", "0-1"), (3, "C", "Z", "1-0")]
    listed = io.BytesIO(b"Name,School\nA,Hill\nX,Dale")
    assert read(as_csv(games), same=["A=B", "B=C"], clubs=listed).participant("C").club == "Hill"


def test_one_who_was_entered_twice_goes_by_start_numbers():
    heading = ("Round", "White no.", "White", "Black no.", "Black", "Result")
    games = [(1, 1, "Ann", 2, "Ben", "1-0"), (2, 9, "Ann", 3, "Cy", "1-0")]
    text = as_csv([*games, (3, 2, "Ben", 3, "Cy", "1-0")], heading)
    assert offered(read(text)) == ["9=1"]
    assert tiebreak.rank(read(text, same="9=1"))[0][1:4] == (1, "Ann", 2)
    assert refusal(text, "Ann=Cy").code == "same-ambiguous"


def test_an_id_on_either_spelling_is_kept():
    heading = (*HEADING, "WhiteFideId")
    rows = [(*game, 123456 if game[1] == SLIP else "") for game in GAMES]
    who = read(as_pgn(rows, heading), same=f"{SLIP}={ANN}").participant(ANN)
    assert (who.fide_id, len(who.entries)) == (123456, 3)


@pytest.mark.parametrize(
    ("same", "code", "said"),
    [
        (f"Ben={ANN}", "same-met", "since they met in round 1 (line 2)"),
        (f"{SLIP}=Di", "same-round", "both are paired in round 2 (line 5)"),
        ("Benn=Cy", "same-unknown", "is called 'Benn'"),
        ("Ben", "same-unreadable", "two names with = between them"),
        ("Ben= ,", "same-unreadable", "two names with = between them"),
    ],
)
def test_refusals_name_the_cause(same, code, said):
    message = refusal(as_csv(GAMES), same)
    assert (message.code, said in message.words()) == (code, True)


def test_the_name_that_is_suggested_is_not_the_other_of_the_pair():
    assert f"Did you mean {ANN}?" in refusal(as_csv(GAMES), f"{SLIP}=Mueler, Ann").words()


def test_two_who_met_are_not_merged_without_rounds_either():
    text = as_csv([game[1:] for game in GAMES], HEADING[1:])
    assert refusal(text, "Ben=Cy").code == "same-met"
    assert len(read(text, same=f"{SLIP}={ANN}").participants) == 4


def test_rows_of_a_report_are_not_merged():
    assert refusal(example("open").path.read_text(), "Heron=Teal").code == "same-in-rows"


PAIRINGS = [(1, "Oak", "Elm"), (1, "Ash", "Yew"), (2, "Oak", "Ash"), (2, "Elm", "Yew")]
PAIRINGS += [(3, "Yew", "Oak"), (3, "Elm", "Ash")]
BOARDS = [
    (round, f"{home} {board}", f"{away} {board}", "1-0", board, home + "wood", away + "wood")
    for round, home, away in PAIRINGS
    for board in (1, 2)
]


@pytest.mark.parametrize("slips", [(4,), (4, 5)], ids=["on one board", "in one match"])
@pytest.mark.parametrize(
    ("write", "teams"),
    [
        (as_pgn, ("WhiteTeam", "BlackTeam")),
        (as_csv, ("White team", "Black team")),
        (as_csv, ("Home", "Away")),
    ],
)
def test_teams_of_a_list_of_boards(write, teams, slips):
    heading = (*HEADING, "Board", *teams)
    rows = [(*row[:5], "Oakwod", row[6]) if at in slips else row for at, row in enumerate(BOARDS)]
    merged = read(write(rows, heading), same="Oakwod=Oakwood")
    assert merged.teams
    assert merged == read(write(BOARDS, heading))
    assert not note(merged, "names-alike")
    assert refusal(write(BOARDS, heading), "Oakwood=Elmwood").code in ("same-met", "same-round")
    assert refusal(write(BOARDS, heading), "Oakwood=Ashwood").code == "same-round"


def test_teams_of_a_list_of_matches():
    heading = ("Round", "Home", "Away", "Score")
    rows = [(round, home + "wood", away + "wood", "3-1") for round, home, away in PAIRINGS]
    text = as_csv([*rows[:2], (2, "Oakwod", "Ashwood", "3-1"), *rows[3:]], heading)
    assert read(text, same=offered(read(text))) == read(as_csv(rows, heading))
    listed = io.BytesIO(b"Name,Rating\nOakwod,1850\nElmwood,1700")
    assert read(text, same="Oakwod=Oakwood", ratings=listed).participant("Oakwood").rating == 1850


@pytest.mark.parametrize("keyword", ["entries", "clubs"])
@pytest.mark.parametrize("slip", ["St Marys", "ST. MARY'S", "Saint Mary's"])
def test_schools_of_a_second_file(keyword, slip):
    rows = [("Heron", "St. Mary's"), ("Avocet", slip), ("Plover", "St. Mary's"), ("Teal", "Hill")]

    def schools(same=()):
        listed = io.BytesIO(as_csv(rows, ("Name", "School")).encode())
        event = tiebreak.read(example("open").path, same=same, **{keyword: listed})
        return tiebreak.club_standings(tiebreak.rank(event))

    merged = schools(offered(schools(), "clubs-alike"))
    assert merged.rows[0][1:3] == ("St. Mary's", 18)  # three players on 6
    assert not note(merged, "clubs-alike")


def test_players_of_one_club_may_meet():
    clubs = {ANN: "Hill School", SLIP: "Hill Sch", "Ben": "Hill Sch", "Cy": "Dale", "Di": "Vale"}
    rows = [(*game, clubs[game[1]], clubs[game[2]]) for game in GAMES]
    text = as_csv(rows, (*HEADING, "White club", "Black club"))
    event = read(text, same=["Hill Sch=Hill School", f"{SLIP}={ANN}"])
    assert [who.club for who in event.participants] == [
        "Hill School",
        "Dale",
        "Vale",
        "Hill School",
    ]
    assert not note(event, "clubs-vary")


def test_a_flag_and_a_key_that_sections_share(tmp_path):
    (tmp_path / "a.csv").write_text(as_csv(GAMES), encoding="utf-8")
    (tmp_path / "b.csv").write_text(as_csv(respelt(GAMES, SLIP, ANN)), encoding="utf-8")
    started = run("init", tmp_path / "a.csv", "--same", f"{SLIP}={ANN}", "-o", tmp_path / "e.toml")
    assert started.exit_code == 0
    ranked = json.loads(run("standings", tmp_path / "e.toml", "--format", "json").stdout)
    assert ranked["standings"][0]["points"] == 3
    sections = "".join(f'[[section]]\nname = "{n}"\nresults = "{n}.csv"\n' for n in "ab")
    (tmp_path / "e.toml").write_text(f'same = ["{SLIP}={ANN}"]\n{sections}', encoding="utf-8")
    event = tiebreak.EventFile(tmp_path / "e.toml")
    assert [event.section(name).rank()[0].points for name in "ab"] == [3, 3]
    assert note(event.section("b").event, "same-elsewhere")
