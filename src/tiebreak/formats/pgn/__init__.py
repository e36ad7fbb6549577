"""Portable Game Notation, read from its tags alone."""
