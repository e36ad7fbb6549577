import pytest

from tiebreak import InputError, Tournament
from tiebreak.model.building import Scorecards
from tiebreak.model.participant import Participant
from tiebreak.model.results import ABSENT, STANDARD, Colour, Entry, Result

FIELD = [Participant(n, name) for n, name in enumerate(("Ann", "Bob", "Cid"), 1)]


def test_each_side_gets_its_own_entry():
    cards = Scorecards(FIELD, {1, 3}, STANDARD, "")
    cards.add(1, 2, 1, (Result.WIN, Result.LOSS), board=4)
    cards.add(3, None, 1, (Result.FORFEIT_LOSS, Result.FORFEIT_WIN))
    ann, bob, cid = cards.participants()
    assert ann.entries == (
        Entry(Result.LOSS, 0, 2, Colour.BLACK, 4),
        ABSENT,
        Entry(Result.FORFEIT_WIN, 1, None, Colour.BLACK),
    )
    assert (bob.entries, cid.entries) == ((Entry(Result.WIN, 1, 1, Colour.WHITE, 4),), ())
    assert [cards.missed(n, 3) for n in (1, 2, 3)] == [[], [3], [1, 3]]


def test_every_fault_has_its_code_and_line():
    games = [
        (1, "Ann", "Bob", "1-0"),
        (1, "Cid", "Ann", "1-0"),
        (2, "Bob", "Bob", "1-0"),
        (2, "Ann", "Bob", "1-1"),
        (2, "Ann", "Bob", "won"),
        (2, "Cid", None, "won"),
        (None, "Ann", "Bob", "1-0"),
        (3, "Ann", "Dee", "1-0"),
    ]
    with pytest.raises(InputError) as caught:
        Tournament.from_games([(*game, None, n) for n, game in enumerate(games, 1)], FIELD)
    assert [(fault.place.line, fault.code) for fault in caught.value.messages] == [
        (2, "round-twice"),
        (3, "paired-with-self"),
        (4, "more-than-a-game"),
        (5, "not-a-result"),
        (6, "not-a-bye"),
        (7, "game-without-round"),
        (8, "player-not-listed"),
    ]
