"""Which of a table's warnings bear on whom."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.column import Column
from tiebreak.engine.dependence import Reach
from tiebreak.engine.groups import anyone, sizes
from tiebreak.engine.standings import Standings
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Affects, Note
from tiebreak.model.results import Result

_OF_RESULTS = ("provisional", "result-set")  # some games could end, or did end, in another way
_NAME_WHO_MOVES = ("edition-matters", "printed-figure-wrong")


def take_care(doubt: Note) -> Phrase:
    """A doubt, as it is said beside the answer."""
    return Phrase("This could change the answer. {doubt}", doubt=doubt)


class Doubts:
    """The warnings of one table. Each mask is by row."""

    def __init__(self, table: Standings) -> None:
        self._calculation, self._sheet = table.calculation, table.calculation.sheet
        self._warnings = [note for note in table.notes if note.warning]

    def about(self, row: int, versus: int | None = None) -> tuple[Note, ...]:
        """Those that could change one row's place, or else its order with another."""
        rows, used = [row], self._used
        if versus is not None:
            rows = [row, versus]
            used = np.full_like(used, len(self._calculation.level_stages(row, versus)))
        return tuple(note for note in self._warnings if self._could_move(note, used)[rows].any())

    def concerns(self) -> list[list[Note]]:
        """For each row: those that name it, those on its opponents' games, then the rest."""
        found: list[list[tuple[int, Note]]] = [[] for _ in range(self._sheet.size)]
        for note in self._warnings:
            named = self._named(note)
            of_games = "games" in note.facts or Affects.TIEBREAKS in note.affects
            opposed = self._opposed(named) & (of_games or note.code in _OF_RESULTS)
            bears = np.array([named, opposed, self._could_move(note, self._used)])
            rows = np.flatnonzero(bears.any(axis=0))
            for row, distance in zip(rows.tolist(), bears.argmax(0)[rows].tolist(), strict=True):
                found[row].append((distance, note))
        return [[note for _, note in sorted(own, key=lambda each: each[0])] for own in found]

    @cached_property
    def _used(self) -> Ints:
        """The position of the last column that each row's place needed."""
        level = [sizes(stage.after)[:, 0] > 1 for stage in self._calculation.stages]
        used: Ints = np.sum(level, axis=0)
        return used

    def _could_move(self, note: Note, used: Ints) -> Mask:
        if note.code in _OF_RESULTS:
            return self._within_reach(note, used)
        if note.code in _NAME_WHO_MOVES:
            return self._named(note)
        order = self._calculation.order
        # A list that ran out might have gone on.
        first = len(order) if note.affects & (Affects.LIST | Affects.RULES) else len(order) + 1
        touched = (at for at, column in enumerate(order) if self._touches(note, column))
        moved: Mask = used >= next(touched, first)
        return moved

    def _touches(self, note: Note, column: Column) -> bool:
        """Whether a column could be otherwise."""
        sheet, needs = self._sheet, set(column.criterion.needs)
        rests_on = Affects.POINTS | Affects.LEAVERS
        if sheet.event.teams:
            rests_on |= Affects.TEAM_POINTS | Affects.PRIMARY
        if not column.is_ranking_score(sheet):
            rests_on |= Affects.LIST
        if not column.score(sheet):
            rests_on |= Affects.TIEBREAKS | Affects.RULES | Affects.SYSTEM
        if {"ratings", "some ratings"} & needs:
            rests_on |= Affects.RATINGS | Affects.UNRATED
        if "boards" in needs:
            rests_on |= Affects.BOARDS
        return bool(note.affects & rests_on) or column.key in note.facts.get("columns", ())

    def _within_reach(self, note: Note, used: Ints) -> Mask:
        """Whose place could turn on the games of a note: by their players' scores, or in a tie."""
        calculation, players = self._calculation, self._named(note)
        by_results = calculation.on_points and self._sheet.system != "keizer"
        if not (by_results and players.any()):
            return np.ones_like(players)
        scores, (least, most) = calculation.grid.scores[:, 0], self._possible_scores
        near = np.zeros_like(players)
        for low, high in set(zip(least[players].tolist(), most[players].tolist(), strict=True)):
            near |= (low <= scores) & (scores <= high)
        # In a tie, the opponents of anybody in it count.
        opposed = anyone(calculation.first.after, self._opposed(players)[:, None])[:, 0]
        reaches = np.maximum.accumulate(
            [each.criterion.rises_with.reach for each in calculation.order]
        )
        reach = reaches[np.minimum(used, len(reaches) - 1)]
        moved: Mask = near | (opposed & (reach == Reach.OPPONENTS)) | (reach > Reach.OPPONENTS)
        return moved

    @cached_property
    def _possible_scores(self) -> tuple[Ints, Ints]:
        """The least and the most that each row could have, with its open and changed games."""
        grid = self._calculation.grid
        changed = sum(self._named(note) * 1 for note in self._warnings if note.code == "result-set")
        playing = grid.between(Result.PLAYING).sum(axis=0)[:, 0]
        scores, win = grid.scores[:, 0], grid.scale.win
        return scores - changed * win, scores + (changed + playing) * win

    def _opposed(self, rows: Mask) -> Mask:
        """Who was paired with one of `rows`."""
        met: Mask = np.append(rows, False)[self._sheet.opponents]  # by slot; -1 finds the False
        opposed: Mask = np.logical_or.reduce(met)
        return opposed

    def _named(self, note: Note) -> Mask:
        named: Mask = np.isin(self._sheet.numbers, note.facts.get("numbers", ()))
        for text in _texts(note):
            named[self._rows_by_name.get(text, [])] = True
        return named

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, who in enumerate(self._sheet.event.participants):
            rows.setdefault(who.name, []).append(row)
        return rows


def _texts(fact: object) -> Iterator[str]:
    """Every text among a message's facts, at any depth."""
    if isinstance(fact, Phrase):
        fact = list(fact.facts.values())
    if isinstance(fact, str):
        yield fact
    elif isinstance(fact, Sequence):
        for each in fact:
            yield from _texts(each)
