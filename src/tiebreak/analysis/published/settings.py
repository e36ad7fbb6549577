"""The list and the rules that an audit found, as they would be asked for."""

from collections import Counter

from tiebreak.analysis.audit.findings import Audit, ColumnFinding, Fit
from tiebreak.engine.column import Column
from tiebreak.engine.registry import lookup
from tiebreak.rules.rulebooks import EDITIONS, rulebook

_EXPLAINED = ("identified", "consistent", "blank", "differs")


def found_primary(found: Audit) -> str | None:
    """The score that ranks the teams, if the table's points show it to be the other one."""
    told = (note.facts for note in found.notes if note.code == "primary-from-points")
    return next(("MP" if facts["match_points"] else "GP" for facts in told), None)


def found_rules(found: Audit) -> str:
    """The rulebook that fits most columns; of several, the one in force, else the audit's first."""
    due = found.rules or EDITIONS[0].name
    votes = Counter(fit.rules for column in found.columns for fit in _fits(column))
    return max(votes, key=lambda name: (votes[name], name == due), default=due)


def found_code(column: ColumnFinding, rules: str) -> str | None:
    """A column's code, with its rulebook unless `rules` computes it alike."""
    if not (fits := _fits(column)):
        return None
    code, own = fits[0]
    at_home = Column(lookup(code), rulebook(rules)).rules.name == own
    return code if at_home or Fit(code, rules) in fits else f"{code}@{own}"


def _fits(column: ColumnFinding) -> list[Fit]:
    """The best tie-break, under each rulebook that fits."""
    if not (column.basis and column.status in _EXPLAINED):
        return []
    alike = (fit for fit in column.fits if fit.code == column.basis.code)
    return list(dict.fromkeys((column.basis, *alike)))
