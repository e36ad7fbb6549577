"""The same event under several rulebooks or lists, and the results on which its top places hang."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tiebreak.analysis.compare.moves import Variant
from tiebreak.analysis.compare.sensitive import SensitiveResult, sensitive_results
from tiebreak.analysis.compare.variants import rank_variants
from tiebreak.engine.standings import Standings
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notebook import in_notebook
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.settings import Ranking


@dataclass(frozen=True)
class Comparison:
    """Each of `variants` is measured against the first. `sensitive` is None unless asked for."""

    top: int
    variants: tuple[Variant, ...]
    sensitive: tuple[SensitiveResult, ...] | None
    notes: tuple[Note, ...]
    clubs: int | None = None  # if given, `sensitive` is about the clubs' places

    def _repr_html_(self) -> str:
        return in_notebook(self)


def compare(
    event: Tournament,
    tiebreaks: str | Sequence[str] | None = None,
    *,
    rules: str | Sequence[str] | None = None,
    top: int = 3,
    sensitive: bool = False,
    clubs: int | None = None,
    minimum: int | None = None,
    **options: Any,
) -> Comparison:
    """Rank an event in several ways, and say who moves and why.

    tiebreaks: one list, or several, such as `["BH SB", "SB BH"]`.
    rules: rulebooks. One alone is set beside the event's own; with none, and at most one list,
        every rulebook that applies is.
    top: the places that matter.
    sensitive: find each single result that, entered otherwise, would change those places.
    clubs, minimum: with `sensitive`, the places are the clubs', as `club_standings` gives them.
    The other options are those of `rank`.
    """
    if top < 1:
        sentence = "{setting} takes a number of places from 1 up."
        raise UsageError(Message("top-out-of-range", sentence, setting=Setting("top")))
    if sensitive and options.get("scores"):
        sentence = "The scores are supplied, so there is no telling how a result changes them."
        remedy = Remedy("Leave out {} or {}.", "scores", "sensitive")
        raise UsageError(Message("scores-supplied", sentence, remedy=remedy))
    if (clubs or minimum) and not (clubs and sensitive):
        sentence = "A comparison looks at clubs only for results that would change their places."
        remedy = Remedy(
            "Give both {} and {}.", Setting("clubs", clubs or 4), Setting("sensitive", True)
        )
        raise UsageError(Message("clubs-without-sensitive", sentence, remedy=remedy))
    lists, books = ([each] if isinstance(each, str) else each or () for each in (tiebreaks, rules))
    tables, notes = rank_variants(event, lists, books, Ranking(**options), widen=not sensitive)
    _, first = tables[0]
    variants = tuple(Variant(label, table, first, top) for label, table in tables)
    found = None
    if sensitive:  # nothing that is only printed would hold for another result
        table = Standings(first.calculation.plan.from_results())
        if clubs:
            from tiebreak.analysis.compare.sensitive_clubs import sensitive_for_clubs

            found = sensitive_for_clubs(table, top, clubs, minimum or 1)
        else:
            found = sensitive_results(table, top)
        if (table.calculation.ranks != first.calculation.ranks).any():
            sentence = "Other results are ranked on the identified columns alone, not as published."
            notes += (Note("sensitive-from-results", sentence),)
    return Comparison(top, variants, found, notes, clubs)
