"""Reads the rows of a list: the round, the two sides, and the result as it was written."""

import re
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from tiebreak.formats.building.roster import Side
from tiebreak.formats.building.sections import PLAY_OFF
from tiebreak.formats.cells.worksheet import MAX_COLUMNS, Row
from tiebreak.formats.game_lists.captions import Captions
from tiebreak.formats.game_lists.layout import Layout, round_number, round_title
from tiebreak.formats.game_lists.leftovers import data_lines, unread_lines
from tiebreak.formats.game_lists.results import NO, YES, bye_result, nobody
from tiebreak.formats.game_lists.sides import Personal, from_text, personal_facts, read_side
from tiebreak.formats.game_lists.titled_rows import Title, titled_rows
from tiebreak.formats.game_lists.typed_lines import is_legend, looks_like_a_game
from tiebreak.formats.headings import TITLES
from tiebreak.model.building import described
from tiebreak.model.bye_words import may_be_a_name
from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase, Place
from tiebreak.model.notation import read_bye
from tiebreak.model.notes import Note
from tiebreak.model.results import Result

_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,9})?E[+-]0[0-3]")
_SCORE_SO_FAR = re.compile(r"(?<=\S) ?\([0-9]{1,2}(?:,5)?\)$")
_OF_THE_GAME = ("score", "points", "boards", "board", "date", "colour", "team number")


class Line(NamedTuple):
    """One row. Where a side is missing, `stand_in` is the bye written in its place, if any."""

    row: Row
    round: int | None
    first: Side | None
    second: Side | None
    stand_in: Result | None
    section: str = ""
    day: str = ""

    @property
    def sides(self) -> list[Side]:
        """Those of the two who are named."""
        return [side for side in (self.first, self.second) if side]

    @property
    def about(self) -> Phrase:
        """`Ann against Bob in round 3`."""
        return described(self.round, *(side.label for side in self.sides))


def _without_exponents(row: Row) -> Row:
    """`5E-01` is 0.5. A long number, such as an id, has lost digits that way, and is left."""
    if "E+0" not in (text := "".join(row.cells)) and "E-0" not in text:
        return row
    cells = (f"{float(cell):g}" if _EXPONENT.fullmatch(cell) else cell for cell in row.cells)
    return row._replace(cells=tuple(cells))


def _run_together(first: Side | None, second: Side) -> bool:
    """With both names in one cell, a number or the result takes the second name's place."""
    names = [side.name for side in (first, second) if side and side.name]
    return len({name.isdecimal() for name in names}) > 1 or looks_like_a_game(second.name)


class Lines:
    """The rows of one list, with what is wrong with them and what was assumed."""

    def __init__(self, layout: Layout, source: str) -> None:
        self.columns, self.source = layout.columns, source
        self.problems: list[Message] = []
        self.notes: list[Note] = []
        self.captions = Captions()
        self._event = ""
        self._sides: dict[object, tuple[Side | None, Result | None]] = {}
        self._fields = [self._side_fields(layout, side) for side in (0, 1)]
        self.team_columns = [fields["team"] for fields in self._fields if "team" in fields]
        self.team_byes: list[tuple[str, int, Result]] = []
        self._skipped: list[Row] = []
        self._titles: dict[int, int] = {}  # the round that a skipped line stands under
        self._apart = [row for row in (*layout.above, *layout.others) if not round_title(row)]
        self._personal: Personal = personal_facts(layout)
        # A player is read once, whichever side they are on, if the sides have the same columns.
        self._kinds = [" ".join(fields) for fields in self._fields]
        self._cells_of = [
            # The last cell is padding, which a side with no column for a fact reads too.
            itemgetter(*(at if at < MAX_COLUMNS else -1 for at in fields.values()), -1)
            for fields in self._fields
        ]
        self._padding = ("",) * (self.columns.width + 1)
        if layout.round_guessed and layout.heading:
            told = (
                "The column {heading!r} was read as the round. "
                "If it is not, add a column headed Round."
            )
            heading = layout.heading.cell(self.columns.single["round"])
            self.notes.append(Note("rounds-from-cells", told, heading=heading))
        self.all: list[Line] = []
        for row, title in titled_rows(layout, self.captions, self._apart):
            row = _without_exponents(row)
            if line := self._line(row, title):
                self.all.append(line)
            if "bye" in self.columns.single and (bye := self._named_bye(row, title)):
                self.all.append(bye._replace(section=line.section) if line else bye)
        self._fill_rounds()
        self._take_numbers_for_names()
        self._drop_scores_from_names()

    def leftovers(self, sections: bool) -> list[Note]:
        """On the lines that gave no game. With `sections`, some are their names."""
        names = (side.name for side, _ in self._sides.values() if side)
        played = {line.round for line in self.all} if self._titles else set()
        unread = set(data_lines(self._skipped, self._apart, names))
        unread |= {line for line, round in self._titles.items() if round not in played}
        unread -= self.captions.lines
        notes = [unread_lines(unread)] if unread else []
        last = self.all[-1].row.line if self.all else 0
        labels = {line.section for line in self.all} if sections else set()
        inside = [
            row.line
            for row in self._skipped
            if row.line < last and row.line not in unread and row.line not in self.captions.lines
            if row.text not in labels
        ]
        told = "No game could be seen on line {lines}, which is passed over."
        return notes + [Note("rows-skipped", told, warning=True, lines=inside)] * bool(inside)

    def refuse(self, row: Row, code: str, sentence: str, **facts: Any) -> None:
        """Add one fault to those that will be reported."""
        self.report(row, Message(code, sentence, **facts))

    def report(self, row: Row, fault: Message) -> None:
        """The same, for a message that lacks only its place."""
        self.problems.append(fault.placed(Place(self.source, row.line)))

    def stated(self, field: str) -> Row | None:
        """For a column that describes the whole event: its first filled cell, as a row."""
        column = self.columns.single.get(field)
        rows = () if column is None else (line.row for line in self.all)
        return next((r._replace(cells=(r.cell(column),)) for r in rows if r.cell(column)), None)

    def cell(self, row: Row, field: str) -> str:
        """What `row` holds in the one column for `field`, if there is such a column."""
        return row.cell(self.columns.single.get(field))

    def _side_fields(self, layout: Layout, side: int) -> dict[str, int]:
        paired = self.columns.paired
        fields = {
            field: pair[side] for field, pair in sorted(paired.items()) if field not in _OF_THE_GAME
        }
        if "name" in fields or "last name" in fields:
            if "side" in fields:
                fields.setdefault("team", fields.pop("side"))
        else:
            fields["name"] = fields.pop("side") if "side" in fields else fields.pop("team")
        # chess-results puts the title before the name, under no heading.
        before = fields.get("name", 0) - 1
        unheaded = before >= 0 and layout.heading and not layout.heading.cell(before)
        if unheaded and {row.cell(before) for row in layout.rows} & TITLES:
            fields.setdefault("title", before)
        return fields

    def _side(
        self, row: Row, side: int, padded: tuple[str, ...]
    ) -> tuple[Side | None, Result | None]:
        """Who it is; or None, and what stands in for them."""
        cells = self._cells_of[side](padded)
        if known := self._sides.get(key := (self._kinds[side], cells)):
            return known
        who = read_side(dict(zip(self._fields[side], cells, strict=False)), self._personal)
        bye = nobody(who.name) if who and not who.ids else None
        if who and bye and may_be_a_name(who.name) and (who.rating or row.text.islower()):
            bye = None  # a rated player, or a list that writes every name small
        return self._sides.setdefault(key, (None, bye) if bye else (who, None))

    def _line(self, row: Row, title: Title) -> Line | None:
        single = self.columns.single
        text = row.cell(single.get("round"))
        round = round_number(text) if text else title[0] if title else None
        if len(row.cells) - row.cells.count("") <= 1:
            self._pass_remark(row, round if text else None, title)
            return None
        cells = row.cells + self._padding
        try:
            first, instead = self._side(row, 0, cells)
            second, other_instead = self._side(row, 1, cells)
        except InputError as error:
            self.report(row, error.messages[0])
            return None
        if row.loose and second and _run_together(first, second):
            told = "the two names run together. Part them with a tab, a comma or ' - '."
            self.refuse(row, "names-run-together", told)
            return None
        if not (first or second):
            if self._is_team_bye(row, round):
                return None
            if looks_like_a_game(row.text):
                told = "there is a result, but nobody is named. Add the names."
                self.refuse(row, "nobody-named", told)
            self._apart.append(row)
            return None
        if round is None and PLAY_OFF.search(text):
            return Line(row, None, first, second, instead or other_instead, text)
        if round is None and text.strip("?-"):
            if len(row.cells) == 2 and self.columns.width > 3 and not looks_like_a_game(row.text):
                self._skipped.append(row)  # `Arbiter, J. Smith`
                return None
            told = "{text!r} is not a round, for {game}. Write its number."
            game = Line(row, round, first, second, None).about
            self.refuse(row, "not-a-round", told, text=text, game=game)
            return None
        if "section" in single and (stated := row.cell(single["section"])):
            self.captions.column(stated)
        if "event" in single:  # it may be written just once
            self._event = row.cell(single["event"]) or self._event
        section = self.captions.label(round) or self._event
        day = row.cell(single.get("date")) or (title[1] if title else "")
        return Line(row, round, first, second, instead or other_instead, section, day)

    def _named_bye(self, row: Row, title: Title) -> Line | None:
        """A column headed Bye may name somebody besides the two who play."""
        name = self.cell(row, "bye")
        if len(name) < 2 or name.lower() in YES | NO or nobody(name) or read_bye(name):
            return None
        round = round_number(self.cell(row, "round")) or (title and title[0])
        return Line(row._replace(cells=()), round, Side(from_text(name)), None, Result.PAIRING_BYE)

    def _is_team_bye(self, row: Row, round: int | None) -> bool:
        """In a list of boards: one team and no players. It is added to `team_byes`."""
        written = [from_text(row.cell(column)) for column in self.team_columns]
        teams = [team for team in written if team and not nobody(team)]
        if len(teams) != 1 or not round:
            return False
        stand_in = next(filter(None, map(nobody, written)), None)
        text = self.cell(row, "result")
        bye = bye_result(text, stand_in, second=teams[0] != written[0])
        if not (bye and bye.is_bye):
            return False
        self.team_byes.append((teams[0], round, bye))
        return True

    def _pass_remark(self, row: Row, round: int | None, title: Title) -> None:
        """A comment, a footer, or a round number with nothing filled in yet."""
        if is_legend(row.text):
            self._apart.append(row)
        elif looks_like_a_game(row.text):
            told = "{text!r} does not fit the columns. Write it like the rest."
            self.refuse(row, "row-does-not-fit", told, text=row.text[:60])
        elif round is None:
            self.captions.see(row.text, row.line)
            if not row.text.startswith("#"):
                self._skipped.append(row)
                self._titles |= {row.line: title[0]} if title else {}

    def _fill_rounds(self) -> None:
        """A round that is written once, above empty or merged cells, holds for those too."""
        written = [line.round for line in self.all if line.round is not None]
        if not (0 < len(set(written)) == len(written) < len(self.all) and self.all[0].round):
            return
        for at, line in enumerate(self.all):
            if line.round is None:
                self.all[at] = line._replace(round=self.all[at - 1].round)
        told = "Each round is written once, and is taken to hold for the rows below it."
        self.notes.append(Note("rounds-filled-down", told))

    def _drop_scores_from_names(self) -> None:
        """If a name ends in `(0)`, the numbers in brackets are scores so far, not part of names."""
        if any(s and s.name.endswith("(0)") and not s.ids for s, _ in self._sides.values()):
            sides = self.everybody()
            self.rename({s: s._replace(name=_SCORE_SO_FAR.sub("", s.name)) for s in sides})

    def _take_numbers_for_names(self) -> None:
        """A list may give start numbers in place of names. Then 0 is the opponent in a bye."""
        written = (side for line in self.all for side in line.sides)
        if any(s.number or s.ids or not s.name.isdecimal() or len(s.name) > 5 for s in written):
            return
        sides = self.everybody()
        self.rename({s: s._replace(name="", number=int(s.name)) for s in sides if int(s.name)})

    @cached_property
    def written_results(self) -> set[str]:
        """Each different way in which a game between two is said to have ended."""
        column, scores = self.columns.single.get("result"), self.columns.paired.get("score", ())
        rows = (line.row for line in self.all if line.first and line.second)
        return {row.cell(column) or "-".join(filter(None, map(row.cell, scores))) for row in rows}

    def everybody(self) -> set[Side]:
        """Each different way in which a side is written."""
        return {side for line in self.all for side in line.sides}

    def rename(self, renamed: dict[Side, Side]) -> None:
        """Put other sides in their places. Whoever has none is nobody."""
        lines = (
            line._replace(
                first=line.first and renamed.get(line.first),
                second=line.second and renamed.get(line.second),
            )
            for line in self.all
        )
        self.all = [line for line in lines if line.first or line.second]
