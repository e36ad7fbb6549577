import io
from datetime import date

import pytest

import tiebreak
from tests.formats.club_night import GAMES, notes, refusal
from tests.formats.crosstables.saving import EVERY_CONTAINER, save, split
from tests.support import corpus, read_text
from tiebreak.model.notes import Affects

LIST = """Name;Title;Rating;Born;Sex;School;Grade;Fed
Lee, Ann;WFM;2000;25.12.58;F;Hill;3;ENG
bob roy;FM;1900;2010;M;Dale;K;SCO
Cid Muller;CM;1800;14.05.10;M;Hill;4;GER
Dee Fox;WCM;1700;2011;F;Dale;5;ENG
Eve Day;WCM;1600;2012;F;Dale;5;ENG"""
RATED = "round,white,white elo,black,black elo,result\n1,Ann Lee,2100,Bob Roy,,1-0"


def file(text):
    return io.BytesIO(text.encode() if isinstance(text, str) else text)


@pytest.mark.parametrize("container", EVERY_CONTAINER)
def test_every_fact_in_every_container(container):
    event = read_text(GAMES, entries=file(save(split(LIST), container)))
    ann, bob = event.participant("Ann"), event.participant("Bob")
    assert (ann.title, ann.rating, ann.born, ann.sex) == ("WFM", 2000, date(1958, 12, 25), "f")
    assert (bob.born, bob.club, bob.grade, bob.federation) == (2010, "Dale", "K", "SCO")
    assert [note.code for note in event.notes] == ["entries-from-file"]


def test_the_results_keep_their_own_facts_and_a_difference_is_told():
    event = read_text(RATED, entries=file(LIST))
    assert [who.rating for who in event.participants] == [2100, 1900]
    differs = notes(event)["entries-differ"]
    assert "Ann Lee (2100, not 2000)" in differs.text
    assert differs.affects == Affects.RATINGS


def test_somebody_without_a_row_is_not_taken_for_unrated():
    rated = read_text(GAMES, entries=file("Name,Rating\nAnn Lee,2000"))
    assert notes(rated)["participants-unmatched"].affects == Affects.UNRATED
    aged = read_text(GAMES, entries=file("Name,Born\nAnn Lee,2000"))
    assert notes(aged)["participants-unmatched"].affects == Affects.NOTHING
    assert aged.participant("Ann").rating is None


def test_a_fact_that_cannot_be_read_is_named_and_stays_unknown():
    event = read_text(GAMES, entries=file("Name,Born\nAnn Lee,2000\nBob Roy,31/31/10"))
    assert event.participant("Bob").born is None
    assert "line 3: '31/31/10'" in notes(event)["facts-unread"].text.lower()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Points\nAnn Lee,3", "no entry list"),
        ("Name,Sex\nZed,m", "same event"),
        ("Name,Rating\nAnn Lee,18O0", "line 2: '18o0' is not a rating"),
        ("Name,Born\nAnn Lee,2001\nLee Ann,2002", "another date of birth on line 2"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(GAMES, entries=file(text))[0].lower()


def test_the_players_of_a_team_event_take_the_facts_and_keep_their_team():
    boards = "round;white team;white;black team;black;result\n1;X;Ann Lee;Y;Bob Roy;1-0"
    boards += "\n1;Y;Dee Fox;X;Eve Day;1-0"
    ann = read_text(boards, entries=file(LIST)).teams.players.participant("Ann")
    assert (ann.grade, ann.club) == ("3", "X")


def test_arad_takes_its_facts_from_the_starting_rank():
    entries = corpus("chess-results-html/arad-2026-a-starting-rank.html")
    event = tiebreak.read(corpus("chess-results-html/arad-2026-a-crosstable.html"), entries=entries)
    listed = tiebreak.read_published(entries).rows
    assert [who.rating for who in event.participants] == [row.rating for row in listed]
    assert not {"participants-unmatched", "rows-unmatched", "entries-differ"} & notes(event).keys()
