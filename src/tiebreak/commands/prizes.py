"""The prize list."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tiebreak.analysis.prizes import PrizeList, prizes
from tiebreak.analysis.prizes.fund_text import FundGiven
from tiebreak.commands.findings import Findings
from tiebreak.commands.inputs import File
from tiebreak.commands.job import Job
from tiebreak.commands.standings import Narrowing
from tiebreak.model.errors import UsageError
from tiebreak.model.messages import Message, Setting
from tiebreak.report.documents.prizes import data, document
from tiebreak.rules.settings import setting


@dataclass(frozen=True, kw_only=True)
class Settings(Narrowing):
    """Share out the prizes of the tournament in FILE.

    Nothing is awarded on a guess: where an award would turn on one, this says what to supply.
    """

    fund: str | File | None = setting(
        "Prizes, from first down",
        'The place prizes, such as "300 200 100", or a TOML file with categories and trophies.',
        metavar="AMOUNTS|FILE",
        blank="e.g. 300 200 100",
        again="is refused",
    )
    method: str | None = setting(
        "A tie shares them",
        "How a tie shares the money: tiebreak, equal, hort or us-chess. Cash needs one.",
        blank="Choose…",
        choices={
            "tiebreak": "Not at all: by tie-break",
            "equal": "Equally",
            "hort": "By the Hort system",
            "us-chess": "As US Chess pools them",
        },
    )
    accept: tuple[str, ...] = setting(
        "Confirmed guesses",
        "Confirm a guess that a refusal names. May repeat.",
        (),
        metavar="CODE",
        blank="None",
    )


def run(job: Job[Settings]) -> Findings:
    """Share out the fund, which is amounts or a file."""
    found = prize_list(job)
    return Findings(found.notes, lambda: document(found, job.flat), lambda: data(found))


def prize_list(job: Job[Settings]) -> PrizeList:
    """Who gets what."""
    own = job.own
    own.check(job.inputs.players)
    return prizes(
        job.event,
        _fund(own.fund),
        method=own.method,
        accept=" ".join(own.accept).replace(",", " ").split(),
        board=own.board,
        min_games=own.min_games,
        clubs=own.clubs,
        club_minimum=own.club_minimum,
        **job.ranking,
    )


def _fund(given: str | File | Mapping[str, Any] | None) -> FundGiven:
    if given is None:
        sentence = 'Give {fund} once: the prizes, such as "300 200 100", or a TOML file.'
        raise UsageError(Message("fund-missing", sentence, fund=Setting("fund")))
    if isinstance(given, str | Mapping):
        return given
    return given.content if isinstance(given.content, bytes) else Path(given.name)
