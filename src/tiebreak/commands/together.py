"""The sections of one event, each worked out by itself and published together."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from tiebreak.commands.findings import Findings, Written
from tiebreak.commands.job import Job, choose_a_section
from tiebreak.model.errors import TiebreakError, UsageError
from tiebreak.model.messages import Action, Message, Remedy, Setting, Wording
from tiebreak.model.notes import Note
from tiebreak.report.document import Document, Paragraph

Run = Callable[[Job[Any]], Findings | Written]


def run_together(job: Job[Any], run: Run) -> Findings | Written:
    """One report of all the sections. An explanation is of the section that has the player."""
    if job.command == "explain":
        return run(_section_of(job))
    found = run_each(job, run)
    reports = {name: each for name, each in found.items() if isinstance(each, Findings)}
    if not reports:
        sentence = "Each section is a file of its own, and the event has {sections:20}."
        raise UsageError(choose_a_section(sentence, list(found)))
    return together(reports)


def run_each(job: Job[Any], run: Run) -> dict[str, Findings | Written]:
    """What each section gives. If one fails all do, since half a congress would pass for whole."""
    found = {}
    for name, each in job.sections.items():
        each.format, each.progress = job.format, job.progress
        with _in_section(name):
            found[name] = _no_prizes(each) if _has_nothing_to_award(each, job) else run(each)
    return found


def together(found: Mapping[str, Findings]) -> Findings:
    """Each section's findings under its name."""

    def document() -> Document:
        parts = tuple((name, each.document()) for name, each in found.items())
        return Document("", (), (), parts=parts)

    def article(wording: Wording) -> str:
        from tiebreak.report.html import fragment

        return fragment(document()._replace(wording=wording))

    return Findings(
        [_note_of(name, note) for name, each in found.items() for note in each.notes],
        document,
        lambda: {"sections": [{"section": name, **each.data()} for name, each in found.items()]},
        article=article,
        status=max(each.status for each in found.values()),
    )


def _has_nothing_to_award(section: Job[Any], whole: Job[Any]) -> bool:
    """If no section has prizes, that is the command's to say."""
    if whole.command != "prizes" or section.own.fund:
        return False
    return any(each.own.fund for each in whole.sections.values())


def _no_prizes(job: Job[Any]) -> Findings:
    note = Note("no-prizes", "The event file gives this section no prizes.")
    document = Document("prizes", (), [Paragraph(note)], event=job.as_read)
    return Findings([note], lambda: document, lambda: {"awards": [], "trophies": []})


def _section_of(job: Job[Any]) -> Job[Any]:
    having = []
    for name, each in job.sections.items():
        with _in_section(name):
            event = each.as_read
        with suppress(UsageError):
            event.participant(job.own.player)
            having.append(each)
    if len(having) != 1:
        sentence = "{who!r} does not name one player in just one of the sections {sections:20}."
        raise UsageError(choose_a_section(sentence, list(job.sections), who=job.own.player))
    having[0].format = job.format
    return having[0]


@contextmanager
def _in_section(name: str) -> Iterator[None]:
    try:
        yield
    except TiebreakError as error:
        sentence = "Section {section}: {said}"
        remedy = Remedy("{}", Action("Show that section", (Setting("section", name),)))
        placed = [
            Message(each.code, sentence, remedy=remedy, section=name, said=each)
            for each in error.messages
        ]
        raise type(error)(placed) from None


def _note_of(name: str, note: Note) -> Note:
    sentence = "Section {section}: {said}"
    return Note(note.code, sentence, note.warning, affects=note.affects, section=name, said=note)
