"""One column of a table: a tie-break settled under a rulebook, ready to be computed."""

from collections.abc import Iterator

import numpy as np

from tiebreak.engine.arrays import Ints, Mask
from tiebreak.engine.criterion import Criterion, Fact, Tiebreak
from tiebreak.engine.cuts import cut
from tiebreak.engine.grid import Grid
from tiebreak.engine.groups import Step
from tiebreak.engine.registry import own_meaning
from tiebreak.engine.sheet import Sheet
from tiebreak.engine.terms import Terms
from tiebreak.model.errors import MissingFactError, UsageError
from tiebreak.model.messages import Message, Remedy
from tiebreak.model.results import Result
from tiebreak.model.tournament import Score
from tiebreak.rules.rulebooks import Rulebook, rulebook

_NEEDS: dict[Fact, str] = {
    "rounds": "{column} ({name}) needs the round of each game, which the file does not give.",
    "colours": "{column} ({name}) needs the colours, which the file does not give.",
    "start numbers": "{column} ({name}) needs start numbers, which the file does not give.",
    "ratings": "{column} ({name}) needs ratings, and the file has none.",
    "teams": "{column} ({name}) needs a team event.",
    "boards": "{column} ({name}) needs the result on each board, which is not always known.",
}
_GIVE_RATINGS = Remedy("Give them with {} or {}.", "ratings", "unrated")


def meaning_under(rules: Rulebook, code: str) -> Criterion | None:
    """The criterion that a rulebook or a combination puts in the place of `code`, if any."""
    return next(filter(None, (own_meaning(name, code) for name in rules.meanings)), None)


class Column:
    """A tie-break with every choice made. `key` names it among the table's values."""

    def __init__(self, tiebreak: Tiebreak, rules: Rulebook, unrated: int | None = None) -> None:
        criterion = tiebreak.criterion
        if tiebreak.rules:
            rules = rulebook(tiebreak.rules)
        meaning = meaning_under(rules, criterion.code)
        self.rules = rulebook(criterion.home) if criterion.home and not meaning else rules
        self.tiebreak = Tiebreak(meaning or criterion, tiebreak.modifiers, tiebreak.rules)
        self.criterion = self.tiebreak.criterion
        self.key = tiebreak.code
        modifiers = tiebreak.modifiers
        stand_in = unrated if modifiers.unrated is None else modifiers.unrated
        if "U" not in self.criterion.options:
            stand_in = None
        self._reading = modifiers._replace(cut=0, median=0, reverse=False, unrated=stand_in)

    @property
    def is_points(self) -> bool:
        """Whether it is the plain points, which a table shows anyway."""
        return self.key == "PTS"

    def score(self, sheet: Sheet) -> Score | None:
        """Which score the column is, if it is just a score. A player's points are `MP`."""
        match self.criterion.score:
            case "primary":
                return sheet.primary
            case "secondary":
                return sheet.secondary
            case named:
                return named

    def is_ranking_score(self, sheet: Sheet) -> bool:
        """Whether it is the score that ranks, under either of its codes and without modifiers."""
        return self.is_points or self.key == f"{sheet.primary}TS"

    def check(self, sheet: Sheet, real_ratings: bool = False) -> None:
        """Refuse, by name, a criterion that needs something the source did not record.

        With `real_ratings`, a rating for the unrated does not make up for a file without any.
        """
        needs = list(self.criterion.needs)
        if real_ratings and "ratings" in needs and not sheet.ratings.any():
            raise self._refusal("ratings")
        if self._reading.score:
            needs.insert(0, "teams")
        if self._reading.fore:
            needs.append("rounds")
        for fact in needs:
            if not self._has(sheet, fact):
                raise self._refusal("ratings" if fact == "some ratings" else fact)

    def _has(self, sheet: Sheet, fact: Fact) -> bool:
        match fact:
            case "rounds":
                return sheet.event.has_rounds
            case "colours":
                last = Result.FORFEIT_LOSS if self._reading.forfeits else Result.LOSS
                games = (sheet.layers["result"] <= int(last)) & (sheet.opponents >= 0)[:, :, None]
                return bool(sheet.colours[games].all())
            case "start numbers":
                return sheet.event.has_start_numbers
            case "teams":
                return sheet.event.teams is not None
            case "boards":
                return sheet.has_boards
        return bool(self._reading.unrated is not None or sheet.ratings.any())

    def _refusal(self, fact: Fact) -> MissingFactError:
        remedy = _GIVE_RATINGS if fact == "ratings" else None
        facts = {"column": self.key, "name": self.tiebreak.name, "needs": fact}
        message = Message("fact-missing", _NEEDS[fact], at=None, remedy=remedy, **facts)
        return MissingFactError(message)

    @property
    def stand_in_rating(self) -> int | None:
        """The rating that this column gives the unrated."""
        return self._reading.unrated

    def is_dropped(self, sheet: Sheet) -> bool:
        """Art. 10: one unrated participant takes a rating tie-break off the list."""
        return "ratings" in self.criterion.needs and not (
            self._reading.unrated is not None or sheet.ratings.all()
        )

    def reading(self, grid: Grid) -> Grid:
        """The grid as this column reads it."""
        return grid.under(self.rules, self._reading)

    def terms(self, grid: Grid) -> Terms:
        """The working of a column of values, cuts made."""
        return self.cut(self.uncut_terms(grid))

    def uncut_terms(self, grid: Grid) -> Terms:
        """The working before this column's cuts."""
        assert self.criterion.formula
        if self.is_dropped(grid.sheet):
            nothing = np.zeros((1, grid.size, 1), bool)
            return Terms(nothing, counted=nothing, reduce="mean").but(label="Not used")
        try:
            terms = self.criterion.formula(self.reading(grid))
        except MissingFactError as error:
            sentence = "{column} ({name}) cannot be worked out. {cause}"
            name = self.tiebreak.name
            raise MissingFactError(
                Message("not-computable", sentence, column=self.key, name=name, cause=cause)
                for cause in error.messages
            ) from None
        if not isinstance(terms, Terms):
            sentence = "The function of {column} must return Terms. Wrap its array in one."
            raise UsageError(Message("not-terms", sentence, column=self.key))
        return terms

    def cut(self, terms: Terms) -> Terms:
        """Make this column's cuts."""
        modifiers = self.tiebreak.modifiers
        low = modifiers.cut or modifiers.median
        return cut(terms, low, modifiers.median) if low else terms

    def steps(self, grid: Grid, ahead: Ints, active: Mask) -> Iterator[Step]:
        """The working of a column of places."""
        assert self.criterion.splitter
        return self.criterion.splitter(self.reading(grid), ahead, active)

    def __repr__(self) -> str:
        return f"<Column {self.key} under {self.rules.name}>"
