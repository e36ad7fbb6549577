"""One run of a command: its settings, and the event and the table that they make."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tiebreak.commands.inputs import Inputs
from tiebreak.engine.standings import Standings, rank
from tiebreak.formats.reading import read
from tiebreak.model.tournament import Tournament
from tiebreak.rules.facts import with_facts
from tiebreak.rules.settings import Ranking

if TYPE_CHECKING:
    from tiebreak.model.changes import Change

Own = TypeVar("Own")


class Job(Generic[Own]):
    """`own` are the settings of this command alone. A front end may set `progress`."""

    def __init__(self, command: str, inputs: Inputs, asked: Ranking, own: Own, format: str) -> None:
        self.command, self.inputs, self.asked, self.own = command, inputs, asked, own
        self.format = format
        self.progress: Callable[[str, int, int], None] | None = None

    @property
    def flat(self) -> bool:
        """Whether the format holds one table only."""
        return self.format == "csv"

    @cached_property
    def as_read(self) -> Tournament:
        """The event before any result is changed."""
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
        )
        if not given.players:
            return event
        from tiebreak.model.players import players_of

        return players_of(event)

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
        """The event, ranked as asked."""
        return rank(self.event, **self.ranking)
