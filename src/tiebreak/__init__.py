"""Computes, explains and audits chess tournament tie-breaks.

The names listed here are the public surface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiebreak.analysis.audit.auditing import audit
    from tiebreak.analysis.clubs.standings import club_standings
    from tiebreak.analysis.compare import compare
    from tiebreak.analysis.outlook import outlook
    from tiebreak.analysis.prizes import prizes
    from tiebreak.analysis.prizes.category_list import category_list
    from tiebreak.engine.grid import Grid
    from tiebreak.engine.registry import criteria, criterion, lookup
    from tiebreak.engine.standings import Standings, rank
    from tiebreak.engine.terms import Terms
    from tiebreak.formats.reading import read, read_published
    from tiebreak.model.errors import InputError, MissingFactError, TiebreakError, UsageError
    from tiebreak.model.results import Colour, Entry, Result, Scoring
    from tiebreak.model.tournament import Adjustment, Participant, TeamPlay, Tournament
    from tiebreak.report.documents.explain import explain

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "Colour",
    "Entry",
    "Grid",
    "InputError",
    "MissingFactError",
    "Participant",
    "Result",
    "Scoring",
    "Standings",
    "TeamPlay",
    "Terms",
    "TiebreakError",
    "Tournament",
    "UsageError",
    "audit",
    "category_list",
    "club_standings",
    "compare",
    "criteria",
    "criterion",
    "explain",
    "lookup",
    "outlook",
    "prizes",
    "rank",
    "read",
    "read_published",
]

# Loaded on first use, so that each command pays only for what it needs.
_HOMES = {
    "analysis.audit.auditing": "audit",
    "analysis.clubs.standings": "club_standings",
    "analysis.compare": "compare",
    "analysis.outlook": "outlook",
    "analysis.prizes": "prizes",
    "analysis.prizes.category_list": "category_list",
    "engine.grid": "Grid",
    "engine.registry": "criteria criterion lookup",
    "engine.standings": "Standings rank",
    "engine.terms": "Terms",
    "formats.reading": "read read_published",
    "model.errors": "InputError MissingFactError TiebreakError UsageError",
    "model.results": "Colour Entry Result Scoring",
    "model.tournament": "Adjustment Participant TeamPlay Tournament",
    "report.documents.explain": "explain",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"tiebreak.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tiebreak' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
