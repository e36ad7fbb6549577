"""The 001 records: who played, their rounds, and the totals and ranks stated for them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from tiebreak.formats.dates import read_date
from tiebreak.formats.trf.cells import WIDTH, Cells, Pay, result_letter
from tiebreak.formats.trf.columns import Fields, composed, placings, shifted_placings
from tiebreak.formats.trf.header import check_length, cut_short, is_from_lichess
from tiebreak.formats.trf.national import ratings_in_use
from tiebreak.formats.trf.records import Line, Records, points_in, whole_number
from tiebreak.model.errors import InputError
from tiebreak.model.limits import check_size
from tiebreak.model.messages import Phrase, Place
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.results import ABSENT, Entry, Result, Scoring
from tiebreak.model.tournament import Participant, Tournament

_SEXES: dict[str, Literal["m", "f"]] = {"m": "m", "w": "f", "f": "f"}
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM"}


class PlayerLines:
    """Every player of a file. Where a line has a fault, as much of it as could be read."""

    def __init__(self, records: Records, pay: Pay) -> None:
        self.players: list[Participant] = []
        self.stated: dict[int, Fraction] = {}
        self.rows: list[PublishedRow] = []
        self.cell_text: dict[int, str] = {}
        self.unread: set[int] = set()  # players whose rounds are known only in part
        self._records = records
        self._cells = Cells(pay, is_from_lichess(records))
        self._moved: list[int] = []
        lines = records.lines("001")
        longest = max((len(line.text) for line in lines), default=0)
        check_size(len(lines), (longest - 89) // WIDTH, records.source)
        for line in lines:
            self._read(line)
        if records.lines("172"):
            self._take_national_ratings()
        if pay[Result.PLAYING, None]:
            self._note_unknown_results(pay[Result.PLAYING, None])
        if pay[Result.ZERO_BYE, None]:
            self._fill_short_lines(Entry(Result.ZERO_BYE, pay[Result.ZERO_BYE, None]))
        if self._moved:
            told = (
                "The fields are not in TRF's columns on line {lines}, and were told apart by their "
                "form. Check the names and ratings there."
            )
            records.note("trf-columns-moved", told, lines=self._moved)

    def blanks(self, rounds: int) -> dict[int, list[int]]:
        """The rounds for which each player has neither an opponent nor a result."""
        return {
            who.number: [
                round
                for round in range(1, rounds + 1)
                if who.entry(round).result is Result.ZERO_BYE
                and not result_letter(self.cell_text[who.number], round)
            ]
            for who in self.players
            if " " in self.cell_text[who.number].ljust(rounds * WIDTH)[WIDTH - 1 :: WIDTH]
        }

    def old_style_byes(self) -> list[Phrase]:
        """Who has a point with no opponent, and no letter to say what kind of bye it was."""
        return [
            in_round(who, round)
            for who in self.players
            if self.cell_text[who.number][WIDTH - 3 :: WIDTH].strip("wb")
            for round, entry in enumerate(who.entries, 1)
            if entry.opponent is None
            and entry.result is Result.PAIRING_BYE
            and result_letter(self.cell_text[who.number], round).upper() != "U"
        ]

    def _take_national_ratings(self) -> None:
        new = ratings_in_use(self._records, {who.number: who.rating or 0 for who in self.players})
        self.players = [
            replace(who, rating=new[who.number] or None) if who.number in new else who
            for who in self.players
        ]
        self.rows = [
            row._replace(rating=new[row.number] or None) if row.number in new else row
            for row in self.rows
        ]

    def _note_unknown_results(self, points: Fraction) -> None:
        if paid := [
            in_round(who, round)
            for who in self.players
            for round, entry in enumerate(who.entries, 1)
            if entry.result is Result.PLAYING and entry.points
        ]:
            told = "The file pays {points} for an unknown result, which is in the points of {paid}."
            self._records.note("unknown-result-paid", told, warning=True, points=points, paid=paid)

    def _fill_short_lines(self, absent: Entry) -> None:
        """A blank round pays the same at the end of a line as in the middle."""
        paired = (n for who in self.players for n, e in enumerate(who.entries, 1) if e.opponent)
        rounds = max(paired, default=0)
        self.players = [
            replace(who, entries=who.entries + (absent,) * (rounds - len(who.entries)))
            for who in self.players
        ]

    def _read(self, line: Line) -> None:
        placed = self._place(line)
        number = whole_number(placed[0].number if placed else line.value.split()[0])
        if not number:
            told = "the start number is missing. Write it in columns 5 to 8."
            self._records.fault(line, "start-number-missing", told)
        elif placed is None:
            told = (
                "the line of player {number} is not in TRF's columns. The rating belongs in "
                "columns 49 to 52, the points in 81 to 84, the rank in 86 to 89 and round 1 in "
                "92 to 99. Export the file again, or line it up."
            )
            self._records.fault(line, "columns-unreadable", told, number=number)
            self.unread.add(number)
            self.cell_text[number] = ""
            self.players.append(Participant(number, "", line=line.number))
        else:
            self._add(line, number, *placed)

    def _place(self, line: Line) -> tuple[Fields, list[Entry | None]] | None:
        """The first placing in which every cell can be read, or else the first standard one."""
        first = None
        for fields in placings(line.text):
            entries = self._cells.row(fields.rounds)
            if all(entries) and fields.number.strip().isdecimal():
                return fields, entries
            first = first or (fields, entries)
        for fields in shifted_placings(line.text):
            entries = self._cells.row(fields.rounds)
            if all(entries) and fields.number.strip().isdecimal():
                self._moved.append(line.number)
                return fields, entries
        return first

    def _report_bad_cells(self, line: Line, number: int, text: str, slots: list[int]) -> None:
        self.unread.add(number)
        for slot in slots[:3]:
            self._records.fault(
                line,
                "round-unreadable",
                "player {number} has {cell!r} in round {round}. Write the opponent, the colour "
                "(w, b or -) and the result (1, =, 0, +, -, W, D, L, U, F, H or Z), with the "
                "result in column {column}.",
                number=number,
                cell=text[slot * WIDTH : (slot + 1) * WIDTH].strip(),
                round=slot + 1,
                column=89 + WIDTH * (slot + 1),
            )

    def _add(self, line: Line, number: int, fields: Fields, entries: list[Entry | None]) -> None:
        if not all(entries):
            bad = [slot for slot, entry in enumerate(entries) if entry is None]
            self._report_bad_cells(line, number, fields.rounds, bad)
        name = composed(fields.name.strip()) or f"Player {number}"
        rating = whole_number(fields.rating) or None
        if len(fields.rating.split()) > 1:
            told = "player {number} has the rating {rating!r}. Write it without blanks."
            self._records.fault(
                line, "rating-unreadable", told, number=number, rating=fields.rating
            )
        title = fields.title.strip().upper()
        total = points_in(fields.points)
        if total is not None:
            self.stated.setdefault(number, total)
        elif fields.points.strip(" -"):
            self._records.fault(
                line,
                "total-unreadable",
                "player {number} has {total!r} points. Write them like 4.5.",
                number=number,
                total=fields.points.strip(),
            )
        self.cell_text[number] = fields.rounds
        rank = whole_number(fields.rank.rstrip(".")) or None
        self.rows.append(PublishedRow(name, number, rank, printed(total), (), rating))
        self.players.append(
            Participant(
                number,
                name,
                tuple([entry or ABSENT for entry in entries]),
                rating,
                _OLD_TITLES.get(title, title) or None,
                fields.federation.strip() or None,
                whole_number(fields.fide_id) or None,
                _SEXES.get(fields.sex.lower()),
                _born(fields.born.strip()),
                line=line.number,
            )
        )


def in_round(who: Participant, round: int) -> Phrase:
    """One item in a list of players' rounds."""
    return Phrase("{name} (round {round})", name=who.name, round=round)


def checked_event(
    records: Records,
    field: PlayerLines,
    players: list[Participant],
    scoring: Scoring,
    facts: dict[str, Any],
) -> Tournament | None:
    """The players' event. If there is none, `records.faults` has every reason."""
    sure, table = _without_games_of(field.unread, players), published(field.rows, records.source)
    try:
        event = Tournament(participants=tuple(sure), scoring=scoring, published=table, **facts)
    except InputError as error:
        records.faults += error.messages
        event = None
    if event:
        check_length(records, facts["planned_rounds"], event.rounds)
    if short := cut_short(records, len(players), teams=False):
        if event is None:
            records.faults.insert(0, short.placed(Place(records.source)))
        else:
            records.notes.append(Note.of(short, warning=True))
    return None if records.faults else event


def _without_games_of(unread: set[int], players: list[Participant]) -> list[Participant]:
    """Leave out games that a faulty line may hold, so that one slip is not reported twice."""
    lines = {who.number: who for who in players if who.number in unread}

    def sure(who: Participant, round: int, entry: Entry) -> Entry:
        lost = entry.opponent in lines and lines[entry.opponent].entry(round) is ABSENT
        return ABSENT if lost else entry

    return [revised(who, sure) for who in players] if unread else players


def revised(who: Participant, change: Callable[[Participant, int, Entry], Entry]) -> Participant:
    """`who` with each entry as `change(who, round, entry)` gives it."""
    return replace(who, entries=tuple(change(who, n, e) for n, e in enumerate(who.entries, 1)))


def published(rows: list[PublishedRow], source: str) -> PublishedTable:
    """The stated ranks and points. A TRF never holds tie-break values."""
    if not any(row.points for row in rows):
        rows = [row._replace(points=None) for row in rows]
    ordered = sorted(rows, key=lambda row: (row.rank is None, row.rank or 0))
    return PublishedTable((), tuple(ordered), source)


def printed(points: Fraction | None) -> Decimal | None:
    """A stated total, for the published table."""
    return None if points is None else Decimal(points.numerator) / points.denominator


def _born(text: str) -> date | int | None:
    """The day, or the year alone where the day is unknown or could be read in two ways."""
    if len(text) == 10 and text[:4].isdecimal():
        try:
            return date(int(text[:4]), int(text[5:7]), int(text[8:]))
        except ValueError:
            text = text[:4]
    years = [int(part) for part in (text[:4], text[-4:]) if len(part) == 4 and part.isdecimal()]
    if not years or not 1800 < years[0] < 2200:
        return None
    return (read_date(text) if "." in text else None) or years[0]
