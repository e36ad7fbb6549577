"""What was assumed on the way to a result, and what each assumption could change."""

from enum import Flag, auto
from typing import Any, NamedTuple, Self

from tiebreak.model.messages import Message, in_python


class Affects(Flag):
    """What would be otherwise if a guess were wrong. Prizes are held up only as far as that."""

    NOTHING = 0  # also what the user chose, and what is dealt with under another note
    POINTS = auto()  # and so everything
    TEAM_POINTS = auto()  # the teams' scores, but not their players'
    TIEBREAKS = auto()  # every value beyond the points
    LIST = auto()  # which tie-breaks there are
    COLUMNS = auto()  # those whose keys are the fact `columns`
    RULES = auto()  # which of FIDE's editions applies
    SYSTEM = auto()
    PRIMARY = auto()  # whether match points or game points rank first
    RATINGS = auto()
    UNRATED = auto()  # who has a rating at all
    BOARDS = auto()  # who played on which board
    CLUBS = auto()
    LEAVERS = auto()  # whether the results of the fact `numbers` are struck from a round robin


class _Fields(NamedTuple):
    code: str
    text: str
    warning: bool


class Note(_Fields, Message):
    """A message that travels with a result. A `warning` is one that could move a place.

    Unless it says otherwise, a warning `affects` the points. To programs that use the library it
    is also the tuple `(code, text, warning)`, whose text is worded for Python.
    """

    def __new__(cls, code: str, sentence: str, /, warning: bool = False, **rest: Any) -> Self:
        rest.pop("affects", None)
        text = Message(code, sentence, **rest).words(in_python)
        return tuple.__new__(cls, (code, text, warning))

    def __init__(
        self,
        code: str,
        sentence: str,
        /,
        warning: bool = False,
        *,
        affects: Affects | None = None,
        **rest: Any,
    ) -> None:
        Message.__init__(self, code, sentence, **rest)
        usual = Affects.POINTS if warning else Affects.NOTHING
        self.affects = usual if affects is None else affects

    @classmethod
    def of(cls, message: Message, warning: bool = False, affects: Affects | None = None) -> Self:
        """Any message as a note, or a note with another weight."""
        rest = {"at": message.place, "remedy": message.remedy, **message.facts}
        return cls(message.code, message.sentence, warning, affects=affects, **rest)

    def _replace(self, /, **changes: Any) -> Self:
        """As for any named tuple. Another `text` takes the place of the sentence and its facts."""
        code, text, warning = _Fields(*self)._replace(**changes)
        said = Message(code, self.sentence, at=self.place, remedy=self.remedy, **self.facts)
        if text != self.text:
            said = Message(code, "{text}", text=text)
        return self.of(said, warning, self.affects if warning == self.warning else None)

    __replace__ = _replace

    def __reduce__(self) -> tuple[Any, ...]:
        return Note.of, (self.placed(self.place), self.warning, self.affects)
