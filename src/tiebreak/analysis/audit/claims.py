"""What a column's label says that it holds."""

from contextlib import suppress
from typing import NamedTuple

from tiebreak.analysis.audit.candidates import Candidate
from tiebreak.engine.criterion import Tiebreak
from tiebreak.engine.registry import loaded, lookup
from tiebreak.model.errors import UsageError
from tiebreak.model.published import PublishedColumn
from tiebreak.rules.codes import read_code
from tiebreak.rules.labels import decode


class Claim(NamedTuple):
    """The tie-breaks that a label can mean, likeliest first; none for a bare `TB1`."""

    tiebreaks: tuple[Tiebreak, ...] = ()
    rules: tuple[str, ...] = ()
    manual: bool = False

    @property
    def reverse(self) -> bool:
        """Whether the label turns the order round, as `BH/R` does."""
        return bool(self.tiebreaks) and self.tiebreaks[0].modifiers.reverse

    def preferences(self) -> dict[str, int]:
        """The criteria that the label covers, each with its order of preference."""
        named = [each.criterion.code for each in self.tiebreaks]
        kin = [each.code for code in named for each in loaded().values() if code in each.printed_as]
        return {code: place for place, code in enumerate(dict.fromkeys(named + kin))}

    def cuts_as(self, candidate: Candidate) -> bool:
        """Whether the candidate makes the cut that the label states, or none if none is stated."""
        made = (candidate.modifiers.cut, candidate.modifiers.median)
        return any(made == (each.modifiers.cut, each.modifiers.median) for each in self.tiebreaks)

    def allows(self, candidate: Candidate) -> bool:
        """A label often leaves out its cut, but a cut that it does state must be the one made."""
        code = candidate.criterion.code
        if code not in self.preferences():
            return False
        stated = [each.modifiers for each in self.tiebreaks if each.criterion.code == code]
        silent = not stated or any(not (each.cut or each.median) for each in stated)
        return silent or self.cuts_as(candidate)


def read_claim(column: PublishedColumn, teams: bool) -> Claim:
    """What the column's legend says, or failing that its heading."""
    for text in filter(None, (column.legend, column.label)):
        decoded = decode(text, teams=teams)
        codes = decoded.codes if decoded else ()
        with suppress(UsageError):
            # An everyday name such as `avg-opponent-ptp` is exact, where decoding would guess.
            if read_code(text, loaded()).name:
                codes = (*codes, text) if text.isalpha() else (text,)
        if tiebreaks := tuple(filter(None, map(_known, codes))):
            return Claim(tiebreaks, decoded.rules if decoded else ())
        if decoded and decoded.manual:
            return Claim(manual=True)
    return Claim()


def _known(code: str) -> Tiebreak | None:
    try:
        return lookup(code)
    except UsageError:
        return None
