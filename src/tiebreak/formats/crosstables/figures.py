"""The former name of `formats.figures`."""

from tiebreak.formats.figures import *  # noqa: F403
