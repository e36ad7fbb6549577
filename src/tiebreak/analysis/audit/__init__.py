"""Finds the rules behind a published table, and the figures that no rule gives."""

from tiebreak.analysis.audit.auditing import audit

__all__ = ["audit"]
