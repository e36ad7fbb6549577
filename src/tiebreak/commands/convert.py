"""The tournament itself, in another format."""

from dataclasses import dataclass, replace

from tiebreak.commands.findings import Written
from tiebreak.commands.in_force import with_list_in_force
from tiebreak.commands.job import Job
from tiebreak.formats.writing import write
from tiebreak.rules.defaults import choose_system


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Write the tournament in FILE as a TRF or as a list of games.

    A name that ends in .trf gets TRF26, and one that ends in .csv the list of games. Notes say
    what the new file cannot hold. If it would change a result, nothing is written.
    """


def run(job: Job[Settings]) -> Written:
    """Write the event, with the results, the list and the system that were given."""
    event, asked = with_list_in_force(job.event, job.asked), job.asked
    if asked.system:
        event = replace(event, system=choose_system(event, asked.system)[0])
    text, notes = write(event, job.format)
    return Written((*event.notes, *notes), text)
