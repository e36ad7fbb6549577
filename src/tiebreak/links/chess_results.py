"""The pages of a tournament on chess-results.com, whole and with their details."""

from html.parser import HTMLParser
from urllib.parse import parse_qs

from tiebreak.links.visit import Reply, Visit

_DETAILS_BUTTON = "cb_alleDetails"
_CROSSTABLE, _STARTING_RANK = "5", "0"


class _Page(HTMLParser):
    """What a page offers: its form, and from its menu the number of each table, by title."""

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply = reply
        self.form: dict[str, str] = {}
        self.menu: dict[str, str] = {}
        self.has_table = False
        self._linked = ""
        self.feed(reply.content.decode(errors="replace"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "input" and (name := given.get("name")):
            if given.get("type") == "hidden" or name == _DETAILS_BUTTON:
                self.form[name] = given.get("value", "")
        elif tag == "table":
            self.has_table |= "CRs1" in given.get("class", "")
        elif tag == "a":
            self._linked = parse_qs(given.get("href", "").partition("?")[2]).get("art", [""])[0]

    def handle_data(self, data: str) -> None:
        if self._linked.isdecimal():
            self.menu.setdefault(data.strip(), self._linked)
        self._linked = ""

    def table_titled(self, start: str) -> str | None:
        return next((art for title, art in self.menu.items() if title.startswith(start)), None)


def crosstable(visit: Visit) -> bytes:
    """By starting rank. A team event numbers its tables otherwise, so its menu is followed."""
    page = _page(visit, _CROSSTABLE)
    if page.table_titled("Team-Composition") and (art := page.table_titled("Ranking crosstable")):
        page = _page(visit, art)
    return _table(visit, page)


def entry_list(visit: Visit) -> bytes:
    """It has the ratings where the organiser left them out of the crosstable."""
    return _table(visit, _page(visit, _STARTING_RANK))


def _page(visit: Visit, art: str) -> _Page:
    page = _Page(visit.ask(visit.link.address.replace(f"art={_CROSSTABLE}", f"art={art}")))
    if _DETAILS_BUTTON not in page.form:
        return page
    # An older event hides its dates, which choose the rules. Only the same mirror takes the form.
    return _Page(visit.ask(page.reply.address, page.form))


def _table(visit: Visit, page: _Page) -> bytes:
    if not page.has_table:
        sentence = (
            "{site} sent a page without the table. Check the link, and that a round has been "
            "paired. {instead}"
        )
        raise visit.link.failure("link-no-results", sentence)
    return page.reply.content
