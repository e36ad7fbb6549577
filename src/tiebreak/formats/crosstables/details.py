"""The former name of `formats.event_details`."""

from tiebreak.formats.event_details import *  # noqa: F403
