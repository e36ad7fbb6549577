import io

import pytest

import tiebreak
from tests.formats.club_night import GAMES, notes, refusal
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, split
from tests.support import FAULTS, corpus, generated_trf, read_text, run

LIST = "Name;Rating\nLee, Ann;2000\nbob roy;1900\nCid Muller;1800\nDee Fox;1700\nEve Day;1600"
NUMBERED = "round,white,black,result\n1,1,2,1-0\n1,3,4,0-1"


def file(text):
    return io.BytesIO(text.encode() if isinstance(text, str) else text)


def ratings(event):
    return [own.rating for own in event.participants]


@pytest.mark.parametrize("container", EVERY_CONTAINER)
def test_matched_on_name_however_it_is_written(container):
    event = read_text(GAMES, ratings=file(save(split(LIST), container)))
    assert ratings(event) == [2000, 1900, 1800, 1700, 1600]
    # Ann played Bob, Eve and Dee.
    assert tiebreak.rank(event, "ARO")[0].values["ARO"] == 1733
    assert [note.code for note in event.notes] == ["ratings-from-file"]


@pytest.mark.parametrize(
    "text",
    [
        "No.,Name,Elo\n4,Dee,1400\n3,Cid,1300\n2,Bob,1200\n1,Ann,1100",
        "number,rating\n4,1400\n3,1300\n2,1200\n1,1100",
    ],
)
def test_matched_on_start_number(text):
    assert ratings(read_text(NUMBERED, ratings=file(text))) == [1100, 1200, 1300, 1400]


def test_numbers_alone_need_an_event_with_start_numbers():
    assert "no start numbers" in refusal(GAMES, ratings=file("number,rating\n1,1400\n2,1300"))[0]


def test_a_list_without_headings():
    event = read_text(GAMES, ratings=file("Ann Lee,2000\nBob Roy,1900"))
    assert ratings(event)[:3] == [2000, 1900, None]
    assert "Cid Müller, Dee Fox and Eve Day" in notes(event)["participants-unmatched"].text


def test_a_trf_supplies_ratings_and_replaces_those_there():
    trf = generated_trf(6, 3)
    first = read_text(trf).participants[0]
    games = f'round,white,white elo,black,black elo,result\n1,"{first.name}",1,Guest,1234,1-0'
    event = read_text(games, ratings=file(trf))
    assert {own.name: own.rating for own in event.participants} == {
        first.name: first.rating,
        "Guest": 1234,
    }
    assert "replace 1" in notes(event)["ratings-from-file"].text


def test_the_players_of_a_team_event_take_the_ratings():
    boards = """round;white team;white;black team;black;result
    1;X;Ann Lee;Y;Bob Roy;1-0
    1;Y;Dee Fox;X;Eve Day;1-0"""
    event = read_text(boards, ratings=file(LIST))
    assert ratings(event.teams.players) == [2000, 1900, 1700, 1600]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name,Points\nAnn Lee,3\nBob Roy,2", "no ratings"), ("Name,Elo\nZed,1500", "same event")],
)
def test_the_wrong_file_is_refused(text, cause):
    assert cause in refusal(GAMES, ratings=file(text))[0]


def test_the_option(tmp_path):
    (tmp_path / "games.csv").write_text(GAMES, encoding="utf-8")
    (tmp_path / "elo.csv").write_text(LIST, encoding="utf-8")
    result = run(
        "standings", tmp_path / "games.csv", "--ratings", tmp_path / "elo.csv", "-t", "ARO"
    )
    assert (result.exit_code, "1733" in result.stdout) == (0, True)


def test_arad_takes_its_ratings_from_the_starting_rank():
    entries = corpus("chess-results-html/arad-2026-a-starting-rank.html")
    event = tiebreak.read(corpus("chess-results-html/arad-2026-a-crosstable.html"), ratings=entries)
    listed = tiebreak.read_published(entries).rows
    assert (len(listed), ratings(event)) == (209, [row.rating for row in listed])
    assert not {"participants-unmatched", "rows-unmatched"} & notes(event).keys()


def test_a_mistyped_rating_is_refused_and_not_cut_short():
    with pytest.raises(tiebreak.InputError, match="line 3: '18O0' is not a rating"):
        tiebreak.read(FAULTS / "games.csv", ratings=FAULTS / "ratings-mistyped.csv")


def test_years_with_no_heading_are_not_taken_for_ratings():
    years = "Ann Lee,2009\nBob Roy,1998"
    assert "years of birth" in refusal(GAMES, ratings=file(years))[0]
    assert ratings(read_text(GAMES, ratings=file(f"Name,Rating\n{years}")))[:2] == [2009, 1998]


def test_scores_with_a_mark_for_thousands():
    rows = tiebreak.read_published(FAULTS / "keizer-scores.csv").rows
    assert [row.points for row in rows] == [1250, 980, 1100, 875]
