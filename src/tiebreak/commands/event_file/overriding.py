"""Lays the options that were given over an event file's settings, section by section."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from tiebreak.commands.event_file.keys import OF_ONE_SECTION, Named, key_of
from tiebreak.commands.event_file.reading import Section, read_sections
from tiebreak.commands.inputs import EXAMPLE_PREFIX, File, example_file
from tiebreak.commands.job import Setup, choose_a_section
from tiebreak.commands.options import Option
from tiebreak.formats.sections import to_choose
from tiebreak.links import is_link
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.messages import Message, Place, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.rules.settings import Ranking

_OF_THE_TEAMS = (*OF_ONE_SECTION, "tiebreaks", "primary", "fund")


class Settled(NamedTuple):
    """All that one job needs."""

    values: dict[str, Any]
    setup: Setup


def settled(options: Mapping[str, Option], given: Mapping[str, Any]) -> list[Settled]:
    """One for each section that is asked for, with those settings that are among `options`."""
    file, given = given["file"], {name: v for name, v in given.items() if name != "file"}
    sections, notes = read_sections(file)
    if sections[0].name and "section" in given:
        sections = [_chosen(sections, str(given.pop("section")), file)]
    if len(sections) > 1:
        _check_shared(sections, given)
        given = {name: _in_memory(value) for name, value in given.items()}
    return [_settle(section, options, given, file, notes) for section in sections]


def _chosen(sections: Sequence[Section], wanted: str, file: File) -> Section:
    by_name = {str(position): each for position, each in enumerate(sections, 1)}
    by_name |= {each.name.casefold(): each for each in sections}
    if found := by_name.get(" ".join(wanted.split()).casefold()):
        return found
    sentence = "there is no section {given!r}. The file holds {sections:20}."
    names, at = [each.name for each in sections], Place(file.name)
    remedy = to_choose(names)
    raise UsageError(
        Message("section-unknown", sentence, at=at, remedy=remedy, given=wanted, sections=names)
    )


def _check_shared(sections: Sequence[Section], given: Mapping[str, Any]) -> None:
    """Start number 3 is somebody else in each section, and one file is not three."""
    for name, value in given.items():
        named = {each.values.get(name) for each in sections} if isinstance(value, File) else ()
        if name in (*OF_ONE_SECTION, "set") or len(named) > 1:
            sentence, it = (
                "{it} is for one section, and the event has {sections:20}.",
                Setting(name),
            )
            names = [each.name for each in sections]
            raise UsageError(choose_a_section(sentence, names, it=it))


def _in_memory(value: Any) -> Any:
    """A pipe can be read only once, and each section needs it."""
    if isinstance(value, File) and not isinstance(value.content, str | bytes):
        from tiebreak.formats.source import Source

        return value._replace(content=Source(value.content, name=value.name).data)
    return value


def _settle(
    section: Section,
    options: Mapping[str, Option],
    given: Mapping[str, Any],
    file: File,
    notes: Sequence[Note],
) -> Settled:
    stored = {**section.values, **(section.prizes if "fund" in options else {})}
    _check_section(stored, given, file)
    of_teams = None
    if given.get("players") and not stored.get("players"):
        theirs = {name: stored.pop(name) for name in _OF_THE_TEAMS if name in stored}
        of_teams = Ranking(correct=theirs.get("correct", ()), withdrawn=theirs.get("withdrawn", ()))
    stored = {name: value for name, value in stored.items() if name in options}
    values = dict(given)
    for name, value in stored.items():
        if name in given:
            continue
        if isinstance(value, Named):
            value = _beside(file, value.path, name)
        values[name] = (value,) if options[name].repeats and type(value) is not tuple else value
    if "results" not in values:
        sentence = (
            "{section:?section {section}|the file} does not say where the results are. "
            'Add a line such as results = "open.trf".'
        )
        at, remedy = Place(file.name), Remedy("Or give them with {}.", "results")
        raise InputError(
            Message("results-missing", sentence, at=at, remedy=remedy, section=section.name)
        )
    values["file"] = values.pop("results")
    notes = (*notes, *_replaced(stored, given))
    return Settled(values, Setup(section.event, section.name, notes, of_teams))


def _check_section(stored: Mapping[str, Any], given: Mapping[str, Any], file: File) -> None:
    own, wanted = stored.get("section"), given.get("section")
    facts = [key_of(name) for name in OF_ONE_SECTION if stored.get(name)]
    if own and wanted and facts and str(wanted).casefold() != own.casefold():
        sentence = "it has {facts} for section {own}. Give section {wanted} its own [[section]]."
        at = Place(file.name)
        raise UsageError(
            Message("other-section", sentence, at=at, facts=facts, own=own, wanted=wanted)
        )


def _beside(file: File, path: str, setting: str) -> File:
    """Only an event file that the user opened by its path may lead to other files."""
    if path.startswith(EXAMPLE_PREFIX):
        return example_file(path.removeprefix(EXAMPLE_PREFIX))
    if found := next((each for each in file.beside if each.name == path), None):
        return found
    if not isinstance(file.content, str):
        sentence = "it names {path!r}, but an event file that is uploaded or piped opens no file."
        at, remedy = Place(file.name), Remedy("Give that file with {}.", setting)
        raise UsageError(Message("file-needed", sentence, at=at, remedy=remedy, path=path[-120:]))
    if not is_link(path):
        path = os.path.join(os.path.dirname(file.content), path)  # noqa: PTH118, PTH120
    return File(path, path)


def _replaced(stored: Mapping[str, Any], given: Mapping[str, Any]) -> Iterator[Note]:
    """One more penalty would otherwise lift the file's own in silence."""
    for name, value in given.items():
        old = stored.get(name)
        if isinstance(old, Named) and isinstance(value, File):
            same = PureWindowsPath(value.name).name in ("", PureWindowsPath(old.path).name)
        else:
            same = old in (None, (), value) or (old,) == value
        if not same:
            sentence = "What was given for {it} replaces the event file's own."
            yield Note("event-file-overridden", sentence, it=Setting(name), key=key_of(name))
