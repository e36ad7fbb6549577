"""What a file is for, when it has no games. The page puts a dropped file where it belongs."""

from contextlib import suppress

from tiebreak.commands.inputs import File
from tiebreak.formats.entry_list import read_entrants
from tiebreak.formats.source import Source
from tiebreak.model.errors import TiebreakError
from tiebreak.model.participant_facts import FACTS


def setting_for(file: File) -> str | None:
    """A table with points is a published one. Any other list of people is an entry list."""
    with suppress(TiebreakError):
        if any(row.points is not None for row in file.table().rows):
            return "published"
    with suppress(TiebreakError), Source(file.open(), name=file.name) as source:
        if read_entrants(source, FACTS):
            return "entries"
    return None
