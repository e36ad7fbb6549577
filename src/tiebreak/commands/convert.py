"""The tournament itself, in another format."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tiebreak.commands.findings import Written
from tiebreak.commands.in_force import with_list_in_force
from tiebreak.commands.job import Job
from tiebreak.formats.writing import write
from tiebreak.model.messages import Phrase
from tiebreak.model.notes import Note
from tiebreak.model.published import PublishedRow, PublishedTable
from tiebreak.model.tournament import Tournament
from tiebreak.rules.defaults import choose_system
from tiebreak.rules.facts import with_facts
from tiebreak.rules.facts.penalties import with_penalties_off
from tiebreak.rules.what_if import what_if


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Write the tournament in FILE as a TRF or as a list of games.

    A name that ends in .trf gets TRF26, and one that ends in .csv the list of games. Notes say
    what the new file cannot hold. If it would change a result, nothing is written.
    """


def run(job: Job[Settings]) -> Written:
    """Write the event, with the results, the facts, the list and the system that were given."""
    event, asked = with_list_in_force(_with_every_game(job), job.asked), job.asked
    if asked.system:
        event = replace(event, system=choose_system(event, asked.system)[0])
    if job.inputs.set:
        event = replace(event, name=f"What if: {event.name}" if event.name else "What if")
    facts = asked.correct, asked.penalty, asked.withdrawn, asked.exclude, asked.play_off
    if job.inputs.set or any(facts):
        event = _ranked_anew(event, job)
    text, notes = write(replace(event, stated_facts=_facts(job.event)), job.format)
    return Written((*event.notes, *notes, *_not_held(job)), text)


def _with_every_game(job: Job[Settings]) -> Tournament:
    """Struck games are still rated, so they stay in the file (General Regulations 6.6)."""
    event, asked = job.event, job.asked
    if not event.struck:
        return event
    others = [who for who in asked.withdrawn if event.participant(who).number not in event.struck]
    event = with_facts(
        replace(job.as_read, stated_facts={}), replace(asked, withdrawn=tuple(others))
    )
    return what_if(event, job.changes, asked.system)


def _ranked_anew(event: Tournament, job: Job[Settings]) -> Tournament:
    """The ranks that the source printed no longer hold, so a TRF gets those of the standings."""
    table = job.table  # whatever the format, this checks the facts
    event = with_penalties_off(event, table.calculation.primary)
    if job.format == "csv":
        return event
    rows = tuple(PublishedRow(row.name, row.number, row.rank) for row in table)
    told = "The ranks written are those of the standings, by {tiebreaks} under {rules}."
    codes = " ".join(table.tiebreaks) or "points"
    note = Note("ranks-written", told, tiebreaks=codes, rules=table.rules)
    columns = event.published.columns if event.published else ()
    return replace(event, published=PublishedTable(columns, rows), notes=(*event.notes, note))


def _facts(event: Tournament) -> dict[str, tuple[str, ...]]:
    excluded = [each.number for each in event.unranked if each.number not in event.struck]
    facts = {"withdrawn": event.struck, "exclude": excluded, "play_off": event.play_off}
    return {name: tuple(map(str, numbers)) for name, numbers in facts.items() if numbers}


def _not_held(job: Job[Settings]) -> Iterator[Note]:
    event = job.event
    held = {"who has no place": event.unranked, "the play-off": event.play_off}
    if lost := [Phrase(what) for what, given in held.items() if given]:
        told = (
            "The file keeps every game, and has no record for {lost:and}. "
            "{trf:?Comments say so, which other programs pass over.|"
            "The standings read from it may differ.}"
        )
        yield Note("facts-not-written", told, True, lost=lost, trf=job.format == "trf26")
