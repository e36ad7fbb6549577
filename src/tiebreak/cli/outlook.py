"""`tiebreak outlook`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

import click

from tiebreak.analysis.outlook.clock import Progress, Stage
from tiebreak.cli import options
from tiebreak.cli.loading import job
from tiebreak.cli.output import show
from tiebreak.commands.outlook import run

QUIET_SECONDS = 1.0  # a shorter run shows no bar
_DOING: dict[Stage, str] = {"chances": "Scenarios", "proofs": "Proofs", "needs": "Conditions"}


@click.command("outlook", epilog=options.ABOUT_FILE)
@click.argument("file")
@click.option("--top", type=int, default=1, metavar="N", help="The places at stake. By default 1.")
@click.option("--player", metavar="WHO", help="A start number or name: what do they need?")
@click.option("--reopen", is_flag=True, help="Treat the last round's games as unfinished.")
@click.option(
    "--odds",
    type=click.Choice(["ratings", "equal"], case_sensitive=False),
    default="ratings",
    help="What the chances go by. By default the ratings.",
)
@click.option(
    "--scenarios",
    type=int,
    metavar="N",
    help="How many to sample, however long it takes. By default 100000.",
)
@click.option(
    "--seed", type=int, default=0, metavar="N", help="The seed of the sample. By default 0."
)
@click.option(
    "--budget",
    type=float,
    default=10,
    metavar="SECONDS",
    help="After this long, what is not settled is undecided. By default 10.",
)
@options.ranking()
@options.reading()
@options.output()
def command(**given: Any) -> None:
    """Work out who can still win in FILE, and what they need, barring forfeits.

    The open games are those paired but unfinished, and in a round robin all that remain.
    Swiss rounds that are not yet paired are out of scope. Enter results as they come with --set.
    """
    with _progress_bar() as progress:
        found = run(job("outlook", given), progress)
    show(given, found)


@contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    """On a terminal only, and only once the run has proved long."""
    start = monotonic()
    bars: list[Any] = []

    def show(stage: Stage, done: int, total: int) -> None:
        if not bars and monotonic() - start >= QUIET_SECONDS:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bars.append(stack.enter_context(Bar(console=Console(stderr=True), transient=True)))
            bars[0].add_task("")
        for bar in bars:
            bar.update(bar.task_ids[0], description=_DOING[stage], completed=done, total=total)

    with ExitStack() as stack:
        yield show if sys.stderr.isatty() else None
