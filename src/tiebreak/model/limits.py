"""Sizes past which input is refused. All lie well above real use."""

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Place

MAX_FILE_BYTES = 50_000_000
MAX_PGN_BYTES = 2_000_000_000  # streamed, and mostly moves
MAX_PARTICIPANTS = 20_000
MAX_ROUNDS = 500
MAX_ENTRIES = 1_000_000  # participants times rounds
MAX_BOARDS = 100
MAX_RATING = 9_999
MAX_POINTS = 1_000_000  # any one score, penalty or total
MAX_POINT_DENOMINATOR = 10_000  # points have at most four decimals

_TOO_MANY_PARTICIPANTS = (
    "the event has {count:,} participants, and the limit is {limit:,}. "
    "Check the numbers in the file, or split it into sections."
)
_TOO_MANY_ROUNDS = (
    "the event has {count:,} rounds, and the limit is {limit:,}. "
    "Check the numbers in the file, or split it into sections."
)
_TOO_MANY_RESULTS = (
    "the event has {count:,} results (participants times rounds), and the limit is {limit:,}. "
    "Check the numbers in the file, or split it into sections."
)


def check_size(participants: int, rounds: int, source: str = "") -> None:
    """Refuse an event past the limits. Readers call this before they allocate for it."""
    for count, limit, sentence in (
        (participants, MAX_PARTICIPANTS, _TOO_MANY_PARTICIPANTS),
        (rounds, MAX_ROUNDS, _TOO_MANY_ROUNDS),
        (participants * rounds, MAX_ENTRIES, _TOO_MANY_RESULTS),
    ):
        if count > limit:
            at = Place(source)
            raise InputError(Message("event-too-large", sentence, at=at, count=count, limit=limit))
