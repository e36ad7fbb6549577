"""Sorts the guesses behind a table by what each of them could change."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tiebreak.analysis.prizes.fund import Category
from tiebreak.engine.column import Column
from tiebreak.engine.plan import Options
from tiebreak.engine.standings import Standings
from tiebreak.model.notes import Note
from tiebreak.rules.rulebooks import EDITIONS

_LIST_NOTES = "tiebreaks-guessed tiebreaks-from-rules".split()
_EDITION_NOTES = "rules-undated date-ambiguous us-chess-notation".split()
# What the user chose, what is dealt with under another note, and what says nothing of results.
_HARMLESS = frozenset(
    "result-set buchholz-in-round-robin totals-trusted totals-ignored edition-matters "
    "labels-not-used provisional grid-unfinished result-unknown printed-order-differs "
    "round-robin-forfeits-rated".split()
)
_ABOUT_TEAMS = frozenset(
    "team-byes-guessed teams-idle team-bye-twice awards-ignored match-scoring boards-inferred "
    "game-points-inferred".split()
)
# Guesses at a fact, and the categories that ask for it.
_FACTS: dict[str, Callable[[Category], object]] = {
    "board-order-guessed": lambda category: isinstance(category.board, int),
    "ratings-vary": lambda category: category.rating_from or category.rating_under,
    "participants-unmatched": lambda category: category.unrated is not None,
    "clubs-vary": lambda category: category.club,
    "rows-unmatched": lambda category: category.club,
}
# Guesses that leave the points alone, and the first column that each can reach.
_REACH: dict[str, Callable[[Column], bool]] = {
    "unrated-dropped": lambda column: "ratings" in column.criterion.needs,
    "ratings-all-stand-in": lambda column: "U" in column.criterion.options,
    "unrated-by-rulebook": lambda column: "U" in column.criterion.options,
    "participants-unmatched": lambda column: "U" in column.criterion.options,
    "ratings-vary": lambda column: "U" in column.criterion.options,
    "board-order-guessed": lambda column: "boards" in column.criterion.needs,
    "missed-rounds-unknown": lambda column: "C" in column.criterion.type,
    "olympiad-unplayed": lambda column: column.rules.name == "olympiad",
    **dict.fromkeys(
        "criterion-left-out label-left-out label-hides-options round-missing "
        "opponent-numbers games-without-moves rounds-unused".split(),
        lambda column: column.key not in ("PTS", "MPTS", "GPTS"),
    ),
}


class Guess(NamedTuple):
    """`rivals` are the other choices to try. Without any, only the first `sure` columns hold."""

    note: Note
    sure: int = 0
    rivals: tuple[Options, ...] = ()
    setting: str | None = None


def guesses(table: Standings, options: Options, categories: Sequence[Category]) -> Iterator[Guess]:
    """Every guess among the table's notes. An unknown warning is taken to reach the points."""
    order = table.calculation.plan.order
    for note in table.notes:
        code = note.code
        if code in _LIST_NOTES:
            if note.warning or not options.get("rules"):
                yield Guess(note, sure=1, setting="tiebreaks")
        elif code in _EDITION_NOTES:
            if (note.warning or code == "rules-undated") and not options.get("rules"):
                rivals = tuple(Options(rules=b.name) for b in EDITIONS if b.name != table.rules)
                yield Guess(note, rivals=rivals, setting="rules")
        elif not note.warning or code in _HARMLESS:
            continue
        elif code == "system-guessed":
            other = "round-robin" if table.system == "swiss" else "swiss"
            yield Guess(note, rivals=(Options(system=other),), setting="system")
        elif code == "primary-from-list":
            other = "MP" if table.calculation.plan.sheet.primary == "GP" else "GP"
            yield Guess(note, rivals=(Options(primary=other),), setting="primary")
        elif code in _FACTS and any(map(_FACTS[code], categories)):
            yield Guess(note)
        elif code in _REACH:
            reached = [index for index, column in enumerate(order) if _REACH[code](column)]
            if code.endswith("left-out"):  # its place in the list is not kept
                yield Guess(note, sure=1)
            elif reached:
                yield Guess(note, sure=reached[0])
        elif not (code in _FACTS or (code in _ABOUT_TEAMS and table.event.of_team_players)):
            yield Guess(note)
