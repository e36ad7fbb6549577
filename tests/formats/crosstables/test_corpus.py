"""Real tables, against the values that their sources printed."""

import csv
import re
from decimal import Decimal

import pytest

import tiebreak
from tests.formats.crosstables.layouts import games
from tests.support import corpus
from tiebreak.model.errors import NoGamesError
from tiebreak.model.matching import match_rows

PAGES, BOOKS = "chess-results-html/", "chess-results-xlsx/keshmat-"
VIRTUAL = {2: "BH/C1@fide-2009", 3: "BH@fide-2009"}
ARAD = PAGES + "arad-2026-a-crosstable.html"
BLITZ = "chess-results-csv/world-blitz-2021.csv"
THURINGIA = "club/thuringia-rapid-2024.md"
USSA = PAGES + "ussa-2026-round-robin-"

# Each file's participants, and the rule of each column that the corpus has recomputed.
RANKED = {
    ARAD: (209, {4: "BH/C1@fide-2026", 5: "BH/M1@fide-2024"}),
    PAGES + "frome-2026-open-crosstable.html": (38, {3: "PS"}),
    PAGES + "british-2026-crosstable-round9-pending.html": (108, {}),
    USSA + "grid.html": (9, {2: "WIN", 3: "SB", 4: "KS"}),
    USSA + "pairings.html": (9, {}),
    PAGES + "porto-teams-2026-board-pairings-r1.html": (24, {}),
    BOOKS + "2024-07-rapid.xlsx": (91, VIRTUAL),
    BOOKS + "2024-12-rapid.xlsx": (100, VIRTUAL),
    BOOKS + "2025-02-rapid.xlsx": (73, VIRTUAL),
    BOOKS + "2025-04-rapid.xlsx": (67, VIRTUAL),
    BOOKS + "2025-05-rapid.xlsx": (53, VIRTUAL),
    BOOKS + "2026-02-classic-b.xlsx": (6, {2: "WON"}),
    BOOKS + "2026-02-rapid.xlsx": (25, {2: "BH/C1@fide-2009", 3: "BH/C2@fide-2009"}),
    BLITZ: (179, {1: "BH/C1@fide-2009", 2: "BH@fide-2009", 3: "ARO/C1@fide-2009"}),
    "chess-results-csv/round-robin-tnr437642.csv": (6, {1: "SB"}),
    "chess-results-csv/olympiad-2018-open-teams.csv": (185, {}),
    "vega-html/appliedtech-2018-crosstable.html": (11, {1: VIRTUAL[2], 2: VIRTUAL[3]}),
    "uschess/msa-crosstable-64-players.txt": (64, {}),
    "club/sinquefield-2014-double-round-robin.csv": (6, {}),
    THURINGIA: (75, {1: "BH@fide-2009", 2: "SB@fide-2009"}),
    "club/limerick-2009-swissperfect.txt": (18, {}),
}
# Where the corpus itself records that fewer values follow the rule.
SHORT = {(ARAD, 4): 208, (ARAD, 5): 208, (BLITZ, 3): 162, (USSA + "grid.html", 3): 8}
REFUSED = {
    PAGES + "arad-2026-a-starting-rank.html": "does not say who played whom",
    PAGES + "portimao-2024-final-ranking-pt.html": "does not say who played whom",
    PAGES + "porto-teams-2026-composition.html": "does not say who played whom",
    "vega-html/appliedtech-2018-standings.html": "does not say who played whom",
    "chess-results-xlsx/freestyle-open-2025-first-rows-only.xlsx": "cut off: it has 150 rows",
}


def transcript(path):
    """The rows of a `published.csv`, read without our reader: name, rank, points, values."""
    with path.open(encoding="utf-8", newline="") as file:
        return [
            (name, *(Decimal(text) if text else None for text in figures))
            for _, name, *figures in list(csv.reader(file))[1:]
        ]


def as_transcript(table):
    return [(row.name, row.rank, row.points, *row.values) for row in table.rows]


def test_every_table_of_the_corpus_is_listed_here():
    found = {
        path.relative_to(corpus("")).as_posix()
        for path in corpus("").glob("*/*")
        if path.suffix in (".html", ".xlsx", ".csv", ".md", ".txt") and "published" not in path.name
    }
    assert found == {*RANKED, *REFUSED}


@pytest.mark.parametrize("name", RANKED)
def test_it_ranks_with_the_published_points_and_values(name):
    count, columns = RANKED[name]
    event = tiebreak.read(corpus(name))
    standings = tiebreak.rank(event, " ".join(columns.values()) or "WIN")
    assert len(standings) == count
    beside = corpus(name).with_suffix(".published.csv")
    if beside.exists():
        rows = transcript(beside)
    else:
        rows = as_transcript(event.published) if event.published and not event.teams else []
    ours = {row.name: row for row in standings}
    assert [ours[row[0]].points for row in rows] == [row[2] for row in rows]
    for position, column in enumerate(columns):
        same = sum([*ours[row[0]].values.values()][position] == row[2 + column] for row in rows)
        assert same >= SHORT.get((name, column), count), columns[column]


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_with_the_page_to_save(name):
    remedy = "Give the crosstable" if name.startswith("vega") else "On chess-results.com"
    with pytest.raises(NoGamesError, match=f"{REFUSED[name]}.*{remedy}"):
        tiebreak.read(corpus(name))


def test_what_was_printed_is_kept():
    compared = 0
    for beside in corpus("").glob("*/*.published.csv"):
        expected = transcript(beside)
        assert as_transcript(tiebreak.read_published(beside)) == expected, beside.name
        for name in (*RANKED, *REFUSED):
            if corpus(name).with_suffix(".published.csv") == beside and "vega" not in name:
                assert as_transcript(tiebreak.read_published(corpus(name))) == expected, name
                compared += 1
    assert compared == 16


def test_the_grid_and_the_pairings_of_one_event_give_the_same_table():
    grid, pairings = (tiebreak.read(corpus(USSA + page)) for page in ("grid.html", "pairings.html"))
    assert games(grid, False, False) == games(pairings, False, False)
    first, second = (
        {row.name: (row.rank, row.points, dict(row.values)) for row in table}
        for table in (tiebreak.rank(event, "DE WIN SB KS") for event in (grid, pairings))
    )
    assert first == second


def test_ratings_from_the_entry_list_give_the_published_averages():
    event = tiebreak.read(corpus(ARAD), ratings=corpus(PAGES + "arad-2026-a-starting-rank.html"))
    rows, _ = match_rows(event, event.published)
    for row in tiebreak.rank(event, "APRO/U1400 ARO/C1/U1400"):
        apro, _, aro, *_ = rows[row.number].values
        assert [value or 0 for value in row.values.values()] == [apro, aro]


def test_a_round_that_is_paired_but_not_played():
    page = corpus(PAGES + "british-2026-crosstable-round9-pending.html")
    event = tiebreak.read(page)
    waiting = sum(who.entry(9).result.name == "PLAYING" for who in event.participants)
    assert waiting == len(re.findall(rb"\d[wb] *</td>", page.read_bytes())) > 0
    assert tiebreak.rank(event).provisional


def test_the_olympiad_ends_with_three_teams_on_eighteen():
    event = tiebreak.read(corpus("chess-results-csv/olympiad-2018-open-teams.csv"))
    leaders = {row.name for row in tiebreak.rank(event) if row.points == 18}
    assert leaders == {"China", "United States of America", "Russia"}


def test_a_us_chess_crosstable_ranks_under_its_own_rules():
    assert tiebreak.read(corpus("uschess/msa-crosstable-64-players.txt")).rules == "us-chess"
