"""Fetches what a link stands for. A process makes one request at a time."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from threading import Lock
from time import monotonic

from tiebreak.links import chess_results, lichess
from tiebreak.links.addresses import CHESS_RESULTS, Link, link_of
from tiebreak.links.visit import Pace, Visit

FRESH = 20.0  # seconds for which a reply is used again: an audit reads its file twice
_Errand = Callable[[Visit], bytes]


class _Fetcher:
    def __init__(self) -> None:
        self._turn = Lock()
        self._paces: dict[str, Pace] = defaultdict(Pace)
        self._kept: dict[tuple[Link, _Errand], tuple[float, bytes]] = {}

    def fetch(self, link: Link, errand: _Errand) -> bytes:
        with self._turn:
            self._kept = {key: kept for key, kept in self._kept.items() if kept[0] > monotonic()}
            if (link, errand) not in self._kept:
                visit = Visit(link, self._paces[link.site])
                content = errand(visit)
                self._kept[link, errand] = monotonic() + FRESH, content
            return self._kept[link, errand][1]


# A site's limits are on the whole process, whoever in it asks.
fetcher = cache(_Fetcher)


def results(address: str) -> bytes:
    """The file that one would otherwise save by hand."""
    link = link_of(address)
    errand = chess_results.crosstable if link.site == CHESS_RESULTS else lichess.export
    return fetcher().fetch(link, errand)


def entry_list(address: str) -> bytes | None:
    """The list of players, on a site that has one apart from the results."""
    link = link_of(address)
    return fetcher().fetch(link, chess_results.entry_list) if link.site == CHESS_RESULTS else None
