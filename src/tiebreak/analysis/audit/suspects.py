"""The single results that could have been entered wrongly, and what else each could be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.analysis.audit.printed import Printed
from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.sheet import Sheet, Variation
from tiebreak.model.changes import Change, unplayed_game_points
from tiebreak.model.matches import Boards, match_entry, match_scores
from tiebreak.model.notation import GAME_RESULTS, read_game_result, write_result
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import TeamPlay, Tournament
from tiebreak.model.words import figure

MOST_GAMES = 60  # those nearest to the differing cells
_FORFEITS = ("+/-", "-/+", "-/-")
_BYES = (Result.PAIRING_BYE, Result.HALF_BYE, Result.ZERO_BYE)


class Suspect(NamedTuple):
    """A change, and the entry that each side would then have."""

    change: Change
    recorded: str
    slots: tuple[int, ...]
    rows: tuple[int, ...]
    entries: tuple[Entry, ...]


def suspects(
    sheet: Sheet, points: Printed, gaps: Mask, blame: Ints, by_board: bool
) -> list[Suspect]:
    """Changes that give the published points, in the games of those with most differing cells."""
    scores = sheet.total(sheet.primary, None)[:, 0] / sheet.unit

    def gives_points(row: int, old: Entry, new: Entry) -> bool:
        gain = _score(sheet, new) - _score(sheet, old)
        if not gaps[row]:
            return not (gain and points.given[row])
        return bool(points.agrees(scores[row] + float(gain), False, row))

    event, found = sheet.event, []
    by_size = {size: list(_alternatives(event, size)) for size in (1, 2)}
    for round, slots, rows in _games(sheet, gaps, blame):
        sides = [event.participants[row] for row in rows]
        old = tuple(side.entry(slot + 1) for side, slot in zip(sides, slots, strict=True))
        numbers = (sides[0].number, sides[1].number if len(sides) > 1 else 0)
        played = _matches(event, old, by_board) if len(old) == 2 else ()
        for result, new in (*played, *by_size[len(old)]):
            if _facts(new, by_board) != _facts(old, by_board) and all(
                map(gives_points, rows, old, new)
            ):
                found.append(Suspect((round, *numbers, result), _written(old), slots, rows, new))
    return found


def variation(sheet: Sheet, changes: Sequence[Suspect]) -> Variation:
    """One scenario for each change."""
    cells = {cell: 0 for each in changes for cell in zip(each.slots, each.rows, strict=True)}
    cells = {cell: position for position, cell in enumerate(cells)}
    slots, rows = np.array(list(cells)).T
    layers = {
        name: np.repeat(layer[slots, rows], len(changes), axis=1)
        for name, layer in sheet.layers.items()
    }
    for scenario, each in enumerate(changes):
        for slot, row, entry in zip(each.slots, each.rows, each.entries, strict=True):
            cell = cells[slot, row], scenario
            layers["result"][cell] = entry.result
            boards = {f"board {board}": points for board, points in enumerate(entry.boards, 1)}
            for name, points in {"MP": entry.points, "GP": entry.game_points, **boards}.items():
                if name in layers:
                    layers[name][cell] = sheet.units(points or ZERO)
    return Variation(slots, rows, layers, games_only=False)


def _score(sheet: Sheet, entry: Entry) -> Fraction:
    return entry.points if sheet.primary == "MP" else entry.game_points or ZERO


def _facts(entries: Sequence[Entry], by_board: bool) -> list[object]:
    return [(e.result, e.points, e.game_points, by_board and e.boards) for e in entries]


def _written(entries: Sequence[Entry]) -> str:
    if entries[0].game_points is not None and entries[0].result.is_game:
        return "-".join(figure(entry.game_points) for entry in entries)
    return write_result(*(entry.result for entry in entries))


def _games(
    sheet: Sheet, gaps: Mask, blame: Ints
) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...]]]:
    """Round, slots and rows of each game or bye, White first. Without rounds, the nth meeting."""
    opponents, own = sheet.opponents[: sheet.rounds], np.arange(sheet.size)
    paired = opponents >= 0
    # A wrong result shows in the cells of its two players, and in those of their opponents.
    weight = 3 * blame + (blame[opponents] * paired).sum(axis=0)
    eligible = np.where(paired, own < opponents, sheet.event.has_rounds)
    eligible &= gaps.astype(int) + (gaps[opponents] & paired) == gaps.sum()
    slots, rows = np.nonzero(eligible)
    others = opponents[slots, rows]
    weights = weight[rows] + weight[np.where(others >= 0, others, rows)]
    for index in np.argsort(-weights, kind="stable")[:MOST_GAMES].tolist():
        slot, row, other = int(slots[index]), int(rows[index]), int(others[index])
        if other < 0:
            yield slot + 1, (slot,), (row,)
            continue
        round, reply = slot + 1, slot
        if not sheet.event.has_rounds:
            round = int((opponents[: slot + 1, row] == other).sum())
            reply = int(np.flatnonzero(opponents[:, other] == row)[round - 1])
        order = -1 if sheet.colours[slot, row, 0] < 0 else 1
        yield round, (slot, reply)[::order], (row, other)[::order]


def _alternatives(event: Tournament, sides: int) -> Iterator[tuple[str, tuple[Entry, ...]]]:
    """The results that any bye, or any game, could have had."""

    def entry(result: Result) -> Entry:
        games = unplayed_game_points(event, result)
        return Entry(result, event.scoring.points(result), game_points=games)

    if sides == 1:
        yield from ((write_result(bye), (entry(bye),)) for bye in _BYES)
        return
    for text in _FORFEITS if event.teams else (*GAME_RESULTS, *_FORFEITS, "0-0"):
        yield text, tuple(map(entry, read_game_result(text) or ()))


def _matches(
    event: Tournament, old: Sequence[Entry], by_board: bool
) -> Iterator[tuple[str, tuple[Entry, ...]]]:
    for text, own, theirs in _other_scores(event.teams, old, by_board) if event.teams else ():
        sides = ((own, theirs), (theirs, own))
        yield text, tuple(match_entry(event.scoring, 0, *side) for side in sides)


def _other_scores(
    teams: TeamPlay, old: Sequence[Entry], by_board: bool
) -> Iterator[tuple[str, Fraction | Boards, Fraction | Boards]]:
    """Every score of a whole match or, where boards matter, every change of one board."""
    scoring = teams.game_scoring
    pays = [(scoring.win, scoring.loss), (scoring.draw,) * 2, (scoring.loss, scoring.win)]
    texts = {(scoring.loss,) * 2: "0-0", (scoring.draw, scoring.loss): "1/2-0"}
    texts |= {(scoring.loss, scoring.draw): "0-1/2", **dict(zip(pays, GAME_RESULTS, strict=True))}
    boards = [(a or ZERO, b or ZERO) for a, b in zip(old[0].boards, old[1].boards, strict=False)]
    if by_board and len(boards) == teams.boards and all(board in texts for board in boards):
        for position in range(teams.boards):
            for pay in pays:
                changed = [*boards[:position], pay, *boards[position + 1 :]]
                first, second = zip(*changed, strict=True)
                yield ",".join(texts[each] for each in changed), first, second
        return
    for own, theirs in match_scores(scoring, teams.boards):
        yield f"{figure(own)}-{figure(theirs)}", own, theirs
