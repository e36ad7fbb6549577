"""Made-up lists that the tests and the fuzzer share, and ways to look at what was read."""

import pytest

from tests.support import read_text
from tiebreak import InputError

GAMES = """\
round,white,black,result
1,Ann Lee,Bob Roy,1-0
1,Cid Müller,Dee Fox,1/2-1/2
1,Eve Day,,bye
2,Eve Day,Ann Lee,0-1
2,Dee Fox,Bob Roy,+/-
2,Cid Müller,,half
3,Ann Lee,Dee Fox,1/2-1/2
3,Cid Müller,Eve Day,0-1
3,Bob Roy,,bye
"""
ROWS = [line.split(",") for line in GAMES.splitlines()]
STORY = {
    "Ann Lee": ["win w Bob Roy", "win b Eve Day", "draw w Dee Fox"],
    "Bob Roy": ["loss b Ann Lee", "forfeit_loss b Dee Fox", "pairing_bye"],
    "Cid Müller": ["draw w Dee Fox", "half_bye", "loss w Eve Day"],
    "Dee Fox": ["draw b Cid Müller", "forfeit_win w Bob Roy", "draw b Ann Lee"],
    "Eve Day": ["pairing_bye", "loss w Ann Lee", "win b Cid Müller"],
}
MATCHES = """round;home;away;result
1;Rooks;Pawns;1.5-0.5
1;Kings;Bishops;1-1
2;Bishops;Rooks;0-2
2;Pawns;Kings;1.5-0.5"""
BOARDS = """round;board;white team;white;black team;black;result
1;1;Rooks;Ray;Pawns;Pam;1-0
1;2;Pawns;Pat;Rooks;Roy;1/2-1/2
1;1;Kings;Kim;Bishops;Bea;0-1
1;2;Bishops;Ben;Kings;Kit;0-1
2;1;Bishops;Bea;Rooks;Ray;0-1
2;2;Rooks;Rex;Bishops;Ben;+/-
2;1;Pawns;Pam;Kings;Kim;1/2-1/2
2;2;Kings;Kit;Pawns;Pat;0-1"""
HOME_AND_AWAY = """round;home;away;board;white;black;result
1;Rooks;Pawns;1;Ray;Pam;1-0
1;Rooks;Pawns;2;Pat;Roy;1/2-1/2
1;Kings;Bishops;1;Kim;Bea;0-1
1;Kings;Bishops;2;Ben;Kit;0-1
2;Bishops;Rooks;1;Bea;Ray;0-1
2;Bishops;Rooks;2;Rex;Ben;+/-
2;Pawns;Kings;1;Pam;Kim;1/2-1/2
2;Pawns;Kings;2;Kit;Pat;0-1"""
BOARD_PAIRINGS = """Round 1 on 2026/01/03 at 15:00
Bo.;2;Rooks;Rtg;-;1;Pawns;Rtg;1½ : ½
1.1;FM;Ray;2300;-;;Pam;1800;1 - 0
1.2;;Roy;0;-;;Pat;1700;½ - ½
Round 2 on 2026/01/10 at 15:00
Bo.;1;Pawns;Rtg;-;2;Rooks;Rtg;1 : 1
1.1;;Pam;1800;-;FM;Ray;2300;0 - 1
1.2;;Pat;1700;-;;Roy;0;+ - -"""


def story(event):
    """Each participant's rounds in words, free of start numbers."""

    def told(entry):
        opponent = entry.opponent and event.participant(entry.opponent).name
        colour = entry.colour and entry.colour[0]
        return " ".join(filter(None, (entry.result.name.lower(), colour, opponent)))

    return {
        own.name: [told(own.entry(n)) for n in range(1, event.rounds + 1)]
        if event.has_rounds
        else sorted(map(told, own.entries))
        for own in event.participants
    }


def points(event):
    return {own.name: sum(entry.points for entry in own.entries) for own in event.participants}


def scores(event):
    """Each team's match points and game points."""
    return {
        team.name: (points(event)[team.name], sum(e.game_points or 0 for e in team.entries))
        for team in event.participants
    }


def notes(event):
    return {note.code: note for note in event.notes}


def refusal(text, **options):
    with pytest.raises(InputError) as caught:
        read_text(text, **options)
    return caught.value.problems
