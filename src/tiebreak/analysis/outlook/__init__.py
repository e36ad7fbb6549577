"""Who can still win: proofs, witnesses, chances, and what each contender needs."""

from tiebreak.analysis.outlook.findings import Outlook
from tiebreak.analysis.outlook.inquiry import outlook

__all__ = ["Outlook", "outlook"]
