"""Tables with one game, or one match, to a row."""

from tiebreak.formats.game_lists.reader import read_list

__all__ = ["read_list"]
