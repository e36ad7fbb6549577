"""A table with one participant a row, as a tournament."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from tiebreak.formats.building.gaps import with_rest_rounds
from tiebreak.formats.building.totals import reconcile
from tiebreak.formats.crosstables import printed_values
from tiebreak.formats.crosstables.cell_meanings import Notation
from tiebreak.formats.crosstables.opponents_by_grid import grid_pairings, refuse_broken_grid
from tiebreak.formats.crosstables.opponents_by_round import Pairings, round_pairings
from tiebreak.formats.crosstables.participants import participants
from tiebreak.formats.crosstables.round_cells import BYE, EMPTY, Cell
from tiebreak.formats.crosstables.slips import without_slips
from tiebreak.formats.crosstables.table import Table
from tiebreak.formats.crosstables.team_crosstable import Matches, holds_matches, read_matches
from tiebreak.formats.crosstables.unread import cut_rows, unread_lines
from tiebreak.formats.crosstables.unstated_pay import pay_from_order
from tiebreak.formats.figures import read_figure
from tiebreak.formats.headings import Role, heading_key
from tiebreak.formats.source import Trust
from tiebreak.model.errors import InputError
from tiebreak.model.limits import check_size
from tiebreak.model.messages import Remedy, Setting
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import ABSENT, STANDARD, Entry, Result, exact
from tiebreak.model.tournament import System, Tournament

Entries = list[list[Entry]]

_NO_SUCH_SCORE = (
    "{name} has {score} {round:?in round {round}|against no. {opponent}}, which no game or bye "
    "pays. Give each game's result (1 ½ for two), or if these are matches, head the names as Team."
)


def read_crosstable(table: Table, trust: Trust | None) -> Tournament | None:
    """None if the table holds no games."""
    if table.faults:
        raise InputError(table.faults)
    if table.rounds:  # without them it may be a list of games, which is longer
        check_size(len(table.rows), len(table.rounds), table.source)
    pairings = grid_pairings(table) or round_pairings(table)
    if pairings is None:
        refuse_broken_grid(table)
        return None
    if table.by_hand:
        pairings = without_slips(table, pairings)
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
        if points_column is None and pairings.has_rounds and scoring == STANDARD:
            scoring = pay_from_order(table, entries) or scoring
    points = printed_values.figures(table, points_column, strict=True)
    blanks = {} if matches else _blanks(pairings, entries, points)
    start_numbers = printed_values.start_numbers(table, points if any(points) else _earned(entries))
    numbers = start_numbers or pairings.labels
    published = printed_values.published_table(table, columns, points, numbers)
    facts = table.facts
    length = _length(table, entries) if pairings.has_rounds else None
    grid_system: System = "swiss" if pairings.swiss else "round-robin"
    _note_doubts(table, pairings, entries)
    field = participants(table, numbers, _renumbered(entries, pairings.labels, numbers))
    table.notes += unread_lines(table, field) + cut_rows(table, points_column)
    event = Tournament(
        participants=field,
        name=facts.name,
        scoring=scoring,
        system=facts.system if pairings.has_rounds else grid_system,
        start_date=facts.start_date,
        planned_rounds=length,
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
    if points_column is None and _byes_are_bare(pairings):
        return with_rest_rounds(event)
    unexplained = {numbers[row]: own for row, own in blanks.items()}
    return reconcile(event, _stated(numbers, points), trust, unexplained)


def _byes_are_bare(pairings: Pairings) -> bool:
    """Whether there are byes, and none says what it paid."""
    unpaired = {cell for row in pairings.cells for cell in row if not cell.opponent}
    return unpaired - {EMPTY} == {Cell(mark=BYE)}


def _length(table: Table, entries: Entries) -> int | None:
    """The length, if the file states it. Its columns may be only the rounds so far."""
    paired = max((n for own in entries for n, e in enumerate(own, 1) if e.opponent), default=0)
    if table.facts.planned_rounds:
        return max(table.facts.planned_rounds, paired)
    if paired < len(table.rounds) and not table.facts.final:
        table.note(
            "rounds-left-empty",
            "The table has columns for {columns} rounds, but games only up to round {paired}, so "
            "the event may be unfinished. If it is over, remove the empty columns.",
            warning=True,
            columns=len(table.rounds),
            paired=paired,
        )
    return paired if table.facts.final else None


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
