"""The files of a job, and the settings for reading them."""

from dataclasses import dataclass
from io import BytesIO
from typing import IO, Literal, NamedTuple

from tiebreak.formats.reading import FORMATS, read_published
from tiebreak.formats.source import Origin
from tiebreak.model.published import PublishedTable
from tiebreak.rules.settings import setting

EXAMPLE_PREFIX = "example:"


class File(NamedTuple):
    """`name` is only ever shown. `content` is bytes, a path, a link, or a stream to read once."""

    name: str
    content: bytes | str | IO[bytes]
    beside: "tuple[File, ...]" = ()  # of an event file on the page: those that it may name

    def open(self) -> Origin:
        """What a reader takes."""
        if not isinstance(self.content, bytes):
            return self.content
        stream = BytesIO(self.content)
        stream.name = self.name
        return stream

    def table(
        self, format: str | None = None, encoding: str | None = None, section: str | None = None
    ) -> PublishedTable:
        """The table that it prints."""
        return read_published(
            self.open(), format=format, encoding=encoding, name=self.name, section=section
        )


def example_file(name: str) -> File:
    """A bundled event, under a name that does not tell where it is installed."""
    from tiebreak.examples import example

    bundled = example(name)
    return File(bundled.file, bundled.path.read_bytes())


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """What makes the event: its file, how to read it, and what is added or changed."""

    file: File = setting(
        "Tournament", "The tournament, in any format that is read.", File("", b""), positional=True
    )
    results: File | None = setting(
        "The results of an event file", "The results, in place of those that an event file names."
    )
    section: str | None = setting(
        "Section",
        "One section, by name or position, of a file that holds several.",
        blank="The only one, or all",
    )
    published: File | None = setting(
        "The published table, if it is in another file",
        "The organiser's table, if it is not in the file.",
        metavar="TABLE",
    )
    set: tuple[str, ...] = setting(
        "Change a result",
        "Change a result, but not the file, by round and start numbers: 9:4:1=1-0. May repeat.",
        (),
        metavar="ROUND:WHITE:BLACK=RESULT",
        blank="e.g. 9:4:1=1-0",
    )
    players: bool = setting(
        "Rank the players of the teams",
        "In a team event, take the players and not the teams.",
        False,
    )
    entries: File | None = setting(
        "Entry list",
        "A table of names with what the results lack: rating, birth, sex, club, grade, title, "
        "federation.",
    )
    ratings: File | None = setting(
        "Ratings from a second file", "A second file that supplies the ratings."
    )
    scores: File | None = setting(
        "Scores from a second file", "A table of names and scores that replace the points."
    )
    club_list: File | None = setting(
        "Clubs from a second file", "A table that gives each player's club or school."
    )
    same: tuple[str, ...] = setting(
        "Spellings to merge",
        'Two spellings of one player, team or club, the right one last: "Mueller, A=Müller, A". '
        "May repeat.",
        (),
        metavar="WRONG=RIGHT",
        blank="e.g. Ann Mueller=Ann Müller",
    )
    trust: Literal["results", "points"] | None = setting(
        "If points and results differ",
        "Which to believe where the stated points differ from the results.",
        blank="Stop and say so",
        choices={"results": "Trust the results", "points": "Trust the points"},
    )
    encoding: str | None = setting("Encoding", "The file's encoding, such as cp1251.")
    input_format: str | None = setting(
        "Kind of file",
        f"One of {', '.join(FORMATS)}. By default it is told from the content.",
        metavar="FORMAT",
        choices={name: name for name in FORMATS},
    )
