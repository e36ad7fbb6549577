"""One run of a command: its settings, and the event and the table that they make."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from tiebreak.analysis.published import rank
from tiebreak.commands.inputs import File, Inputs
from tiebreak.engine.standings import Standings
from tiebreak.formats.annotation import annotated
from tiebreak.formats.reading import read
from tiebreak.model.errors import NoGamesError, UsageError
from tiebreak.model.messages import Message, Remedy, Setting
from tiebreak.model.notes import Note
from tiebreak.model.tournament import Tournament
from tiebreak.rules.facts import with_facts
from tiebreak.rules.settings import Ranking

if TYPE_CHECKING:
    from tiebreak.formats.spellings import Spellings
    from tiebreak.model.changes import Change

Own = TypeVar("Own")


class Setup(NamedTuple):
    """What an event file tells of a job, besides its settings."""

    event: str = ""
    section: str = ""
    notes: Sequence[Note] = ()
    of_teams: Ranking | None = None  # facts to enter before the teams' players are taken

    def apply(self, event: Tournament) -> Tournament:
        """The event under its name, which tells the sections apart."""
        name = self.event or event.name
        if self.event or self.section.casefold() not in name.casefold():
            name = ", ".join(filter(None, (name, self.section)))
        event = annotated(event, self.notes, name=name)
        return with_facts(event, self.of_teams) if self.of_teams else event


def choose_a_section(sentence: str, sections: Sequence[str], **facts: Any) -> Message:
    """The error for what cannot be done for several sections at once."""
    remedy = Remedy("Choose one, as in {}.", Setting("section", sections[0]))
    return Message("several-sections", sentence, remedy=remedy, sections=sections, **facts)


class Job(Generic[Own]):
    """`own` are the settings of this command alone. A front end may set `progress`."""

    def __init__(self, command: str, inputs: Inputs, asked: Ranking, own: Own, format: str) -> None:
        self.command, self.inputs, self.asked, self.own = command, inputs, asked, own
        self.format = format
        self.progress: Callable[[str, int, int], None] | None = None
        self.cores: int | None = 1  # for work that takes processes; None means all
        self.setup: Setup | None = None
        self.sections: dict[str, Job[Own]] = {}  # if there are any, they do the work

    @property
    def flat(self) -> bool:
        """Whether the format holds one table only."""
        return self.format == "csv"

    @property
    def files(self) -> list[File]:
        """All that it reads."""
        values = (*vars(self.inputs).values(), *vars(self.own).values())
        own = [each for each in values if isinstance(each, File)]
        return [*own, *(file for each in self.sections.values() for file in each.files)]

    @cached_property
    def as_read(self) -> Tournament:
        """The event before any result is changed."""
        if self.sections:
            sentence = "The event has the sections {sections:20}."
            raise UsageError(choose_a_section(sentence, list(self.sections)))
        given = self.inputs
        event = read(
            given.file.open(),
            format=given.input_format,
            encoding=given.encoding,
            trust=given.trust,
            ratings=given.ratings.open() if given.ratings else None,
            entries=given.entries.open() if given.entries else None,
            clubs=given.club_list.open() if given.club_list else None,
            name=given.file.name,
            section=given.section,
            same=self._spellings() if given.same else (),
        )
        if self.setup:
            event = self.setup.apply(event)
        if not given.players:
            return event
        from tiebreak.model.players import players_of

        return players_of(event)

    def _spellings(self) -> "Spellings":
        from tiebreak.formats.spellings import Spellings

        return Spellings(self.inputs.same, shared=bool(self.setup and self.setup.section))

    @property
    def was_read(self) -> bool:
        """Whether reading has been tried, and has worked."""
        return "as_read" in vars(self)

    @property
    def changes(self) -> "list[Change]":
        """The results to change."""
        from tiebreak.model.changes import read_change

        return [read_change(text) for text in self.inputs.set]

    @cached_property
    def event(self) -> Tournament:
        """The event as its organiser ran it, and then with the changes made."""
        event = with_facts(self.as_read, self.asked)
        if not self.inputs.set:
            return event
        from tiebreak.rules.what_if import what_if

        return what_if(event, self.changes, self.asked.system)

    @cached_property
    def ranking(self) -> dict[str, Any]:
        """What was asked, with the files that it names read: the library's keywords."""
        asked, given = self.asked, self.inputs
        if given.published:
            asked = replace(asked, published=given.published.table())
        if given.scores:
            from tiebreak.model.matching import supplied_scores

            asked = replace(asked, scores=supplied_scores(self.as_read, given.scores.table()))
        return vars(asked)

    @cached_property
    def table(self) -> Standings:
        """The event, ranked as asked. A ranking without its games is taken as it is printed."""
        given = self.inputs
        try:
            event = self.event
        except NoGamesError as error:
            if given.set or given.published or given.scores or given.players:
                raise
            from tiebreak.analysis.published.without_games import of_ranking

            event = of_ranking(
                given.file.table(given.input_format, given.encoding, given.section), error
            )
            event = self.setup.apply(event) if self.setup else event
        return rank(event, **self.ranking)
