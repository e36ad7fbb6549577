"""Sorts the guesses behind a table by what each of them could change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tiebreak.analysis.boards import BOARD_SHARED
from tiebreak.analysis.prizes.fund import Category
from tiebreak.analysis.prizes.inquiry import Inquiry
from tiebreak.analysis.prizes.unfinished import ROUNDS_TO_COME
from tiebreak.engine.column import Column
from tiebreak.engine.plan import Plan
from tiebreak.model.notes import Affects, Note
from tiebreak.rules.rulebooks import EDITIONS
from tiebreak.rules.settings import Ranking

# A guess at one of these facts could change who belongs to a category that asks for it.
_ASKS_FOR: dict[Affects | str, Callable[[Category], object]] = {
    Affects.BOARDS: lambda category: isinstance(category.board, int),
    Affects.RATINGS: lambda category: category.rating_from or category.rating_under,
    Affects.UNRATED: lambda category: category.unrated is not None,
    Affects.CLUBS: lambda category: category.club,
    "club": lambda category: category.club,
    "born": lambda category: category.age_from or category.age_under,
    "sex": lambda category: category.sex,
    "grade": lambda category: category.grade,
    "federation": lambda category: category.federation,
}
_STATED = Affects.LIST | Affects.RULES  # a plain note on these is settled by a setting
_OF_SCORES = Affects.POINTS | Affects.TEAM_POINTS | Affects.PRIMARY | Affects.LEAVERS


class Guess(NamedTuple):
    """A note, and how to find out whether a prize turns on it.

    `rivals` are the other choices to try. Without any, only the first `sure` columns of the table
    are certain. A guess at a `setting` must be settled by giving it; others can be accepted.
    """

    note: Note
    sure: int = 0
    rivals: tuple[Ranking | Plan, ...] = ()
    setting: str | None = None


def guesses(inquiry: Inquiry) -> Iterator[Guess]:
    """Every guess among the table's notes that could reach a prize, and is not accepted."""
    for note in (*inquiry.table.notes, *inquiry.club_notes):
        found = [
            Guess(note) if _asked_for(affected, inquiry) else _guess(note, affected, inquiry)
            for affected in note.affects
        ]
        if note.code == "printed-figure-wrong":
            found = [Guess(note, rivals=(inquiry.table.calculation.plan.put_right(),))]
        # Where two files differ on a fact, the note names its field.
        if note.code == "entries-differ" and _asked_for(note.facts["field"], inquiry):
            found.append(Guess(note))
        yield from (g for g in found if g and (g.setting or note.code not in inquiry.accepted))


def acceptable(asked: Sequence[Inquiry]) -> set[str]:
    """The codes of all that could be confirmed here."""
    codes = {n.code for each in asked for n in each.notes if n.warning or n.affects & ~_STATED}
    by_board = any(isinstance(c.board, int) for each in asked for c in each.contest.categories)
    return codes | {ROUNDS_TO_COME, *[BOARD_SHARED] * by_board}


def _in_published_order(inquiry: Inquiry) -> bool:
    """If so, no doubt about a tie-break can move a place. Clubs add up values, and not places."""
    codes, following = {note.code for note in inquiry.table.notes}, inquiry.table.event.following
    current = "as-published" in codes and "published-outdated" not in codes
    return bool(current and following and following.places and not inquiry.contest.clubs)


def _asked_for(fact: Affects | str, inquiry: Inquiry) -> bool:
    contest, asks_for = inquiry.contest, _ASKS_FOR.get(fact)
    if contest.clubs:
        return fact in (Affects.CLUBS, "club")
    return bool(asks_for and any(map(asks_for, contest.conditions)))


def _guess(note: Note, affected: Affects, inquiry: Inquiry) -> Guess | None:
    table, asked = inquiry.table, inquiry.asked
    if affected not in _OF_SCORES and _in_published_order(inquiry):
        return None
    match affected:
        case Affects.LEAVERS:
            # Any one of them may have withdrawn, or all. Supplied scores cannot follow that.
            numbers = tuple(note.facts["numbers"])
            ways = () if asked.scores else dict.fromkeys((numbers, *((n,) for n in numbers)))
            rivals = tuple(replace(asked, withdrawn=(*asked.withdrawn, *way)) for way in ways)
            return Guess(note, rivals=rivals)
        case Affects.LIST if "default" in note.facts:
            # The whole list is ours. A rulebook's own counts as stated once the rulebook is.
            stated = not note.warning and asked.rules
            return None if stated else Guess(note, sure=1, setting="tiebreaks")
        case Affects.LIST:
            return Guess(note, sure=1)
        case Affects.RULES:
            # Columns for which the file names the rules keep them.
            codes = table.calculation.codes
            others = (book.name for book in EDITIONS if book.name != table.rules)
            rivals = tuple(replace(asked, tiebreaks=codes, rules=name) for name in others)
            return None if asked.rules else Guess(note, rivals=rivals, setting="rules")
        case Affects.SYSTEM:
            other = replace(asked, system="round-robin" if table.system == "swiss" else "swiss")
            return Guess(note, rivals=(other,), setting="system")
        case Affects.PRIMARY:
            other = replace(asked, primary=table.calculation.sheet.secondary)
            return Guess(note, rivals=(other,), setting="primary")
        case Affects.TEAM_POINTS if table.event.of_team_players:
            return None
    reached = [_reaches(note, affected, column) for column in table.calculation.order]
    return Guess(note, sure=reached.index(True)) if any(reached) else None


def _reaches(note: Note, affected: Affects, column: Column) -> bool:
    """Whether a wrong guess could change this column's values."""
    match affected:
        case Affects.TIEBREAKS:
            return column.key not in ("PTS", "MPTS", "GPTS")
        case Affects.COLUMNS:
            return column.key in note.facts["columns"]
        case Affects.RATINGS | Affects.UNRATED:
            return "U" in column.criterion.options
        case Affects.BOARDS:
            return "boards" in column.criterion.needs
    return affected is not Affects.CLUBS
