"""One run's options and files, as an event and the choices for ranking it."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from io import BytesIO
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from tiebreak.engine.plan import Options
from tiebreak.engine.standings import Standings, rank
from tiebreak.formats.reading import read, read_published
from tiebreak.formats.source import Origin
from tiebreak.model.errors import UsageError
from tiebreak.model.published import PublishedTable
from tiebreak.model.tournament import Tournament

if TYPE_CHECKING:
    from tiebreak.model.changes import Change


class File(NamedTuple):
    """`name` is only ever shown. `content` is the bytes, a path, or a stream to read once."""

    name: str
    content: bytes | str | IO[bytes]

    def open(self) -> Origin:
        """What a reader takes."""
        if not isinstance(self.content, bytes):
            return self.content
        stream = BytesIO(self.content)
        stream.name = self.name
        return stream

    def table(self, format: str | None = None, encoding: str | None = None) -> PublishedTable:
        """The table that it prints."""
        return read_published(self.open(), format=format, encoding=encoding, name=self.name)


def example_file(name: str) -> File:
    """A bundled event, under a name that does not tell where it is installed."""
    from tiebreak.examples import example

    bundled = example(name)
    return File(bundled.file, bundled.path.read_bytes())


class Job:
    """`given` and `files` go by the names of the options. The tournament is the file `file`."""

    def __init__(self, command: str, given: Mapping[str, Any], files: Mapping[str, File]) -> None:
        self.command, self.given, self.files = command, dict(given), dict(files)

    def own(self, *names: str) -> dict[str, Any]:
        """Some of the options, to pass on by name."""
        return {name: self.given[name] for name in names}

    def each(self, name: str) -> list[str]:
        """The values of an option that may repeat."""
        value = self.given.get(name)
        return [value] if isinstance(value, str) else list(value or ())

    @property
    def flat(self) -> bool:
        """Whether the format holds one table only."""
        return bool(self.given["format"] == "csv")

    @cached_property
    def as_read(self) -> Tournament:
        """The event before any result is changed."""
        file, ratings, clubs = self.files["file"], *map(self.files.get, ("ratings", "club_list"))
        event = read(
            file.open(),
            format=self.given["input_format"],
            encoding=self.given["encoding"],
            trust=self.given["trust"],
            ratings=ratings.open() if ratings else None,
            clubs=clubs.open() if clubs else None,
            name=file.name,
        )
        if not self.given["players"]:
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

        return [read_change(text) for text in self.each("set")]

    @cached_property
    def event(self) -> Tournament:
        """The event with the changes made."""
        if not self.each("set"):
            return self.as_read
        from tiebreak.rules.what_if import what_if

        return what_if(self.as_read, self.changes, self.given.get("system"))

    @property
    def tiebreaks(self) -> str | None:
        """The list, which may have been given in several pieces."""
        pieces = self._for_one_ranking("tiebreaks")
        return " ".join(pieces) if pieces else None

    @cached_property
    def choices(self) -> Options:
        """The keyword arguments for `rank` and its relatives."""
        rules = self._for_one_ranking("rules")
        if len(rules) > 1:
            raise UsageError("Give --rules once. `tiebreak compare` sets rulebooks side by side.")
        return Options(
            rules=rules[0] if rules else None,
            round=self.given["round"],
            system=self.given["system"],
            unrated=self.given["unrated"],
            lots=self.given.get("lots"),
            primary=self.given["primary"],
            scores=self._scores() if "scores" in self.files else None,
        )

    @cached_property
    def table(self) -> Standings:
        """The event, ranked as asked."""
        return rank(self.event, self.tiebreaks, **self.choices)

    def _for_one_ranking(self, name: str) -> list[str]:
        """To `compare` each value is a ranking of its own, and the first is the measure."""
        return self.each(name)[: 1 if self.command == "compare" else None]

    def _scores(self) -> dict[int, Decimal]:
        from tiebreak.model.matching import supplied_scores

        return supplied_scores(self.as_read, self.files["scores"].table())
