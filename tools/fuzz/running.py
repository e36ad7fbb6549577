"""One seeded run: damage a file, read it and rank it."""

import io
import random
from contextlib import suppress

import tiebreak
from tiebreak.rules.rulebooks import RULEBOOKS
from tools.fuzz.damage import damaged
from tools.fuzz.samples import KINDS, SAMPLES_OF_A_KIND, sample


def file_of(seed: int, samples: int = SAMPLES_OF_A_KIND) -> tuple[str, bytes]:
    """The kind of file that `seed` damages, and the damaged file."""
    rng = random.Random(seed)
    kind = list(KINDS)[seed % len(KINDS)]
    return kind, damaged(sample(kind, rng.randrange(samples)), rng)


def outcome(data: bytes, seed: int) -> str:
    """`ranked` or `refused`. Any error but our own is let through."""
    rng = random.Random(seed)
    if rng.random() < 0.2:
        with suppress(tiebreak.TiebreakError):
            tiebreak.read_published(io.BytesIO(data))
    try:
        event = tiebreak.read(io.BytesIO(data), trust=rng.choice([None, "results", "points"]))
        _rank(event)
    except tiebreak.TiebreakError as error:
        if not str(error).encode():
            raise AssertionError("a refusal with no message") from error
        return "refused"
    codes = [each.code for each in tiebreak.criteria()]
    for each in filter(None, (event, event.teams and event.teams.players)):
        with suppress(tiebreak.TiebreakError):
            _rank(each, rng.sample(codes, 2), rules=rng.choice(list(RULEBOOKS)), unrated=1400)
    return "ranked"


def _rank(event: tiebreak.Tournament, *codes: list[str], **options: object) -> None:
    """Rows are made on demand, and all text must be fit to print."""
    table = tiebreak.rank(event, *codes, **options)
    for text in (
        *(f"{row.name} {dict(row.values)}" for row in table),
        *(n.text for n in table.notes),
    ):
        text.encode()
