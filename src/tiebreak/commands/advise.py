"""Which tie-breaks to use."""

from dataclasses import dataclass

from tiebreak.analysis.advise import advise
from tiebreak.analysis.advise.model import Field
from tiebreak.commands.findings import Findings
from tiebreak.commands.job import Job
from tiebreak.formats.entry_list import read_entrants
from tiebreak.formats.source import Source
from tiebreak.model.errors import NoGamesError
from tiebreak.report.documents.advise import data, document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Play out many events like yours, and measure how each list of tie-breaks fares.

    Give the numbers of players and rounds, or a FILE whose ratings are to be used.
    """

    players: int | None = setting("Players", "How many play, if there is no file.", least=3)
    rounds: int | None = setting("Rounds", "How many rounds. By default the file's.", least=1)
    tiebreaks: tuple[str, ...] = setting(
        "Lists to try",
        "A list of codes. May repeat. By default some usual ones.",
        (),
        metavar="LIST",
    )
    system: str | None = setting(
        "System",
        "swiss or round-robin. By default the file's, or swiss.",
        choices={"swiss": "Swiss", "round-robin": "Round robin"},
    )
    rules: str | None = setting("Rulebook", "The rulebook. By default FIDE's newest.")
    top: int = setting("Places that matter", "The places that matter.", 3, least=1)
    draws: float = setting("Draws", "The share of games drawn.", 0.2, metavar="SHARE", least=0)
    forfeits: float = setting(
        "Forfeits", "The share of games forfeited.", 0.02, metavar="SHARE", least=0
    )
    withdrawals: float = setting(
        "Withdrawals", "The share of players who leave early.", 0.05, metavar="SHARE", least=0
    )
    spread: int = setting(
        "Spread of ratings", "The standard deviation of made-up ratings.", 200, least=0
    )
    rating_error: int = setting(
        "Error of a rating", "How far true strength typically lies from the rating.", 100, least=0
    )
    events: int = setting("Events to play", "How many events to play out.", 2000, least=1)
    seed: int = setting("Seed", "The seed of the events.", 0)


def run(job: Job[Settings]) -> Findings:
    """Play them out."""
    asked = vars(job.own)
    found = advise(
        _field(job), lots=job.asked.lots, cores=job.cores, progress=job.progress, **asked
    )
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))


def _field(job: Job[Settings]) -> Field:
    """Before an event there are no games, and a table of names and ratings is enough."""
    given = job.inputs
    if not given.file.content:
        return None
    try:
        return job.as_read
    except NoGamesError:
        if not isinstance(given.file.content, bytes | str):  # a stream can be read only once
            raise
        with Source(given.file.open(), name=given.file.name, encoding=given.encoding) as source:
            entrants = read_entrants(source, ["rating"])
        if not entrants:
            raise
        return [facts.get("rating") for facts in entrants.values()]
