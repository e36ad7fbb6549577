"""Tables with one game, or one match, to a row."""

from tiebreak.formats.tables.lists.reader import read_list

__all__ = ["read_list"]
