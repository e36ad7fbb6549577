"""A table with one participant a row, as a tournament."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from tiebreak.formats.building.totals import reconcile
from tiebreak.formats.crosstables import printed_values
from tiebreak.formats.crosstables.cell_meanings import Notation
from tiebreak.formats.crosstables.opponents_by_grid import grid_pairings, refuse_broken_grid
from tiebreak.formats.crosstables.opponents_by_round import Pairings, round_pairings
from tiebreak.formats.crosstables.participants import participants
from tiebreak.formats.crosstables.round_cells import BYE, EMPTY, Cell
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.crosstables.team_crosstable import Matches, holds_matches, read_matches
from tiebreak.formats.event_details import event_facts
from tiebreak.formats.figures import read_figure
from tiebreak.formats.headings import Role, heading_key
from tiebreak.formats.source import Trust
from tiebreak.model.errors import InputError
from tiebreak.model.limits import check_size
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ABSENT, Entry, Result, exact
from tiebreak.model.tournament import System, Tournament

Entries = list[list[Entry]]

_NO_SUCH_SCORE = (
    "{name} has {score} {round:?in round {round}|against no. {opponent}}, which no game or bye "
    "pays. Give each game's result (1 ½ for two), or if these are matches, head the names as Team."
)


def read_crosstable(table: Table, trust: Trust | None) -> Tournament | None:
    """None if the table holds no games."""
    if table.rounds:  # without them it may be a list of games, which is longer
        check_size(len(table.rows), len(table.rounds), table.source)
    pairings = grid_pairings(table) or round_pairings(table)
    if pairings is None:
        refuse_broken_grid(table)
        return None
    columns = printed_values.tiebreak_columns(table)
    points_column = printed_values.points_column(table, columns)
    matches = None
    if holds_matches(table, pairings):
        matches = read_matches(table, pairings, sorted({*columns, *table.columns(Role.POINTS)}))
        entries, scoring = matches.entries, matches.scoring
        points_column = matches.totals.get(matches.play.primary, points_column)
    else:
        notation = Notation(cell for row in pairings.cells for cell in row)
        entries, scoring = _entries(table, pairings, notation), notation.scoring
        table.notes += notation.notes
        table.us_chess |= notation.letter_first
        if points_column is None:
            points_column = _column_of_totals(table, list(columns), entries)
    points = printed_values.figures(table, points_column, strict=True)
    blanks = {} if matches else _blanks(pairings, entries, points)
    start_numbers = printed_values.start_numbers(table, points if any(points) else _earned(entries))
    numbers = start_numbers or pairings.labels
    published = printed_values.published_table(table, columns, points, numbers)
    facts = event_facts(table.above)
    planned = max(facts.planned_rounds or 0, len(table.rounds))
    grid_system: System = "swiss" if pairings.swiss else "round-robin"
    _note_doubts(table, pairings, entries)
    event = Tournament(
        participants=participants(table, numbers, _renumbered(entries, pairings.labels, numbers)),
        name=facts.name,
        scoring=scoring,
        system=facts.system if pairings.has_rounds else grid_system,
        start_date=facts.start_date,
        planned_rounds=planned if pairings.has_rounds else None,
        teams=matches.play if matches else None,
        has_rounds=pairings.has_rounds,
        has_start_numbers=start_numbers is not None,
        tiebreak_labels=printed_values.tiebreak_labels(columns),
        rules="us-chess" if table.us_chess else None,
        published=published,
        notes=(*facts.notes, *table.notes),
        source=table.source,
    )
    if matches:
        return _checked_teams(event, table, matches, numbers, trust)
    unexplained = {numbers[row]: own for row, own in blanks.items()}
    return reconcile(event, _stated(numbers, points), trust, unexplained)


def _stated(numbers: list[int], totals: printed_values.Figures) -> dict[int, Fraction]:
    return {n: exact(total) for n, total in zip(numbers, totals, strict=True) if total is not None}


def _entries(table: Table, pairings: Pairings, notation: Notation) -> Entries:
    known: dict[Cell, Entry | None] = {}
    entries, problems = [], []
    for row, name, cells in zip(table.rows, table.names, pairings.cells, strict=True):
        own = []
        for round, cell in enumerate(cells, 1):
            entry = known.get(cell) or known.setdefault(cell, notation.entry(cell))
            if entry is None:
                facts = {"name": name, "score": cell.score, "opponent": cell.opponent}
                facts["round"] = round if pairings.has_rounds else None
                problems.append(table.fault(row.line, "score-impossible", _NO_SUCH_SCORE, **facts))
            own.append(entry or ABSENT)
        entries.append(own)
    if problems:
        raise InputError(problems)
    return entries


def _earned(entries: Entries) -> printed_values.Figures:
    """Each row's total. Floats are quicker, and exact here because all points are halves."""
    return [Decimal(sum(float(entry.points) for entry in own)) for own in entries]


def _column_of_totals(table: Table, columns: list[int], entries: Entries) -> int | None:
    """With no `Pts.`, the first tie-break column that mostly equals the results' totals."""
    earned = _earned(entries)
    for column in columns:
        values = map(read_figure, table.texts(column))
        if 4 * sum(a == b for a, b in zip(values, earned, strict=True)) >= 3 * len(earned):
            return column
    return None


def _blanks(
    pairings: Pairings, entries: Entries, points: printed_values.Figures
) -> dict[int, list[int]]:
    """Each row's rounds that only its total can explain. A bare `bye` may pay less than a win."""
    blanks = {}
    for index, (cells, own, total) in enumerate(zip(pairings.cells, entries, points, strict=True)):
        byes = [n for n, cell in enumerate(cells) if cell.mark == BYE]
        if byes and total is not None and Fraction(total) < sum(entry.points for entry in own):
            for n in byes:
                own[n] = ABSENT
            blanks[index] = [n + 1 for n in byes]
        elif EMPTY in cells:
            blanks[index] = [n for n, cell in enumerate(cells, 1) if cell == EMPTY]
    return blanks


def _renumbered(entries: Entries, labels: list[int], numbers: list[int]) -> Entries:
    if labels == numbers:
        return entries
    new: dict[int | None, int] = dict(zip(labels, numbers, strict=True))
    return [
        [entry._replace(opponent=new.get(entry.opponent, entry.opponent)) for entry in own]
        for own in entries
    ]


def _note_doubts(table: Table, pairings: Pairings, entries: Entries) -> None:
    waiting = sum(entry.result is Result.PLAYING for own in entries for entry in own) // 2
    if waiting and not pairings.has_rounds:
        table.note(
            "grid-unfinished",
            "The grid has no result for {games:# game|# games}, taken as still to be played. If "
            'they were never paired, write "Swiss system" above the table.',
            warning=True,
            affects=Affects.NOTHING,
            games=waiting,
        )
    if table.us_chess:
        keys = [heading_key(heading) for heading in table.heading.cells]
        sure = any(key.startswith(("tbrk", "pair", "uscf", "rtng")) for key in keys)
        table.note(
            "us-chess-notation",
            "The table is in US Chess notation, which implies its rules.",
            warning=not sure,
            affects=Affects.NOTHING if sure else Affects.RULES,
            remedy=Remedy("{} chooses others.", "rules"),
        )


def _checked_teams(
    event: Tournament, table: Table, matches: Matches, numbers: list[int], trust: Trust | None
) -> Tournament:
    """Compares both stated totals with the matches."""
    column = matches.totals.get("MP") if matches.totals else table.column(Role.POINTS)
    totals = printed_values.figures(table, column, strict=True)
    event = reconcile(event, _stated(numbers, totals), trust)
    games = printed_values.figures(table, matches.totals.get("GP"), strict=True)
    wrong = [
        name
        for name, total, own in zip(table.names, games, matches.entries, strict=True)
        if total is not None and Fraction(total) != sum(entry.game_points or 0 for entry in own)
    ]
    if not wrong:
        return event
    if trust != "results":
        sentence = "the stated game points of {teams} are not the sum of their matches."
        remedy = Remedy("Correct them, or give {}.", Setting("trust", "results"))
        raise table.refusal(None, "game-points-differ", sentence, remedy=remedy, teams=wrong)
    sentence = "The results were trusted: the stated game points of {teams} are not their sum."
    note = Note("totals-ignored", sentence, warning=True, affects=Affects.NOTHING, teams=wrong)
    return replace(event, notes=(*event.notes, note))
