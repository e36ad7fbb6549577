"""Made-up events to try things on. Every name, rating and result in them is invented."""

from pathlib import Path
from typing import NamedTuple

from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message


class Example(NamedTuple):
    """A bundled file, and what it is good for."""

    name: str
    file: str
    description: str

    @property
    def path(self) -> Path:
        """Where it is installed."""
        return Path(__file__).with_name(self.file)


EXAMPLES = (
    Example("open", "open.trf", "A Swiss of 24 players in which the rulebook decides the winner"),
    Example("last-round", "last-round.trf", "The same Swiss while its last round is being played"),
    Example("published", "published.csv", "Its crosstable as published, with a mistake to find"),
    Example("league", "league.trf", "A team round robin on four boards"),
)
# It is for teaching one tie-break, and too small to be offered as an event to explore.
_LESSON = Example("juniors", "juniors.trf", "Eight players and three rounds, for sums by hand")


def example(name: str) -> Example:
    """The example called `name`."""
    for each in (*EXAMPLES, _LESSON):
        if each.name == name:
            return each
    names = [f"example:{each.name}" for each in EXAMPLES]
    sentence = "There is no example called {name!r}. There are {names}."
    raise UsageError(Message("no-such-example", sentence, name=name, names=names))
