"""How reading time grows from 1,000 players to ten times as many, in each text format."""

import gc
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import tiebreak
from benchmarks.events import swiss
from benchmarks.measuring import Figure, against, seconds
from tiebreak.cli import COLLECT_EVERY
from tiebreak.formats.writing import write
from tools.make_pgn import pgn
from tools.make_tables import crosstable

LINEAR = 13  # ten times, and some room for caches that the larger file outgrows
TIMES_TRF = 5  # though the PGN, with its moves and clocks, is 70 times as long
_WRITERS: dict[str, Callable[[tiebreak.Tournament], bytes]] = {
    "TRF": lambda event: write(event, "trf16")[0].encode(),
    "list of games": lambda event: write(event, "csv")[0].encode(),
    "PGN": lambda event: pgn(event).encode(),
    **{
        f"{container} crosstable": partial(crosstable, container=container)
        for container in ("csv", "html", "markdown", "text")
    },
}


def figures(folder: Path) -> Iterator[Figure]:
    """One ratio for each format, and one against TRF for those that name the players anew."""
    events = [tiebreak.read(swiss(folder, players, 11)) for players in (9999, 1000)]
    for name, writer in _WRITERS.items():
        calls = [partial(_read, writer(event)) for event in events]
        calls[1]()  # imports the reader
        large, usual = seconds(calls, 4)
        what = f"Reading 9,999 x 11, {name}: times 1,000 x 11"
        yield Figure(what, against(large, usual, "1,000 x 11"), large / usual, at_most=LINEAR)
    for name in ("list of games", "PGN"):
        calls = [partial(_read, _WRITERS[each](events[1])) for each in (name, "TRF")]
        own, trf = seconds(calls, 8)
        what = f"Reading 1,000 x 11, {name}: times TRF"
        yield Figure(what, against(own, trf, "TRF"), own / trf, at_most=TIMES_TRF)


def _read(content: bytes) -> None:
    """With garbage collected as seldom as in the command."""
    usual = gc.get_threshold()
    gc.set_threshold(COLLECT_EVERY)
    tiebreak.read(io.BytesIO(content))
    gc.set_threshold(*usual)
