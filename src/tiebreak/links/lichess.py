"""The exports of Lichess, as its OpenAPI description has them."""

import json
import re
from contextlib import suppress

from tiebreak.links.addresses import LICHESS, Link
from tiebreak.links.visit import Visit


def export(visit: Visit) -> bytes:
    """The TRF of a Swiss, or the PGN of every round of a broadcast."""
    link = _broadcast_of(visit) if visit.link.kind == "round" else visit.link
    content = visit.ask(link.address).content
    if not re.search(rb"(?m)^001 " if link.kind == "swiss" else rb'(?m)^\[White "', content):
        raise _no_results(visit)
    return content


def _broadcast_of(visit: Visit) -> Link:
    reply = visit.ask(f"https://{LICHESS}/api/broadcast/-/-/{visit.link.id}")
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if found := re.fullmatch("[A-Za-z0-9]{8}", json.loads(reply.content)["tour"]["id"]):
            return Link("broadcast", found[0])
    raise _no_results(visit)


def _no_results(visit: Visit) -> Exception:
    sentence = "{site} sent no games. Check the link, and that play has begun. {instead}"
    return visit.link.failure("link-no-results", sentence)
