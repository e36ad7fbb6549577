"""Picks one section of a file that holds several. Each is a tournament of its own."""

from collections.abc import Iterable, Sequence

from tiebreak.formats.source import Source
from tiebreak.model.errors import InputError, UsageError
from tiebreak.model.messages import Message, Place, Remedy, Setting


def pick_section(source: Source, names: Sequence[str]) -> int:
    """The index in `names` of the section that was asked for, by its name or position.

    A file of one section needs no choice. Either error has the fact `sections`, in which one
    without a name of its own goes by its position.
    """
    tidy = [" ".join(name.split()) for name in names]
    keys = [name.casefold() for name in tidy]
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    repeated = {key for at, key in enumerate(keys) if first[key] != at}
    sections = [
        name if key and key not in repeated else str(position)
        for position, (name, key) in enumerate(zip(tidy, keys, strict=True), 1)
    ]
    source.has_sections = True
    at = Place(source.name)
    remedy = to_choose(sections)
    if source.section is None:
        if len(names) == 1:
            return 0
        told = "the file holds {sections:# section|# sections}: {sections:20}."
        raise InputError(Message("several-sections", told, at=at, remedy=remedy, sections=sections))
    wanted = " ".join(str(source.section).split()).casefold()
    if wanted in first and wanted not in repeated:
        return first[wanted]
    if wanted.isdecimal() and len(wanted) < 9 and 0 < int(wanted) <= len(names):
        return int(wanted) - 1
    told = "there is no section {given!r}. The file holds {sections:20}."
    facts = {"given": str(source.section), "sections": sections}
    raise UsageError(Message("section-unknown", told, at=at, remedy=remedy, **facts))


def to_choose(sections: Sequence[str]) -> Remedy:
    """The way to one of several sections."""
    return Remedy("Choose one by name or position, as in {}.", Setting("section", sections[0]))


def sections_named(messages: Iterable[Message]) -> list[str] | None:
    """A reader names them as it refuses the file, or as it warns that it read only the first."""
    named = (each for each in messages if each.code in ("several-sections", "several-tables"))
    return next((list(each.facts["sections"]) for each in named if "sections" in each.facts), None)


def check_section_found(source: Source) -> None:
    """Refuse a choice that no reader took up, or the whole file would pass for that section."""
    if source.section is not None and not source.has_sections and str(source.section) != "1":
        told = "there is no section {given!r}: the file holds one event, and needs no choice."
        at = Place(source.name)
        raise UsageError(Message("no-sections", told, at=at, given=str(source.section)))
