"""An event with other results: as another tournament, or as scenarios ranked all at once."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tiebreak.engine.sheet import Sheet, Variation
from tiebreak.model.endings import Ending, Stakes
from tiebreak.model.pairings import Pairing
from tiebreak.model.participant import with_rounds
from tiebreak.model.results import ZERO, Entry, Result
from tiebreak.model.tournament import Tournament


class Supposition(NamedTuple):
    """The entries that the sides of one game, or one participant with a bye, would have."""

    rows: tuple[int, ...]
    slots: tuple[int, ...]
    entries: tuple[Entry, ...]


def suppose(stakes: Stakes, game: Pairing, ending: Ending) -> Supposition:
    """That `game` ends in this way."""
    return Supposition(game.rows, game.slots, stakes.entries(game.entries, ending))


def with_all(event: Tournament, suppositions: Iterable[Supposition]) -> Tournament:
    """The event if all of them hold. They are about open games, and no total is supplied.

    Such a result cannot contradict anything, so the event is not checked again: that would take
    longer than ranking it.
    """
    changed: dict[int, dict[int, Entry]] = {}
    for each in suppositions:
        for row, slot, entry in zip(*each, strict=True):
            changed.setdefault(row, {})[slot + 1] = entry
    participants = list(event.participants)
    for row, rounds in changed.items():
        participants[row] = with_rounds(participants[row], rounds)
    copy = object.__new__(Tournament)
    vars(copy).update({each.name: getattr(event, each.name) for each in fields(event)})
    vars(copy).update(participants=tuple(participants))
    return copy


def with_each(sheet: Sheet, suppositions: Sequence[Supposition]) -> Sheet:
    """The sheet with one scenario for each, in which that one alone holds."""
    cells: dict[tuple[int, int], int] = {}
    changes = [
        (cells.setdefault((slot, row), len(cells)), scenario, entry)
        for scenario, each in enumerate(suppositions)
        for row, slot, entry in zip(*each, strict=True)
    ]
    slots, rows = np.array(list(cells)).T
    at, scenarios, entries = zip(*changes, strict=True)
    layers = {}
    for name, layer in sheet.layers.items():
        layers[name] = np.repeat(layer[slots, rows], len(suppositions), axis=1)
        layers[name][at, scenarios] = [_in_layer(sheet, name, entry) for entry in entries]
    results = sheet.layers["result"][slots, rows], layers["result"]
    games_only = all((each <= int(Result.LOSS)).all() for each in results)
    return sheet.varied(Variation(slots, rows, layers, games_only))


def _in_layer(sheet: Sheet, name: str, entry: Entry) -> int:
    points: Fraction | None
    teams = sheet.event.teams
    if name == "result":
        return entry.result
    if name == "MP" or not teams:
        points = entry.points
    elif name == "GP":
        points = entry.game_points
    elif entry.boards:
        points = entry.boards[int(name.removeprefix("board ")) - 1]
    else:  # Art. 12: an unplayed match has its result on each board, and a pairing bye is a win.
        result = Result.WIN if entry.result is Result.PAIRING_BYE else entry.result
        points = teams.game_scoring.points(result)
    return sheet.units(points or ZERO)
