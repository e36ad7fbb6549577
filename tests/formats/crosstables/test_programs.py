"""What Vega, Sevilla, SwissSys, WinTD, Lichess and clubs really print: made up, and real."""

from datetime import date
from decimal import Decimal

import pytest

import tiebreak
from tests.support import FAULTS, read_text, wild
from tiebreak.model.errors import InputError, NoGamesError
from tiebreak.model.results import Result

ORCHARD = [2.5, 2.5, 2, 0.5, 1.5, 0]


def points(event):
    return [sum(entry.points for entry in who.entries) for who in event.participants]


def warnings(event):
    return [note.code for note in event.notes if note.warning]


def made_up(name, **options):
    return tiebreak.read(FAULTS / name, **options)


@pytest.mark.parametrize(
    "name",
    [
        "vega-name-box-and-date.html",
        "vega-player-cards.html",
        "running-score-in-cell.html",
        "ragged-tabs.txt",
        "x-for-half.txt",
        "shift-jis.html",
    ],
)
def test_one_event_as_each_prints_it(name):
    event = made_up(name)
    assert (points(event), warnings(event)) == (ORCHARD, [])
    assert [entry.opponent for entry in event.participant(4).entries] == [1, 3, 5]
    assert name == "shift-jis.html" or event.participant(4).rating == 1600


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sevilla-grid-no-name-heading.html", [2.5, 2, 1.5, 0]),
        ("swiss-grid-bye-in-open-round.html", [1, 1, 0, 1, 1]),
        ("swissperfect-two-tables.txt", [2, 0, 1.5, 0.5]),
        ("wintd-round-in-play.txt", [1, 1, 0, 0]),
        ("vega-team-match-points.html", [5, 0, 5, 2]),
        ("hidden-sheet.xlsx", [1, 2, 1, 0]),
        ("stacked-divisions.csv", [2, 1, 0]),
    ],
)
def test_points(name, expected):
    assert points(made_up(name)) == expected


def test_vega_forfeit():
    event = made_up("vega-forfeit.html")
    assert points(event) == ORCHARD
    assert event.participant("Birch").entry(3)[:3] == (Result.FORFEIT_WIN, 1, 6)
    assert event.participant("Fern").entry(3).result is Result.FORFEIT_LOSS


def test_vega_name_box_and_date():
    event = made_up("vega-name-box-and-date.html")
    assert (event.name, event.start_date) == ("Orchard Cup", date(2025, 4, 15))
    assert (event.participant(1).name, event.participant(1).rating) == ("Aster,Ada", 1900)


def test_match_points_alone_give_no_game_points():
    event = made_up("vega-team-match-points.html")
    assert event.participant(3).name == "Oak"
    with pytest.raises(tiebreak.TiebreakError, match="EMGSB"):
        tiebreak.rank(event, "EMGSB")


def test_wintd_round_in_play():
    birch = made_up("wintd-round-in-play.txt").participant(2)
    assert (birch.name, birch.club, birch.entry(2).result) == ("Birch, Bo", "Oak", Result.PLAYING)


@pytest.mark.parametrize(
    ("name", "player"), [("shift-jis.html", "架空 一郎"), ("page-1250.html", "Kőrösi")]
)
def test_declared_character_set(name, player):
    assert made_up(name).participants[0].name == player


def test_swisssys_labels():
    table = tiebreak.rank(made_up("swisssys-labels.csv"))
    assert list(table.row("Aster").values.values()) == [5, 4.5, 5, 10.5]


@pytest.mark.parametrize(
    ("name", "label", "code"),
    [("lichess-results.csv", "Tie Break", "SB"), ("sevilla-ranking.html", "Bhlz", "BH")],
)
def test_published_tables(name, label, code):
    found = tiebreak.audit(made_up("base-games.csv"), tiebreak.read_published(FAULTS / name))
    first = found.columns[0]
    assert (first.label, first.status, first.fits[0].code) == (label, "identified", code)
    assert (found.order.compared, found.order.inversions) == (6, ())


def test_lichess_is_suggested():
    (note,) = tiebreak.read_published(FAULTS / "lichess-results.csv").notes
    assert [(each.name, each.value) for each in note.settings] == [("rules", "lichess")]


def test_spreadsheet_error_is_no_bye():
    with pytest.raises(InputError, match=r"line 2: '#NAME\?' is not a result"):
        made_up("error-crosstable.xlsx")


@pytest.mark.parametrize(
    ("heading", "word", "legends", "codes"),
    [
        ("TB", "Vertailu ", ["Matchpoints (2 for wins)", "points (game-points)"], "MPTS GPTS"),
        ("Wtg", "Wertung", ["Matchpunkte (2 für Sieg)", "Brettpunkte"], "MPTS GPTS"),
        ("Pom.", "Pomocné hodnocení ", ["Matchpoints (2 for wins)", "Gamepoints"], "MPTS GPTS"),
    ],
)
def test_legends_in_other_languages(heading, word, legends, codes):
    from tiebreak.rules.labels import decode

    lines = [f"Rk.;Team;1;2;3;{heading}1;{heading}2", "1;Oak;*;2½;3;4;5,5", "2;Elm;1½;*;2;1;3,5"]
    lines += ["3;Yew;1;2;*;1;3", *(f"{word}{n}: {text}" for n, text in enumerate(legends, 1))]
    event = read_text("\n".join(lines))
    assert points(event) == [4, 1, 1]
    assert [decode(label, teams=True).codes[0] for label in event.tiebreak_labels] == codes.split()


def test_a_running_score_that_falls_is_refused():
    text = (FAULTS / "running-score-in-cell.html").read_text("utf-8").replace("B1 2<", "B1 1<")
    with pytest.raises(InputError, match="line 7"):
        read_text(text)


def test_slips_beside_running_scores():
    text = (FAULTS / "running-score-in-cell.html").read_text("utf-8")
    event = read_text(text.replace("W3 2.5", "W32.5").replace("B6 1<", "B1 1<"))
    assert (points(event), warnings(event)) == (ORCHARD, ["slips-mended"])
    assert event.participant(5).entry(2).opponent == 6


@pytest.mark.parametrize(
    ("name", "players", "rounds", "total"),
    [
        ("chess-results-html/heart-of-finland-2016.html", 103, 9, 441.5),
        ("vega-html/april-rapid-2025-crosstable.html", 49, 5, 113),
        ("vega-html/club-championship-2025-grid.html", 8, 7, 28),
        ("vega-html/anzac-2026-team-crosstable.html", 10, 9, 90),
        ("sevilla-html/aecci-2024-grid.html", 7, 6, 21),
        ("sevilla-html/dojo-2022-games.html", 28, 6, 72),
        ("sevilla-html/colle-autumn-games.html", 43, 7, 146.5),
        ("club/sapporo-open-running-scores.html", 10, 5, 25),
        ("club/roger-pelat-french-grid.md", 52, 7, 182),
    ],
)
def test_real_files(name, players, rounds, total):
    event = tiebreak.read(wild(name))
    assert (len(event.participants), event.rounds, sum(points(event))) == (players, rounds, total)


@pytest.mark.parametrize(
    ("games", "ranking"),
    [
        ("sevilla-html/dojo-2022-games.html", "sevilla-html/dojo-2022-round-6.html"),
        ("sevilla-html/colle-autumn-games.html", "sevilla-html/colle-autumn-round-7.html"),
        (
            "vega-html/club-championship-2025-grid.html",
            "vega-html/club-championship-2025-standings.html",
        ),
        (
            "vega-html/anzac-2026-team-crosstable.html",
            "vega-html/anzac-2026-team-standings.html",
        ),
        (
            "vega-html/best-in-the-west-2025-player-cards.html",
            "vega-html/best-in-the-west-2025-crosstable.html",
        ),
    ],
)
def test_real_games_give_the_points_of_another_page(games, ranking):
    event = tiebreak.read(wild(games))
    names = [who.name[:19] for who in event.participants]  # cards cut them short
    earned = dict(zip(names, points(event), strict=True))
    printed = tiebreak.read_published(wild(ranking)).rows
    assert earned == {row.name[:19]: row.points for row in printed}


def test_real_swiss_grid_has_the_games_but_says_that_it_lacks_the_byes():
    event = tiebreak.read(wild("sevilla-html/dojo-2022-grid.html"))
    listed = tiebreak.read(wild("sevilla-html/dojo-2022-games.html"))
    assert (event.rounds, warnings(event)) == (6, ["grid-of-swiss"])
    games = [
        [sorted((e.opponent, e.result) for e in who.entries if e.opponent) for who in each]
        for each in (event.participants, listed.participants)
    ]
    assert games[0] == games[1]


@pytest.mark.parametrize("name", ["dojo-2022-round-6.html", "colle-autumn-round-7.html"])
def test_a_real_round_page_is_not_the_event(name):
    with pytest.raises((InputError, NoGamesError), match=r"only (one round|round \d) is here"):
        tiebreak.read(wild(f"sevilla-html/{name}"))


def test_real_x_for_a_half():
    path = wild("chess-results-csv/san-sebastian-recursive-performance.txt")
    with pytest.raises(InputError) as refused:
        tiebreak.read(path)
    assert [message.code for message in refused.value.messages] == ["total-differs"] * 3
    event = tiebreak.read(path, trust="points")
    assert (len(event.participants), event.rounds, event.planned_rounds) == (150, 9, 9)
    assert sum(row.points for row in event.published.rows) == Decimal("661.5")


def test_real_vega_values():
    event = tiebreak.read(wild("vega-html/april-rapid-2025-crosstable.html"))
    first = event.participant(1)
    assert (first.title, first.rating, event.start_date) == ("CM", 2212, date(2025, 4, 15))
    table = tiebreak.rank(event, "BH BH/C1 SB", rules="fide-2024")
    for row in event.published.rows:
        assert tuple(table.row(row.number).values.values()) == row.values


def test_real_legends_and_length_in_finnish():
    event = tiebreak.read(wild("chess-results-html/heart-of-finland-2016.html"))
    assert [label.split()[0][:8] for label in event.tiebreak_labels[:2]] == ["Buchholz", "Sonnebor"]
    assert event.planned_rounds == 9


@pytest.mark.parametrize("name", ["open-a", "open-b", *(f"scholastic-{x}" for x in "abcde")])
def test_real_swisssys_values(name):
    event = tiebreak.read(wild(f"swisssys/{name}.csv"))
    codes = {"Solk": "BH", "Solkoff": "BH", "Med": "MM", "Mod. Med": "MM", "Cumul.": "PS"}
    codes |= {"Op. cumul.": "OPPCUM", "Kash": "KASHDAN"}
    found = {column.label: column for column in tiebreak.audit(event).columns}
    assert len(found.keys() & codes) > 2
    for label in found.keys() & codes:
        assert (found[label].status, found[label].fits[0].code) == ("identified", codes[label])


@pytest.mark.parametrize(
    ("section", "winner", "total"),
    [(1, "Niels Ongena", 36), ("Tweede klasse", "Jo Tondeleir", 34)],
)
def test_real_stacked_divisions(section, winner, total):
    event = tiebreak.read(wild("club/colle-spring-stacked-grids.htm"), section=section)
    assert (event.participant(1).name, sum(points(event))) == (winner, total)


def test_real_ranking_without_games():
    rows = tiebreak.read_published(wild("club/istmo-swiss-master-ranking.csv")).rows
    assert (len(rows), rows[0].points, rows[0].values[-2:]) == (59, 5, (18, 18))
