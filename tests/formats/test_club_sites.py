"""Made-up files in the styles of clubs' own web sites."""

import pytest

from tests.formats.club_night import notes, points, refusal, story
from tests.support import read_text

LEAGUE = """### Clasificación

| # | Jugador | Puntuación |
|---|---|---|
| 1 | Ann | {ann} |
| 2 | Bob | 0 |
| 3 | Cid | 0 |

### Ronda 1

| Mesa | Blancas | Resultado | Negras |
|---|---|---|---|
| 1 | Ann | 1-0 | Bob |

**Descansa**: Cid

### Ronda 2

| Mesa | Blancas | Resultado | Negras |
|---|---|---|---|
| 1 | Cid | 0-1 | Ann |

**Descansa**: Bob

### Ronda 3

| Mesa | Blancas | Resultado | Negras |
|---|---|---|---|
| 1 | Bob | ... | Cid |

**Descansa**: Ann

- **1-0**: Victoria de las blancas
- **½-½**: Tablas
"""
GRID = "nr,naam,1,2,3,bye,tot\n1,Ann,x,1,1,1,{}\n2,Bob,0,x,½,1,{}\n3,Cid,0,½,x,1,{}\n"


@pytest.mark.parametrize(
    ("result", "told"),
    [
        ("tbc", "playing"),
        ("...", "playing"),
        ("…", "playing"),
        ("w/o-def", "forfeit_win"),
        ("def-w/o", "forfeit_loss"),
    ],
)
def test_games_to_come_and_walkovers(result, told):
    event = read_text(f"round,white,black,result\n1,Ann,Bob,{result}\n1,Cid,Dee,1-0")
    assert story(event)["Ann"] == [f"{told} w Bob"]


def test_a_bye_still_to_be_confirmed_is_a_guess():
    event = read_text("round,white,black,result\n1,Ann,Bob,1-0\n1,Cid,bye,tbc")
    assert points(event)["Cid"] == 1
    assert notes(event)["byes-inferred"].warning


def test_a_page_with_a_ranking_rests_and_a_legend():
    event = read_text(LEAGUE.format(ann=2))
    assert points(event) == {"Ann": 2, "Bob": 0, "Cid": 0}
    assert "rests-inferred" in notes(event)
    assert not [note.code for note in event.notes if note.warning]


def test_the_ranking_above_the_games_checks_them():
    assert notes(read_text(LEAGUE.format(ann=0.5)))["ranking-differs"].warning


def test_a_game_is_not_taken_for_a_legend():
    (problem,) = refusal(LEAGUE.format(ann=2) + "**1-0**: Zed White - Yan\n")
    assert "does not fit the columns" in problem


@pytest.mark.parametrize("totals", [(3, 1.5, 1.5), (2, 0.5, 0.5)])
def test_a_grid_counts_its_byes_only_if_its_totals_do(totals):
    assert tuple(points(read_text(GRID.format(*totals))).values()) == totals


@pytest.mark.parametrize("heading", ["event", "tournament_name", "Event ID"])
def test_events_that_share_players_are_not_pooled_in_silence(heading):
    games = ["Ann,Bob,1-0", "Bob,Cid,1-0", "Cid,Ann,0-1"]
    rows = "".join(f"{event},{game}\n" for event in ("Spring", "Autumn") for game in games)
    note = notes(read_text(f"{heading},white,black,result\n{rows}"))["events-pooled"]
    assert note.warning
    assert "Spring and Autumn" in note.text


def test_an_event_column_that_names_rounds_is_one_event():
    event = read_text("event,white,black,result\nWeek 1,Ann,Bob,1-0\nWeek 2,Bob,Ann,0-1\n")
    assert "events-pooled" not in notes(event)
