"""Finds the rules behind a published table, and the figures that no rule gives."""
