"""Which event an address means. Only its number is kept: no request goes to what was typed."""

import re
from typing import Any, Literal, NamedTuple

from tiebreak.model.errors import InputError
from tiebreak.model.messages import Message, Phrase, Place

CHESS_RESULTS, LICHESS = "chess-results.com", "lichess.org"
Kind = Literal["tournament", "swiss", "broadcast", "round"]

HOSTS = {CHESS_RESULTS: r"(?:www\.|s[0-9]{1,2}\.)?chess-results\.com", LICHESS: r"lichess\.org"}
_ID, _SLUG = "([a-z0-9]{8})", "[^/?#]+"
_ON_LICHESS = r"(?:www\.)?lichess\.org/(?:api/|embed/)?"
_PAGES: dict[Kind, str] = {
    "tournament": HOSTS[CHESS_RESULTS] + r"/(?:tnr|[a-z]+\.aspx\?(?:[^#]*&)?tn[ro]=)([0-9]{1,9})"
    r"(?:\.aspx|&[^#]*)?",
    "swiss": rf"{_ON_LICHESS}swiss/{_ID}(?:\.trf|/.*)?",
    "round": rf"{_ON_LICHESS}broadcast/(?:{_SLUG}/{_SLUG}|round(?=/\w+\.pgn))/{_ID}"
    r"(?:/\w{8})?(?:\.pgn)?",
    "broadcast": rf"{_ON_LICHESS}broadcast/(?:{_SLUG}/)?{_ID}(?:\.pgn)?",
}


class Link(NamedTuple):
    """One event of one site. A `round` stands for the whole broadcast that it is part of."""

    kind: Kind
    id: str

    @property
    def site(self) -> str:
        """The name under which it is asked for."""
        return CHESS_RESULTS if self.kind == "tournament" else LICHESS

    @property
    def name(self) -> str:
        """A short one, fit for a file."""
        return f"tnr{self.id}" if self.kind == "tournament" else f"lichess-{self.id}"

    @property
    def address(self) -> str:
        """Of its results, or for a round, of its page."""
        paths = {
            "tournament": f"tnr{self.id}.aspx?lan=1&art=5&turdet=YES&zeilen=99999",
            "swiss": f"swiss/{self.id}.trf",
            "broadcast": f"api/broadcast/{self.id}.pgn",
            "round": f"broadcast/-/-/{self.id}",
        }
        return f"https://{self.site}/{paths[self.kind]}"

    def failure(self, code: str, sentence: str, **facts: Any) -> InputError:
        """An error to raise. Its sentence ends in `{instead}`, the page to save by hand."""
        if self.kind == "tournament":
            instead = "Open {address}, save that crosstable as HTML, and give the file instead."
        elif self.kind == "round":
            instead = "Open {address}, download all rounds as PGN, and give the file instead."
        else:
            instead = "Save {address} from a browser, and give the file instead."
        advice = Phrase(instead, address=self.address)
        facts |= {"site": self.site, "to_save": self.address, "instead": advice}
        return InputError(Message(code, sentence, at=Place(self.name), **facts))


def link_of(address: str) -> Link:
    """The event that any of its pages belongs to."""
    for kind, page in _PAGES.items():
        whole = rf"(?:https?://)?{page}/?(?:[?#].*)?"
        if found := re.fullmatch(whole, address.strip(), re.IGNORECASE | re.ASCII):
            return Link(kind, found[1])
    sentence = (
        "only a link to a chess-results.com tournament, a Lichess Swiss or a Lichess broadcast "
        "is fetched. Save the page that has every round's results, and give that file."
    )
    raise InputError(Message("link-unknown", sentence, at=Place(address[:200])))
