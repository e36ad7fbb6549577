"""Sizes past which input is refused. All lie well above real use."""

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase, Place

MAX_FILE_BYTES = 50_000_000
MAX_PGN_BYTES = 2_000_000_000  # streamed, and mostly moves
MAX_FOLDER_FILES = 5_000
MAX_PARTICIPANTS = 20_000
MAX_ROUNDS = 500
MAX_ENTRIES = 1_000_000  # participants times rounds
MAX_JSON_VALUES = 5_000_000
MAX_BOARDS = 100
MAX_RATING = 9_999
MAX_POINTS = 1_000_000  # any one score, penalty or total
MAX_POINT_DENOMINATOR = 10_000  # points have at most four decimals


def check_size(participants: int, rounds: int, source: str = "") -> None:
    """Refuse an event past the limits. Readers call this before they allocate for it."""
    for count, limit, measure in (
        (participants, MAX_PARTICIPANTS, "{count:,} participants"),
        (rounds, MAX_ROUNDS, "{count:,} rounds"),
        (participants * rounds, MAX_ENTRIES, "{count:,} results (participants times rounds)"),
    ):
        if count > limit:
            told = (
                "the event has {size}, and the limit is {limit:,}. "
                "Check the numbers in the file, or split it into sections."
            )
            size, at = Phrase(measure, count=count), Place(source)
            raise InputError(Message("event-too-large", told, at=at, size=size, limit=limit))
