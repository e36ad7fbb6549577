"""Computes, explains and audits chess tournament tie-breaks.

The names listed here are the public surface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiebreak.analysis.advise import advise
    from tiebreak.analysis.advise.findings import Advice
    from tiebreak.analysis.audit.auditing import audit
    from tiebreak.analysis.audit.findings import Audit
    from tiebreak.analysis.boards import BoardList
    from tiebreak.analysis.clubs.standings import ClubStandings, club_standings
    from tiebreak.analysis.compare import Comparison, compare
    from tiebreak.analysis.explain.explanation import Explanation
    from tiebreak.analysis.outlook import outlook
    from tiebreak.analysis.outlook.findings import Outlook
    from tiebreak.analysis.prizes import PrizeList, prizes
    from tiebreak.analysis.prizes.category_list import category_list
    from tiebreak.analysis.published import rank
    from tiebreak.commands.library import records, render, write
    from tiebreak.commands.opened_event import EventFile
    from tiebreak.engine.grid import Grid
    from tiebreak.engine.registry import criteria, criterion, lookup
    from tiebreak.engine.standings import Row, Standings
    from tiebreak.engine.terms import Terms
    from tiebreak.formats.reading import read, read_published
    from tiebreak.model.errors import InputError, MissingFactError, TiebreakError, UsageError
    from tiebreak.model.notes import Note
    from tiebreak.model.published import PublishedTable
    from tiebreak.model.results import Colour, Entry, Result, Scoring
    from tiebreak.model.tournament import Adjustment, Participant, TeamPlay, Tournament
    from tiebreak.report.documents.explain import explain
    from tiebreak.rules.listing import default_tiebreaks, rulebooks
    from tiebreak.rules.rulebooks import Rulebook
    from tiebreak.rules.settings import Penalty

__version__ = "0.1.0"

__all__ = [
    "Adjustment",
    "Advice",
    "Audit",
    "BoardList",
    "ClubStandings",
    "Colour",
    "Comparison",
    "Entry",
    "EventFile",
    "Explanation",
    "Grid",
    "InputError",
    "MissingFactError",
    "Note",
    "Outlook",
    "Participant",
    "Penalty",
    "PrizeList",
    "PublishedTable",
    "Result",
    "Row",
    "Rulebook",
    "Scoring",
    "Standings",
    "TeamPlay",
    "Terms",
    "TiebreakError",
    "Tournament",
    "UsageError",
    "advise",
    "audit",
    "category_list",
    "club_standings",
    "compare",
    "criteria",
    "criterion",
    "default_tiebreaks",
    "explain",
    "lookup",
    "outlook",
    "prizes",
    "rank",
    "read",
    "read_published",
    "records",
    "render",
    "rulebooks",
    "write",
]

# Loaded on first use, so that each command pays only for what it needs.
_HOMES = {
    "analysis.advise": "advise",
    "analysis.advise.findings": "Advice",
    "analysis.audit.auditing": "audit",
    "analysis.audit.findings": "Audit",
    "analysis.boards": "BoardList",
    "analysis.clubs.standings": "ClubStandings club_standings",
    "analysis.compare": "Comparison compare",
    "analysis.explain.explanation": "Explanation",
    "analysis.outlook": "outlook",
    "analysis.outlook.findings": "Outlook",
    "analysis.prizes": "PrizeList prizes",
    "analysis.prizes.category_list": "category_list",
    "analysis.published": "rank",
    "commands.library": "records render write",
    "commands.opened_event": "EventFile",
    "engine.grid": "Grid",
    "engine.registry": "criteria criterion lookup",
    "engine.standings": "Row Standings",
    "engine.terms": "Terms",
    "formats.reading": "read read_published",
    "model.errors": "InputError MissingFactError TiebreakError UsageError",
    "model.notes": "Note",
    "model.published": "PublishedTable",
    "model.results": "Colour Entry Result Scoring",
    "model.tournament": "Adjustment Participant TeamPlay Tournament",
    "report.documents.explain": "explain",
    "rules.listing": "default_tiebreaks rulebooks",
    "rules.rulebooks": "Rulebook",
    "rules.settings": "Penalty",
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
