"""The former name of `formats.headings`."""

from tiebreak.formats.headings import *  # noqa: F403
