"""Small events typed out by hand, and short ways to read their tables."""

import csv
from dataclasses import replace
from fractions import Fraction

import tiebreak
from tiebreak import Colour, Participant, Scoring, TeamPlay, Tournament
from tiebreak.model.matches import match_entry


def event(*rounds, **details):
    """One text a round: `"A B 1-0, C bye"`. A Swiss unless `system` says otherwise."""
    games = [
        (number, white, black[0] if black else None, result)
        for number, text in enumerate(rounds, 1)
        for white, *black, result in map(str.split, text.split(","))
    ]
    return Tournament.from_games(games, **{"system": "swiss", **details})


def team_event(*rounds, primary="MP", **details):
    """One text a round, with each board as the first team sees it: `"1 2 1=00, 3 4 ==11"`."""
    entries = {}
    for first, second, games in (each.split() for text in rounds for each in text.split(",")):
        own = tuple(Fraction("0=1".index(game), 2) for game in games)
        theirs = tuple(1 - points for points in own)
        for team, *side in (
            (int(first), int(second), own, theirs, Colour.WHITE),
            (int(second), int(first), theirs, own, Colour.BLACK),
        ):
            entries.setdefault(team, []).append(match_entry(Scoring(2, 1, 0), *side))
    return Tournament(
        participants=tuple(Participant(n, f"Team {n}", tuple(each)) for n, each in entries.items()),
        scoring=Scoring(2, 1, 0),
        teams=TeamPlay(len(own), primary=primary),
        **{"system": "swiss", **details},
    )


def changed(tournament, who, **facts):
    """The same event with other facts about one participant."""
    target = tournament.participant(who)
    field = tuple(replace(p, **facts) if p is target else p for p in tournament.participants)
    return replace(tournament, participants=field)


def values(tournament, who, codes, rules="fide-2026", **options):
    return list(tiebreak.rank(tournament, codes, rules=rules, **options).row(who).values.values())


def order(tournament, codes, rules="fide-2026", **options):
    """The table in short: `"A B=C D"`."""
    places = {}
    for row in tiebreak.rank(tournament, codes, rules=rules, **options):
        places.setdefault(row.rank, []).append(row.name.removeprefix("Team "))
    return " ".join("=".join(names) for names in places.values())


def notes(table):
    return {note.code: note for note in table.notes}


def published(path):
    """The figures printed for the event in `path`, as text by start number."""
    with path.with_suffix(".published.csv").open(encoding="utf-8") as file:
        return {int(row["start_no"]): row for row in csv.DictReader(file)}


def misprints(path, columns, rules, **options):
    """The cells of a published table that are not our value to the digits printed.

    `columns` gives the code for the start of each heading. Empty cells were not published.
    """
    rows, tournament = published(path), tiebreak.read(path)
    headings = list(next(iter(rows.values())))
    table = tiebreak.rank(tournament, ["PTS", *columns.values()], rules=rules, **options)
    wrong = set()
    for label, key in zip(("points", *columns), ("", *table.tiebreaks), strict=True):
        heading = label if label in headings else next(h for h in headings if h.startswith(label))
        cells = {number: row[heading] for number, row in rows.items() if row[heading]}
        assert cells
        for number, cell in cells.items():
            ours = table.row(number).values[key] if key else table.row(number).points
            last_digit = Fraction(1, 10 ** len(cell.partition(".")[2]))
            rounded = key.startswith(("AOB", "SSSC", "ARO")) and "." in cell
            if ours is None or abs(ours - Fraction(cell)) > rounded * last_digit / 2:
                wrong.add((number, label))
    return wrong


def misplaced(path, codes, rules):
    """The start numbers whose published rank is not ours."""
    table = tiebreak.rank(tiebreak.read(path), codes, rules=rules)
    return {n for n, row in published(path).items() if table.row(n).rank != int(row["rank"])}
