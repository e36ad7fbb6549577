"""The former name of `formats.any_table`."""

from tiebreak.formats.any_table import *  # noqa: F403
