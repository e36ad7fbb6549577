"""Every rule that a column might follow: criteria, times modifiers, times rulebooks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from tiebreak.analysis.audit.findings import Fit, Shown
from tiebreak.engine.column import Column, meaning_under
from tiebreak.engine.criterion import Criterion, Tiebreak
from tiebreak.engine.dependence import Reach
from tiebreak.engine.registry import criteria, loaded
from tiebreak.engine.sheet import Sheet
from tiebreak.model.tournament import Score
from tiebreak.rules.codes import Modifiers
from tiebreak.rules.rulebooks import RULEBOOKS, Rulebook
from tiebreak.rules.treatments import Rated

USUAL_STAND_INS = (1000, 1400)  # FIDE's rating floor, before and since March 2024
_OLDER_FLOOR = 1200
# The usual reach of each modifier, and how far a column that nothing fits is pursued.
_CUTS, _MEDIANS, _LIMITS, _DIVISORS = (2, 8), (2, 4), (2, 12), (4, 12)


class Candidate(NamedTuple):
    """A tie-break, under rulebooks that are bound to give it the same values in this event.

    A criterion that splits groups can be `shown` in several ways, and may be applied among
    everybody on the same points, wherever it stands in the list.
    """

    criterion: Criterion
    modifiers: Modifiers
    books: tuple[Rulebook, ...]
    shown: Shown = "value"
    by_points: bool = False

    @property
    def fits(self) -> list[Fit]:
        """One for each rulebook."""
        code = Tiebreak(self.criterion, self.modifiers, None).code
        return [Fit(code, book.name) for book in self.books]

    def modified(self, **changes: Any) -> "Candidate":
        """The same with some modifiers changed."""
        return self._replace(modifiers=self.modifiers._replace(**changes))

    def column(self, rules: Rulebook | None = None, reverse: bool = False) -> Column:
        """As the engine computes it, under its own rulebooks or another."""
        modifiers = self.modifiers
        if reverse and self.criterion.formula:
            modifiers = modifiers._replace(reverse=True)
        return Column(Tiebreak(self.criterion, modifiers, None), rules or self.books[0])


class Catalogue:
    """The candidates of one event. `first` is the rulebook to be preferred."""

    def __init__(self, sheet: Sheet, first: Rulebook, unrated: int | None) -> None:
        self.sheet, self.unrated = sheet, unrated
        self.books = (first, *(book for book in RULEBOOKS.values() if book is not first))
        stand_ins = () if sheet.ratings.all() else (unrated, *USUAL_STAND_INS)
        # With no rating at all, a stand-in would give everybody the same.
        self._stand_ins = tuple(dict.fromkeys((None, *stand_ins * bool(sheet.ratings.any()))))
        self._groups: dict[str, list[tuple[Rulebook, ...]]] = {}

    def everything(self, wide: bool = False) -> list[Candidate]:
        """With `wide`, also deeper cuts, farther limits, recursive criteria and plug-ins."""
        known = [each.criterion for each in criteria()] if wide else loaded().values()
        return [
            Candidate(criterion, uncut._replace(cut=cut, median=median), books)
            for criterion in {each.code: each for each in known}.values()
            if self._suits(criterion) and (wide or not is_recursive(criterion))
            for books in self.rulebooks(criterion)
            for uncut in self._readings(criterion, wide)
            for cut, median in self._cuts(criterion, wide)
        ]

    def variants(self, criterion: Criterion, modifiers: Modifiers) -> list[Candidate]:
        """One tie-break under every rulebook."""
        return [Candidate(criterion, modifiers, books) for books in self.rulebooks(criterion)]

    def rulebooks(self, criterion: Criterion) -> list[tuple[Rulebook, ...]]:
        """The rulebooks, grouped so that one computation serves for each group."""
        if criterion.code not in self._groups:
            groups: dict[object, list[Rulebook]] = {}
            for book in self.books:
                own = meaning_under(book, criterion.code)
                if own or criterion.home in (None, book.name):
                    key = book.name if own else self._what_it_reads(criterion, book)
                    groups.setdefault(key, []).append(book)
            self._groups[criterion.code] = [tuple(books) for books in groups.values()]
        return self._groups[criterion.code]

    def stand_ins(self, criterion: Criterion) -> tuple[int | None, ...]:
        """The ratings to try for the unrated. Where they only shift a column, one more is tried."""
        usual = self._stand_ins[1:]
        return (*usual, _OLDER_FLOOR) if usual and criterion.tolerance else usual

    def _what_it_reads(self, criterion: Criterion, book: Rulebook) -> object:
        round_robin = self.sheet.system == "round-robin"
        rated_forfeits = round_robin and book.rates_round_robin_forfeits
        if values_opponents(criterion):
            unplayed = book.round_robin if round_robin else book.swiss
            return unplayed._replace(rated=Rated.GAMES), rated_forfeits and not criterion.type
        return rated_forfeits and "U" in criterion.options

    def _suits(self, criterion: Criterion) -> bool:
        if self.sheet.event.teams:
            return criterion.score != "primary"  # it is MPTS or GPTS
        return "teams" not in criterion.needs

    def _readings(self, criterion: Criterion, wide: bool) -> Iterator[Modifiers]:
        def offered(letter: str, plain: object, others: Iterable[object]) -> list[object]:
            return [plain, *(others if letter in criterion.options else ())]

        scores: list[Score | None] = [None]
        if self.sheet.event.teams and "S" in criterion.options:
            scores = ["MP", "GP"] if self.sheet.primary == "MP" else ["GP", "MP"]
        reach = range(1, _LIMITS[wide] + 1)
        choices: dict[str, Sequence[Any]] = {
            "score": scores,
            "fore": offered("F", False, [True]),
            "forfeits": offered("P", False, [True]),
            "limit": offered("L", 0, (sign * step for step in reach for sign in (1, -1))),
            "divisor": offered("K", None, range(1, _DIVISORS[wide] + 1)),
            "unrated": offered("U", None, self.stand_ins(criterion)),
        }
        for chosen in product(*choices.values()):
            yield Modifiers(**dict(zip(choices, chosen, strict=True)))

    def _cuts(self, criterion: Criterion, wide: bool) -> list[tuple[int, int]]:
        """A cut must leave something."""
        left = self.sheet.slots - 1
        cuts = range(1, min(_CUTS[wide], left) + 1) if "C" in criterion.options else ()
        medians = range(1, min(_MEDIANS[wide], left // 2) + 1) if "M" in criterion.options else ()
        return [(0, 0), *((cut, 0) for cut in cuts), *((0, median) for median in medians)]


def values_opponents(criterion: Criterion) -> bool:
    """Whether it may use the opponents' scores, and so the treatment of unplayed rounds.

    Types A and B go by one's own results. A plug-in states no type, so it may use anything.
    """
    if not criterion.type:
        return criterion.score != "primary"
    own_scale = "U" in criterion.options or is_recursive(criterion)
    return criterion.type not in ("A", "B") and not own_scale


def is_recursive(criterion: Criterion) -> bool:
    """Whether each value depends on every game of the event, and is slow to find."""
    return criterion.rises_with.built_in and criterion.rises_with.reach is Reach.ANYBODY
