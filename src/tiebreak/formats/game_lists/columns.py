"""Finds the columns of a list of games from its heading row, in any order."""

from collections.abc import Sequence
from typing import NamedTuple

from tiebreak.formats.cells.worksheet import MAX_COLUMNS
from tiebreak.formats.list_headings import meaning

Pair = tuple[int, int]

_SECOND = {"black", "away", "opponent", "2"}
# Facts that may have a column for one side only. The other side gets a column past the last.
_OPTIONAL = ("rating", "title", "federation", "fide id", "sex", "born")


class Columns(NamedTuple):
    """Where everything is: once in a row, or once for each side. White or home comes first."""

    single: dict[str, int]
    paired: dict[str, Pair]
    coloured: bool  # the sides are White and Black
    width: int
    by_player: bool = False  # `Player` and `Opponent`: each game may be listed from both sides
    teams_by_colour: bool = True  # `White team` or `Team`, rather than `Home`
    side_by_side: bool = False  # there is a second pair of White and Black

    @property
    def has_results(self) -> bool:
        """Whether any column tells the outcome."""
        return "score" in self.paired or "result" in self.single or "winner" in self.single


def find_columns(cells: Sequence[str]) -> Columns | None:
    """The columns, if `cells` is the heading of a list of games."""
    cells = _with_initials_spelled(cells)
    sided: dict[str, list[int | None]] = {}
    plain: dict[str, list[int]] = {}
    sides, repeated = set(), set()
    teams = {side for side, field in map(meaning, cells) if field in ("team", "side")}
    for column, (side, field) in enumerate(map(meaning, cells)):
        if side:
            place = sided.setdefault(field, [None, None])
            if place[side in _SECOND] is None:
                place[side in _SECOND] = column
                sides |= {side} if field in ("name", "last name", "team") else set()
            elif field in ("name", "side"):
                repeated.add(side)
        elif field:
            plain.setdefault(field, []).append(column)
    paired = _paired(sided, plain)
    single = {field: found[0] for field, found in plain.items() if len(found) == 1}
    single |= {field: plain[field][0] for field in ("round", "date", "board") if field in plain}
    _find_results(sided, single, paired)
    named = paired.keys() & {"name", "last name", "side", "team"}
    if not named and {"id", "number"} & sided.keys() & paired.keys():
        paired["name"] = paired.pop("number" if "number" in paired else "id")
        sides = {side for side, field in map(meaning, cells) if field in ("id", "number")}
    elif not named and "club" in paired:
        paired["team"] = paired.pop("club")
    elif not named and not {"pairing", "result"} <= single.keys():
        return None
    by_player = "opponent" in sides and "name" in paired
    # Some pairing pages of chess-results head both players Name. White is on the left.
    printed = not sides and "board" in single and {"name", "number", "points"} <= paired.keys()
    coloured = printed or {"white", "black"} <= sides
    twice = len(repeated) > 1 and len(plain.get("result", ())) > 1
    by_colour = not teams & {"home", "away", "1", "2"}
    columns = Columns(single, paired, coloured, len(cells), by_player, by_colour, twice)
    # A table of standings can count games under White and Black, or hold two names.
    sure = "result" in plain or "winner" in plain or "score" in paired
    stray = "name" in single and not by_player
    return columns if sure or (sided.keys() & named and not stray) else None


def _with_initials_spelled(cells: Sequence[str]) -> Sequence[str]:
    """`W` and `B` are the players beside a result, where no other column names anybody."""
    if "W" not in cells or "B" not in cells:
        return cells
    fields = {meaning(cell)[1] for cell in cells}
    if "result" not in fields or fields & {"name", "last name", "side", "team", "pairing"}:
        return cells
    return [{"W": "White", "B": "Black"}.get(cell, cell) for cell in cells]


def _paired(sided: dict[str, list[int | None]], plain: dict[str, list[int]]) -> dict[str, Pair]:
    """Columns that name no side fill the free places, in the order the two names stand in."""
    names = sided.get("name") or sided.get("side") or sided.get("team") or [None, None]
    backwards = names[0] is not None and names[1] is not None and names[0] > names[1]
    paired = {}
    for field in sided.keys() | plain.keys():
        first, second = sided.get(field, (None, None))
        spare = plain.get(field, [])
        if first is None and second is None and len(spare) >= 2:
            first, second = spare[:-3:-1] if backwards else spare[-2:]
        elif len(spare) == 1:
            first, second = (spare[0] if at is None else at for at in (first, second))
        elif field in _OPTIONAL:
            first, second = (MAX_COLUMNS if at is None else at for at in (first, second))
        if first is not None and second is not None and first != second:
            paired[field] = (first, second)
    return paired


def _find_results(
    sided: dict[str, list[int | None]], single: dict[str, int], paired: dict[str, Pair]
) -> None:
    """Two unmarked `Pts.` beside a result are running totals, and say nothing of the game."""
    if "result" in paired:
        paired["score"] = paired.pop("result")
        single.pop("result", None)
    elif "points" in paired and ("points" in sided or "result" not in single):
        paired["score"] = paired.pop("points")
    elif "result" not in single:
        whites = [sided.get(field, [None])[0] for field in ("result", "points")]
        for column in (single.get("points"), *whites):
            if column is not None:
                single["result"] = column
