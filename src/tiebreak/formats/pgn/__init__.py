"""Portable Game Notation, read from its tags alone."""

from tiebreak.formats.pgn.reader import read_pgn

__all__ = ["read_pgn"]
